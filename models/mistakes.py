"""Shows a network its recent mistakes again, since most examples soon teach it nothing."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

from numpy.random import Generator

REMEMBERED = 8000
FEWEST = 200  # mistakes; a shorter list would be learnt by heart
MISTAKEN = 0.35  # the loss from which an answer counts as a mistake
KEPT_AGAIN = 0.5  # the chance for a repeated mistake, so that examples that nobody could read die out

Item = TypeVar("Item")


class Mistakes(Generic[Item]):
    def __init__(self, rng: Generator, share: float) -> None:
        """`share` is that of the repeats in a batch."""
        self._rng, self._share = rng, share
        self._recent: deque[Item] = deque(maxlen=REMEMBERED)
        self._drawn: list[tuple[Item, bool]] = []

    def draw(self, new: Callable[[], Item]) -> Item:
        """A recent mistake, or else a new example."""
        repeat = len(self._recent) > FEWEST and self._rng.random() < self._share
        item = self._recent[int(self._rng.integers(len(self._recent)))] if repeat else new()
        self._drawn.append((item, not repeat or self._rng.random() < KEPT_AGAIN))
        return item

    def note(self, losses: Sequence[float]) -> None:
        """Take the loss of each example drawn since the last call."""
        pairs = zip(self._drawn, losses, strict=True)
        self._recent.extend(item for (item, kept), loss in pairs if kept and loss > MISTAKEN)
        self._drawn.clear()
