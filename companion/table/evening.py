"""From one game to the next: starting, rematches, parking and taking up again."""

import random
from dataclasses import replace

from companion.games.catalogue import Setup
from companion.games.game import BadSetup
from companion.games.log import Log
from companion.table.ledger import Ledger
from companion.table.prompts import prompts_for


def begin(setup: Setup, ledger: Ledger, rng: random.Random) -> tuple[int, Log]:
    """Store a new game, with its names and starter as they will stand. Raises ``BadSetup``."""
    game = setup.start()
    if set(game.players) <= set(setup.computers):
        raise BadSetup("at least one player must be a person")
    by_lot = game.draws_lots and setup.first is None
    log = Log.start(
        replace(setup, players=game.players, first=rng.choice(game.players) if by_lot else game.to_play)
    )
    return ledger.begin(log), log


def rematch(log: Log) -> Setup:
    """The same game for those who are still at the table, with the next of them starting."""
    everyone, players = log.game.players, tuple(prompts_for(log.game).playing(log.game))
    started = everyone.index(log.setup.start().to_play)
    first = next(name for name in everyone[started + 1 :] + everyone if name in players)
    computers = {name: level for name, level in log.setup.computers.items() if name in players}
    return replace(log.setup, players=players, first=first, computers=computers)


def last_unfinished(ledger: Ledger) -> tuple[int, Log] | None:
    for game_id, _ in ledger.unfinished():
        if log := ledger.resume(game_id):
            return game_id, log
    return None
