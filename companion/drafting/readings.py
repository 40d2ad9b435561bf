"""What the dice of a throw may really show, where the reader is in doubt or sees a logo."""

from collections.abc import Iterator, Sequence
from heapq import nlargest
from typing import NamedTuple

from companion.drafting import weights
from companion.drafting.events import LandedDie
from companion.drafting.habits import Habits
from companion.games.dice import Faces
from companion.games.moves import FACES

MOST_READINGS = 6  # of one throw
UNSEEN = LandedDie(id=0, face=None, sure=False, doubted=True)  # stands for a die that the reader missed


class RollReading(NamedTuple):
    chance: float
    dice: tuple[LandedDie, ...]
    faces: Faces  # in the order of the dice


def readings(dice: Sequence[LandedDie], habits: Habits, player: str) -> list[RollReading]:
    if all(die.sure and die.face and not die.turned_from for die in dice):
        return [RollReading(1.0, tuple(dice), tuple(die.face or 0 for die in dice))]
    logos = [(1.0, habits.logo(player) or weights.LOGO_FACES[0])]
    if habits.logo(player) is None and any(die.sure and die.face is None for die in dice):
        logos = list(zip(habits.chances(player, weights.LOGO), weights.LOGO_FACES, strict=True))
    found: list[tuple[float, Faces]] = []
    for chance, logo in logos:
        some: list[tuple[float, Faces]] = [(chance, ())]
        for die in dice:
            longer = (
                (c * also, (*faces, face)) for c, faces in some for face, also in _faces(die, logo).items()
            )
            some = nlargest(MOST_READINGS, longer)
        found += some
    return [RollReading(chance, tuple(dice), faces) for chance, faces in nlargest(MOST_READINGS, found)]


def recounts(dice: tuple[LandedDie, ...], count_sure: bool) -> Iterator[tuple[float, tuple[LandedDie, ...]]]:
    """The dice that there may really have been, with the chance of each lot."""
    yield 1.0, dice
    if not count_sure:
        yield weights.MISSED_DIE * len(FACES), (*dice, UNSEEN)
    doubtful = next((die for die in dice if not die.sure), None)
    if doubtful and not count_sure and len(dice) > 1:
        yield weights.PHANTOM_DIE, tuple(die for die in dice if die is not doubtful)


def _faces(die: LandedDie, logo: int) -> dict[int, float]:
    if die is UNSEEN:
        return dict.fromkeys(FACES, 1 / len(FACES))
    if die.sure and die.turned_from and not die.fixed:
        return {
            die.turned_from: weights.TURNED_WHILE_UNSURE,
            die.face or logo: 1 - weights.TURNED_WHILE_UNSURE,
        }
    if die.sure:
        return {die.face or logo: 1.0}
    second = {die.second: weights.SECOND_FACE} if die.second else {}
    return dict.fromkeys(FACES, weights.OTHER_FACE) | second | {die.face or logo: weights.LIKELIEST_FACE}
