"""Yatzy: three rolls a turn, to fill one box of a score sheet."""

from companion.games.solver import Solver
from companion.games.spec import GameSpec
from companion.games.yatzy.choices import YatzyChoices
from companion.games.yatzy.display import YatzyDisplay
from companion.games.yatzy.records import YatzyRecords
from companion.games.yatzy.results import YatzyRepairs, YatzyResults
from companion.games.yatzy.rules import Score, Show, Write, Yatzy, YatzyRules
from companion.games.yatzy.sheet import Box
from companion.games.yatzy.words import YatzyWords

__all__ = ["SPEC", "Box", "Score", "Show", "Write", "Yatzy", "YatzyRules"]


def _load_solver() -> Solver[Yatzy]:
    from companion.games.yatzy.odds.solver import SOLVER

    return SOLVER


SPEC = GameSpec(
    Yatzy,
    moves=(Score, Show, Write),
    words=YatzyWords(),
    display=YatzyDisplay(),
    choices=YatzyChoices(),
    results=YatzyResults(),
    records=YatzyRecords(),
    repairs=YatzyRepairs(),
    load_solver=_load_solver,
    rank=4,
)
