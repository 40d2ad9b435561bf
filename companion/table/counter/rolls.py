"""A counted roll, and the words for it."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from companion.games.moves import FACES
from companion.vision.sighting import SeenDie

TITLE = "Count any roll"
TARGETS = (2, 3, 4, 5, 6)
MOST_DICE = 60  # that the reader is made for


def dice_words(number: int) -> str:
    return "1 die" if number == 1 else f"{number} dice"


@dataclass(frozen=True)
class CountedRoll:
    number: int
    thrown: tuple[SeenDie, ...]
    target: int  # the lowest face that is a success
    count_sure: bool = True
    lying: tuple[SeenDie, ...] = ()  # dice of the roll before, among which these landed
    joined: bool = False  # those count too, and this roll stands in place of that one
    logo: int = 6  # the face that a logo stands for
    logo_sure: bool = False
    photo: int | None = None  # the number of its picture, if a phone took one
    taken: bool = False  # dice have been taken out or pushed aside, so the faces stand
    fixed: frozenset[int] = frozenset()  # the dice whose face a player has given
    missed: frozenset[int] = frozenset()  # the dice that a player has added
    vouched: bool = False  # a player says that no die is missing

    @property
    def dice(self) -> tuple[SeenDie, ...]:
        return (*self.lying, *self.thrown) if self.joined else self.thrown

    def face(self, die: SeenDie) -> int:
        return die.face or self.logo

    def succeeds(self, die: SeenDie) -> bool:
        return self.face(die) >= self.target

    def with_dice(self, change: Callable[[SeenDie], SeenDie | None]) -> "CountedRoll":
        """A die that is changed to None is gone."""
        thrown, lying = (tuple(filter(None, map(change, part))) for part in (self.thrown, self.lying))
        return replace(self, thrown=thrown, lying=lying)

    @property
    def by_face(self) -> dict[int, int]:
        return {face: sum(self.face(die) == face for die in self.dice) for face in FACES}

    @property
    def successes(self) -> int:
        return sum(map(self.succeeds, self.dice))

    @property
    def total(self) -> int:
        return sum(map(self.face, self.dice))

    @property
    def has_logos(self) -> bool:
        return any(die.face is None for die in self.dice)

    @property
    def logo_in_doubt(self) -> bool:
        return not self.logo_sure and any(die.face is None and die.sure for die in self.dice)

    @property
    def doubt(self) -> str:
        """Why the count may be wrong, or ""."""
        unsure = sum(not die.sure for die in self.dice)
        if len(self.dice) > MOST_DICE and not self.vouched:
            return f"Not sure of more than {MOST_DICE} dice"
        if not (self.count_sure or self.vouched):
            return (
                f"Not sure of {dice_words(unsure)}, or that I see all"
                if unsure
                else "Not sure that I see every die"
            )
        if unsure:
            return f"Not sure of {dice_words(unsure)}"
        return "Not sure of the logo" if self.logo_in_doubt else ""

    @property
    def note(self) -> str:
        """What was taken for granted, or ""."""
        notes = []
        if self.lying:
            notes.append(f"{'with' if self.joined else 'without'} the {len(self.lying)} left lying")
        if self.has_logos:
            notes.append(f"logo is {self.logo}")
        return ", ".join(notes).capitalize()

    @property
    def other_count(self) -> str:
        """The offer to count with the dice that were left lying, or without them."""
        if not self.lying:
            return ""
        if self.joined:
            return f"Count only the last {len(self.thrown)}"
        return f"Count all {len(self.lying) + len(self.thrown)}"

    @property
    def figure(self) -> str:
        return f"{self.successes}{'?' if self.doubt else ''} of {len(self.dice)}"

    @property
    def words(self) -> str:
        return f"{self.figure} on {self.target}+"

    @property
    def call(self) -> str:
        """To be spoken."""
        result = f"{self.successes} of {len(self.dice)} on {self.target} or more"
        return f"{result}. {self.doubt}" if self.doubt else result


@dataclass(frozen=True)
class CounterView:
    target: int
    roll: CountedRoll | None = None  # against that target
    earlier: tuple[CountedRoll, ...] = ()  # newest first, each against its own
    way_out: str = ""  # the words for leaving the counter

    @property
    def headline(self) -> str:
        return self.roll.words if self.roll else f"Roll for {self.target}+"

    @property
    def lines(self) -> list[str]:
        """All but the headline, as text."""
        if self.roll is None:
            return []
        faces = ", ".join(f"{face}s: {number}" for face, number in self.roll.by_face.items())
        before = ", ".join(roll.words for roll in self.earlier)
        lines = (
            faces,
            f"Total {self.roll.total}",
            self.roll.doubt,
            self.roll.note,
            before and f"Before: {before}",
        )
        return [line for line in lines if line]
