"""Logs to test with."""

import random

from companion.games.catalogue import Setup
from companion.games.log import Line, Log, Source, Step
from companion.games.moves import Keep, Roll

WORKED_TURN = (
    Roll(6, 6, 5, 2, 3, 4), Keep(6, 6), Roll(4, 1, 1, 2), Keep(4), Roll(6, 5, 1), Keep(6), Roll(5, 2),
    Keep(5), Roll(4), Roll(6, 2, 4, 5, 1, 1), Roll(3, 6, 1, 4), Roll(5, 2, 5),
)  # fmt: skip


def play(log, *moves, source=Source.HAND):
    for move in moves:
        log = log.append(Step((Line.of(log.game, move, source),)))
    return log


def thirty(*moves, players=("Ann", "Bo"), **rules):
    return play(Log.start(Setup("thirty", players, rules=rules)), *moves)


def scouting(*moves, players=("Ann", "Bo"), **rules):
    return play(Log.start(Setup("scouting", players, rules=rules)), *moves)


def seen(log, faces, read=None, unsure=False):
    """The log after a roll that the camera read."""
    game = log.game
    read = tuple(sorted(read or faces))
    line = Line(game.to_play, game.turn, game.phase, Roll(*faces), Source.CAMERA, read, unsure)
    return log.append(Step((line,)))


def random_move(game, rng: random.Random):
    if game.dice_due:
        return Roll(*rng.choices(range(1, 7), (1, 1, 1, 2, 4, 6), k=game.dice_due))
    return rng.choice(game.legal_moves())
