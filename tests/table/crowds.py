"""Tables of model players with mixed habits: ``python -m tests.table.crowds [TURNS [CROWD...]]``.

Each player keeps their habits, and the same people play three games running. They take the first answer to
any question. In Yatzy they take the true one, and Farkle is played both ways.
"""

import random
import sys
from collections import Counter
from dataclasses import replace

from tests.table.farkle_people import FarklePeople
from tests.table.helpers import MemoryLedger, Players
from tests.table.people import HANDLING, JUMBLE, Habits, People
from tests.table.yatzy_people import YatzyPeople

NAMES = ("Ann", "Bo", "Cy", "Di", "Ed")
GAMES_RUNNING = 3


def tidy(rng):
    careful = rng.random() < 0.4
    return Habits(
        rng.choice(HANDLING[:-1]),
        strategy=rng.choice(["sixes", "fives", "easy", "best"]),
        taps_rolls=careful,
        taps_keeps=careful and rng.random() < 0.5,
        leaves_last_roll=rng.random() < 0.2,
        pauses=rng.choice([0, 0.3, 1]),
        turns_wilds=rng.random() < 0.3,
    )


def sloppy(rng):
    return replace(
        tidy(rng),
        handling=rng.choice([*HANDLING, "scoop all", JUMBLE]),
        other_handling=0.05,
        forgets=rng.choice([0, 0.1, 0.3]),
        lifts_singly=rng.random() < 0.3,
        drops_singly=rng.random() < 0.1,
        loses_a_die=rng.choice([0.02, 0.1]),
        dumps=rng.choice([0, 0, 0.5, 1, 1]),
    )


def party(rng):
    habits = sloppy(rng)
    return replace(
        habits,
        dumps_first=0.4,
        slips=0.02,
        puts_back=rng.choice([0, 0.2, 0.8]),
        taps_rolls=habits.taps_rolls or 0.15,
        taps_keeps=habits.taps_keeps or 0.05,
        taps_shaking=rng.choice([0, 0.05]),
        puts_all_back=rng.random() < 0.2,
        double_taps=0.1,
    )


def worse(rng):
    habits = party(rng)
    return replace(
        habits, odd=0.02, other_handling=0.2, slips=0.05, double_taps=0.2, forgets=0.4, unsure=0.02
    )


CROWDS = {
    "thirty-tidy": ("thirty", tidy, False),
    "thirty-sloppy": ("thirty", sloppy, False),
    "thirty-party": ("thirty", party, False),
    "thirty-party-hands-free": ("thirty", party, True),
    "thirty-worse": ("thirty", worse, False),
    "scouting-tidy": ("scouting", tidy, False),
    "scouting-sloppy": ("scouting", sloppy, False),
    "scouting-party": ("scouting", party, False),
    "farkle-tidy": ("farkle", tidy, False),
    "farkle-sloppy": ("farkle", sloppy, False),
    "farkle-party": ("farkle", party, False),
    "farkle-party-hands-free": ("farkle", party, True),
    "yatzy-tidy": ("yatzy", tidy, False),
    "yatzy-sloppy": ("yatzy", sloppy, False),
    "yatzy-party": ("yatzy", party, False),
}
COLUMNS = (
    *("Turns", "Questions in 100", 'Left with a "?" in 100', "First wrong", "Presses a turn"),
    *("Games", "Wrong", "Silently"),
)
PEOPLE = {"farkle": FarklePeople, "yatzy": YatzyPeople}
ANSWERS = {"farkle": ["first", "true"], "yatzy": ["true"]}


def games(crowd, turns, seed=0, answers="first"):
    """Each game's players, once they have finished."""
    game, kind, hands_free = CROWDS[crowd]
    rng = random.Random(f"{crowd} {seed}")
    while turns > 0:
        names = NAMES[: rng.randint(2, len(NAMES)) if game != "scouting" else 2]
        habits, ledger = {name: kind(rng) for name in names}, MemoryLedger()
        if game == "farkle":
            habits = {name: replace(own, parts_last_roll=rng.random() < 0.5) for name, own in habits.items()}
        for _ in range(GAMES_RUNNING):
            table = Players(game, ",".join(names), ledger=ledger, hands_free=hands_free)
            people = PEOPLE.get(game, People)(table, habits, rng, answers).play_game()
            turns -= people.counts["turns"]
            yield people


def measure(crowd, turns, seed=0, answers="first"):
    counts = Counter()
    for people in games(crowd, turns, seed, answers):
        counts += people.counts
        counts["marks"] += len(people.table.view.unconfirmed)
        counts.update(games=1, wrong=not people.right, silent=not (people.right or people.warned))
    return counts


def row(crowd, counts):
    turns = counts["turns"]
    figures = (
        turns,
        f"{100 * counts['questions'] / turns:.1f}",
        f"{100 * counts['marks'] / turns:.1f}",
        counts["first answer wrong"],
        f"{counts['presses'] / turns:.1f}",
        *(counts[key] for key in ("games", "wrong", "silent")),
    )
    return f"| {crowd} | {' | '.join(map(str, figures))} |"


if __name__ == "__main__":
    print(f"| Players | {' | '.join(COLUMNS)} |\n|---|{'--:|' * len(COLUMNS)}")
    for name in sys.argv[2:] or CROWDS:
        for answers in ANSWERS.get(CROWDS[name][0], ["first"]):
            counts = measure(name, int(sys.argv[1]) if sys.argv[1:] else 1000, 0, answers)
            print(row(f"{name}, {answers} answers", counts), flush=True)
