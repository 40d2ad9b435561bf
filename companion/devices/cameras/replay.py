"""Reads a recording back: its frames and presses in order of time."""

from __future__ import annotations

import contextlib
import heapq
import json
import math
import zipfile
import zlib
from collections.abc import Generator, Iterator, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from companion.devices.cameras.video import Video
from companion.errors import CompanionError
from companion.settings.schema import Polygon
from companion.vision.frame import Frame, Shot
from companion.vision.pictures import Picture, decode_picture, load_picture

INDEX = "recording.jsonl"
FORMAT = "dice-companion recording"
VERSION = 2
NOTES = ("game", "entries", "correction", "menu", "paused")  # the keys of lines that only a table understands
LARGEST_INDEX = 50_000_000  # bytes: a day of frames, and more than any picture


@dataclass(frozen=True)
class Pressed:
    time: float
    press: str | Mapping[str, Any]  # "tap", "hold", or another action in a script's words or by its fields
    listing: str | None = None  # the title of the list that it was made on
    item: str | None = None  # that it picked there
    behind: int = 0  # revisions by which the display lagged the table


@dataclass(frozen=True)
class Noted:
    time: float
    kind: str  # one of NOTES
    value: Any


@dataclass(frozen=True)
class Photographed:
    """A picture beside the film: a phone's photo, or a sharp copy of a frame."""

    time: float
    name: str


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
    name: str
    shot: Shot


@dataclass(frozen=True)
class _Film:
    time: float
    path: Path


Event = Frame | Pressed | Noted | Photographed | Lost | Marked
_Entry = Pressed | Noted | Photographed | Lost | Marked | _Picture | _Film


@dataclass(frozen=True)
class Recording:
    folder: Path  # or a zip file of its contents
    version: int
    setup: Mapping[str, Any]
    _entries: tuple[_Entry, ...]

    @staticmethod
    def is_in(folder: Path) -> bool:
        return (folder / INDEX).is_file() or (folder.is_file() and zipfile.is_zipfile(folder))

    @classmethod
    def open(cls, folder: Path) -> Recording:
        """Raises ``CompanionError`` for anything but a recording."""
        header, *lines = _lines(folder)
        version, setup = _header(header, folder)
        entries = []
        for number, line in enumerate(lines, 2):
            try:
                if line.strip():
                    entries.append(_entry(json.loads(line), folder))
            except (ValueError, TypeError, KeyError, OverflowError, RecursionError) as error:
                # A power cut leaves half a line at the end, and all before it is good.
                if line.endswith("\n"):
                    raise CompanionError(f"{folder / INDEX}, line {number}, is damaged") from error
        return cls(folder, version, setup, tuple(sorted(entries, key=lambda entry: entry.time)))

    def replay(self) -> Generator[Event, None, None]:
        """A picture is loaded only when its turn comes."""
        films = (_film(entry) for entry in self._entries if isinstance(entry, _Film))
        yield from heapq.merge(self._without_films(), *films, key=lambda event: event.time)

    def picture(self, name: str) -> Picture:
        if self.folder.is_file():
            return decode_picture(_unzipped(self.folder, name), str(self.folder / name))
        return load_picture(self.folder / name)

    def _without_films(self) -> Iterator[Event]:
        loaded: str | None = None
        for entry in self._entries:
            if isinstance(entry, _Picture):
                if entry.name != loaded:
                    loaded, picture = entry.name, self.picture(entry.name)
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


def _unzipped(path: Path, name: str) -> bytes:
    try:
        with zipfile.ZipFile(path) as archive, archive.open(name) as file:
            data = file.read(LARGEST_INDEX + 1)
    except KeyError:
        raise CompanionError(f"{path} is not a whole recording: it has no {name}") from None
    except (OSError, EOFError, RuntimeError, ValueError, zipfile.BadZipFile, zlib.error) as error:
        raise CompanionError(f"cannot read {path}: it is damaged, or locked with a password") from error
    if len(data) > LARGEST_INDEX:
        raise CompanionError(f"{path / name} is too large: the limit is {LARGEST_INDEX // 10**6} MB")
    return data


def _lines(folder: Path) -> list[str]:
    index = folder / INDEX
    if folder.is_file():
        return _unzipped(folder, INDEX).decode("utf-8-sig", "replace").splitlines(keepends=True) or [""]
    try:
        if index.stat().st_size > LARGEST_INDEX:
            raise CompanionError(f"{index} is too large: the limit is {LARGEST_INDEX // 10**6} MB")
        return index.read_text("utf-8-sig", "replace").splitlines(keepends=True) or [""]
    except OSError as error:
        raise CompanionError(f"cannot read {index}: {error.strerror}") from error


def _header(line: str, folder: Path) -> tuple[int, Mapping[str, Any]]:
    try:
        header = json.loads(line)
    except (ValueError, RecursionError):
        header = None
    if not isinstance(header, dict) or header.get("format") != FORMAT:
        raise CompanionError(f"{folder} is not a recording")
    if header.get("version") not in (1, VERSION):
        raise CompanionError(f"{folder} was recorded by a newer version of companion: update to replay it")
    if not isinstance(header.get("setup"), dict):
        raise CompanionError(f"{folder / INDEX}, line 1, is damaged")
    return header["version"], header["setup"]


def _entry(data: Mapping[str, Any], folder: Path) -> _Entry:
    time = float(data["time"])
    if not math.isfinite(time):
        raise ValueError(time)
    if "frame" in data:
        return _Picture(time, _own(data["frame"]), Shot(data.get("shot", Shot.FILMED)))
    if "video" in data:
        return _Film(time, folder / _own(data["video"]))
    if "lost" in data:
        return Lost(time, str(data["lost"]))
    if "roll_area" in data:
        corners = tuple((float(x), float(y)) for x, y in data["roll_area"])
        if not all(0 <= share <= 1 for corner in corners for share in corner):
            raise ValueError(corners)
        return Marked(time, corners)
    if name := data.get("photo") or data.get("still"):
        return Photographed(time, _own(name))
    if kind := next((kind for kind in NOTES if kind in data), None):
        return Noted(time, kind, data[kind])
    press = data["press"] if isinstance(data["press"], dict) else str(data["press"])
    return Pressed(time, press, data.get("list"), data.get("item"), int(data.get("behind", 0)))


def _own(name: str) -> str:
    """Recordings come from other people, and may name only their own files."""
    path = Path(name)
    if path.is_absolute() or ".." in path.parts or "\0" in name:
        raise ValueError(name)
    return name
