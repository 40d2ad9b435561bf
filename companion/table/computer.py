"""Paces the computer player: each move is shown for a moment before it is made."""

import random
from concurrent.futures import Executor

from companion.games.catalogue import Level
from companion.games.game import Game
from companion.games.moves import Move
from companion.odds.computer import choose
from companion.table.background import LatestJob

SHOW_SECONDS = 1.6  # long enough to take in six dice from across a table


class Computer:
    def __init__(self, worker: Executor, rng: random.Random) -> None:
        self._thinking = LatestJob(worker)
        self._rng = rng
        self._shown_at = 0.0
        self._move: Move | None = None

    def intends(self, game: Game) -> Move | None:
        return self._move if self._thinking.subject is game else None

    def play(self, game: Game, level: Level, now: float) -> Move | None:
        """The move, once it has been shown for long enough."""
        if self._thinking.subject is not game:
            self._move = None
            self._thinking.send(lambda position: choose(position, level, self._rng), game)
        if done := self._thinking.collect():
            self._move, self._shown_at = done[0], now
        return self._move if now - self._shown_at >= SHOW_SECONDS else None
