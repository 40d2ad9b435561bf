"""Thirty: build six dice towards 30, and attack with what is over. Points are bad."""

from companion.games.solver import PositionOption, Solver
from companion.games.spec import GameSpec
from companion.games.thirty.choices import ThirtyChoices
from companion.games.thirty.display import ThirtyDisplay
from companion.games.thirty.position import thirty_at
from companion.games.thirty.records import ThirtyRecords
from companion.games.thirty.results import ThirtyRepairs, ThirtyResults
from companion.games.thirty.rules import MOST_HITS, PAR, TOTALS, Hits, Thirty, ThirtyRules, ThirtyTurn, Total
from companion.games.thirty.words import ThirtyWords

__all__ = ["MOST_HITS", "PAR", "SPEC", "TOTALS", "Hits", "Thirty", "ThirtyRules", "ThirtyTurn", "Total"]


def _load_solver() -> Solver[Thirty]:
    from companion.games.thirty.odds.solver import SOLVER

    return SOLVER


SPEC = GameSpec(
    Thirty,
    moves=(Total, Hits),
    words=ThirtyWords(),
    display=ThirtyDisplay(),
    choices=ThirtyChoices(),
    results=ThirtyResults(),
    records=ThirtyRecords(),
    repairs=ThirtyRepairs(),
    load_solver=_load_solver,
    position=PositionOption(
        "scores", "A,B,...", "the scores in order of play, the roller first", "0,0", "12,20", thirty_at
    ),
    rank=1,
)
