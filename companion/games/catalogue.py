"""The games that the device offers, and what it takes to start one."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from companion.games.game import BadSetup, Game, RuleValue
from companion.games.scouting import Scouting
from companion.games.thirty import Thirty

GAMES: dict[str, type[Game]] = {game.name: game for game in (Thirty, Scouting)}


class Level(StrEnum):
    """How well a computer player plays."""

    EASY = "easy"
    BEST = "best"


@dataclass(frozen=True)
class Setup:
    game: str
    players: tuple[str, ...]
    first: str | None = None  # None: the first in the list, or whoever wins the table's drawing of lots
    rules: Mapping[str, RuleValue] = field(default_factory=dict)
    computers: Mapping[str, Level] = field(default_factory=dict)  # by name, for players that the device plays

    def start(self) -> Game:
        """The opening position. Raises ``BadSetup``."""
        if self.game not in GAMES:
            raise BadSetup(f"there is no game {self.game!r}; there are {' and '.join(GAMES)}")
        kind = GAMES[self.game]
        game = kind.start(self.players, kind.rules_type.parse(self.rules), self.first)
        if strangers := set(self.computers) - set(game.players):
            raise BadSetup(f"the computer player {min(strangers)} has no seat")
        return game
