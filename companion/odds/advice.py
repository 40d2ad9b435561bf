"""The coach: each player's chance to win, and a hint. Safe to call from any thread."""

from dataclasses import dataclass
from typing import Any

from companion.games.catalogue import spec_of
from companion.games.game import Game
from companion.games.solver import Advice, Solver, game_result


def solver_for(game: Game) -> Solver[Any] | None:
    spec = spec_of(game)
    # A subclass may change any rule, so it does not inherit a solver.
    return spec.load_solver() if spec.load_solver and type(game) is spec.game else None


@dataclass(frozen=True)
class Odds:
    win: tuple[float, ...]  # by seat; a shared win is split evenly, so they add up to 1
    exact: bool  # to 0.0001; otherwise an estimate


def win_chances(game: Game) -> Odds | None:
    """The chances at any point of a game, with best play by everyone. None if the game has no solver."""
    solver = solver_for(game)
    if solver is None:
        return None
    if game.over:
        return Odds(game_result(game), exact=True)
    return Odds(solver.in_turn(game), solver.exact(game))


def advise(game: Game) -> Advice | None:
    """A hint for the player whose turn it is. None if the game is over or has no solver."""
    solver = solver_for(game)
    return None if solver is None or game.over else solver.advise(game)
