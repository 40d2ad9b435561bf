"""Writing a recording and reading it back."""

import json
import shutil
from contextlib import closing

import numpy as np
import pytest

from companion.devices.cameras.recorder import SPARE, Recorder
from companion.devices.cameras.replay import INDEX, Lost, Marked, Pressed, Recording
from companion.errors import CompanionError
from companion.vision.frame import Frame

NOISE = np.random.default_rng(0).integers(0, 255, (48, 64, 3), np.uint8)
TRIANGLE = ((0.0, 0.0), (1.0, 0.0), (0.5, 1.0))


@pytest.fixture
def recorded(tmp_path):
    now = [50.0]
    with closing(Recorder(tmp_path, {"game": "thirty"}, clock=lambda: now[0])) as recorder:
        recorder.note(roll_area=TRIANGLE)
        now[0] = 51
        recorder.frame(Frame(np.full_like(NOISE, 90), 700.0))
        recorder.frame(Frame(np.full_like(NOISE, 91), 700.5), same=True)
        now[0] = 52
        recorder.note(press="tap")
        recorder.note(lost="unplugged")
    return recorder.folder


def test_a_recording_replays_in_order_on_one_clock(recorded):
    recording = Recording.open(recorded)
    marked, first, second, *rest = recording.replay()
    assert recording.setup == {"game": "thirty"}
    assert [marked, *rest] == [Marked(0, TRIANGLE), Pressed(2, "tap"), Lost(2, "unplugged")]
    assert [(frame.time, frame.picture[0, 0, 0]) for frame in (first, second)] == [(1, 90), (1.5, 90)]
    assert len(list(recorded.glob("frames/*"))) == 1


def test_an_earlier_recording_is_never_overwritten(recorded):
    before = (recorded / INDEX).read_text()
    with closing(Recorder(recorded.parent, {})) as second:
        assert (recorded.name, second.folder.name) == ("001", "002")
    assert (recorded / INDEX).read_text() == before


def test_it_stops_at_its_limit_and_what_was_saved_still_replays(tmp_path):
    with closing(Recorder(tmp_path, {}, limit=20_000)) as recorder:
        for number in range(50):
            recorder.frame(Frame(NOISE, number))
    assert "size limit" in recorder.problem
    assert sum(path.stat().st_size for path in tmp_path.rglob("*.*")) <= 20_000
    assert 0 < len(list(Recording.open(recorder.folder).replay())) < 50


def test_it_leaves_room_on_the_disk_for_the_game(tmp_path, monkeypatch):
    usage = shutil.disk_usage(tmp_path)._replace(free=SPARE + 1000)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: usage)
    with closing(Recorder(tmp_path, {})) as recorder:
        recorder.frame(Frame(NOISE, 0))
    assert "nearly full" in recorder.problem
    assert not list(tmp_path.rglob("*.jpg"))


def test_a_folder_that_goes_away_stops_the_recording_and_not_the_game(tmp_path):
    with closing(Recorder(tmp_path, {})) as recorder:
        shutil.rmtree(recorder.folder)
        recorder.frame(Frame(NOISE, 0))
    assert recorder.problem.startswith("Recording stopped")


def test_a_place_that_cannot_be_written_is_refused_at_once(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(CompanionError, match="cannot record in"):
        Recorder(tmp_path / "file", {})


@pytest.mark.parametrize(
    "change",
    [lambda text: text + '{"time": 3, "fra', lambda text: "\ufeff" + text.replace("\n", "\r\n\r\n")],
    ids=["power cut", "saved by Notepad"],
)
def test_an_index_survives(recorded, change):
    index = recorded / INDEX
    index.write_text(change(index.read_text()))
    assert len(list(Recording.open(recorded).replay())) == 5


@pytest.mark.parametrize(
    "line",
    [
        "{",
        "[1]",
        '{"time": NaN, "press": "tap"}',
        '{"time": 1, "frame": "../other.jpg"}',
        '{"time": 1, "video": "/other.mp4"}',
        '{"time": 1, "roll_area": [[0, 0], [2, 0], [1, 1]]}',
    ],
)
def test_a_damaged_line_is_named(recorded, line):
    with (recorded / INDEX).open("a") as index:
        print(line, file=index)
    with pytest.raises(CompanionError, match="line 7, is damaged"):
        Recording.open(recorded)


@pytest.mark.parametrize(
    ("change", "message"), [({"version": 3}, "newer version"), ({"format": "x"}, "not a recording")]
)
def test_another_format_is_refused(recorded, change, message):
    header = json.loads((recorded / INDEX).read_text().splitlines()[0])
    (recorded / INDEX).write_text(json.dumps(header | change))
    with pytest.raises(CompanionError, match=message):
        Recording.open(recorded)
