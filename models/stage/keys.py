"""Values that change over time."""

from __future__ import annotations

import bisect
from collections.abc import Callable
from typing import Generic, TypeVar

Value = TypeVar("Value")
Easing = Callable[[float], float]


def smoothly(share: float) -> float:
    """As a hand moves."""
    return share * share * (3 - 2 * share)


def slowing(share: float) -> float:
    """As a die rolls out."""
    return 1 - (1 - share) ** 2


class Glide:
    """A number, or a place as a complex number. Moves are added in order of time."""

    def __init__(self, value: complex) -> None:
        self._first = self.last = value
        self.end = -float("inf")  # of its last move
        self._moves: list[tuple[float, float, complex, complex, Easing]] = []

    def to(self, value: complex, start: float, seconds: float = 0, easing: Easing = smoothly) -> None:
        self._moves.append((start, seconds, self.last, value, easing))
        self.last, self.end = value, max(self.end, start + seconds)

    def at(self, time: float) -> complex:
        begun = bisect.bisect_right(self._moves, time, key=lambda move: move[0])
        if not begun:
            return self._first
        start, seconds, old, new, easing = self._moves[begun - 1]
        return new if time >= start + seconds else old + (new - old) * easing((time - start) / seconds)


class Switch(Generic[Value]):
    """Something that changes at once."""

    def __init__(self, value: Value) -> None:
        self._times, self._values = [-float("inf")], [value]

    @property
    def last(self) -> Value:
        return self._values[-1]

    @property
    def end(self) -> float:
        return max(self._times)

    def to(self, value: Value, time: float) -> None:
        self._times.append(time)
        self._values.append(value)

    def at(self, time: float) -> Value:
        return self._values[bisect.bisect_right(self._times, time) - 1]
