"""What players can ask of the counter. All but the target and a photo are about its latest roll."""

from dataclasses import dataclass
from enum import Enum

from companion.vision.sighting import SeenDie


@dataclass(frozen=True)
class Aim:
    target: int


@dataclass(frozen=True)
class CountPhoto:
    dice: tuple[SeenDie, ...]
    count_sure: bool
    number: int  # from 1, by which the page finds the picture


@dataclass(frozen=True)
class Recount:
    """A die shows this face. With no ``die`` it is one that was missed; with no ``face`` it is no die."""

    die: int | None
    face: int | None


@dataclass(frozen=True)
class CountLogo:
    face: int


class Verdict(Enum):
    RIGHT = "count-right"  # as it was read
    OTHERWISE = "count-otherwise"  # with the dice that were left lying, or without them
    DISCARD = "count-discard"


CounterRequest = Aim | CountPhoto | Recount | CountLogo | Verdict
