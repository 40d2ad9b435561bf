"""Webcams, and finding a camera, with OpenCV's capture replaced by one that queues frames as V4L2 does."""

import time

import cv2
import numpy as np
import pytest

from companion.devices.cameras import webcam
from companion.devices.cameras.camera import CameraAbsent, CameraLost
from companion.devices.cameras.sources import is_live, open_camera
from companion.devices.cameras.webcam import Webcam
from companion.settings.schema import CameraSettings
from tests.devices.cameras.fake_picamera2 import Board


class Usb:
    """Thirty frames a second, each filled with its own number."""

    def __init__(self):
        self.working = {0}
        self.shape = (480, 640, 3)
        self.garbled = ()
        self.compressed = False  # as in DirectShow, a new size undoes it
        self.raw = None  # bytes to hand over in place of a picture
        self.grabbed = self.decoded = self.open = 0

    def __call__(self, device, _backend):
        self.device = device
        self.open += 1
        return self

    def isOpened(self):
        return True

    def set(self, which, _value):
        self.compressed = {cv2.CAP_PROP_FOURCC: True, cv2.CAP_PROP_FRAME_HEIGHT: False}.get(
            which, self.compressed
        )
        return False  # it keeps its own size

    def get(self, which):
        return float(self.shape[{cv2.CAP_PROP_FRAME_HEIGHT: 0, cv2.CAP_PROP_FRAME_WIDTH: 1}[which]])

    def grab(self):
        self.grabbed += 1
        return self.device in self.working

    def retrieve(self):
        self.decoded += 1
        if self.grabbed in self.garbled:
            raise cv2.error("bad JPEG")
        return True, np.full(self.shape, self.grabbed, np.uint8) if self.raw is None else self.raw

    def release(self):
        self.open -= 1

    def camera(self):
        return Webcam(0, CameraSettings(), lambda: self.grabbed / 30)


@pytest.fixture
def usb(monkeypatch, tmp_path):
    monkeypatch.setattr(cv2, "VideoCapture", Usb())
    monkeypatch.setattr(webcam, "STABLE_NAMES", tmp_path)
    return cv2.VideoCapture


def test_the_queue_is_drained_and_only_the_wanted_frames_are_decoded(usb):
    camera = usb.camera()
    assert [camera.read().picture[0, 0, 0] for _ in range(4)] == [2, 5, 8, 11]
    assert (usb.grabbed, usb.decoded) == (11, 4)


def test_frames_are_asked_for_compressed(usb):
    usb.camera()
    assert usb.compressed


def test_a_grab_that_never_waits_is_not_spun_on(usb):
    camera = Webcam(0, CameraSettings(frames_per_second=10), time.monotonic)
    camera.read()
    camera.read()
    assert usb.grabbed < 25


@pytest.mark.parametrize(
    ("sent", "given"),
    [((48, 64), (48, 64, 3)), ((48, 64, 4), (48, 64, 3)), ((1080, 1920, 3), (720, 1280, 3))],
)
def test_grey_four_channel_and_oversized_frames_are_tidied(usb, sent, given):
    usb.shape = sent
    assert usb.camera().read().picture.shape == given


def test_a_garbled_frame_is_skipped_but_nothing_else_is_a_lost_camera(usb):
    camera, usb.garbled = usb.camera(), (2, 3, *range(5, 100))
    assert camera.read().picture[0, 0, 0] == 4
    with pytest.raises(CameraLost, match="cannot be decoded"):
        camera.read()


@pytest.mark.parametrize("padding", [0, 64])
def test_a_frame_that_comes_as_one_row_of_bytes_is_a_picture(usb, padding):
    picture = np.random.default_rng(0).integers(0, 256, usb.shape, np.uint8)
    usb.raw = np.pad(picture.reshape(480, -1), ((0, 0), (0, padding))).reshape(1, -1)
    assert np.array_equal(usb.camera().read().picture, picture)


def test_a_row_of_bytes_in_another_format_is_never_taken_for_a_picture(usb):
    usb.raw = np.zeros((1, 480 * 640 * 2), np.uint8)
    with pytest.raises(CameraLost, match="cannot be decoded"):
        usb.camera().read()


def test_unplugging(usb):
    camera, usb.working = usb.camera(), ()
    with pytest.raises(CameraLost, match="webcam 0 has stopped"):
        camera.read()


def test_an_absent_webcam_is_told_from_a_busy_one_and_neither_is_kept_open(usb, tmp_path):
    node = tmp_path / "video9"
    with pytest.raises(CameraAbsent, match="not plugged in"):
        Webcam(str(node), CameraSettings())
    node.touch()
    with pytest.raises(CameraLost, match="in use"):
        Webcam(str(node), CameraSettings())
    assert not usb.open


def test_auto_takes_the_ribbon_camera_and_else_the_first_webcam_that_works(usb, monkeypatch, tmp_path):
    board = Board().install(monkeypatch)
    camera = open_camera("auto", CameraSettings())
    camera.close()
    assert camera.name == "Pi camera (imx708)"
    board.sensor = None
    for name in ("a-video-index0", "b-video-index0", "b-video-index1"):
        (tmp_path / name).touch()
    usb.working = {str(tmp_path / "b-video-index0")}
    assert open_camera("auto", CameraSettings()).name.endswith("b-video-index0")


@pytest.mark.parametrize(("sensor", "message"), [(None, "no camera found"), ("imx219", "busy")])
def test_auto_names_the_camera_that_is_there_but_fails(usb, monkeypatch, tmp_path, sensor, message):
    Board(sensor, busy=True).install(monkeypatch)
    (tmp_path / "gone-video-index0").symlink_to(tmp_path / "nothing")
    with pytest.raises(CameraLost, match=message):
        open_camera("auto", CameraSettings())


def test_which_sources_are_devices():
    assert all(map(is_live, ("pi", " Auto", "0", "12", "/dev/video2", "/dev/v4l/by-id/usb-x")))
    assert not any(map(is_live, ("./0", "2024", "pi.mp4", "²", "")))
