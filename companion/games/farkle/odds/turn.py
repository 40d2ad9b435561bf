"""One turn under best play, given what each way of ending it is worth. Points are counted in steps of 50."""

from dataclasses import dataclass
from functools import cache
from itertools import product

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from companion.games.farkle.rules import Farkle
from companion.games.farkle.scoring import STEP, FarkleRules
from companion.odds.rolls import Floats, Ints, roll_chances, rolls

DICE = Farkle.dice
SPAN = 200  # steps that are looked ahead; beyond them a player banks
LARGEST_KEEP = 160  # six 1s, doubling
LAPS = 5  # times that all six dice may be used up


@dataclass(frozen=True)
class _Rolls:
    """The rolls of some number of dice. Those that offer the same set-asides are one."""

    farkle: float
    chances: Floats  # by roll, those with the most options first
    options: list[tuple[Ints, Ints]]  # each roll's first, second and so on: the dice left, and the steps


def rolling(rules: FarkleRules, banking: Floats, farkle: float) -> Floats:
    """What a roll is worth, by its dice and the steps at stake, up to ``SPAN``.

    ``banking`` is by steps, up to ``SPAN + LARGEST_KEEP``. Where a bank is not allowed, it is ``farkle``.
    """
    standing, worth = np.tile(banking, (DICE + 1, 1)), np.zeros((DICE + 1, SPAN))
    shifted = sliding_window_view(standing, SPAN, axis=1)
    every = _rolls(FarkleRules(alike=rules.alike, three_ones=rules.three_ones))
    for _, (dice, some) in product(range(LAPS), every.items()):
        best = shifted[some.options[0]]
        for option in some.options[1:]:
            those = best[: len(option[0])]
            np.maximum(those, shifted[option], out=those)
        worth[dice] = some.farkle * farkle + some.chances @ best
        np.maximum(banking[:SPAN], worth[dice], out=standing[dice, :SPAN])
    return worth


@cache
def reaching(rules: FarkleRules) -> Floats:
    """The best chance to make so many steps or more in one turn, up to ``SPAN``."""
    goal = (np.arange(SPAN + LARGEST_KEEP) >= SPAN).astype(float)
    return np.concatenate([[1.0], rolling(rules, goal, 0.0)[DICE, ::-1]])


@cache
def _rolls(rules: FarkleRules) -> dict[int, _Rolls]:
    # The best set-aside of each size is the roll itself, or the best of the roll less one die.
    best: dict[tuple[int, ...], tuple[int, ...]] = {(): ()}
    found = {}
    for dice in range(1, DICE + 1):
        kinds: dict[tuple[int, ...], float] = {}
        for roll, chance in zip(rolls(dice), roll_chances(dice).tolist(), strict=True):
            smaller = (best[roll[:n] + roll[n + 1 :]] for n in range(dice))
            best[roll] = (*map(max, zip(*smaller, strict=True)), rules.points(roll) // STEP)
            kinds[best[roll]] = kinds.get(best[roll], 0) + chance
        farkle = kinds.pop((0,) * dice)
        ranked = sorted(kinds, key=lambda kind: kind.count(0))
        options = [[(dice - size or DICE, steps) for size, steps in enumerate(k, 1) if steps] for k in ranked]
        nth = [np.array([some[n] for some in options if n < len(some)]) for n in range(len(options[0]))]
        chances = np.array([kinds[kind] for kind in ranked])
        found[dice] = _Rolls(farkle, chances, [(table[:, 0], table[:, 1]) for table in nth])
    return found


def farkle_chance(rules: FarkleRules, dice: int) -> float:
    return _rolls(FarkleRules(alike=rules.alike, three_ones=rules.three_ones))[dice].farkle
