"""Questions per 100 turns, by habit: ``python -m tests.table.habits [GAMES]``.

Every game is also checked against its players' own score sheet, after every press.
"""

import random
import sys

from tests.table.helpers import Players
from tests.table.people import HANDLING, Habits, People

QUICK = "every turn"
HABITS = {
    **{f"{handling}, careful": Habits(handling) for handling in HANDLING},
    **{f"{handling}, quick": Habits(handling, QUICK) for handling in HANDLING},
    "forgets to tap a miss": Habits(tapping="not after a miss"),
    "taps now and then": Habits(tapping="now and then"),
    "lifts one by one": Habits(tapping=QUICK, one_by_one=True),
    "drops one by one": Habits(tapping=QUICK, drops=True),
    "loses a die off the table": Habits(tapping=QUICK, clumsy=True),
    "dumps the dice for the next": Habits(tapping=QUICK, dumps=True),
    "keeps odd dice": Habits(tapping=QUICK, odd=True),
    "plays like the solver": Habits(tapping=QUICK, expert=True),
}


def questions_per_100_turns(game, habits, games):
    """Each game is played at a table that knows nothing of its players."""
    everyone = dict.fromkeys("AB", habits)
    played = [People(Players(game), everyone, random.Random(seed)).play_game() for seed in range(games)]
    return 100 * sum(len(people.questions) for people in played) / sum(p.truth.turn - 1 for p in played)


if __name__ == "__main__":
    games = int(sys.argv[1]) if sys.argv[1:] else 30
    print("| Habit | Thirty | Scouting |\n|---|---|---|")
    for name, habits in HABITS.items():
        rates = (questions_per_100_turns(game, habits, games) for game in ("thirty", "scouting"))
        print(f"| {name} | {' | '.join(f'{rate:.1f}' for rate in rates)} |", flush=True)
