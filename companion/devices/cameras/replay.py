"""Reads a recording back: its frames and presses in order of time."""

from __future__ import annotations

import contextlib
import heapq
import json
import math
from collections.abc import Generator, Iterator, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from companion.devices.cameras.video import Video
from companion.errors import CompanionError
from companion.settings.schema import Polygon
from companion.vision.frame import Frame, Shot
from companion.vision.pictures import load_picture

INDEX = "recording.jsonl"
FORMAT = "dice-companion recording"
VERSION = 1
LARGEST_INDEX = 50_000_000  # bytes: a day of frames


@dataclass(frozen=True)
class Pressed:
    time: float
    press: str  # "tap", "hold", or the script's words for another action


@dataclass(frozen=True)
class Lost:
    time: float
    reason: str


@dataclass(frozen=True)
class Marked:
    """The roll area from here on."""

    time: float
    roll_area: Polygon


@dataclass(frozen=True)
class _Picture:
    time: float
    path: Path
    shot: Shot


@dataclass(frozen=True)
class _Film:
    time: float
    path: Path


Event = Frame | Pressed | Lost | Marked
_Entry = Pressed | Lost | Marked | _Picture | _Film


@dataclass(frozen=True)
class Recording:
    folder: Path
    setup: Mapping[str, Any]
    _entries: tuple[_Entry, ...]

    @staticmethod
    def is_in(folder: Path) -> bool:
        return (folder / INDEX).is_file()

    @classmethod
    def open(cls, folder: Path) -> Recording:
        """Raises ``CompanionError`` for anything but a recording."""
        header, *lines = _lines(folder / INDEX)
        setup = _setup(header, folder)
        entries = []
        for number, line in enumerate(lines, 2):
            try:
                if line.strip():
                    entries.append(_entry(json.loads(line), folder))
            except (ValueError, TypeError, KeyError, OverflowError, RecursionError) as error:
                # A power cut leaves half a line at the end, and all before it is good.
                if line.endswith("\n"):
                    raise CompanionError(f"{folder / INDEX}, line {number}, is damaged") from error
        return cls(folder, setup, tuple(sorted(entries, key=lambda entry: entry.time)))

    def replay(self) -> Generator[Event, None, None]:
        """A picture is loaded only when its turn comes."""
        films = (_film(entry) for entry in self._entries if isinstance(entry, _Film))
        yield from heapq.merge(self._without_films(), *films, key=lambda event: event.time)

    def _without_films(self) -> Iterator[Event]:
        loaded: Path | None = None
        for entry in self._entries:
            if isinstance(entry, _Picture):
                if entry.path != loaded:
                    loaded, picture = entry.path, load_picture(entry.path)
                yield Frame(picture, entry.time, entry.shot)
            elif not isinstance(entry, _Film):
                yield entry


class RecordingCamera:
    """The frames of a recording alone, as a camera."""

    def __init__(self, recording: Recording) -> None:
        self.name = str(recording.folder)
        self._events = recording.replay()

    def read(self) -> Frame | None:
        return next((event for event in self._events if isinstance(event, Frame)), None)

    def close(self) -> None:
        self._events.close()


def _film(film: _Film) -> Iterator[Event]:
    with contextlib.closing(Video(film.path)) as video:
        for frame in iter(video.read, None):
            yield replace(frame, time=film.time + frame.time)


def _lines(index: Path) -> list[str]:
    try:
        if index.stat().st_size > LARGEST_INDEX:
            raise CompanionError(f"{index} is too large: the limit is {LARGEST_INDEX // 10**6} MB")
        return index.read_text("utf-8-sig", "replace").splitlines(keepends=True) or [""]
    except OSError as error:
        raise CompanionError(f"cannot read {index}: {error.strerror}") from error


def _setup(line: str, folder: Path) -> Mapping[str, Any]:
    try:
        header = json.loads(line)
    except (ValueError, RecursionError):
        header = None
    if not isinstance(header, dict) or header.get("format") != FORMAT:
        raise CompanionError(f"{folder} is not a recording")
    if header.get("version") != VERSION:
        raise CompanionError(f"{folder} was recorded by a newer version of companion: update to replay it")
    if not isinstance(header.get("setup"), dict):
        raise CompanionError(f"{folder / INDEX}, line 1, is damaged")
    return header["setup"]


def _entry(data: Mapping[str, Any], folder: Path) -> _Entry:
    time = float(data["time"])
    if not math.isfinite(time):
        raise ValueError(time)
    if "frame" in data:
        return _Picture(time, _inside(folder, data["frame"]), Shot(data.get("shot", Shot.FILMED)))
    if "video" in data:
        return _Film(time, _inside(folder, data["video"]))
    if "lost" in data:
        return Lost(time, str(data["lost"]))
    if "roll_area" in data:
        corners = tuple((float(x), float(y)) for x, y in data["roll_area"])
        if not all(0 <= share <= 1 for corner in corners for share in corner):
            raise ValueError(corners)
        return Marked(time, corners)
    return Pressed(time, str(data["press"]))


def _inside(folder: Path, name: str) -> Path:
    """Recordings come from other people, and may name only their own files."""
    path = Path(name)
    if path.is_absolute() or ".." in path.parts or "\0" in name:
        raise ValueError(name)
    return folder / path
