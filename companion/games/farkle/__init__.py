"""Farkle: set aside dice that score, then bank or risk the turn's points on another roll."""

from companion.games.farkle.choices import FarkleChoices
from companion.games.farkle.display import FarkleDisplay
from companion.games.farkle.position import farkle_at
from companion.games.farkle.records import FarkleRecords
from companion.games.farkle.results import FarkleRepairs, FarkleResults
from companion.games.farkle.rules import Bank, Farkle, Points
from companion.games.farkle.scoring import FarkleRules
from companion.games.farkle.words import FarkleWords
from companion.games.solver import PositionOption, Solver
from companion.games.spec import GameSpec

__all__ = ["SPEC", "Bank", "Farkle", "FarkleRules", "Points"]


def _load_solver() -> Solver[Farkle]:
    from companion.games.farkle.odds.solver import SOLVER

    return SOLVER


SPEC = GameSpec(
    Farkle,
    moves=(Bank, Points),
    words=FarkleWords(),
    display=FarkleDisplay(),
    choices=FarkleChoices(),
    results=FarkleResults(),
    records=FarkleRecords(),
    repairs=FarkleRepairs(),
    load_solver=_load_solver,
    position=PositionOption(
        "scores", "A,B,...", "the scores in order of play, the roller first", "0,0", "4500,7000", farkle_at
    ),
    rank=3,
)
