"""Saves a game's frames and presses for a replay. The format is in docs/recordings.md."""

import itertools
import json
import shutil
import threading
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from pathlib import Path

import cv2

from companion.devices.cameras.replay import FORMAT, INDEX, VERSION
from companion.errors import CompanionError
from companion.vision.frame import Frame, Shot
from companion.vision.pictures import Picture
from companion.vision.sighting import Sighting

LIMIT = 500_000_000  # bytes a recording
SPARE = 200_000_000  # bytes that stay free on the disk, since storing the game matters more
QUALITY = 90  # JPEG; below this, a replay can read differently from the game


def header(setup: Mapping[str, object]) -> dict[str, object]:
    return {"format": FORMAT, "version": VERSION, "setup": setup}


def frame_fields(frame: Frame) -> dict[str, object]:
    return {} if frame.shot is Shot.FILMED else {"shot": frame.shot.value}


class RecordingSink(ABC):
    """Takes what happens, from any thread."""

    @abstractmethod
    def frame(self, frame: Frame, same: bool = False, news: Sighting | None = None) -> None:
        """``same`` says that it looks like the frame before, and ``news`` is what the tracker made of it."""

    @abstractmethod
    def photo(self, picture: Picture) -> None:
        """From a phone."""

    @abstractmethod
    def note(self, **event: object) -> None:
        """Anything else, as JSON data."""

    @abstractmethod
    def checkpoint(self, setup: Callable[[], Mapping[str, object]]) -> None:
        """Gives the header's ``setup`` for a recording that would start now."""


class Recorder(RecordingSink):
    """Writes to a folder. Once started it never raises: it stops, and ``problem`` says why."""

    def __init__(
        self,
        folder: Path,
        setup: Mapping[str, object],
        limit: int = LIMIT,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        """Start a recording in a new numbered folder inside ``folder``. ``setup`` is any JSON data."""
        self.problem = ""
        self._clock = clock
        self._lock = threading.Lock()
        self._began = clock()
        self._offset: float | None = None  # from the frames' clock to the recording's
        self._pictures = 0
        self._photos = itertools.count(1)
        try:
            self.folder = _new_folder(folder)
            self._room = min(limit, shutil.disk_usage(self.folder).free - SPARE)
            self._index = (self.folder / INDEX).open("x", encoding="utf-8", buffering=1)
        except OSError as error:
            raise CompanionError(f"cannot record in {folder}: {error.strerror}") from error
        self._full = "it has reached its size limit" if self._room == limit else "the disk is nearly full"
        self._write(header(setup))

    def frame(self, frame: Frame, same: bool = False, news: Sighting | None = None) -> None:
        if self.problem:
            return
        if self._offset is None:
            self._offset = self._clock() - self._began - frame.time
        if not (same and self._pictures):
            self._pictures += 1
            self._save(self._picture_name, frame.picture)
        when = round(frame.time + self._offset, 3)
        self._write({"time": when, "frame": self._picture_name, **frame_fields(frame)})

    def photo(self, picture: Picture) -> None:
        name = f"photos/{next(self._photos):06}.jpg"
        self._save(name, picture)
        self.note(photo=name)

    def note(self, **event: object) -> None:
        self._write({"time": round(self._clock() - self._began, 3), **event})

    def checkpoint(self, setup: Callable[[], Mapping[str, object]]) -> None:
        """This recording has started already."""

    def close(self) -> None:
        with self._lock:
            try:
                self._index.close()
            except OSError as error:
                self._give_up(error.strerror)

    @property
    def _picture_name(self) -> str:
        return f"frames/{self._pictures:06}.jpg"

    def _save(self, name: str, picture: Picture) -> None:
        jpeg = cv2.imencode(".jpg", picture, (cv2.IMWRITE_JPEG_QUALITY, QUALITY))[1].tobytes()
        with self._lock:
            fits = self._take(len(jpeg))
        try:
            if fits:
                (self.folder / name).parent.mkdir(exist_ok=True)
                (self.folder / name).write_bytes(jpeg)
        except OSError as error:
            self._give_up(error.strerror)

    def _write(self, entry: Mapping[str, object]) -> None:
        line = json.dumps(entry) + "\n"
        with self._lock:
            try:
                if self._take(len(line)):
                    self._index.write(line)
            except OSError as error:
                self._give_up(error.strerror)

    def _take(self, size: int) -> bool:
        self._room -= size
        if self._room < 0:
            self._give_up(self._full)
        return not self.problem and not self._index.closed

    def _give_up(self, reason: str | None) -> None:
        self.problem = self.problem or f"Recording stopped: {reason}"


def _new_folder(parent: Path) -> Path:
    parent.mkdir(parents=True, exist_ok=True)
    for number in itertools.count(1):
        folder = parent / f"{number:03}"
        try:
            folder.mkdir()
        except FileExistsError:
            continue
        break
    return folder
