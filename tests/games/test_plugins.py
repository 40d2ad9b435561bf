"""A game that is broken or missing harms neither the others nor its own stored games."""

import json

import pytest

from companion.cli.main import main

GREED = "tests.games.rough:GREED"


@pytest.fixture
def companion(tmp_path, capsys):
    def run(arguments, script=""):
        (tmp_path / "script").write_text(script.replace(";", "\n"))
        played = ["--script", str(tmp_path / "script"), "--json"] * arguments.startswith("play")
        status = main([*arguments.split(), *played, "--data", str(tmp_path / "data")])
        return status, *(text.splitlines() for text in capsys.readouterr())

    return run


@pytest.mark.parametrize(
    ("target", "cause"),
    [
        ("no_such_module:SPEC", "No module named"),
        ("tests.games.rough:POINTS", "not a GameSpec"),
        (GREED, "called greed"),
    ],
)
def test_a_broken_game_is_one_line_and_the_others_play(offer_games, companion, target, cause):
    offer_games(pig=target)
    status, states, (line,) = companion("play thirty", "roll 6 6 5 2 3 4; keep all")
    assert (status, json.loads(states[-1])["scores"]) == (0, [4, 0])
    assert "the game pig cannot be loaded" in line and cause in line
    assert companion("play pig") == (1, [], [line])


def test_no_package_takes_the_place_of_another_game(offer_games, companion):
    offer_games(thirty=GREED)
    status, _, (line,) = companion("play thirty")
    assert status == 0 and "another game has that name" in line


@pytest.mark.parametrize("meanwhile", [{}, {"greed": "no_such_module:SPEC"}], ids=["missing", "broken"])
def test_its_stored_games_stay_listed_and_open_once_it_is_back(offer_games, companion, meanwhile):
    offer_games(greed=GREED)
    companion("play greed --players Ann,Bo", "roll 1 1 2 3 4 6; keep 1 1; bank")
    offer_games(**meanwhile)
    assert "Greed  unfinished, turn 2  Ann 200, Bo 0" in companion("history")[1][1]
    status, _, (line,) = companion("history 1")
    assert status == 1 and "game 1 is kept, but cannot be opened" in line and "greed" in line
    assert "Game 1 is kept" in companion("play")[2][-1]
    assert companion("stats")[0] == 0
    offer_games(greed=GREED)
    assert json.loads(companion("play")[1][-1])["scores"] == [200, 0]
