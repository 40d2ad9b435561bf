"""A camera that fails beside a game. The threads are real; each test waits for events, never for time."""

import os
import queue
import threading
from contextlib import ExitStack
from types import SimpleNamespace

import cv2
import numpy as np
import pytest

from companion.devices.cameras import thread, webcam
from companion.devices.cameras.thread import CameraThread
from companion.settings.schema import CameraSettings
from companion.table.actions import Press
from companion.vision.frame import Frame, Shot
from companion.vision.reading import Reading
from companion.vision.sighting import Scene
from companion.vision.tracker import Tracker
from tests.devices.cameras.fake_picamera2 import Board
from tests.table.helpers import Players

NEVER = 60  # seconds after which a test has failed
PICTURE = np.full((48, 64, 3), 120, np.uint8)


class SeesNothing:
    def read(self, picture, die_size=None):
        return Reading.of(())


class Fed:
    """A camera that hangs until it is given a frame or an error."""

    def __init__(self):
        self.coming = queue.Queue()
        self.asked = threading.Semaphore(0)

    def read(self):
        self.asked.release()
        if isinstance(news := self.coming.get(), Exception):
            raise news
        return news

    def close(self):
        pass


@pytest.fixture
def start(monkeypatch):
    """Starts the threads, and gives a function that waits for a scene."""
    monkeypatch.setattr(thread, "RETRY", 0.01)
    monkeypatch.setattr(thread, "PARTING", 0.2)
    with ExitStack() as stack:

        def start(camera=None, tracker=None):
            if camera:
                monkeypatch.setattr(thread, "open_camera", lambda *_: camera)
            posted = queue.SimpleQueue()
            running = CameraThread(CameraSettings("pi", 320), tracker or Tracker(SeesNothing()), posted.put)
            running.start()
            stack.callback(running.stop)

            def until(scene):
                while (sighting := posted.get(timeout=NEVER)).scene is not scene:
                    pass
                return sighting

            until.running = running
            return until

        yield start


@pytest.mark.parametrize(
    ("fault", "spoilt", "sound", "said"),
    [
        ("sensor", None, "imx708", "no Pi camera"),
        ("busy", True, False, "busy"),
        ("loose", True, False, "cable"),
    ],
)
def test_without_a_camera_the_screen_says_so_play_goes_on_and_it_comes_back(
    monkeypatch, start, fault, spoilt, sound, said
):
    board, players = Board(**{fault: spoilt}).install(monkeypatch), Players()
    until = start()
    players.table.see(until(Scene.NO_CAMERA))
    assert said in players.view.warning
    players.table.act(Press.TAP)
    assert players.view.listing
    assert players.play("roll 6 6 5 5 4 1; keep all").game.scores == (3, 0)
    setattr(board, fault, sound)
    players.table.see(until(Scene.AT_REST))
    assert not players.view.warning


def test_a_cable_that_comes_loose_in_play(monkeypatch, start):
    board = Board().install(monkeypatch)
    until = start()
    until(Scene.AT_REST)
    board.loose = True
    assert "check its cable" in until(Scene.NO_CAMERA).reason
    board.loose = False
    until(Scene.AT_REST)
    assert sum(device.is_open for device in board.devices) == 1


def test_macos_is_asked_for_the_camera_on_the_main_thread_before_any_other_opens_it(monkeypatch, start):
    asked_on = []

    def capture(*_):
        asked_on.append(threading.current_thread())
        return SimpleNamespace(isOpened=lambda: False, grab=lambda: False, release=lambda: None)

    monkeypatch.setattr(os, "environ", {})
    monkeypatch.setattr(cv2, "VideoCapture", capture)
    monkeypatch.setattr(webcam, "sys", SimpleNamespace(platform="darwin"))
    monkeypatch.setattr(thread, "open_camera", lambda _, settings: webcam.Webcam(0, settings))
    assert "privacy settings" in start()(Scene.NO_CAMERA).reason
    assert asked_on[0] is threading.main_thread()
    assert os.environ["OPENCV_AVFOUNDATION_SKIP_AUTH"] == "1"


def test_a_driver_that_hangs_is_noticed(monkeypatch, start):
    monkeypatch.setattr(thread, "SILENCE", 0.05)
    camera = Fed()
    until = start(camera)
    for time in (0, 9):
        camera.coming.put(Frame(PICTURE, time))
        assert "stopped sending" in until(Scene.NO_CAMERA).reason


def test_a_driver_may_raise_anything(start):
    camera = Fed()
    until = start(camera)
    camera.coming.put(ZeroDivisionError("oops"))
    assert until(Scene.NO_CAMERA).reason == "the camera failed: oops"
    camera.coming.put(Frame(PICTURE, 1))
    assert until(Scene.MOVING).time == 1


def test_a_picture_that_breaks_the_tracker_does_not_end_its_thread(start):
    camera = Fed()
    until = start(camera)
    camera.coming.put(Frame(PICTURE[:0, :0], 0))
    assert "cannot be read" in until(Scene.NO_CAMERA).reason
    camera.coming.put(Frame(PICTURE, 1))
    assert until(Scene.MOVING).time == 1


def test_after_a_slow_reading_the_next_frame_is_the_newest(start):
    seen, go_on = queue.SimpleQueue(), threading.Event()

    class Slow(Tracker):
        def update(self, frame):
            seen.put(frame.time)
            go_on.wait(NEVER)

    camera = Fed()
    start(camera, Slow(SeesNothing()))
    camera.coming.put(Frame(PICTURE, 0))
    assert seen.get(timeout=NEVER) == 0
    for time in (1, 2, 3):
        camera.coming.put(Frame(PICTURE, time))
    assert all(camera.asked.acquire(timeout=NEVER) for _ in range(5))
    go_on.set()
    assert seen.get(timeout=NEVER) == 3


def test_a_new_roll_area_is_a_gap_in_what_the_camera_saw(start):
    camera = Fed()
    until = start(camera)
    camera.coming.put(Frame(PICTURE, 0.0, Shot.PHOTO))
    until(Scene.AT_REST)
    until.running.set_roll_area(((0, 0), (1, 0), (1, 1)))
    camera.coming.put(Frame(PICTURE, 1.0, Shot.PHOTO))
    assert until(Scene.NO_CAMERA).reason == ""
    until(Scene.AT_REST)
