"""Rules of thumb that people play by, for the tournament to set against the computer player."""

import random
from collections.abc import Callable

from companion.games.game import Phase
from companion.games.moves import Keep, Move, Wild
from companion.games.scouting import COLUMNS, Scouting
from companion.games.thirty import Thirty


def keep_from(lowest: int, lowest_near_the_end: int) -> Callable[[Thirty, random.Random], Move]:
    """Keep every die that is high enough, else the highest. The end is near with three dice or fewer."""

    def keep(game: Thirty, rng: random.Random) -> Move:
        enough = lowest if len(game.rolled) > game.dice // 2 else lowest_near_the_end
        return Keep(*([face for face in game.rolled if face >= enough] or game.rolled[-1:]))

    return keep


def stand_on(enough: int) -> Callable[[Scouting, random.Random], Move]:
    """Roll again all that do not score until enough do. A wild move goes to the figure nearest the line."""

    def play(game: Scouting, rng: random.Random) -> Move:
        if game.phase is Phase.CHOICE:
            scoring = game.rules.scoring(game.hand)
            return Keep(*(game.hand if len(scoring) >= enough else scoring))
        mine, theirs = game.advance[game.seat], game.advance[1 - game.seat]
        behind = [column for column in COLUMNS if not game.rules.across([mine[column - 1]])]
        return Wild(max(behind, key=lambda column: (mine[column - 1], -theirs[column - 1])))

    return play
