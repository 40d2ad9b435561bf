"""The games that have a solver."""

from typing import Any

from companion.games.game import Game
from companion.games.scouting import Scouting
from companion.games.thirty import Thirty
from companion.odds.scouting.solver import ScoutingSolver
from companion.odds.solver import Solver
from companion.odds.thirty.solver import ThirtySolver

SOLVERS: dict[type[Game], Solver[Any]] = {Thirty: ThirtySolver(), Scouting: ScoutingSolver()}


def solver_for(game: Game) -> Solver[Any] | None:
    # A subclass may change any rule, so it does not inherit a solver.
    return SOLVERS.get(type(game))
