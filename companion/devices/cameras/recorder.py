"""Saves a game's frames and presses for a replay. The format is in docs/cameras.md."""

import itertools
import json
import shutil
import threading
import time
from collections.abc import Callable, Mapping
from pathlib import Path

import cv2

from companion.devices.cameras.replay import FORMAT, INDEX, VERSION
from companion.errors import CompanionError
from companion.settings.schema import Polygon
from companion.vision.frame import Frame, Shot

LIMIT = 500_000_000  # bytes a recording
SPARE = 200_000_000  # bytes that stay free on the disk, since storing the game matters more
QUALITY = 90  # JPEG; below this, a replay can read differently from the game


class Recorder:
    """Safe on any thread. Once started it never raises: it stops, and ``problem`` says why."""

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
        try:
            self.folder = _new_folder(folder)
            (self.folder / "frames").mkdir()
            self._room = min(limit, shutil.disk_usage(self.folder).free - SPARE)
            self._index = (self.folder / INDEX).open("x", encoding="utf-8", buffering=1)
        except OSError as error:
            raise CompanionError(f"cannot record in {folder}: {error.strerror}") from error
        self._full = "it has reached its size limit" if self._room == limit else "the disk is nearly full"
        self._write({"format": FORMAT, "version": VERSION, "setup": setup})

    def frame(self, frame: Frame, same: bool = False) -> None:
        """``same`` says that it looks like the frame before, whose file then serves again."""
        if self.problem:
            return
        if self._offset is None:
            self._offset = self._clock() - self._began - frame.time
        if not (same and self._pictures):
            self._pictures += 1
            self._save(cv2.imencode(".jpg", frame.picture, (cv2.IMWRITE_JPEG_QUALITY, QUALITY))[1].tobytes())
        shot = {} if frame.shot is Shot.FILMED else {"shot": frame.shot.value}
        self._write({"time": round(frame.time + self._offset, 3), "frame": self._picture_name, **shot})

    def press(self, press: str) -> None:
        """A press of a button, or the script's words for another action."""
        self._note(press=press)

    def lost(self, reason: str) -> None:
        self._note(lost=reason)

    def roll_area(self, corners: Polygon) -> None:
        self._note(roll_area=corners)

    def close(self) -> None:
        with self._lock:
            try:
                self._index.close()
            except OSError as error:
                self._give_up(error.strerror)

    @property
    def _picture_name(self) -> str:
        return f"frames/{self._pictures:06}.jpg"

    def _note(self, **event: object) -> None:
        self._write({"time": round(self._clock() - self._began, 3), **event})

    def _save(self, jpeg: bytes) -> None:
        with self._lock:
            fits = self._take(len(jpeg))
        try:
            if fits:
                (self.folder / self._picture_name).write_bytes(jpeg)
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
