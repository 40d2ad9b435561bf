"""Logs to test with."""

import random

from companion.games.catalogue import Level, Setup
from companion.games.corrections import fix_die, propose
from companion.games.log import Line, Log, Redo, Source, Step, Symbol, Undo
from companion.games.moves import Join, Keep, Leave, PlayOn, Roll, Skip
from companion.games.scouting import Advance, Wild
from companion.games.thirty import Hits, Total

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


def saved(store, log):
    """Store a log step by step, as the table does. Returns its id."""
    growing = Log.start(log.setup)
    game_id = store.begin(growing)
    for entry in log.entries:
        growing = growing.append(entry)
        assert store.save(game_id, growing)
    return game_id


def won_by(winner, loser):
    return thirty(Total(30), Total(6), players=(winner, loser), limit=5)


def folder_contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def every_kind_of_entry():
    """Two logs that hold every move, entry and field between them."""
    log = Log.start(Setup("thirty", ("Ann", "Bö"), "Ann", {"limit": 10}, {"Bö": Level.EASY}))
    log = seen(log.append(Symbol(6)), (6, 6, 5, 2, 3, 3), unsure=True)
    log = play(log, *WORKED_TURN[1:], Join("Cy"))
    log = play(log, Roll(1, 1, 1, 1, 1, 1), Total(28), source=Source.COMPUTER).append(Undo()).append(Redo())
    log = log.append(propose(log, *fix_die(log, 0, 3, 4)).entry)
    log = play(log, Skip(), Total(32), Hits(3), PlayOn(), Leave("Cy"))
    bust = (Roll(2, 2, 4, 4, 6), Keep(6), Roll(1, 2, 4, 4))
    return log, scouting(Roll(3, 4, 5, 6, 6), Wild(3), Wild(3), *bust, Advance((1, 2, 3)), triples=True)
