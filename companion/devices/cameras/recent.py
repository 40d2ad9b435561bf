"""The last half minute, in memory only, from which a player can have a small recording for a bug report."""

import io
import json
import math
import threading
import time
import zipfile
from collections import deque
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

import cv2
import numpy as np

from companion.devices.cameras.recorder import RecordingSink, frame_fields, header
from companion.devices.cameras.replay import INDEX
from companion.vision.frame import FRAME_GAP, Frame, Shot
from companion.vision.pictures import Picture
from companion.vision.sighting import Scene, Sighting

CLIP_SECONDS = 30.0
OFFER_SECONDS = 60.0  # for which a clip waits to be asked for
FILM_BYTES = 1_400_000  # half a minute of brisk play on a plain table; a patterned one gives a shorter clip
SHARP_BYTES = 400_000  # for the newest rolls and photos
MOST_LAG = 2.0  # seconds; a frame that seems older comes from a file that has fallen behind, or a new clock
MOST_NOTES = 1000
FILM = 640, 40  # long side and JPEG quality, at which real throws are still followed as in the original
SHARP = 1280, 80


class _Event(NamedTuple):
    time: float
    fields: Mapping[str, object]
    key: str = ""  # which names the picture's file
    jpeg: bytes = b""


@dataclass(frozen=True)
class _Excerpt:
    number: int
    until: float  # when the offer ends
    setup: Callable[[], Mapping[str, object]]
    lines: tuple[_Event, ...]

    def zipped(self) -> bytes:
        names: dict[bytes, str] = {}
        index, start = [header(self.setup())], self.lines[0].time
        with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
            for line in self.lines:
                if line.jpeg and line.jpeg not in names:
                    names[line.jpeg] = f"{line.key}s/{len(names) + 1:06}.jpg"
                    archive.writestr(names[line.jpeg], line.jpeg)
                picture = {line.key: names[line.jpeg]} if line.jpeg else {}
                index.append({"time": round(line.time - start, 3), **picture, **line.fields})
            archive.writestr(INDEX, "".join(json.dumps(entry) + "\n" for entry in index))
        return file.getvalue()


class _Pictures:
    """The newest that fit. One that is shown several times running is held once."""

    def __init__(self, most_bytes: int) -> None:
        self.lines: deque[_Event] = deque()
        self._room = most_bytes

    def add(self, line: _Event) -> None:
        if not (self.lines and self.lines[-1].jpeg is line.jpeg):
            self._room -= len(line.jpeg)
        self.lines.append(line)

    def trim(self, before: float) -> float:
        """The time of the last one that went for want of room, else ``before``."""
        while self.lines and (self.lines[0].time < before or (self._room < 0 and len(self.lines) > 1)):
            gone = self.lines.popleft()
            before = max(before, gone.time)
            if not (self.lines and self.lines[0].jpeg is gone.jpeg):
                self._room += len(gone.jpeg)
        return before


def _jpeg(picture: Picture, side: int, quality: int) -> bytes:
    while max(picture.shape[:2]) > side and min(picture.shape[:2]) > 1:
        scale = max(0.5, side / max(picture.shape[:2]))  # halving is quick, and drops no pixel
        size = max(1, round(picture.shape[1] * scale)), max(1, round(picture.shape[0] * scale))
        picture = np.asarray(cv2.resize(picture, size), np.uint8)
    options = cv2.IMWRITE_JPEG_QUALITY, quality, cv2.IMWRITE_JPEG_OPTIMIZE, 1
    return cv2.imencode(".jpg", picture, options)[1].tobytes()


class RecentRecording(RecordingSink):
    """Safe on any thread. A note of a correction makes a clip of all that is held."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._lock = threading.Lock()
        self._film, self._sharp = _Pictures(FILM_BYTES), _Pictures(SHARP_BYTES)
        self._notes: deque[_Event] = deque()
        self._checkpoints: deque[tuple[float, Callable[[], Mapping[str, object]]]] = deque()
        self._standing: dict[str, object] = {}  # of notes that have gone, those that still hold
        self._start = clock()
        self._clip: _Excerpt | None = None
        self._clips = int(time.time())  # so that a page does not take one for its like before a restart
        # These five are the tracker's thread's alone.
        self._offset = math.inf  # from the frames' clock to ours
        self._kept_at = -math.inf
        self._last = b""
        self._was_idle = False
        self._seen: set[int] = set()

    def frame(self, frame: Frame, same: bool = False, news: Sighting | None = None) -> None:
        lag = self._clock() - frame.time
        self._offset = max(min(self._offset, lag), lag - MOST_LAG)
        filmed, when = frame.shot is Shot.FILMED, frame.time + self._offset
        if filmed and 0 <= frame.time - self._kept_at < FRAME_GAP:
            return  # as the tracker does
        self._kept_at = frame.time
        # The tracker looks at a still table anew every so often, and that one frame shows nothing new.
        repeat, self._was_idle = same or (self._was_idle and not news), same
        if not (repeat and self._last):
            self._last = _jpeg(frame.picture, *(FILM if filmed else SHARP))
        self._keep(self._film, _Event(when, frame_fields(frame), "frame", self._last))
        if filmed and news and news.scene is Scene.AT_REST:
            before, self._seen = self._seen, {die.id for die in news.dice}
            if self._seen - before:
                self._keep(self._sharp, _Event(when, {}, "still", _jpeg(frame.picture, *SHARP)))

    def photo(self, picture: Picture) -> None:
        self._keep(self._sharp, _Event(self._clock(), {}, "photo", _jpeg(picture, *SHARP)))

    def note(self, **event: object) -> None:
        with self._lock:
            self._notes.append(_Event(self._clock(), event))
            self._forget()
            if "correction" in event and self._checkpoints and (self._film.lines or self._sharp.lines):
                self._clip = self._cut()

    def checkpoint(self, setup: Callable[[], Mapping[str, object]]) -> None:
        with self._lock:
            # It has the time of the note that led to it, so that a clip has either both or neither.
            self._checkpoints.append((self._notes[-1].time if self._notes else self._start, setup))

    def offer(self) -> tuple[int, float] | None:
        """The number of the clip that can be had, and for how many more seconds."""
        with self._lock:
            self._forget()
            return (self._clip.number, self._clip.until - self._clock()) if self._clip else None

    def zipped(self, number: str) -> bytes | None:
        """None once its offer has ended."""
        with self._lock:
            self._forget()
            clip = self._clip
        return clip.zipped() if clip and str(clip.number) == number else None

    def _keep(self, pictures: _Pictures, line: _Event) -> None:
        with self._lock:
            pictures.add(line)
            self._forget()

    def _forget(self) -> None:
        now = self._clock()
        self._sharp.trim(now - CLIP_SECONDS)
        self._start = self._film.trim(max(self._start, now - CLIP_SECONDS))
        if len(self._notes) > MOST_NOTES:
            self._start = max(self._start, self._notes[1].time)
        while self._notes and self._notes[0].time < self._start:
            gone = self._notes.popleft().fields
            self._standing |= {key: gone[key] for key in ("roll_area", "paused") if key in gone}
        while len(self._checkpoints) > 1 and self._checkpoints[1][0] < self._start:
            self._checkpoints.popleft()
        if self._clip and now >= self._clip.until:
            self._clip = None

    def _cut(self) -> _Excerpt:
        lines = sorted([*self._film.lines, *self._sharp.lines, *self._notes], key=lambda line: line.time)
        standing = (_Event(lines[0].time, {key: value}) for key, value in self._standing.items())
        self._clips += 1
        return _Excerpt(
            self._clips, self._clock() + OFFER_SECONDS, self._checkpoints[0][1], (*standing, *lines)
        )
