"""What players can ask of the table. The menu, the keyboard and the phone all end up here."""

from dataclasses import dataclass
from enum import Enum

from companion.errors import CompanionError
from companion.games.catalogue import Setup
from companion.games.moves import Move, Roll
from companion.table.counter.requests import CounterRequest


class Refused(CompanionError):
    """A press or action that changes nothing, and why."""


class Press(Enum):
    TAP = "tap"
    HOLD = "hold"


class Command(Enum):
    UNDO = "undo"
    REDO = "redo"
    NEXT = "next"  # the optional second button: opens the list that fits, then moves through it
    KEEP_ALL = "keep-all"
    COMMIT = "commit"  # the draft, as a tap would
    DISCARD = "discard"  # forget the draft
    ACCEPT = "accept"  # take the dice that lie there as a fresh roll
    HINT = "hint"
    REVIEW = "review"
    COACH = "coach"  # on or off
    HANDS_FREE = "hands-free"  # on or off
    MUTE = "mute"  # on or off
    COUNT = "count"  # any roll, while the game waits
    STOP_COUNTING = "stop-counting"
    REMATCH = "rematch"
    PHONE = "phone"  # show the code that lets a phone join
    OPEN_WIFI = "open-wifi"  # the device's own
    CLOSE_WIFI = "close-wifi"
    SHUT_DOWN = "shut-down"


@dataclass(frozen=True)
class Pick:
    """Choose an item of the list that is showing."""

    index: int


@dataclass(frozen=True)
class FixDie:
    """One of the view's dice, by its place in ``View.dice``, really shows this face."""

    index: int
    face: int


@dataclass(frozen=True)
class Correct:
    """These moves replace ``count`` lines from ``start``. The table asks if later ones misfit."""

    start: int
    count: int
    moves: tuple[Move, ...]
    agreed: str = ""  # that question, if the player has said yes to it already


@dataclass(frozen=True)
class Confirm:
    """A turn that is marked "?" is right."""

    turn: int


@dataclass(frozen=True)
class NameLogo:
    """The logo on the dice of the player who has just rolled stands for this face."""

    face: int


@dataclass(frozen=True)
class NewGame:
    setup: Setup


@dataclass(frozen=True)
class Resume:
    """Park this game and take up a stored one."""

    game_id: int


@dataclass(frozen=True)
class Photo:
    """A roll that was photographed by hand, and that a player has looked over."""

    roll: Roll
    read: tuple[int, ...] | None = None  # what the reader made of it, if that was as many faces
    unsure: bool = False


@dataclass(frozen=True)
class Rename:
    """A player of one game, or a person in every game. Taking another person's name merges the two."""

    old: str
    new: str
    game_id: int | None = None


@dataclass(frozen=True)
class Remove:
    """Take a game out of the history and the statistics."""

    game_id: int


@dataclass(frozen=True)
class TakeBack:
    """Undo a ``Rename`` or a ``Remove``, by the number that the store gave it."""

    change: int


Upkeep = Rename | Remove | TakeBack
GameAction = Move | FixDie | Correct | Confirm | NameLogo | NewGame | Resume | Photo
Action = Press | Command | Pick | GameAction | Upkeep | CounterRequest
