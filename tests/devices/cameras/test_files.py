"""Videos and folders of pictures as cameras."""

import os
from contextlib import closing

import cv2
import numpy as np
import pytest

from companion.devices.cameras.folder import BadPicture
from companion.devices.cameras.sources import open_camera
from companion.errors import CompanionError
from companion.settings.schema import CameraSettings
from companion.vision.frame import Shot
from tests.devices.cameras.files import tag_as_portrait, write_animation, write_video


def frames_of(path):
    with closing(open_camera(str(path), CameraSettings())) as camera:
        return list(iter(camera.read, None))


def plain(level, shape=(48, 64)):
    return np.full((*shape, 3), level, np.uint8)


@pytest.mark.parametrize(("rate", "given"), [(5, 5), (10, 10), (25, 13), (30, 15), (120, 15)])
def test_time_comes_from_the_video_and_needless_frames_are_skipped(tmp_path, rate, given):
    frames = frames_of(write_video(tmp_path / "a.mp4", [plain(2 * n) for n in range(rate)], rate))
    assert len(frames) == given
    for frame in frames:
        assert frame.picture.mean() == pytest.approx(2 * rate * frame.time, abs=5)


def test_a_phone_video_is_turned_upright(tmp_path):
    picture = plain(0)
    picture[:16, :16] = 255
    path = write_video(tmp_path / "a.mp4", [picture] * 2)
    tag_as_portrait(path)
    upright = frames_of(path)[0].picture
    assert upright.shape == (64, 48, 3)
    assert upright[:12, -12:].min() > 200


def test_a_large_video_is_reduced(tmp_path):
    path = write_video(tmp_path / "a.mp4", [plain(9, (1080, 1920))])
    assert frames_of(path)[0].picture.shape == (720, 1280, 3)


@pytest.mark.parametrize(
    "name", ["würfel 1.mp4", "a:b%03d.mp4", "-x.MOV", os.fsdecode(b"caf\xe9.mp4"), "clip"]
)
def test_a_video_may_have_any_name(tmp_path, name):
    write_video(tmp_path / "a.mp4", [plain(9)] * 3).rename(tmp_path / name)
    assert len(frames_of(tmp_path / name)) == 3


@pytest.mark.parametrize(("name", "codec"), [("a.mp4", "mp4v"), ("a.avi", "MJPG"), ("a.mkv", "MJPG")])
def test_a_video_that_is_cut_short_is_refused(tmp_path, name, codec):
    path = write_video(tmp_path / name, [plain(n) for n in range(30)], codec=codec)
    assert len(frames_of(path)) == 30
    path.write_bytes(path.read_bytes()[:-200])
    with pytest.raises(CompanionError, match="cut short"):
        frames_of(path)


@pytest.mark.parametrize(
    ("content", "message"),
    [(b"", "is empty"), (b"some notes\n" * 500, "not a video"), (bytes(range(256)) * 9, "not a video")],
    ids=["empty", "text", "bytes"],
)
def test_other_files_are_refused(tmp_path, content, message):
    (tmp_path / "a.mp4").write_bytes(content)
    with pytest.raises(CompanionError, match=message):
        frames_of(tmp_path / "a.mp4")


def test_a_folder_is_read_in_counting_order_past_stray_files(tmp_path):
    for level, name in enumerate(["1.png", "2.JPG", "10.jpg", "Roll 9.png", "roll 11.png"]):
        cv2.imwrite(str(tmp_path / name), plain(40 * level))
    for stray in ("._1.png", ".DS_Store", "Thumbs.db", "labels.jsonl", "notes.txt"):
        (tmp_path / stray).write_text("stray")
    (tmp_path / "old.jpg").mkdir()
    frames = frames_of(tmp_path)
    assert [frame.shot for frame in frames] == [Shot.CLEARED, Shot.PHOTO] * 5
    assert [frame.picture[0, 0, 0] for frame in frames[1::2]] == [0, 40, 80, 120, 160]


def test_pictures_and_videos_are_told_by_their_content(tmp_path):
    for name in ("1.jfif", "2", "3.mp4"):
        (tmp_path / name).write_bytes(cv2.imencode(".jpg", plain(7))[1].tobytes())
        assert frames_of(tmp_path / name)[-1].shot is Shot.PHOTO
    assert len(frames_of(tmp_path)) == 6
    assert len(frames_of(write_video(tmp_path / "a.mp4", [plain(9)] * 3).rename(tmp_path / "a.jpg"))) == 3


def test_a_stream_of_jpegs_is_a_film(tmp_path):
    (tmp_path / "a.mjpeg").write_bytes(cv2.imencode(".jpg", plain(7))[1].tobytes() * 25)
    assert [frame.shot for frame in frames_of(tmp_path / "a.mjpeg")] == [Shot.FILMED] * 13


@pytest.mark.parametrize("name", ["a.gif", "a.png", "a.webp", "a.avif"])
def test_an_animation_is_a_film_with_its_own_times(tmp_path, name):
    path = write_animation(tmp_path / name, map(plain, (0, 80, 160)), (0.1, 0.2, 0.1))
    shown = [(frame.time, frame.picture.mean()) for frame in frames_of(path) if frame.shot is Shot.FILMED]
    assert np.allclose(shown, [(0, 0), (0.1, 80), (0.3, 160), (0.4, 160)], rtol=0.03)


def test_an_animation_that_is_cut_short_is_played_and_then_named(tmp_path):
    grain = np.random.default_rng(0).integers(0, 255, (9, 48, 64, 3), np.uint8)
    path = write_animation(tmp_path / "a.gif", grain, [0.1] * 9)
    path.write_bytes(path.read_bytes()[:-5000])
    camera = open_camera(str(path), CameraSettings())
    assert [camera.read().shot for _ in range(4)] == [Shot.CLEARED] + [Shot.FILMED] * 3
    with pytest.raises(BadPicture, match="cut short"):
        list(iter(camera.read, None))


def test_a_bad_picture_is_named_and_the_rest_follow(tmp_path):
    (tmp_path / "1.jpg").write_text("not a picture")
    cv2.imwrite(str(tmp_path / "2.png"), plain(7))
    camera = open_camera(str(tmp_path), CameraSettings())
    camera.read()
    with pytest.raises(BadPicture, match=r"1\.jpg"):
        camera.read()
    assert list(iter(camera.read, None))[-1].picture[0, 0, 0] == 7


def test_nothing_to_read(tmp_path):
    with pytest.raises(CompanionError, match="holds no pictures"):
        frames_of(tmp_path)
    with pytest.raises(CompanionError, match="there is no file or folder"):
        frames_of(tmp_path / "a.mp4")
    with pytest.raises(CompanionError, match="is empty"):
        frames_of(" ")
