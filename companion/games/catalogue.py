"""The games that the device offers, and what it takes to start one."""

from collections.abc import Iterator, Mapping, MutableMapping
from dataclasses import dataclass, field
from enum import StrEnum

from companion.games.game import BadSetup, Game, RuleValue
from companion.games.moves import SHARED_MOVES, Move
from companion.games.plugins import installed
from companion.games.spec import GameSpec
from companion.games.words import names


def spec_named(name: str) -> GameSpec:
    """Raises ``BadSetup`` if the game is missing or cannot be loaded."""
    found = installed()
    if name not in found.specs:
        missing = f"there is no game {name!r}; there are {names([*found.specs])}"
        raise BadSetup(found.faults.get(name, missing))
    return found.specs[name]


def spec_of(game: Game) -> GameSpec:
    return installed().specs.get(game.name) or GameSpec(type(game))


def move_kinds(game: str | None = None) -> dict[str, type[Move]]:
    """Every game's kinds of move, by verb. Where two share one, ``game`` has it."""
    specs = sorted(installed().specs.values(), key=lambda spec: spec.game.name == game)
    return {kind.verb(): kind for kind in (*SHARED_MOVES, *(kind for spec in specs for kind in spec.moves))}


class _Games(MutableMapping[str, type[Game]]):
    """Each game's rules by its name. Games are looked for on first use."""

    def __getitem__(self, name: str) -> type[Game]:
        return installed().specs[name].game

    def __setitem__(self, name: str, game: type[Game]) -> None:
        """Offer a game in this process only, with the kinds of move that its module defines."""
        own = (kind for kind in Move.__subclasses__() if kind.__module__ == game.__module__)
        installed().specs[name] = GameSpec(game, tuple(own))

    def __delitem__(self, name: str) -> None:
        del installed().specs[name]

    def __iter__(self) -> Iterator[str]:
        return iter(installed().specs)

    def __len__(self) -> int:
        return len(installed().specs)


GAMES = _Games()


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
        kind = spec_named(self.game).game
        game = kind.start(self.players, kind.rules_type.parse(self.rules), self.first)
        if strangers := set(self.computers) - set(game.players):
            raise BadSetup(f"the computer player {min(strangers)} has no seat")
        return game
