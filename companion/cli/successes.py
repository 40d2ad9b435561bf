"""``--at-least`` and ``--symbol``, which ``read`` and ``watch`` share."""

import argparse
from collections.abc import Iterable
from dataclasses import replace
from typing import TypeVar

from companion.vision.reading import Die
from companion.vision.sighting import SeenDie

AnyDie = TypeVar("AnyDie", Die, SeenDie)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--at-least", type=int, choices=range(1, 7), metavar="N", help="count the dice that show N or more")
    add("--symbol", type=int, choices=(1, 6), help="the face that a logo on a die stands for")


def with_symbol(dice: Iterable[AnyDie], symbol: int | None) -> tuple[AnyDie, ...]:
    return tuple(replace(die, face=die.face or symbol) for die in dice)


def as_keys(faces: tuple[int | None, ...], at_least: int | None) -> dict[str, int]:
    return {"successes": _count(faces, at_least)} if at_least else {}


def as_text(faces: tuple[int | None, ...], at_least: int | None) -> str:
    """To follow the faces."""
    if not (at_least and faces):
        return ""
    uncounted = " (give --symbol to count symbols)" if None in faces else ""
    return f", {_count(faces, at_least)} of {len(faces)} on {at_least}+{uncounted}"


def _count(faces: tuple[int | None, ...], at_least: int) -> int:
    return sum(face is not None and face >= at_least for face in faces)
