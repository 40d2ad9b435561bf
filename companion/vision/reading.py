"""What the reader saw in one picture: the one type that every later stage takes."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import Enum

Box = tuple[float, float, float, float]
"""x0, y0, x1, y1 in pixels."""

Point = tuple[float, float]


class Trouble(Enum):
    """Why a picture cannot be trusted at all. A covered lens is one or the other."""

    DARK = "too dark"
    BLURRED = "out of focus"


@dataclass(frozen=True)
class Die:
    """One die. Its box is an upright square of the die's edge, centred on the top face."""

    face: int | None
    """1 to 6, or None for a symbol."""
    box: Box
    confidence: float = 1.0
    """The chance that this is a die lying flat with this face up."""
    second: int | None = None
    """The next likeliest face."""
    sure: bool = True

    @property
    def centre(self) -> Point:
        x0, y0, x1, y1 = self.box
        return (x0 + x1) / 2, (y0 + y1) / 2

    @property
    def size(self) -> float:
        """The edge in pixels, which is what `Reader.read` takes as `die_size`."""
        x0, y0, x1, y1 = self.box
        return (x1 - x0 + y1 - y0) / 2

    def scaled(self, factor: float) -> Die:
        x0, y0, x1, y1 = self.box
        return replace(self, box=(x0 * factor, y0 * factor, x1 * factor, y1 * factor))


@dataclass(frozen=True)
class Reading:
    """The dice in a picture, and whether the device would accept them, count included."""

    dice: tuple[Die, ...]
    sure: bool
    trouble: Trouble | None = None
    doubts: tuple[Die, ...] = ()
    """Things that are not counted but might be dice. Each makes the reading unsure."""

    @classmethod
    def of(
        cls, dice: tuple[Die, ...], doubts: tuple[Die, ...] = (), trouble: Trouble | None = None
    ) -> Reading:
        """A reading that is sure when nothing in it is in doubt."""
        sure = trouble is None and not doubts and all(die.sure for die in dice)
        return cls(dice, sure, trouble, doubts)

    @property
    def faces(self) -> tuple[int | None, ...]:
        """Sorted, with symbols last."""
        numbers = sorted(die.face for die in self.dice if die.face is not None)
        return (*numbers, *[None] * (len(self.dice) - len(numbers)))

    def within(self, inside: Callable[[Point], bool]) -> Reading:
        """The part of the reading whose centres are inside an area, with its own sureness."""
        return Reading.of(
            tuple(die for die in self.dice if inside(die.centre)),
            tuple(doubt for doubt in self.doubts if inside(doubt.centre)),
            self.trouble,
        )

    def scaled(self, factor: float) -> Reading:
        """The same reading in the pixels of a picture that is `factor` times as large."""
        return replace(
            self,
            dice=tuple(die.scaled(factor) for die in self.dice),
            doubts=tuple(doubt.scaled(factor) for doubt in self.doubts),
        )
