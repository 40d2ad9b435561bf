"""Arithmetic on handfuls of dice."""

from collections.abc import Iterable
from itertools import combinations

Faces = tuple[int, ...]


def ordered(faces: Iterable[int]) -> Faces:
    return tuple(sorted(faces))


def holds(hand: Iterable[int], part: Iterable[int]) -> bool:
    return not without(part, hand)


def without(hand: Iterable[int], part: Iterable[int]) -> Faces:
    rest = sorted(hand)
    for face in part:
        if face in rest:
            rest.remove(face)
    return tuple(rest)


def handfuls(hand: Iterable[int], size: int) -> list[Faces]:
    """Every different way to take ``size`` dice from a hand."""
    return sorted(set(combinations(sorted(hand), size)))
