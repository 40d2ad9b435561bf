"""Value iteration over every position of the scouting game."""

from collections.abc import Iterator
from functools import cache

import numpy as np

from companion.games.dice import Faces
from companion.games.scouting.odds.board import board_for
from companion.games.scouting.odds.bulk_turn import BulkTurn
from companion.games.scouting.odds.turn import turn_dice
from companion.games.scouting.rules import COLUMNS, WILD_FACE, ScoutingRules, run_of
from companion.odds.rolls import Floats

SETTLED = 5e-7  # the largest change in a sweep at which to stop: a few roundings of a 32-bit float
CHUNK = 16384  # positions at a time: fewer waste calls, more overflow the processor's cache


class Sweeper:
    """Tables hold the roller's chance to win, with an axis for each column's state."""

    def __init__(self, rules: ScoutingRules) -> None:
        self._board = board_for(rules)
        self._turn = BulkTurn(rules)
        self._results = turn_dice(rules).results
        self.shape = (len(self._board.pairs),) * len(COLUMNS)
        self._won = self._board.won(np.moveaxis(np.indices(self.shape), 0, -1))
        self._turned = np.ix_(*[self._board.turned] * len(COLUMNS))

    def sweep(self, table: Floats) -> Floats:
        """The table that looks one turn further ahead."""
        worths = [worth.ravel() for worth in self._worths(table)]
        chunks = (np.stack([w[at : at + CHUNK] for w in worths]) for at in range(0, table.size, CHUNK))
        ahead = np.concatenate([self._turn.worth(chunk) for chunk in chunks]).reshape(self.shape)
        ahead[self._won[self._turned]] = 0
        return ahead

    def _worths(self, table: Floats) -> Iterator[Floats]:
        def before_move(worth: Floats, column: int) -> Floats:
            return worth.take(self._board.moved[:, 1], axis=column - 1)

        @cache
        def with_moves(run: Faces, wilds: int) -> Floats:
            if run:
                return before_move(with_moves(run[1:], wilds), run[0])
            if wilds:
                return np.maximum.reduce([before_move(with_moves((), wilds - 1), c) for c in COLUMNS])
            return np.where(self._won, np.float32(1), 1 - table[self._turned])

        yield from (with_moves(run_of(result), result.count(WILD_FACE)) for result in self._results)
        with_moves.cache_clear()  # it refers to itself, so its arrays would wait for the garbage collector


def solve(rules: ScoutingRules) -> Floats:
    sweeper = Sweeper(rules)
    table: Floats = np.full(sweeper.shape, 0.5, dtype=np.float32)
    while True:
        table, before = sweeper.sweep(table), table
        if np.abs(table - before).max() < SETTLED:
            return table
