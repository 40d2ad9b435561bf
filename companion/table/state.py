"""The committed state as ``--json`` prints it. These keys are a contract: add to them, never change them."""

import json

from companion.games.catalogue import spec_of
from companion.table.view import View


def state_line(view: View) -> str:
    game = view.log.game if view.log else None
    state: dict[str, object] = {
        "game": game and game.name,
        "players": game.players if game else [],
        "to_play": game.to_play if game and not game.over else None,
        "phase": game and game.phase,
        "dice_due": game.dice_due if game else 0,
        "aside": game.aside if game else [],
        "over": game is not None and game.over,
        "winners": game.winners if game else [],
        "asking": view.asking,
        "unconfirmed": view.unconfirmed,
        "stored": view.stored,
        "prompt": view.prompt,
    }
    return json.dumps(state | (spec_of(game).records.state(game) if game else {}))
