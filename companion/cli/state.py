"""The committed state as ``--json`` prints it. These keys are a contract: add to them, never change them."""

import json

from companion.games.scouting import Scouting
from companion.games.thirty import Thirty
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
        "stored": view.stored,
        "prompt": view.prompt,
    }
    if scores := getattr(game, "scores", None):
        state["scores"] = scores
    if isinstance(game, Thirty):
        state["biggest_losers"] = game.biggest_losers
    if isinstance(game, Scouting):
        state["advance"] = game.advance
    return json.dumps(state)
