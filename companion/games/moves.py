"""The moves of every game. A roll is a move like any other, so the rules hold no randomness."""

from collections.abc import Iterable
from dataclasses import dataclass

from companion.errors import CompanionError

FACES = range(1, 7)


class IllegalMove(CompanionError, ValueError):
    """The rules do not allow this now. The message says what is legal instead."""


def spell(faces: Iterable[int]) -> str:
    """Dice as players call them: "6 6 5"."""
    return " ".join(map(str, faces)) or "none"


def count_dice(number: int) -> str:
    return "1 die" if number == 1 else f"{number} dice"


@dataclass(frozen=True)
class Move:
    """Something that a player, or chance, does."""


@dataclass(frozen=True, init=False, repr=False)
class _Dice(Move):
    faces: tuple[int, ...]  # sorted, since the order of dice means nothing

    def __init__(self, *faces: int) -> None:
        for face in faces:
            if type(face) is not int or face not in FACES:
                raise IllegalMove(f"a die shows 1 to 6, not {face!r}")
        object.__setattr__(self, "faces", tuple(sorted(faces)))

    def __repr__(self) -> str:
        return f"{type(self).__name__}({', '.join(map(str, self.faces))})"


class Roll(_Dice):
    """These dice were thrown."""


class Keep(_Dice):
    """Set these dice aside. Keeping them all stops or stands."""


@dataclass(frozen=True)
class Wild(Move):
    """Scouting: place one wild move in a column, 1 to 5."""

    column: int


@dataclass(frozen=True)
class Total(Move):
    """Thirty: what the six dice came to, in place of the rolls still to come."""

    total: int


@dataclass(frozen=True)
class Hits(Move):
    """Thirty: the hits of the whole attack, in place of the rolls still to come."""

    hits: int


@dataclass(frozen=True)
class Advance(Move):
    """Scouting: what the turn scored, in place of its rolls."""

    columns: tuple[int, ...] = ()
    wilds: int = 0


@dataclass(frozen=True)
class Skip(Move):
    """End the turn, scoring nothing more."""


@dataclass(frozen=True)
class PlayOn(Move):
    """Thirty: go on after the end, for the biggest loser."""


@dataclass(frozen=True)
class Join(Move):
    """Thirty: a latecomer takes the last seat, or someone who left comes back."""

    name: str


@dataclass(frozen=True)
class Leave(Move):
    """Thirty: a player goes home. Their score stays on the sheet but cannot win."""

    name: str
