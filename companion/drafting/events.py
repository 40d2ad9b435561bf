"""What is observed at the table. An event says what happened to dice, and nothing of what that meant."""

from dataclasses import dataclass

from companion.vision.sighting import Arrival, SeenDie

Ids = frozenset[int]


@dataclass(frozen=True)
class LandedDie:
    """One physical die since it landed."""

    id: int
    face: int | None  # the face that counts, which a knock does not change; None for a logo
    sure: bool = True
    second: int | None = None  # the next likeliest face
    first_read: int | None = None
    doubted: bool = False  # it was unsure at some time
    fixed: bool = False  # a player said what it is
    arrival: Arrival = Arrival.UNKNOWN
    turned_from: int | None = None  # its unsure face, if it may have been turned on purpose and not misread

    @classmethod
    def of(cls, seen: SeenDie) -> "LandedDie":
        return cls(seen.id, seen.face, seen.sure, seen.second, seen.face, not seen.sure, arrival=seen.arrival)


@dataclass(frozen=True)
class Landed:
    dice: tuple[LandedDie, ...]
    count_sure: bool = True
    knocked: tuple[LandedDie, ...] = ()  # dice that lay there already, as they show since
    gap: float | None = None  # seconds since the landing before, where the camera gives them
    vouched: bool = False  # a player says that this is a roll
    early: bool = False  # the game was waiting for something else


@dataclass(frozen=True)
class Left:
    ids: Ids


@dataclass(frozen=True)
class Slid:
    ids: Ids


@dataclass(frozen=True)
class Turned:
    """A lying die was turned to show another face."""

    id: int
    was: int
    shows: int


@dataclass(frozen=True)
class Unseen:
    """What was done with the dice is not known."""

    rolls_too: bool  # there may even have been rolls


@dataclass(frozen=True)
class Blind:
    """The camera cannot see, for long enough to miss a throw."""


@dataclass(frozen=True)
class Tapped:
    refused: bool = False


Event = Landed | Left | Slid | Turned | Unseen | Blind | Tapped
