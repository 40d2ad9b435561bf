"""The two score sheets, and what five dice are worth in each box."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from functools import cache
from itertools import combinations_with_replacement

from companion.games.dice import Faces
from companion.games.moves import FACES

DICE = 5
BONUS_AT = 63
YATZY_POINTS = 50
FURTHER_YATZY = 100  # on the American sheet, while its box holds 50


class Box(StrEnum):
    ONES = "ones"
    TWOS = "twos"
    THREES = "threes"
    FOURS = "fours"
    FIVES = "fives"
    SIXES = "sixes"
    PAIR = "pair"
    TWO_PAIRS = "two-pairs"
    THREE_ALIKE = "three-alike"
    FOUR_ALIKE = "four-alike"
    SMALL_STRAIGHT = "small-straight"
    LARGE_STRAIGHT = "large-straight"
    FULL_HOUSE = "full-house"
    CHANCE = "chance"
    YATZY = "yatzy"

    @property
    def words(self) -> str:
        return self.replace("-", " ")


UPPER = tuple(Box)[: len(FACES)]
AMERICAN_FIXED = {Box.SMALL_STRAIGHT: 30, Box.LARGE_STRAIGHT: 40, Box.FULL_HOUSE: 25}
Column = tuple[int | None, ...]  # one player's points, in the order of the sheet's boxes


@dataclass(frozen=True, eq=False)
class Sheet:
    name: str
    boxes: tuple[Box, ...]
    bonus: int
    american: bool

    def points(self, hand: Faces) -> Mapping[Box, int]:
        return _points(self.american, hand)

    def possible(self, box: Box) -> list[int]:
        """All that the box can hold, lowest first."""
        return sorted({self.points(hand)[box] for hand in combinations_with_replacement(FACES, DICE)} | {0})

    def empty(self, column: Column) -> list[Box]:
        return [box for box, points in zip(self.boxes, column, strict=True) if points is None]

    def is_joker(self, column: Column, hand: Faces) -> bool:
        return self.american and len(set(hand)) == 1 and column[-1] is not None

    def offers(self, column: Column, hand: Faces) -> dict[Box, int]:
        """The boxes that these five dice may fill, with what they would write there."""
        empty, points = self.empty(column), self.points(hand)
        if not self.is_joker(column, hand):
            return {box: points[box] for box in empty}
        if (own := UPPER[hand[0] - 1]) in empty:
            return {own: points[own]}
        lower = {box: AMERICAN_FIXED.get(box, points[box]) for box in empty if box not in UPPER}
        return lower or dict.fromkeys(empty, 0)

    def extra(self, column: Column, hand: Faces) -> int:
        return FURTHER_YATZY if self.is_joker(column, hand) and column[-1] else 0

    def earned_bonus(self, column: Column) -> int:
        return self.bonus if upper_sum(column) >= BONUS_AT else 0


SHEETS = {
    "nordic": Sheet("nordic", tuple(Box), 50, american=False),
    "american": Sheet("american", tuple(b for b in Box if b not in (Box.PAIR, Box.TWO_PAIRS)), 35, True),
}


def upper_sum(column: Column) -> int:
    return sum(points or 0 for points in column[: len(UPPER)])


@cache
def _points(american: bool, hand: Faces) -> dict[Box, int]:
    counts, total, shown = {face: hand.count(face) for face in hand}, sum(hand), set(hand)
    pairs, three, four = ([face for face in counts if counts[face] >= size] for size in (2, 3, 4))
    house = sorted(counts.values()) == [2, 3]
    points = {box: face * counts.get(face, 0) for face, box in enumerate(UPPER, 1)}
    points |= {Box.CHANCE: total, Box.YATZY: YATZY_POINTS * (len(shown) == 1)}
    if american:
        small, large = (any(shown.issuperset(range(low, low + n)) for low in (1, 2, 3)) for n in (4, 5))
        fits = {Box.SMALL_STRAIGHT: small, Box.LARGE_STRAIGHT: large, Box.FULL_HOUSE: house}
        points |= {box: AMERICAN_FIXED[box] * fit for box, fit in fits.items()}
        return points | {Box.THREE_ALIKE: total * bool(three), Box.FOUR_ALIKE: total * bool(four)}
    return points | {
        Box.PAIR: 2 * max(pairs, default=0),
        Box.TWO_PAIRS: 2 * sum(pairs) * (len(pairs) == 2),
        Box.THREE_ALIKE: 3 * sum(three),
        Box.FOUR_ALIKE: 4 * sum(four),
        Box.SMALL_STRAIGHT: total * (hand == (1, 2, 3, 4, 5)),
        Box.LARGE_STRAIGHT: total * (hand == (2, 3, 4, 5, 6)),
        Box.FULL_HOUSE: total * house,
    }
