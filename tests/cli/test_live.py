"""Whole games from rendered video and a mock pin to the bytes that reach the panel."""

import json
import subprocess
import sys
import threading
from pathlib import Path

import pytest

from companion import demo
from companion.cli.main import main
from companion.games.moves import Roll, spell
from companion.table.view import Cue
from tests.cli.device import Device

SEATS = ("--players", "Ann,Bo", "--first", "Ann")
ROLLS = {
    "thirty": "234566 1246 156 4 123345 1346 255 122356 1255 24 126666 56 123555 445 26",
    "scouting": "22234 35 22446 1244 23456 11235 22345",
}


def play(game, monkeypatch, *arguments):
    device = Device(monkeypatch, demo.rendered(game))
    assert device.play(game, *SEATS, *arguments) == 0
    log = device.loop.view.log
    rolls = [spell(line.move.faces).replace(" ", "") for line in log.lines if isinstance(line.move, Roll)]
    assert rolls == ROLLS[game].split()
    assert not [view.prompt for view, _ in device.pressed if view.asking or view.cue is Cue.REFUSED]
    pictures = [picture.tobytes() for _, picture in device.pressed]
    assert len(set(pictures)) == len(pictures)
    return device


def test_thirty(monkeypatch, tmp_path, capsys):
    device = play("thirty", monkeypatch, "--data", tmp_path, "--json")
    scores = [view.log.game.scores for view, _ in device.pressed]
    assert list(dict.fromkeys(scores)) == [(0, 0), (0, 9), (0, 12), (0, 32)]
    last = json.loads(capsys.readouterr().out.splitlines()[-1])
    assert (last["winners"], last["stored"]) == (["Ann"], True)
    assert not list(tmp_path.rglob("*.jpg"))


def test_scouting_and_its_recording_replays_to_the_same_end(monkeypatch, tmp_path, capsys):
    device = play("scouting", monkeypatch, "--data", tmp_path, "--record", tmp_path / "bug")
    game = device.loop.view.log.game
    assert (game.advance, game.winners) == (((0, 3, 3, 3, 2), (1, 1, 0, 0, 0)), ("Ann",))
    live = capsys.readouterr().out
    assert main(["demo", str(tmp_path / "bug/001"), "--speed", "1000", "--web", "off"]) == 0
    assert capsys.readouterr().out.split("\n\n")[-2:] == live.split("\n\n")[-2:]
    assert len(list(tmp_path.rglob("*.jpg"))) < 300  # of 390 frames: a still table is saved once


def test_a_real_process_reads_a_photo_locks_it_and_stops_cleanly(tmp_path):
    command = [sys.executable, "-m", "companion", "play", "thirty", "--json", "--web", "off"]
    command += ["--data", tmp_path, "--camera", Path(__file__).parents[1] / "fixtures/pictures/six.jpg"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:
        give_up = threading.Timer(120, process.kill)
        give_up.start()
        try:
            states = map(json.loads, process.stdout)
            next(state for state in states if "1 2 3 4 5 6" in state["prompt"])
            print("tap", file=process.stdin, flush=True)
            assert next(states)["phase"] == "choice"
        finally:
            give_up.cancel()
            process.terminate()
    assert process.returncode == 0


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("--camera", "nothing.mp4"), "no file or folder"),
        (("--camera", "none", "--record", "bug"), "there is no camera"),
    ],
)
def test_a_bad_camera_is_refused_before_a_game_is_stored(tmp_path, monkeypatch, capsys, arguments, message):
    monkeypatch.chdir(tmp_path)
    assert main(["play", "thirty", "--web", "off", "--data", "data", *arguments]) == 1
    assert message in capsys.readouterr().err
    assert not list(tmp_path.iterdir())
