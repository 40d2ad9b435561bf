"""The Pi camera's adapter against a strict fake of picamera2."""

import os
import sys
from contextlib import closing

import pytest

from companion.devices.cameras.camera import CameraAbsent, CameraLost
from companion.devices.cameras.pi import PiCamera
from companion.settings.schema import CameraSettings
from tests.devices.cameras.fake_picamera2 import SENSORS, SWEEPS, Board


@pytest.fixture
def board(monkeypatch):
    return Board().install(monkeypatch)


def opened(**settings):
    return closing(PiCamera(CameraSettings(**settings), now))


def now():
    return sys.modules["picamera2"].Picamera2.board.now


def run(camera, seconds):
    until = now() + seconds
    while now() < until:
        camera.read()


@pytest.mark.parametrize("sensor", SENSORS)
@pytest.mark.parametrize("width", [640, 1000, 1280, 1920])
def test_every_sensor_sees_its_whole_field_of_view(board, sensor, width):
    board.sensor = sensor
    with opened(width=width) as camera:
        picture = camera.read().picture
        assert board.device.share_seen > 0.99
    assert picture.shape[1] == min(width, SENSORS[sensor][-1]["size"][0])
    assert picture.flags.c_contiguous


def test_frames_are_blue_green_red_and_never_old(board):
    with opened() as camera:
        assert camera.read().picture[0, 0].tolist() == [200, 100, 30]
        board.colour = (1, 2, 3)
        assert camera.read().picture[0, 0].tolist() == [1, 2, 3]


def test_the_sensor_runs_no_faster_than_asked(board):
    with opened(frames_per_second=5) as camera:
        run(camera, 1)
        assert board.device.controls["FrameDurationLimits"] == (200_000, 200_000)


@pytest.mark.parametrize("sensor", SENSORS)
@pytest.mark.parametrize("rate", [2, 3, 4, 60])
def test_the_first_frame_comes_at_any_rate(board, sensor, rate):
    board.sensor = sensor
    with opened(frames_per_second=rate, focus_cm=25) as camera:
        assert camera.read().time < 1


@pytest.mark.parametrize("rate", [2, 10])
@pytest.mark.parametrize(
    ("subject", "lens", "seconds"),
    [("dice", None, 2), ("faint pattern", None, 4), ("plain", 30, 5), ("stuck", 30, 11)],
)
def test_the_lens_focuses_or_goes_to_30_cm_and_is_soon_ready(board, rate, subject, lens, seconds):
    board.subject = subject
    with opened(frames_per_second=rate) as camera:
        assert camera.read().time < seconds
        run(camera, 1)
        assert board.device.focus_cm == pytest.approx(lens)


def test_a_sweep_is_waited_for_in_the_slowest_sensor_mode(board, monkeypatch):
    monkeypatch.setitem(SWEEPS, "dice", (119, True))
    with opened(width=4608):
        assert board.device.focus_cm is None


@pytest.mark.parametrize(("asked", "tuned", "lens"), [(25, True, 25), (0, False, 30)])
def test_a_lens_that_does_not_sweep_is_not_left_at_one_metre(board, asked, tuned, lens):
    board.tuned_for_focus = tuned
    with opened(focus_cm=asked) as camera:
        run(camera, 1)
        assert board.device.focus_cm == pytest.approx(lens)


@pytest.mark.parametrize("sensor", ["ov5647", "imx296"])
def test_a_sensor_is_given_no_control_that_it_lacks(board, sensor):
    board.sensor = sensor
    with opened(focus_cm=25, width=320) as camera:
        run(camera, 3)
        assert board.device.controls["ExposureTime"]


@pytest.mark.parametrize(("mains_hz", "exposure"), [(50, 20_000), (60, 24_999), (0, 27_000)])
def test_exposure_is_locked_to_whole_pulses_of_the_lamp_at_the_same_brightness(board, mains_hz, exposure):
    with opened(mains_hz=mains_hz, width=320) as camera:
        run(camera, 1)
        controls = board.device.controls
        assert "ExposureTime" not in controls
        run(camera, 2)
    assert controls["ExposureTime"] == exposure
    assert exposure * controls["AnalogueGain"] == pytest.approx(27_000 * 2)
    assert (controls["AwbEnable"], controls["ColourGains"]) == (False, (1.8, 1.6))


def test_exposure_ignores_a_hand_and_follows_the_evening(board):
    with opened(width=320) as camera:
        controls, lit = board.device.controls, board.colour
        for board.colour, seconds in ((lit, 3), ((20, 20, 20), 4), (lit, 1), ((20, 20, 20), 4)):
            run(camera, seconds)
            assert controls["ExposureTime"]
        run(camera, 2)
        assert (controls["ExposureTime"], controls["AwbEnable"]) == (0, True)
        run(camera, 2)
        assert controls["ExposureTime"]


def test_a_loose_cable_is_reported_and_the_camera_can_be_opened_again(board):
    with opened() as camera:
        board.loose = True
        with pytest.raises(CameraLost, match="stopped: no pictures come, so check its cable"):
            camera.read()
    with pytest.raises(CameraLost, match="does not start: no pictures come, so check its cable"):
        opened()
    board.loose = False
    with opened() as camera:
        assert camera.read().picture.any()


@pytest.mark.parametrize(
    ("step", "error", "said"),
    [
        ("default configurations", KeyError("raw"), r"KeyError\('raw'\)"),
        ("allocator", PermissionError(13, "Permission denied", "/dev/dma_heap/x"), "group 'video'.*dma_heap"),
        ("allocator", RuntimeError("Could not open any dmaHeap device"), "dmaHeap"),
        ("configure", OSError(12, "Cannot allocate memory"), "Cannot allocate memory"),
        ("configure", TypeError("incompatible arguments"), "incompatible arguments"),
        ("capture", ValueError("cannot reshape"), "cannot reshape"),
    ],
)
def test_any_error_is_named_each_time_and_lets_the_camera_go(board, step, error, said):
    board.errors[step] = error
    for _ in range(2):
        with pytest.raises(CameraLost, match=said) as failure, opened() as camera:
            camera.read()
        assert "busy" not in str(failure.value)
    board.errors.clear()
    with opened() as camera:
        assert camera.read().picture.any()


def test_waiting_for_a_busy_camera_uses_up_no_files(board):
    board.busy = True
    before = len(os.listdir("/dev/fd"))
    for _ in range(20):
        with pytest.raises(CameraLost, match="busy in another program"):
            opened()
    assert len(os.listdir("/dev/fd")) < before + 10


def test_the_ribbon_camera_is_chosen_beside_a_webcam(board):
    board.webcam = True
    with opened() as camera:
        assert (camera.name, board.device.model) == ("Pi camera (imx708)", "imx708")


@pytest.mark.parametrize("webcam", [False, True])
def test_no_ribbon_camera(board, webcam):
    board.sensor, board.webcam = None, webcam
    with pytest.raises(CameraAbsent, match="no Pi camera"):
        opened()


def test_no_picamera2(monkeypatch):
    monkeypatch.setitem(sys.modules, "picamera2", None)
    with pytest.raises(CameraAbsent, match="apt install python3-picamera2"):
        opened()


@pytest.mark.parametrize(
    ("source", "said"),
    [("raise ValueError('numpy.dtype size changed')", "numpy"), ("import its_bindings", "its_bindings")],
)
def test_a_picamera2_that_is_there_but_does_not_load(monkeypatch, tmp_path, source, said):
    (tmp_path / "picamera2.py").write_text(source)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.delitem(sys.modules, "picamera2", raising=False)
    with pytest.raises(CameraLost, match=said):
        opened()
