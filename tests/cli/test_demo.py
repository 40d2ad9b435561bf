import json
import re

import pytest

from companion import demo
from companion.cli.main import main
from companion.devices.cameras.replay import INDEX
from models.stage.demo import VERSION, perform


def test_both_games_are_played_to_their_end_and_nothing_is_left_behind(capsys, tmp_path, monkeypatch):
    for place in ("HOME", "XDG_DATA_HOME"):
        monkeypatch.setenv(place, str(tmp_path))
    assert main(["demo", "--speed", "1000"]) == 0
    shown = capsys.readouterr().out
    assert "Bo +20 from Ann, now 32" in shown
    assert "push 3" in shown.split("\n\n")[-2]
    assert "Ann wins" in shown.split("\n\n")[-2]
    assert not re.search(r"Turns? \d+\?", shown.split("\n\n")[-2])
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("game", demo.GAMES)
def test_the_shipped_presses_are_those_of_the_script(game):
    lines = (demo.FOLDER / game / INDEX).read_text().splitlines()
    assert list(map(json.loads, lines[2:])) == perform(game)[1]
    assert json.loads(lines[0])["version"] == VERSION


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["yahtzee"], "neither thirty nor scouting"),
        (["--speed", "0"], "above 0"),
        (["--speed", "nan"], "above 0"),
    ],
)
def test_bad_arguments(capsys, arguments, message):
    assert main(["demo", *arguments]) == 1
    assert message in capsys.readouterr().err
