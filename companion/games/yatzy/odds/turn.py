"""One turn under best play. Arrays are by hand or by keep on their first axis, and may have more axes."""

from functools import cache

import numpy as np

from companion.games.dice import Faces
from companion.games.moves import FACES
from companion.games.yatzy.sheet import DICE
from companion.odds.rolls import Floats, Ints, rolls

HANDS = rolls(DICE)
PLACES: dict[Faces, int] = {dice: n for size in range(DICE + 1) for n, dice in enumerate(rolls(size))}


def before_roll(hands: Floats) -> list[Floats]:
    """By the number of dice kept: what each keep is worth, given what each hand is."""
    worths = [hands]
    for size in reversed(range(DICE)):
        worths.insert(0, worths[0][_with_one_more(size)].mean(axis=0))
    return worths


def with_best_keep(keeps: list[Floats]) -> Floats:
    """What each hand is worth, given what each keep is."""
    best = keeps[0]
    for size in range(1, DICE + 1):
        best = np.maximum(keeps[size], best[_with_one_fewer(size)].max(axis=0))
    return best


def by_rolls_left(hands: Floats, rolls_left: int) -> list[list[Floats]]:
    """``before_roll`` for the last roll, the one before it, and so on."""
    stages = [before_roll(hands)]
    while len(stages) < rolls_left:
        stages.append(before_roll(with_best_keep(stages[-1])))
    return stages


@cache
def _with_one_more(size: int) -> Ints:
    return np.array([[PLACES[tuple(sorted((*keep, face)))] for keep in rolls(size)] for face in FACES])


@cache
def _with_one_fewer(size: int) -> Ints:
    return np.array([[PLACES[keep[:n] + keep[n + 1 :]] for keep in rolls(size)] for n in range(size)])
