"""Farkle's scoreboard: the totals, the dice that score, and what banking would give."""

from companion.games.dice import Faces, ordered, without
from companion.games.farkle.rules import Farkle
from companion.games.scoreboard import Count, Display, Hand, Mark, Scoreboard, Standing


class FarkleDisplay(Display[Farkle]):
    measure = "Points"

    def scoreboard(self, game: Farkle) -> Scoreboard:
        goal = game.rules.goal
        footnote = (
            "Last round: the highest score wins." if game.finished else f"{goal} starts the last round."
        )
        standings = tuple(self._standing(game, seat) for seat in range(len(game.players)))
        return Scoreboard(standings, limit=goal, footnote=footnote, digits=4)

    def count(self, game: Farkle, hand: Hand) -> Count | None:
        roll, kept = without(hand.whole, game.aside), without(hand.kept, game.aside)
        if roll and not game.rules.keeps(roll):
            return Count("0", "farkle")
        points = game.turn_points + (game.rules.keeps(roll).get(kept) or game.rules.best_points(roll))
        if not points:
            return None
        return Count(str(points), "bank" if points >= game.least_bank else f"of {game.least_bank}")

    def scoring(self, game: Farkle, hand: Faces) -> Faces:
        return ordered(game.aside + game.rules.best_keep(without(hand, game.aside)))

    def _standing(self, game: Farkle, seat: int) -> Standing:
        mark, score, note = self.mark(game, seat), game.scores[seat], ""
        if seat in game.gone:
            mark, note = Mark.OUT, "left"
        elif mark is Mark.TO_PLAY and game.at_stake >= game.least_bank:
            note = f"can bank {game.at_stake}"
        elif mark is Mark.TO_PLAY and game.at_stake:
            note = f"{game.at_stake} of {game.least_bank} to open"
        elif game.rules.three_farkles and game.farkles[seat] == 2 and not game.over:
            note = "two farkles running"
        return Standing(
            game.players[seat], str(score), mark, "", note, min(1, max(0, score / game.rules.goal))
        )
