"""Pictures, each a still scene with an empty area before it."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from companion.errors import CompanionError
from companion.vision.frame import Frame, Shot
from companion.vision.pictures import SUFFIXES, load_picture

CLEARED_FOR = 1.0  # seconds
SHOWN_FOR = 3.0  # seconds: time enough to look and tap when a game is played from a folder
_NOTHING = np.zeros((3, 4, 3), np.uint8)


class BadPicture(CompanionError):
    """One picture cannot be used. The next ``read`` goes on with the rest."""


def is_picture(path: Path) -> bool:
    return path.suffix.lower() in SUFFIXES


def _counting_order(path: Path) -> tuple[list[str | int], str]:
    """2.jpg comes before 10.jpg."""
    parts = re.split(r"([0-9]+)", path.stem.casefold())
    return [int(part) if place % 2 else part for place, part in enumerate(parts)], path.name


def pictures_in(folder: Path) -> list[Path]:
    try:
        # A Mac leaves a hidden "._1.jpg" beside each picture, which is not one.
        found = [p for p in folder.iterdir() if is_picture(p) and not p.name.startswith(".") and p.is_file()]
    except OSError as error:
        raise CompanionError(f"cannot read {folder}: {error.strerror}") from error
    if not found:
        raise CompanionError(f"{folder} holds no pictures")
    return sorted(found, key=_counting_order)


class Folder:
    def __init__(self, name: str, pictures: Sequence[Path]) -> None:
        self.name = name
        self._shots = self._plan(pictures)

    @staticmethod
    def _plan(pictures: Sequence[Path]) -> Iterator[tuple[float, Path | None]]:
        for place, path in enumerate(pictures):
            start = place * (CLEARED_FOR + SHOWN_FOR)
            yield start, None
            yield start + CLEARED_FOR, path

    def read(self) -> Frame | None:
        for time, path in self._shots:
            if path is None:
                return Frame(_NOTHING, time, Shot.CLEARED)
            try:
                return Frame(load_picture(path), time, Shot.PHOTO)
            except CompanionError as error:
                raise BadPicture(str(error)) from error
        return None

    def close(self) -> None:
        self._shots = iter(())
