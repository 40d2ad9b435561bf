"""The scouting game's scoreboard: the grid, and how many figures each player has across."""

from companion.games.dice import Faces
from companion.games.game import Phase
from companion.games.scoreboard import Board, BoardColumn, Count, Display, Hand, Scoreboard, Standing
from companion.games.scouting.rules import ACROSS_TO_WIN, COLUMNS, Effect, Scouting, Wild


class ScoutingDisplay(Display[Scouting]):
    measure = "Squares advanced"

    def scoreboard(self, game: Scouting) -> Scoreboard:
        standings = tuple(
            Standing(name, str(game.rules.across(game.advance[seat])), self.mark(game, seat))
            for seat, name in enumerate(game.players)
        )
        columns = tuple(_column(game, number) for number in COLUMNS)
        board = Board(game.rules.rows, columns, "Touch a column to place a wild move")
        return Scoreboard(standings, board, unit="across", goal=ACROSS_TO_WIN, digits=1)

    def count(self, game: Scouting, hand: Hand) -> Count | None:
        if hand.rolled:
            return Count(str(len(game.rules.scoring(hand.whole))), "score") if hand.whole else None
        return Count(str(len(game.rules.scoring(game.hand))), "to beat") if game.hand else None

    def scoring(self, game: Scouting, hand: Faces) -> Faces:
        return game.rules.scoring(hand)

    def figures(self, game: Scouting) -> tuple[int, ...]:
        return tuple(map(sum, game.advance))


def _column(game: Scouting, number: int) -> BoardColumn:
    advance = (game.advance[0][number - 1], game.advance[1][number - 1])
    if game.phase is not Phase.WILD:
        return BoardColumn(advance)
    effect = game.rules.step(advance[game.seat], advance[1 - game.seat])[2]
    return BoardColumn(advance, Wild(number), effect, unusual=effect is not Effect.ADVANCE)
