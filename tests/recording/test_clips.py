"""The last half minute, as the page offers it after a correction."""

import json
import zipfile

import numpy as np
import pytest

from companion import demo
from companion.cli.main import main
from companion.devices.cameras import recent
from companion.devices.cameras.replay import INDEX, Marked, Recording
from companion.games.catalogue import GAMES, Setup
from companion.games.moves import Roll
from companion.table.actions import Command, Correct, FixDie, NameLogo, Photo
from companion.table.counter.requests import Recount
from companion.vision.frame import Frame
from companion.vision.pictures import load_picture
from tests.recording.recorded import PICTURES, replayed


def correction(table):
    with zipfile.ZipFile(table.clip()) as clip:
        return tuple(json.loads(clip.read(INDEX).splitlines()[-1])["correction"].values())


def test_half_a_minute_from_the_middle_of_a_film_replays_to_the_same_game(record, capsys):
    table = record()
    table.recent.note(roll_area=[[0, 0], [1, 0], [1, 1], [0, 1]])
    table.follow(demo.rendered("thirty"), until=47)
    assert table.recent.offer() is None
    last = max(n for n, line in enumerate(table.view.log.lines) if isinstance(line.move, Roll))
    faces = table.view.log.lines[last].move.faces
    table.do(Correct(last, 1, (Roll(faces[0] % 6 + 1, *faces[1:]),)))
    clip = table.clip()
    assert clip.stat().st_size < 1.05 * (recent.FILM_BYTES + recent.SHARP_BYTES)
    events = list(Recording.open(clip).replay())
    assert (type(events[0]), events[-1].time) == (Marked, pytest.approx(30, abs=0.2))
    assert Recording.open(clip).setup["entries"]
    view, remarks = replayed(clip, table.folder / "replay")
    assert view.log.game == table.view.log.game
    assert not [remark for remark in remarks if "the replay has" in remark]
    assert "stills/" in remarks[0]
    assert "a player corrected" in remarks[-1]
    assert main(["watch", str(clip)]) == 0
    assert " ".join(map(str, faces)) in capsys.readouterr().out


SIX = "roll 1 2 3 4 5 6"


@pytest.mark.parametrize(
    ("actions", "seen", "right"),
    [
        ([FixDie(0, 2)], SIX, "roll 2 2 3 4 5 6"),
        (["tap", FixDie(0, 2)], SIX, "roll 2 2 3 4 5 6"),
        (["roll 2 2 3 4 5 6"], SIX, "roll 2 2 3 4 5 6"),
        (["tap", "keep all", Correct(0, 1, (Roll(2, 2, 3, 4, 5, 6),))], SIX, "roll 2 2 3 4 5 6"),
        (["tap", "keep 6 5 4 3", Photo(Roll(1, 2), (1, 1))], "roll 1 1", "roll 1 2"),
        (["tap", "keep 6 5 4 3", Photo(Roll(1, 2))], "roll ?", "roll 1 2"),
    ],
)
def test_each_way_to_correct_the_camera_leaves_the_right_answer(record, actions, seen, right):
    table = record()
    table.throw()
    table.do(*actions)
    found = correction(table)
    assert (found[0].split(";")[0], found[1].split(";")[0]) == (seen, right)


@pytest.mark.parametrize("game", GAMES)
def test_so_does_a_fixed_die_in_any_game(record, game):
    table = record(Setup(game, ("Ann", "Bo"), "Ann"))
    table.throw()
    table.do(FixDie(0, 2))
    assert correction(table) == (SIX, "roll 2 2 3 4 5 6")


def test_so_does_the_one_button(record):
    table = record()
    table.throw()
    table.do("tap", "hold")
    table.pick("Fix a die", "1", "2")
    assert correction(table) == (SIX, "roll 2 2 3 4 5 6")


def test_so_does_a_count_before_any_game(record):
    table = record(None)
    table.do(Command.COUNT)
    table.wait(40)
    table.throw()
    table.do(Recount(None, 4))
    assert correction(table) == (SIX, "roll 1 2 3 4 4 5 6")
    assert replayed(table.clip(), table.folder / "replay")[0].counter.headline == table.view.headline


@pytest.mark.parametrize(
    ("picture", "actions"),
    [
        ("six", ["tap", "keep 6", "undo", "undo", "redo", "hint", "rematch", "undo"]),
        ("six", [SIX]),
        ("six", [FixDie(0, 1)]),
        ("six", ["tap", "keep 6 5 4 3", Photo(Roll(1, 2), (1, 2))]),
        ("symbols", [NameLogo(6)]),
        ("symbols", [FixDie(0, 6)]),
        ("empty-wood", [SIX, Correct(0, 1, (Roll(2, 2, 3, 4, 5, 6),))]),
    ],
)
def test_nothing_is_offered_where_the_camera_was_not_wrong(record, picture, actions):
    table = record()
    table.throw(picture)
    table.do(*actions)
    assert table.recent.offer() is None


def test_nor_for_a_turn_that_is_no_longer_on_film(record):
    table = record()
    table.throw()
    table.do("tap", "keep all")
    table.wait(40)
    table.throw("empty-wood")
    table.do("roll 6 6 6 6 6 6", Correct(0, 1, (Roll(2, 2, 3, 4, 5, 6),)))
    assert table.recent.offer() is None


def test_a_clip_does_not_change_and_is_forgotten_after_a_minute(record):
    table = record()
    table.throw()
    table.do(FixDie(0, 2))
    (number, _), index = table.recent.offer(), zipfile.Path(table.clip(), INDEX).read_text()
    table.wait(50)
    table.throw("touching-row")
    assert zipfile.Path(table.clip(), INDEX).read_text() == index
    table.wait(10)
    assert (table.recent.offer(), table.recent.zipped(str(number))) == (None, None)


def test_a_fast_camera_gives_a_film_that_moves(record):
    table = record()
    for number in range(30):
        table.film(Frame(np.roll(load_picture(PICTURES / "six.jpg"), 9 * number, 1), number / 30))
    table.recent.note(correction={})
    assert len(list(zipfile.Path(table.clip(), "frames/").iterdir())) == 15


def test_a_source_whose_clock_has_fallen_behind_is_still_on_film(record):
    table = record()
    table.throw()
    table.wait(100)
    table.recent.frame(Frame(load_picture(PICTURES / "six.jpg"), 3))
    table.do(FixDie(0, 2))
    assert any(isinstance(event, Frame) for event in Recording.open(table.clip()).replay())


def test_film_that_does_not_compress_gives_a_shorter_clip(record):
    table = record()
    rng = np.random.default_rng(0)
    for number in range(40):
        table.now = number / 10
        table.recent.frame(Frame(rng.integers(0, 255, (480, 640, 3), np.uint8), table.now))
    table.recent.note(correction={})
    assert 0.8 < table.clip().stat().st_size / recent.FILM_BYTES < 1.01
    assert list(Recording.open(table.clip()).replay())[-1].time < 2


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda data: data[:9000], "nor a recording"),
        (lambda data: data[:900] + bytes(50) + data[950:], "damaged"),
        (lambda data: data.replace(INDEX.encode(), b"something.jsonl"), "has no recording.jsonl"),
    ],
)
def test_a_spoilt_file_is_named(record, capsys, spoil, message):
    table = record()
    table.throw()
    table.do(FixDie(0, 2))
    clip = table.clip()
    clip.write_bytes(spoil(clip.read_bytes()))
    assert main(["demo", str(clip), "--speed", "1000", "--web", "off"]) == 1
    assert message in capsys.readouterr().err
