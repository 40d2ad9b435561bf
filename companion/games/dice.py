"""Arithmetic on handfuls of dice."""

from collections import Counter
from collections.abc import Iterable
from itertools import combinations

Faces = tuple[int, ...]


def ordered(faces: Iterable[int]) -> Faces:
    return tuple(sorted(faces))


def holds(hand: Iterable[int], part: Iterable[int]) -> bool:
    return not Counter(part) - Counter(hand)


def without(hand: Iterable[int], part: Iterable[int]) -> Faces:
    return ordered((Counter(hand) - Counter(part)).elements())


def handfuls(hand: Iterable[int], size: int) -> list[Faces]:
    """Every different way to take ``size`` dice from a hand."""
    return sorted(set(combinations(sorted(hand), size)))
