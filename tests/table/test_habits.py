"""A short run of the model players. ``python -m tests.table.crowds`` gives the figures."""

import pytest

from tests.table.crowds import games, measure

TURNS = 60


@pytest.mark.parametrize(
    ("crowd", "most_questions"),
    [("thirty-tidy", 2), ("thirty-party", 12), ("thirty-party-hands-free", 12), ("scouting-sloppy", 15)],
)
def test_few_questions_and_no_game_silently_wrong(crowd, most_questions):
    counts = measure(crowd, TURNS)
    assert counts["silent"] == 0 and 100 * counts["questions"] <= most_questions * counts["turns"]


@pytest.mark.parametrize(("crowd", "answers"), [("farkle-sloppy", "first"), ("yatzy-sloppy", "true")])
def test_sloppy_players_get_the_right_score_in_farkle_and_yatzy(crowd, answers):
    people = next(games(crowd, TURNS, answers=answers))
    assert people.right and 100 * people.counts["questions"] <= 15 * people.counts["turns"]


def test_the_model_players_notice_a_wrong_score(monkeypatch):
    monkeypatch.setattr("companion.drafting.choosing.weigh_keep", lambda _, __, keep: 1e-3 ** sum(keep))
    assert measure("thirty-sloppy", 1)["wrong"]
