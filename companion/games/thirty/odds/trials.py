"""The rules of thumb and the positions on which the tournament tries Thirty's solver."""

import random

from companion.games.moves import Keep, Move
from companion.games.solver import Player, Trials
from companion.games.thirty.rules import Thirty


def keep_from(lowest: int, lowest_near_the_end: int) -> Player:
    """Keep every die that is high enough, else the highest. The end is near with three dice or fewer."""

    def keep(game: Thirty, rng: random.Random) -> Move:
        enough = lowest if len(game.rolled) > game.dice // 2 else lowest_near_the_end
        return Keep(*([face for face in game.rolled if face >= enough] or game.rolled[-1:]))

    return keep


TRIALS = Trials(
    rivals=(
        ("0,0", "easy", None),
        ("0,0", "keeps 6s", keep_from(6, 6)),
        ("0,0", "keeps 5s and 6s", keep_from(5, 5)),
        ("0,0", "keeps 6s, and 5s among the last three dice", keep_from(6, 5)),
        ("15,15,15", "easy", None),
        ("15,15,15", "keeps 6s, and 5s among the last three dice", keep_from(6, 5)),
    ),
    forecasts=(
        "0,0",
        "0,0,0",
        "12,25,18",
        "22,16,27,20",
        "14,26,20,23,18,25,21,28",
        "18,26,22 play_on=true",
        "3,8,5 limit=12 hit_scores=one attack=right",
    ),
)
