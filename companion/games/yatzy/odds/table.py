"""The mean points still to come for one player between turns, with best play for points.

A row is the upper boxes that are filled, with their sum while the bonus hangs on it. A column is the lower
boxes that are filled, one bit each, and on the American sheet one more bit: the yatzy box holds 50.
"""

from collections.abc import Iterator
from functools import cache
from itertools import product

import numpy as np

from companion.games.moves import FACES
from companion.games.yatzy.odds import turn
from companion.games.yatzy.rules import ROLLS
from companion.games.yatzy.sheet import (
    AMERICAN_FIXED,
    BONUS_AT,
    DICE,
    FURTHER_YATZY,
    UPPER,
    Column,
    Sheet,
    upper_sum,
)
from companion.odds.rolls import Floats, Ints, face_counts

PARTS = 128  # of a point, in the stored table
MASKS = 1 << len(UPPER)
FIVE_ALIKE = [turn.PLACES[(face,) * DICE] for face in FACES]


@cache
def rows() -> Ints:
    """By the filled upper boxes and their sum, up to 63. A bonus that is earned or lost has one row."""
    possible = np.zeros((MASKS, BONUS_AT + 1), bool)
    possible[0, 0] = True
    for mask in range(1, MASKS):
        face = mask.bit_length()
        before = np.flatnonzero(possible[mask ^ 1 << face - 1])
        possible[mask, np.minimum(before[:, None] + face * np.arange(DICE + 1), BONUS_AT)] = True
    most = DICE * (~np.arange(MASKS)[:, None] >> np.arange(len(UPPER)) & 1) @ np.array(FACES)
    own = possible & (np.arange(BONUS_AT + 1) + most[:, None] >= BONUS_AT)
    own[:, BONUS_AT] = True
    numbers = own.cumsum().reshape(own.shape) - 1
    return np.where(own, numbers, numbers[:, [BONUS_AT]])


def place(sheet: Sheet, column: Column) -> tuple[int, int]:
    filled = sum(1 << n for n, points in enumerate(column) if points is not None)
    filled |= (sheet.american and bool(column[-1])) << len(column)
    return rows()[filled % MASKS, min(upper_sum(column), BONUS_AT)], filled // MASKS


def solve(sheet: Sheet) -> Ints:
    lower = len(sheet.boxes) - len(UPPER)
    table = np.zeros((rows().max() + 1, 1 << lower + sheet.american), np.float32)
    columns = [n for n in range(table.shape[1]) if n >> lower - 1 != 0b10]  # an empty box holds no 50
    for mask, count in product(reversed(range(MASKS)), reversed(range(lower + 1))):
        if (mask, count) == (MASKS - 1, lower):
            continue
        sums = BONUS_AT - np.unique(rows()[mask, ::-1], return_index=True)[1]
        some = np.array([n for n in columns if (n % (1 << lower)).bit_count() == count])
        hands = _best_boxes(sheet, table, mask, sums, some)
        table[np.ix_(rows()[mask, sums], some)] = turn.by_rolls_left(hands, ROLLS)[-1][0][0]
    return np.rint(table * PARTS).astype(np.uint16)


def _best_boxes(sheet: Sheet, table: Floats, mask: int, sums: Ints, columns: Ints) -> Floats:
    """By hand, sum and column: the points of the best box, with all that is to come after it."""
    upper = dict(_upper_boxes(sheet, table, mask, sums, columns))
    best = np.full((len(turn.HANDS), len(sums), len(columns)), -np.inf, np.float32)
    for face, by_count in upper.items():
        np.maximum(best, by_count[face_counts(DICE)[:, face - 1]], out=best)
    jokers = np.full_like(best[FIVE_ALIKE], -np.inf)
    here, boxes = table[rows()[mask, sums]], sheet.boxes[len(UPPER) :]
    for bit, box in enumerate(boxes):
        points = np.array([sheet.points(hand)[box] for hand in turn.HANDS], np.float32)[:, None, None]
        filled = np.where(columns >> bit & 1, -np.inf, 0).astype(np.float32)
        after = here[:, columns | 1 << bit] + filled
        np.maximum(best, points + after, out=best)
        np.maximum(jokers, AMERICAN_FIXED.get(box, points[FIVE_ALIKE]) + after, out=jokers)
    if not sheet.american:
        return best
    yatzy, holds_fifty = 1 << len(boxes) - 1, 1 << len(boxes)
    for face, hand in enumerate(FIVE_ALIKE, 1):
        as_joker = np.where(jokers[face - 1] > -np.inf, jokers[face - 1], best[hand])
        further = (upper[face][DICE] if face in upper else as_joker) + FURTHER_YATZY * (
            columns >= holds_fifty
        )
        first = sheet.points(turn.HANDS[hand])[boxes[-1]] + here[:, columns | yatzy | holds_fifty]
        best[hand] = np.where(columns & yatzy, further, np.maximum(best[hand], first))
    return best


def _upper_boxes(
    sheet: Sheet, table: Floats, mask: int, sums: Ints, columns: Ints
) -> Iterator[tuple[int, Floats]]:
    """For each empty one, its worth by the number of dice with its face, sum and column."""
    for face in (face for face in FACES if not mask >> face - 1 & 1):
        points = face * np.arange(DICE + 1)[:, None]
        after = np.minimum(sums + points, BONUS_AT)
        gained = points + sheet.bonus * ((after == BONUS_AT) & (sums < BONUS_AT))
        later = table[rows()[mask | 1 << face - 1, after]][..., columns]
        yield face, later + gained[..., None].astype(np.float32)
