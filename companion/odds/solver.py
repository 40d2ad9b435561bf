"""What the coach, the review and the computer player need to know about a game."""

import random
from dataclasses import dataclass
from typing import Any, Protocol, TypeVar

from companion.games.game import Game
from companion.games.moves import Move

G_contra = TypeVar("G_contra", bound=Game, contravariant=True)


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

    def best_move(self, game: G_contra) -> Move:
        """The choice with the highest chance to win. A choice must be due."""

    def easy_move(self, game: G_contra, rng: random.Random) -> Move:
        """A beginner's choice. A choice must be due."""

    def advise(self, game: G_contra) -> Advice: ...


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
