"""The reader as other programs see it. These names are a contract: add to them, never change them.

``import companion`` loads this file, so OpenCV and the networks wait for the first picture.
"""

from __future__ import annotations

import os
import threading
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from companion.vision.reader import Reader
    from companion.vision.reading import Die, Reading

_ONE_AT_A_TIME = threading.Lock()


@dataclass(frozen=True, kw_only=True)
class FoundDie:
    """One die in a picture."""

    face: int | None
    """1 to 6, or None for a symbol."""
    box: list[int]
    """x0, y0, x1, y1 in the pixels of the upright picture."""
    confidence: float
    """The chance that this is a die lying flat with this face up."""
    second: int | None
    """The next likeliest face."""
    sure: bool


@dataclass(frozen=True, kw_only=True)
class DiceReading:
    """The dice in a picture, with the keys of ``companion read --json`` as its fields."""

    faces: list[int | None]
    """Sorted, with symbols last."""
    sure: bool
    """The device would accept this reading, count included."""
    dice: list[FoundDie]
    doubts: list[FoundDie]
    """Things that may be further dice."""
    trouble: str | None
    """What is wrong with the whole picture."""


def read_dice(picture: str | os.PathLike[str] | bytes | NDArray[Any]) -> DiceReading:
    """Read a picture file, given by its path or its bytes, or an 8-bit OpenCV array: BGR, BGRA or grey.

    Safe on any thread. Raises ``CompanionError`` for a picture that cannot be used.
    """
    from companion.vision.pictures.given import load_given

    with _ONE_AT_A_TIME:
        loaded = load_given(picture)
        return published(_reader().read(loaded.picture).scaled(loaded.reduction))


def published(reading: Reading) -> DiceReading:
    return DiceReading(
        faces=list(reading.faces),
        sure=bool(reading.sure),
        dice=list(map(_found, reading.dice)),
        doubts=list(map(_found, reading.doubts)),
        trouble=reading.trouble.value if reading.trouble else None,
    )


def _found(die: Die) -> FoundDie:
    box, confidence = [round(edge) for edge in die.box], round(float(die.confidence), 3)
    return FoundDie(face=die.face, box=box, confidence=confidence, second=die.second, sure=bool(die.sure))


@cache
def _reader() -> Reader:
    from companion.vision.reader import Reader

    return Reader()
