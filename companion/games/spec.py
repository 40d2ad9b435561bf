"""All that a game tells the rest of the program. docs/add-a-game.md has an example."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from companion.games.choices import Choices
from companion.games.game import Game
from companion.games.moves import Move
from companion.games.records import Records
from companion.games.repairs import Repairs
from companion.games.results import Results
from companion.games.scoreboard import Display
from companion.games.solver import PositionOption, Solver
from companion.games.words import Words


@dataclass(frozen=True)
class GameSpec:
    """Only ``game`` is needed: each other part has a default that suits any game."""

    game: type[Game]
    moves: tuple[type[Move], ...] = ()  # its own kinds
    words: Words[Any] = field(default_factory=Words)
    display: Display[Any] = field(default_factory=Display)
    choices: Choices[Any] = field(default_factory=Choices)
    results: Results[Any] = field(default_factory=Results)
    records: Records[Any] = field(default_factory=Records)
    repairs: Repairs[Any] = field(default_factory=Repairs)
    load_solver: Callable[[], Solver[Any]] | None = None
    position: PositionOption | None = None  # for ``companion odds``
    rank: int = 100  # lists of games go by this, then by name
