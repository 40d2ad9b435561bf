"""A game's scoreboard as data. The panel, the terminal and the page each draw these shapes."""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Generic

from companion.games.dice import Faces
from companion.games.game import G
from companion.games.moves import Move


class Mark(StrEnum):
    NONE = ""
    TO_PLAY = "to play"
    THREATENED = "threatened"
    OUT = "out"
    WINNER = "winner"
    LOSER = "loser"


@dataclass(frozen=True)
class Standing:
    name: str
    score: str = ""
    mark: Mark = Mark.NONE
    status: str = ""  # a word or two in place of the mark's own
    note: str = ""  # in place of the status, where there is room
    progress: float | None = None  # from 0 to 1, towards the score that ends the game


@dataclass(frozen=True)
class BoardColumn:
    advance: tuple[int, int]  # each player's figure, in squares from their own edge
    move: Move | None = None  # the legal move that picking this column makes
    effect: str = ""  # what that move would do
    unusual: bool = False  # the effect is worth showing beside the column's number
    preview: tuple[int, int] | None = None  # the advances after the moves that the dice show, if they differ


@dataclass(frozen=True)
class Board:
    """Numbered columns in which two players' figures face each other across a centre line."""

    rows: int  # on each side of the line
    columns: tuple[BoardColumn, ...]
    prompt: str = ""  # for a touch screen, while a column can be picked


@dataclass(frozen=True)
class BoxRow:
    label: str
    cells: tuple[str, ...]  # by seat; "" while empty
    move: Move | None = None  # the legal move that fills the cell of the player whose turn it is
    offer: str = ""  # what that move would write there
    short: str = ""  # one to three characters in place of the label, for a small panel


@dataclass(frozen=True)
class Scoreboard:
    """The standings, with a board or a score sheet beside them if the game has one."""

    standings: tuple[Standing, ...]
    board: Board | None = None
    sheet: tuple[BoxRow, ...] = ()
    unit: str = "points"
    goal: int | None = None  # named beside each score: "2 of 3 across"
    limit: int | None = None  # a line on the chart of the scores
    footnote: str = ""
    digits: int = 2  # of a score, given room from the start so that the layout stays put

    @property
    def moves(self) -> list[Move]:
        """Those that can be picked on the board or the sheet."""
        places = (*(self.board.columns if self.board else ()), *self.sheet)
        return [place.move for place in places if place.move]  # type: ignore[attr-defined]

    def previewing(self, ahead: "Scoreboard") -> "Scoreboard":
        """With what the dice would bring: a sheet's offers, a board's moves, or else the standings' notes."""
        if any(row.move for row in ahead.sheet):
            return replace(self, sheet=ahead.sheet)
        if not (self.board and ahead.board):
            ours, theirs = ([replace(s, note="") for s in shape.standings] for shape in (self, ahead))
            return replace(self, standings=ahead.standings) if ours == theirs else self
        columns = (
            now if now.advance == later.advance else replace(now, preview=later.advance)
            for now, later in zip(self.board.columns, ahead.board.columns, strict=True)
        )
        return replace(self, board=replace(self.board, columns=tuple(columns)))


@dataclass(frozen=True)
class Count:
    """The number beside the dice, such as the running total."""

    figure: str
    caption: str


@dataclass(frozen=True)
class Hand:
    """The dice on the screen."""

    kept: Faces  # set aside before this roll, or from it
    whole: Faces  # all of them; empty if a die is missing, extra or in doubt
    rolled: bool  # a roll is showing


class Display(Generic[G]):
    """By default the scoreboard is the game's ``scores``, if it has any."""

    measure = "Score"  # what ``figures`` count

    def scoreboard(self, game: G) -> Scoreboard:
        scores = getattr(game, "scores", [""] * len(game.players))
        seats = enumerate(zip(game.players, scores, strict=True))
        return Scoreboard(tuple(Standing(name, str(score), self.mark(game, s)) for s, (name, score) in seats))

    def mark(self, game: G, seat: int) -> Mark:
        if game.over:
            return Mark.WINNER if game.players[seat] in game.winners else Mark.NONE
        return Mark.TO_PLAY if seat == game.seat else Mark.NONE

    def count(self, game: G, hand: Hand) -> Count | None:
        return None

    def scoring(self, game: G, hand: Faces) -> Faces | None:
        """Of all the turn's dice, those that score. None in a game in which all count alike."""
        return None

    def figures(self, game: G) -> tuple[int, ...]:
        """One number for each seat, which a chart follows over the game."""
        return getattr(game, "scores", (0,) * len(game.players))
