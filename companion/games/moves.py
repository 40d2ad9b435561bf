"""The moves that games share. A roll is a move like any other, so the rules hold no randomness."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import astuple, dataclass
from enum import Enum, auto
from typing import Any, ClassVar, Self

from companion.errors import CompanionError
from companion.games.released import moved_move

FACES = range(1, 7)
__getattr__ = moved_move


class IllegalMove(CompanionError, ValueError):
    """The rules do not allow this now. The message says what is legal instead."""


def spell(faces: Iterable[int]) -> str:
    """Dice as players call them: "6 6 5"."""
    return " ".join(map(str, faces)) or "none"


def count_dice(number: int) -> str:
    return "1 die" if number == 1 else f"{number} dice"


class Nature(Enum):
    """What a kind of move is to the review and to corrections."""

    CHANCE = auto()
    CHOICE = auto()
    RESULT = auto()  # what rolls and choices came to, entered in their place
    ORDER = auto()  # it only changes who plays


@dataclass(frozen=True)
class Move:
    """Something that a player, or chance, does. Its class and field names are stored."""

    nature: ClassVar[Nature] = Nature.CHOICE

    @classmethod
    def verb(cls) -> str:
        """Its word in scripts and on the page: "keep", "play-on"."""
        return re.sub(r"(?<=.)(?=[A-Z])", "-", cls.__name__).lower()

    @classmethod
    def from_fields(cls, values: Mapping[str, Any]) -> Self:
        return cls(**values)

    @property
    def terms(self) -> list[str]:
        """What follows the verb in a script."""
        return [spell(value) if isinstance(value, tuple) else str(value) for value in astuple(self)]

    @property
    def words(self) -> str:
        """As players would say it: "keep 6 6", "Cy joins"."""
        return " ".join((self.verb().replace("-", " "), *self.terms))


@dataclass(frozen=True, init=False, repr=False)
class _Dice(Move):
    faces: tuple[int, ...]  # sorted, since the order of dice means nothing

    def __init__(self, *faces: int) -> None:
        for face in faces:
            if type(face) is not int or face not in FACES:
                raise IllegalMove(f"a die shows 1 to 6, not {face!r}")
        object.__setattr__(self, "faces", tuple(sorted(faces)))

    @classmethod
    def from_fields(cls, values: Mapping[str, Any]) -> Self:
        return cls(*values["faces"])

    def __repr__(self) -> str:
        return f"{type(self).__name__}({', '.join(map(str, self.faces))})"


class Roll(_Dice):
    """These dice were thrown."""

    nature = Nature.CHANCE


class Keep(_Dice):
    """Set these dice aside."""


@dataclass(frozen=True)
class Skip(Move):
    """End the turn, scoring nothing more."""

    nature = Nature.ORDER


@dataclass(frozen=True)
class PlayOn(Move):
    """Go on with a game that has ended."""

    nature = Nature.ORDER


@dataclass(frozen=True)
class Join(Move):
    """A latecomer takes the last seat, or someone who left comes back."""

    nature = Nature.ORDER
    name: str

    @property
    def words(self) -> str:
        return f"{self.name} joins"


class Version1Join(Join):
    """In format 1, a newcomer could take points that were meant for another. Such games stay as scored."""


@dataclass(frozen=True)
class Leave(Move):
    """A player goes home. Their score stays on the sheet but cannot win."""

    nature = Nature.ORDER
    name: str

    @property
    def words(self) -> str:
        return f"{self.name} leaves"


SHARED_MOVES: tuple[type[Move], ...] = (Roll, Keep, Skip, PlayOn, Join, Leave)
