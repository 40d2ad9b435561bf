"""What a game adds to the screens, and how it is found."""

import importlib
import importlib.util
from dataclasses import dataclass
from enum import Enum, auto
from functools import cache
from typing import Any, Generic, TypeVar

from companion.games.game import Game
from companion.screens.canvas import Box, Canvas
from companion.table.view import View

GameT = TypeVar("GameT", bound=Game)


class Mark(Enum):
    NONE = auto()
    TO_PLAY = auto()
    VICTIM = auto()
    OUT = auto()
    WINNER = auto()
    BIGGEST_LOSER = auto()


@dataclass(frozen=True)
class Standing:
    name: str
    score: str = ""
    mark: Mark = Mark.NONE


@dataclass(frozen=True)
class Count:
    """The number beside the dice, such as the running total."""

    figure: str
    caption: str


class GameScreen(Generic[GameT]):
    """As it stands this is the plain screen, which suits any game. A game's own overrides what it needs."""

    has_board = False
    unit = ""  # of a score, where there is room to name it
    score_digits = 2  # given room from the start, so that the layout stays put as scores grow

    def __init__(self, game: GameT, view: View) -> None:
        self.game = game
        self.view = view

    def standings(self) -> list[Standing]:
        return [
            Standing(name, self.score(seat), self.mark(seat)) for seat, name in enumerate(self.game.players)
        ]

    def score(self, seat: int) -> str:
        return ""

    def mark(self, seat: int) -> Mark:
        if self.game.over:
            return Mark.WINNER if self.game.players[seat] in self.game.winners else Mark.NONE
        return Mark.TO_PLAY if seat == self.game.seat else Mark.NONE

    def count(self) -> Count | None:
        return None

    def whole_hand(self) -> list[int]:
        """The faces set aside and rolled, or none if a die is missing, extra or in doubt."""
        view = self.view
        hand = [*view.aside, *(die.face for die in view.dice if die.sure and die.face)]
        return hand if len(hand) == len(view.aside) + len(view.dice) == self.game.dice else []

    def draw_board(self, canvas: Canvas, box: Box) -> None:
        """Only with ``has_board``. The board also shows the cursor of a wild list."""

    def draw_figure(self, canvas: Canvas, box: Box, seat: int, colour: str) -> None:
        """Only with ``has_board``: the player's piece, which stands beside their name."""

    def board_lines(self) -> list[str]:
        """The board, for a terminal."""
        return []


def screen_for(view: View) -> GameScreen[Any] | None:
    return None if view.game is None else _screen_type(view.game.name)(view.game, view)


@cache
def _screen_type(game: str) -> type[GameScreen[Any]]:
    """``SCREEN`` in the module of ``companion.screens.games`` that is named after the game."""
    module = f"companion.screens.games.{game.replace('-', '_').replace('.', '_')}"
    return importlib.import_module(module).SCREEN if importlib.util.find_spec(module) else GameScreen
