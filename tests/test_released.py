"""What the first release (f3c0c36) wrote still opens, and a program written against it still runs."""

import json
import runpy
import shutil
from pathlib import Path

import pytest

from companion.cli.main import main
from companion.settings.file import load_settings
from tests.recording.recorded import replayed

RELEASED = Path(__file__).parent / "fixtures" / "released"


@pytest.fixture
def companion(tmp_path, capsys):
    for name in ("games.sqlite3", "settings.toml"):
        shutil.copy(RELEASED / name, tmp_path)

    def run(*arguments):
        assert main([*arguments, "--json", "--data", str(tmp_path)]) == 0
        return json.loads(capsys.readouterr().out.splitlines()[-1])

    return run


def holds(now, then):
    """Later versions may add keys."""
    if isinstance(then, dict):
        return all(holds(now[key], value) for key, value in then.items())
    if isinstance(then, list):
        return all(holds(*pair) for pair in zip(now, then, strict=True))
    return now == then


@pytest.mark.parametrize("command", ["export", "stats"])
def test_its_games_read_the_same_before_and_after_they_are_opened_for_play(companion, tmp_path, command):
    then = json.loads((RELEASED / f"{command}.json").read_text())
    assert holds(companion(command), then)
    (tmp_path / "script").write_text("")
    companion("play", "--script", str(tmp_path / "script"))
    assert holds(companion(command), then)


def test_its_unfinished_game_plays_on(companion, tmp_path):
    (tmp_path / "script").write_text("throw 1 2 3 3\ntake all\ntap\nwild 5")
    state = companion("play", "--script", str(tmp_path / "script"))
    assert state["advance"] == [[1, 1, 1, 1, 1], [1, 1, 1, 0, 1]]


def test_its_settings():
    settings = load_settings(RELEASED / "settings.toml", RELEASED)
    assert (settings.play.players, settings.play.coach) == (("Ann", "Zoë"), True)
    assert (settings.buttons.hold_seconds, settings.camera.roll_area[2]) == (1.2, (0.9, 0.8))


def test_its_recording(capsys):
    assert main(["demo", str(RELEASED / "recording"), "--speed", "1000", "--web", "off"]) == 0
    assert "Ann wins" in capsys.readouterr().out


def test_its_recording_of_a_fixed_die_a_lost_camera_and_a_computer_player(tmp_path):
    view, remarks = replayed(RELEASED / "recording-with-computer", tmp_path)
    assert (view.log.game.scores, len(view.log.lines), remarks) == ((2, 2), 13, [])


def test_a_program_written_against_it(capsys):
    runpy.run_path(str(RELEASED / "program.py"))
    printed = capsys.readouterr().out.replace(", 'farkle', 'yatzy']", "]")  # the list of games may grow
    printed = printed.replace("thirty, scouting, farkle and yatzy", "thirty and scouting")
    assert printed == (RELEASED / "program.txt").read_text()
