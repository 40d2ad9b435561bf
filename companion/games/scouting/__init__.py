"""Jervis Johnson's scouting game: race three of five figures across the centre line."""

from companion.games.scouting.choices import ScoutingChoices
from companion.games.scouting.display import ScoutingDisplay
from companion.games.scouting.position import scouting_at
from companion.games.scouting.records import ScoutingRecords
from companion.games.scouting.results import ScoutingRepairs, ScoutingResults
from companion.games.scouting.rules import (
    ACROSS_TO_WIN,
    COLUMNS,
    SHORTEST_RUN,
    WILD_FACE,
    Advance,
    Effect,
    Ending,
    Scouting,
    ScoutingRules,
    ScoutingTurn,
    Wild,
)
from companion.games.scouting.words import ScoutingWords
from companion.games.solver import PositionOption, Solver
from companion.games.spec import GameSpec

__all__ = [
    "ACROSS_TO_WIN",
    "COLUMNS",
    "SHORTEST_RUN",
    "SPEC",
    "WILD_FACE",
    "Advance",
    "Effect",
    "Ending",
    "Scouting",
    "ScoutingRules",
    "ScoutingTurn",
    "Wild",
]


def _load_solver() -> Solver[Scouting]:
    from companion.games.scouting.odds.solver import SOLVER

    return SOLVER


SPEC = GameSpec(
    Scouting,
    moves=(Wild, Advance),
    words=ScoutingWords(),
    display=ScoutingDisplay(),
    choices=ScoutingChoices(),
    results=ScoutingResults(),
    records=ScoutingRecords(),
    repairs=ScoutingRepairs(),
    load_solver=_load_solver,
    position=PositionOption(
        "advance",
        "ROLLER/OPPONENT",
        "each side's advance in columns 1 to 5, with or without commas between the columns",
        "00000/00000",
        "01200/10030",
        scouting_at,
    ),
    rank=2,
)
