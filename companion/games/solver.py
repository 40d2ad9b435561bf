"""What the coach, the review and the computer player need to know about a game."""

import random
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Protocol, TypeVar

from companion.errors import CompanionError
from companion.games.game import Game
from companion.games.moves import Move

G_contra = TypeVar("G_contra", bound=Game, contravariant=True)
Player = Callable[[Any, random.Random], Move]
NUMBER = re.compile(r"[0-9]{1,6}")
SEPARATOR = re.compile(r"\s*,\s*|\s+")


class ImpossiblePosition(CompanionError, ValueError):
    """No turn can start from here. The message names the part at fault."""


@dataclass(frozen=True)
class PositionOption:
    """The option of ``companion odds`` that gives a position at the start of a turn."""

    name: str
    metavar: str
    meaning: str
    default: str
    example: str
    parse: Callable[[str, Any], Game]  # from its text and the house rules; raises ``ImpossiblePosition``


@dataclass(frozen=True)
class Trials:
    """What the tournament plays. A position is the option's text, then any house rules."""

    rivals: Sequence[tuple[str, str, Player | None]] = ()  # a position, a name, and None for the easy player
    forecasts: Sequence[str] = ()
    alone: Sequence[str] = ()  # house rules, such as "rows=2", under each of which the best plays by itself


@dataclass(frozen=True)
class Advice:
    move: Move | None  # None while a roll is due and there is nothing to choose
    text: str  # at most 60 characters, for the panel: "Keep 6 6: 71% for 30+, win 54%"
    detail: str  # a few sentences, for the phone


class Solver(Protocol[G_contra]):
    """Every method takes a game that is not over. Chances are by seat, with best play by everyone."""

    def exact(self, game: G_contra) -> bool:
        """Whether the chances are solved, as opposed to estimated."""

    def between_turns(self, game: G_contra) -> tuple[float, ...]:
        """The chances before a turn starts, without looking into it."""

    def in_turn(self, game: G_contra) -> tuple[float, ...]:
        """The chances at any point of a turn: the mean of ``between_turns`` over the ways it can end."""

    def best_move(self, game: G_contra) -> Move | None:
        """The choice with the highest chance to win, or None to roll on. A choice must be open."""

    def easy_move(self, game: G_contra, rng: random.Random) -> Move | None:
        """A beginner's choice, likewise."""

    def advise(self, game: G_contra) -> Advice: ...

    def trials(self) -> Trials:
        return Trials()

    def solve_tables(self) -> Iterator[tuple[str, Any]]:
        """Each array that the solver ships with, by name, worked out afresh."""
        return iter(())


def game_result(game: Game) -> tuple[float, ...]:
    """The chances once the game is over. A shared win is split evenly."""
    return tuple((player in game.winners) / len(game.winners) for player in game.players)


def gain(solver: Solver[Any], before: Game, after: Game, seat: int) -> float:
    """What one move did to a player's chance to win.

    Both sides look to the end of the same turn, or the gap between a nearer and a farther estimate would pass
    for luck or skill. So a roll gains nothing on average, and the best choice gains exactly nothing.
    """
    if after.over:
        chances = game_result(after)
    else:
        chances = solver.in_turn(after) if after.turn == before.turn else solver.between_turns(after)
    return chances[seat] - solver.in_turn(before)[seat]
