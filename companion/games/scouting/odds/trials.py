"""The rules of thumb and the positions on which the tournament tries the scouting solver."""

import random

from companion.games.game import Phase
from companion.games.moves import Keep, Move
from companion.games.scouting.rules import COLUMNS, Scouting, Wild
from companion.games.solver import Player, Trials


def stand_on(enough: int) -> Player:
    """Roll again all that do not score until enough do. A wild move goes to the figure nearest the line."""

    def play(game: Scouting, rng: random.Random) -> Move:
        if game.phase is Phase.CHOICE:
            scoring = game.rules.scoring(game.hand)
            return Keep(*(game.hand if len(scoring) >= enough else scoring))
        mine, theirs = game.advance[game.seat], game.advance[1 - game.seat]
        behind = [column for column in COLUMNS if not game.rules.across([mine[column - 1]])]
        return Wild(max(behind, key=lambda column: (mine[column - 1], -theirs[column - 1])))

    return play


TRIALS = Trials(
    rivals=(
        ("00000/00000", "easy", None),
        ("00000/00000", "always stands", stand_on(1)),
        ("00000/00000", "rolls again on a lone 6", stand_on(2)),
        ("00000/00000", "rolls again on fewer than four", stand_on(4)),
    ),
    forecasts=(
        "00000/00000",
        "01200/10030 triples=true",
        "21012/00210 six_in_runs=false rerolls=one",
        "00000/00000 rows=4",
        "13320/20113 rows=4",
        "24431/31224 rows=5 triples=true",
        "00000/00000 rows=6",
        "35542/42235 rows=6",
    ),
)
