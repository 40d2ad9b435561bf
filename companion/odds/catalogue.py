"""The games that have a solver."""

from typing import Any

from companion.games.game import Game
from companion.odds.solver import Solver

SOLVERS: dict[type[Game], Solver[Any]] = {}


def solver_for(game: Game) -> Solver[Any] | None:
    # A subclass may change any rule, so it does not inherit a solver.
    return SOLVERS.get(type(game))
