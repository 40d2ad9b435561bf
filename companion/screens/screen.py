"""A view of a game, with the scoreboard and the count that the game gives for it."""

from dataclasses import dataclass, replace

from companion.games.catalogue import spec_of
from companion.games.game import Game
from companion.games.scoreboard import Count, Hand, Scoreboard
from companion.table.view import View


@dataclass(frozen=True)
class Screen:
    view: View
    game: Game
    scoreboard: Scoreboard
    count: Count | None

    @property
    def has_board(self) -> bool:
        """Whether a board or a score sheet needs room beside the standings."""
        return bool(self.scoreboard.board or self.scoreboard.sheet)

    @property
    def without_sheet(self) -> "Screen":
        return replace(self, scoreboard=replace(self.scoreboard, sheet=()))

    @property
    def picked_column(self) -> int:
        """The number of the column under the list's cursor, else 0."""
        listing = self.view.listing
        return int(listing.items[listing.cursor]) if listing and listing.on_board and listing.cursor else 0


def screen_for(view: View) -> Screen | None:
    game, scoreboard = view.game, view.scoreboard
    if game is None or scoreboard is None:
        return None
    display = spec_of(game).display
    whole = (*view.aside, *(die.face for die in view.dice if die.sure and die.face))
    hand = Hand(
        kept=(*view.aside, *(die.face or 0 for die in view.dice if die.kept)),
        whole=whole if len(whole) == len(view.aside) + len(view.dice) == game.dice else (),
        rolled=bool(view.dice),
    )
    return Screen(view, game, scoreboard, display.count(game, hand))
