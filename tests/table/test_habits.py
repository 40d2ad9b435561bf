"""Model players of every habit: each game ends on the true score, with a question where one is needed."""

import random

import pytest

from tests.games.playouts import random_setup
from tests.table.habits import HABITS, questions_per_100_turns
from tests.table.helpers import Players
from tests.table.people import Habits, People

# Dice that are dumped in the tray look just like a roll, and a scooped roll shows nothing of its keepers.
MOST_QUESTIONS = {"dumps": 120, "scoop all": 25, "forgets": 15, "taps now": 20, "keeps odd": 20}


@pytest.mark.parametrize(("game", "games"), [("thirty", 30), ("scouting", 100)])
def test_any_mix_of_habits_and_house_rules_ends_on_the_true_score(game, games):
    for seed in range(games):
        rng = random.Random(seed)
        setup = random_setup(game, rng)
        rules = {**setup.rules, "limit": 10} if game == "thirty" else {**setup.rules, "rows": 3}
        habits = {name: Habits.random(rng) for name in setup.players}
        People(Players(game, ",".join(setup.players), rules), habits, rng).play_game()


@pytest.mark.parametrize("game", ["thirty", "scouting"])
@pytest.mark.parametrize("name", HABITS)
def test_few_questions(game, name):
    most = next((most for start, most in MOST_QUESTIONS.items() if name.startswith(start)), 6)
    assert questions_per_100_turns(game, HABITS[name], games=3) <= most


def test_the_model_players_notice_a_wrong_score(monkeypatch):
    monkeypatch.setattr("companion.drafting.choice.Handling._sensible", lambda self, one, other: one)
    with pytest.raises(AssertionError, match="scored something else"):
        People(Players(), dict.fromkeys("AB", Habits("lift the rest")), random.Random(0)).play_game()
