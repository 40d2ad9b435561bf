"""Each game's words and habits, found by the game's name."""

from typing import Any

from companion.games.game import Game
from companion.table.prompts.base import Prompts
from companion.table.prompts.scouting import ScoutingPrompts
from companion.table.prompts.thirty import ThirtyPrompts

PROMPTS: dict[str, Prompts[Any]] = {
    "thirty": ThirtyPrompts(),
    "scouting": ScoutingPrompts(),
}


def prompts_for(game: Game) -> Prompts[Any]:
    return PROMPTS.get(game.name) or Prompts()
