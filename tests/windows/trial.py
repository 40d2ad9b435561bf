"""The installed companion.exe under wine. under-wine.sh installs it and runs this; `make test` does not."""

import json
import os
import re
import select
import shutil
import sqlite3
import subprocess
import termios
import time
import urllib.request
from contextlib import closing, contextmanager
from pathlib import Path

import pytest

EXE = os.environ["COMPANION_EXE"]
SIX = Path(__file__).parents[1] / "fixtures/pictures/six.jpg"
PATIENCE = 180  # seconds; only a failing test waits that long
NEW_GAME = ("play", "thirty", "--players", "Zoë,李")
TURN = "roll 6 6 5 5 4 1\nkeep all\n"  # 27, which costs 3
ENVIRONMENT = os.environ | {"LC_ALL": "C.UTF-8", "TERM": "xterm"}


def companion(*arguments, script="", status=0):
    command = ["wine", EXE, *map(str, arguments)]
    result = subprocess.run(
        command, input=script.encode(), capture_output=True, env=ENVIRONMENT, timeout=PATIENCE, check=False
    )
    assert (result.returncode, b"Traceback" in result.stderr) == (status, False), result.stderr
    return (result.stdout if status == 0 else result.stdout + result.stderr).decode(errors="replace")


def doctor(*arguments, status=0):
    lines = companion("doctor", "--json", *arguments, status=status).splitlines()
    return {result["check"]: result for result in (json.loads(line) for line in lines if line[:1] == "{")}


def kill_windows_programs():
    """Those of this trial's own wine prefix, with no chance to tidy up."""
    assert "WINEPREFIX" in os.environ
    subprocess.run(["wineserver", "--kill"], check=False)
    subprocess.run(["wineserver", "--wait"], check=True)


class Console:
    """A terminal, which wine presents as a Windows console."""

    def __init__(self, descriptor, process):
        self._descriptor, self.process = descriptor, process

    def type(self, keys):
        os.write(self._descriptor, keys.encode())

    def expect(self, pattern):
        """Spaces are left out of the text, since wine draws some of them by moving the cursor."""
        written, deadline = b"", time.monotonic() + PATIENCE
        while select.select([self._descriptor], [], [], max(0, deadline - time.monotonic()))[0]:
            written += os.read(self._descriptor, 65536)
            text = re.sub(r"\x1b\[[?\d;]*[A-Za-z]|\s", "", written.decode(errors="replace"))
            if found := re.search(pattern.replace(" ", ""), text):
                return found
        pytest.fail(f"no {pattern!r} in {written!r}")


@contextmanager
def in_console(*arguments):
    person, program = os.openpty()
    termios.tcsetwinsize(program, (40, 100))
    command = ["setsid", "--ctty", "--wait", "wine", EXE, *map(str, arguments)]
    with subprocess.Popen(command, stdin=program, stdout=program, stderr=program, env=ENVIRONMENT) as process:
        try:
            yield Console(person, process)
        finally:
            kill_windows_programs()
            os.close(person)
            os.close(program)


@pytest.fixture
def data(tmp_path):
    return "--data", tmp_path / "Zoë's games #1"


def test_the_demo_plays_both_games_to_their_end():
    shown = companion("demo", "--speed", "100")
    assert "Watch the dice at http://127.0.0.1:" in shown
    assert len(re.findall(r"^\w+ wins\n─", shown, re.M)) >= 2


def test_a_game_is_stored_resumed_listed_and_exported_with_its_names_whole(data):
    companion(*NEW_GAME, *data, "--script", "-", script=TURN)
    assert json.loads(companion("play", *data, "--script", "-", "--json"))["to_play"] == "李"
    assert "Zoë 3, 李 0" in companion("history", *data)
    exported = companion("export", *data)
    assert "Zoë 3, 李 0" in exported
    assert "\r\r" not in exported


def test_live_play_by_the_keyboard_beside_the_page_the_doctor_and_history(data):
    with in_console(*NEW_GAME, *data, "--camera", SIX, "--web", "0") as console:
        address = console.expect(r"(http://127\.0\.0\.1:\d+/).*rolled 1 2 3 4 5 6")[1]
        with urllib.request.urlopen(address, timeout=PATIENCE) as page:
            assert b"Dice Companion" in page.read()
        results = doctor(*data)
        assert (results["game"]["status"], results["dice"]["found"]) == ("ok", "reads 1 2 3 4 5 6")
        assert "another copy of companion" in companion("play", *data, "--script", "-", status=1)
        console.type(" ")
        console.expect("set aside")
        console.type("keep all\r")
        console.expect("李: roll")
        assert "Zoë 9, 李 0" in companion("history", *data)
        console.type("\r")
        console.expect("Undo")
        console.type("\x03")
        assert console.process.wait(PATIENCE) == 0


@pytest.mark.parametrize("lost", [None, "games.sqlite3-shm"])
def test_a_killed_game_is_read_and_resumed(data, lost):
    with in_console(*NEW_GAME, *data, "--camera", "none", "--web", "off") as console:
        console.expect("space: tap")
        console.type(TURN.replace("\n", "\r"))
        console.expect("李: roll")
    assert (data[1] / "games.sqlite3-wal").stat().st_size
    if lost:
        (data[1] / lost).unlink()
    assert "Zoë 3, 李 0" in companion("history", *data)
    assert json.loads(companion("play", *data, "--script", "-", "--json"))["to_play"] == "李"


def test_a_file_that_is_found_damaged_while_open_is_set_aside(data):
    companion(*NEW_GAME, *data, "--script", "-", script=TURN)
    with closing(sqlite3.connect(data[1] / "games.sqlite3")) as db:
        db.execute("DROP TABLE evening")
    state = json.loads(companion(*NEW_GAME, *data, "--script", "-", "--json"))
    assert state["stored"]
    assert "kept as damaged-1.sqlite3" in state["prompt"]
    assert "Zoë 3, 李 0" in companion("history", *data)


def test_the_doctor_reads_a_picture_and_gives_a_laptops_advice_without_a_webcam(data, tmp_path):
    results = doctor(*data, "--camera", shutil.copy(SIX, tmp_path / "骰子.jpg"))
    assert (results["dice"]["found"], results["storage"]["status"]) == ("reads 1 2 3 4 5 6", "ok")
    assert "privacy settings" in doctor(*data, "--camera", "99", status=1)["camera"]["cure"]
