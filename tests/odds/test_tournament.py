"""A small tournament. The full one is python -m companion.odds.tournament."""

import pytest

from companion.games.solver import Trials
from companion.odds import tournament
from companion.odds.advice import win_chances
from companion.odds.tournament import best, each_starting, easy, play
from tests.odds.positions import position

RIVALS = [
    (where, name, rival or easy)
    for game in ("thirty", "scouting")
    for where, name, rival in tournament.trials()[game].rivals
]


@pytest.mark.parametrize(("where", "name", "rival"), [match for match in RIVALS if match[0].count(",") < 2])
def test_best_beats_every_rival(where, name, rival):
    game = position(where) if "/" in where else position("22,22")
    share = play(each_starting(game), rival, games=12, seed=1).without_luck
    assert share.mean > 0.501, f"against a rival who {name}"


def test_best_plainly_wins_more_games_than_easy():
    won = play(each_starting(position("20,20")), easy, games=60, seed=1).won
    assert won.mean - won.margin > 0.5


@pytest.mark.parametrize("where", ["29,24", "33012/00332"])
def test_the_share_of_games_won_is_the_solvers(where):
    game = position(where)
    won = play([game], best, games=200, seed=1).won
    assert abs(won.mean - win_chances(game).win[0]) < 1.5 * won.margin < 0.11


@pytest.mark.parametrize(
    "words", ["24,28,26", "24,28,26 play_on=true", "01200/10030 triples=true", "13320/20113 rows=4"]
)
def test_estimates_agree_with_simulation(words):
    game = position(*words.split())
    share = play([game], best, games=20, seed=1).without_luck
    assert abs(share.mean - win_chances(game).win[0]) < 0.04


def test_the_same_seed_prints_the_same_tables(monkeypatch, capsys):
    few = {"scouting": Trials(RIVALS[-1:]), "thirty": Trials(forecasts=["29,29"])}
    monkeypatch.setattr(tournament, "trials", lambda: few)
    printed = []
    for seed in "112":
        tournament.main(["--games", "3", "--seed", seed])
        printed.append(capsys.readouterr().out)
    assert printed[0] == printed[1] != printed[2]
