"""The scouting board as arrays, so that many positions are moved and looked up at once."""

from dataclasses import dataclass
from functools import cache
from itertools import combinations_with_replacement

import numpy as np
from numpy.typing import NDArray

from companion.games.dice import Faces
from companion.games.scouting.rules import ACROSS_TO_WIN, COLUMNS, Scouting, ScoutingRules
from companion.odds.rolls import Ints

# Moves in different columns do not affect each other and a mover never falls back, so a turn's effect,
# a win included, depends only on how many moves each column gets.
PLANS = tuple(p for size in range(Scouting.dice + 1) for p in combinations_with_replacement(COLUMNS, size))
PLAN_MOVES = np.array([[plan.count(column) for column in COLUMNS] for plan in PLANS])
PLAN_SIZES = PLAN_MOVES.sum(axis=1)


@dataclass(frozen=True, eq=False)
class ColumnStates:
    """A column's state is its place in ``pairs``. A position is an array whose last axis has five states."""

    pairs: tuple[tuple[int, int], ...]  # my advance and theirs
    moved: Ints  # by state and number of moves: the state after so many moves of mine
    turned: Ints  # by state: the same column as the opponent sees it
    across: Ints  # by state: 1 if my figure is across

    def position(self, mine: tuple[int, ...], theirs: tuple[int, ...]) -> Ints:
        return np.array([self.pairs.index(pair) for pair in zip(mine, theirs, strict=True)])

    def won(self, positions: Ints) -> NDArray[np.bool_]:
        return self.across[positions].sum(axis=-1) >= ACROSS_TO_WIN

    def after_plans(self, positions: Ints) -> Ints:
        """Where each of ``PLANS`` leads, along a new axis before the columns."""
        return self.moved[positions[..., None, :], PLAN_MOVES]


@cache
def board_for(rules: ScoutingRules) -> ColumnStates:
    pairs = [(0, 0)]
    for pair in pairs:  # grows until no move by either side leads anywhere new
        pairs += {rules.step(*pair)[:2], pair[::-1]} - set(pairs)
    pairs.sort()
    step = np.array([pairs.index(rules.step(*pair)[:2]) for pair in pairs])
    moved = [np.arange(len(pairs))]
    for _ in range(Scouting.dice):
        moved.append(step[moved[-1]])
    return ColumnStates(
        tuple(pairs),
        moved=np.stack(moved, axis=1),
        turned=np.array([pairs.index(pair[::-1]) for pair in pairs]),
        across=np.array([rules.across([mine]) for mine, _ in pairs]),
    )


@cache
def plans_for(scoring: Faces) -> Ints:
    """The places in ``PLANS`` of every way to make the moves of these scoring dice."""
    run = [scoring.count(column) for column in COLUMNS]
    return np.flatnonzero((len(scoring) == PLAN_SIZES) & (run <= PLAN_MOVES).all(axis=1))
