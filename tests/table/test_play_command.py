"""``companion play --script --json``, which other programs rely on to the letter."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from companion.cli.main import main

PICTURES = Path(__file__).parents[1] / "fixtures" / "pictures"
THIRTY = ("thirty", "--players", "A,B")
SCOUTING = ("scouting", "--players", "A,B", "--first", "A")
SCRIPT = "# Zoë's game\nthrow 6 6 5 2 3 4\ntap\n\ntake 6 6  # keepers\ntap\n"


@pytest.fixture
def play(tmp_path, capsys):
    def run(script, *arguments, status=0):
        """The states that were printed. Text is lines joined by semicolons; bytes are a whole file."""
        path = tmp_path / "script.txt"
        path.write_bytes(script if isinstance(script, bytes) else script.replace(";", "\n").encode())
        assert main(["play", *arguments, "--script", str(path), "--json", "--data", str(tmp_path)]) == status
        out, run.error = capsys.readouterr()
        assert len(run.error.splitlines()) == status
        return [json.loads(line) for line in out.splitlines()]

    return run


def only(states, *keys):
    return [tuple(state[key] for key in keys) for state in states]


def test_the_state_of_thirty(play):
    state = play(
        "roll 6 6 6 6 6 1; keep all; roll 1 1 1 2 2 2; roll 2 2 2; roll 6 6 5 2 3 4; keep 6 6", *THIRTY
    )[-1]
    assert isinstance(state.pop("prompt"), str)
    assert state == json.loads(
        """{"game": "thirty", "players": ["A", "B"], "to_play": "B", "phase": "roll", "dice_due": 4,
        "aside": [6, 6], "over": false, "winners": [], "asking": false, "stored": true, "scores": [0, 3],
        "biggest_losers": [], "unconfirmed": []}"""
    )


def test_the_state_of_scouting(play):
    states = play("roll 3 4 6 1 1; keep 6 4 3; roll 6 5; wild 1; wild 2", *SCOUTING)
    assert only(states, "phase", "dice_due", "to_play") == [
        ("roll", 5, "A"),
        ("choice", 0, "A"),
        ("roll", 2, "A"),
        ("wild", 0, "A"),
        ("wild", 0, "A"),
        ("roll", 5, "B"),
    ]
    assert states[2]["aside"] == [3, 4, 6]
    assert states[-1]["advance"] == [[1, 1, 1, 1, 1], [0, 0, 0, 0, 0]]
    assert not {"scores", "biggest_losers"} & states[-1].keys()


def test_the_committed_state_is_printed_at_the_start_and_after_each_line(play):
    assert only(play(SCRIPT, *THIRTY), "phase", "aside") == [
        ("roll", []),
        ("roll", []),
        ("choice", []),
        ("choice", []),
        ("roll", [6, 6]),
    ]


def test_aside_holds_the_hits_of_an_attack(play):
    states = play("roll 6 6 6 6 6 2; keep all; throw 2 2 1 1 1 1; tap", *THIRTY)
    assert only(states[2:], "phase", "aside", "dice_due") == [("attack", [], 6)] * 2 + [("attack", [2, 2], 4)]


def test_the_end_and_playing_on(play):
    turn = "roll 1 1 1 1 1 1; keep all"
    states = play(
        f"{turn}; play-on; {turn}; roll 1 1 1 1 1 1", "thirty", "--players", "A,B,C", "--rule", "limit=9"
    )
    assert only(
        [states[2], states[3], states[-1]], "phase", "over", "winners", "biggest_losers", "dice_due"
    ) == [
        ("over", True, ["B", "C"], [], 0),
        ("roll", False, [], [], 6),
        ("over", True, ["C"], ["A", "B"], 0),
    ]


def test_asking_is_for_questions_and_picking_by_hand_but_not_menus(play):
    states = play("throw 6 6 5 4 4 5?3; take all; tap; hold; hold; hold", *THIRTY)
    assert only(states[2:], "asking", "unconfirmed") == [
        (False, []),
        (True, [1]),
        (False, []),
        (False, []),
        (False, [1]),
    ]
    assert play("roll 6 6 5 2 3 4; keep 6 6; undo; tap", *THIRTY)[-1]["asking"]


@pytest.mark.parametrize("line", ["tap", "roll 1 2", "keep 6", "keep none", "wild 3", "undo", "play-on"])
def test_a_refusal_is_part_of_play(play, line):
    before, after = play(line, *THIRTY)
    assert after.pop("prompt").endswith(f". {before.pop('prompt')}") and after == before


def test_a_line_that_cannot_be_parsed_ends_the_script_and_loses_nothing(play):
    assert len(play("roll 6 6 5 2 3 4; ; kep 6; keep 6 6", *THIRTY, status=1)) == 2
    assert "line 3: 'kep' is not a word here: did you mean keep?" in play.error
    assert play("")[0]["phase"] == "choice"


def test_with_no_game_named_the_last_unfinished_one_goes_on(play):
    assert play("")[0]["game"] is None
    play("roll 6 6 5 2 3 4; keep 6 6", *THIRTY)
    assert play("roll 1 2 3 4 5", *SCOUTING, "--rule", "rows=2")[0]["game"] == "scouting"
    assert play("roll 1 1 2 2 4; roll 1 2 3 4 5")[-1]["winners"] == ["A"]
    assert only(play(""), "game", "aside") == [("thirty", [6, 6])]


def test_scouting_draws_lots_unless_a_starter_is_named(play):
    assert {play("", *SCOUTING[:3])[0]["to_play"] for _ in range(30)} == {"A", "B"}
    assert only(play("", *THIRTY, "--first", "b"), "players", "to_play") == [(["A", "B"], "B")]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("thirty", "--players", "A"), "at least two players"),
        ((*THIRTY, "--rule", "limit"), "NAME=VALUE"),
        ((*THIRTY, "--rule", "rows=3"), "no house rule 'rows'"),
        ((*THIRTY, "--first", "C"), "C cannot start"),
        (("--players", "A,B"), "need a game"),
    ],
)
def test_bad_arguments_start_no_game(play, arguments, message):
    assert play("tap", *arguments, status=1) == [] and message in play.error
    assert play("")[0]["game"] is None


@pytest.mark.parametrize(
    "saved",
    [
        SCRIPT.replace("\n", "\r\n").encode("utf-8-sig"),
        SCRIPT.replace("\n", "\r\n").encode("utf-16"),
        SCRIPT.replace("\n", "\r").encode("mac-roman"),
        SCRIPT.upper().replace(" ", " \t").rstrip().encode("cp1252"),
        SCRIPT.replace("take", "\ufefftake").encode() + b"\x1a",
    ],
)
def test_scripts_as_editors_save_them(play, saved):
    assert play(saved, *THIRTY) == play(SCRIPT, *THIRTY)


@pytest.mark.parametrize(
    "content", [(PICTURES / "six.jpg").read_bytes(), b"tap " * 100_000], ids=["jpeg", "long"]
)
def test_a_file_that_is_no_script(play, content):
    play(content, *THIRTY, status=1)
    assert "line 1" in play.error and len(play.error) < 400


def test_a_photo_goes_through_the_reader(play, tmp_path):
    (tmp_path / "Würfel 1.JPG").write_bytes((PICTURES / "six.jpg").read_bytes())
    states = play(f"photo {PICTURES / 'empty-felt.jpg'}; tap; photo Würfel 1.JPG; tap; keep all", *THIRTY)
    assert "I see no dice" in states[2]["prompt"] and states[-1]["scores"] == [9, 0]
    play("photo missing.jpg", status=1)
    assert "missing.jpg" in play.error


def test_a_real_process_answers_each_line_before_the_next_and_opens_no_device(tmp_path):
    command = [sys.executable, "-m", "companion", "play", *THIRTY, "--script", "-", "--json"]
    command += ["--data", tmp_path, "--camera", "no-such-camera.mp4"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:
        assert json.loads(process.stdout.readline())["phase"] == "roll"
        print("roll 6 6 5 2 3 4", file=process.stdin, flush=True)
        assert json.loads(process.stdout.readline())["phase"] == "choice"
        process.stdin.close()
        assert (process.stdout.read(), process.wait()) == ("", 0)
