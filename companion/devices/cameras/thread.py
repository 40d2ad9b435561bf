"""Runs a camera and the tracker beside the game, and posts what they see."""

import contextlib
import logging
import threading
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from companion.devices.cameras.camera import Camera, CameraLost
from companion.devices.cameras.folder import BadPicture
from companion.devices.cameras.newest import Newest
from companion.devices.cameras.recorder import RecordingSink
from companion.devices.cameras.sources import is_live, open_camera
from companion.devices.cameras.webcam import ask_permission
from companion.errors import CompanionError
from companion.settings.schema import CameraSettings, Polygon
from companion.vision.frame import Frame
from companion.vision.pictures import Picture
from companion.vision.sighting import Scene, Sighting
from companion.vision.tracker import Tracker

RETRY = 2.0  # seconds between attempts to open a lost camera
SILENCE = 3.0  # seconds without a frame after which a camera counts as hung
PARTING = 3.0  # seconds that ``stop`` waits; a thread stuck in a driver is left behind

_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Glimpse:
    """The newest picture, and what the tracker makes of the area."""

    picture: Picture
    sighting: Sighting


class CameraThread:
    """Start it on the main thread; the other methods are safe on any.

    ``post`` is called on the tracker's thread and must not block.

    A device is drained on a thread of its own, so that a slow reading skips frames and never falls behind.
    A file is played at its own pace with no frame skipped, so that it gives what ``watch`` gives.
    """

    def __init__(
        self,
        settings: CameraSettings,
        tracker: Tracker,
        post: Callable[[Sighting], None],
        *sinks: RecordingSink,
    ) -> None:
        """Raises ``CompanionError`` for a bad file. A missing device is posted as a sighting instead."""
        self._settings = settings
        self._tracker = tracker
        self._post = post
        self._sinks = sinks
        self._file = None if is_live(settings.source) else open_camera(settings.source, settings)
        self._stopping = threading.Event()
        self._newest: Newest[Frame | str] = Newest()  # a frame, or why there is none
        self._frame: Frame | None = None
        self.sighting = Sighting(Scene.NO_CAMERA, reason="starting")
        self.roll_area = settings.roll_area
        jobs = (self._track,) if self._file else (self._track, self._capture)
        self._threads = [
            threading.Thread(target=job, name=f"camera{job.__name__}", daemon=True) for job in jobs
        ]

    def start(self) -> None:
        if self._file is None:
            ask_permission()
        for thread in self._threads:
            thread.start()

    def stop(self) -> None:
        self._stopping.set()
        self._newest.put("stopped")
        for thread in self._threads:
            if thread.is_alive():
                thread.join(PARTING)

    def glimpse(self) -> Glimpse | None:
        """None while there is no camera."""
        frame = self._frame
        return Glimpse(frame.picture, self.sighting) if frame else None

    def set_roll_area(self, corners: Polygon) -> None:
        """Takes effect with the next frame."""
        self.roll_area = corners

    def _capture(self) -> None:
        while not self._stopping.is_set():
            try:
                with contextlib.closing(open_camera(self._settings.source, self._settings)) as camera:
                    while not self._stopping.is_set() and (frame := camera.read()):
                        self._newest.put(frame)
            except CameraLost as error:
                self._newest.put(str(error))
            except Exception as error:  # a driver can raise anything, and the game must go on
                _log.debug("The camera failed", exc_info=True)
                self._newest.put(f"the camera failed: {error}")
            self._stopping.wait(RETRY)

    def _track(self) -> None:
        marked: Polygon | None = None
        for news in self._played(self._file) if self._file else self._captured():
            if self._stopping.is_set():
                return
            if marked != self.roll_area:
                marked = self.roll_area
                # Dice that the new area leaves out were not picked up, so the table must look afresh.
                if self.sighting.scene is not Scene.NO_CAMERA and (gap := self._tracker.lose("")):
                    self._post(gap)
                self._tracker.set_roll_area(marked)
                for sink in self._sinks:
                    sink.note(roll_area=marked)
            sighting = self._lose(news) if isinstance(news, str) else self._see(news)
            if sighting:
                self.sighting = sighting
                self._post(sighting)
            self._record(news, sighting)

    def _record(self, news: Frame | str, sighting: Sighting | None) -> None:
        for sink in self._sinks:
            if isinstance(news, Frame):
                sink.frame(news, self._tracker.idle, sighting)
            elif sighting:
                sink.note(lost=news)

    def _see(self, frame: Frame) -> Sighting | None:
        self._frame = frame
        try:
            sighting = self._tracker.update(frame)
        except Exception as error:
            # A dead thread would leave the last dice on the screen as if they lay there.
            _log.debug("The tracker failed", exc_info=True)
            sighting = self._tracker.lose(f"the picture cannot be read: {error}")
        return sighting

    def _lose(self, reason: str) -> Sighting | None:
        self._frame = None
        return self._tracker.lose(reason)

    def _captured(self) -> Iterator[Frame | str]:
        while True:
            if news := self._newest.take(SILENCE):
                yield news
            elif self._frame:
                yield "the camera has stopped sending pictures"

    def _played(self, file: Camera) -> Iterator[Frame | str]:
        began = time.monotonic()
        with contextlib.closing(file):
            while True:
                try:
                    frame = file.read()
                except BadPicture as error:
                    yield str(error)
                    continue
                except CompanionError as error:
                    yield str(error)
                    return
                if frame is None:
                    return
                self._stopping.wait(min(began + frame.time - time.monotonic(), threading.TIMEOUT_MAX))
                yield frame
