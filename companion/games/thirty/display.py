"""Thirty's scoreboard: everyone's points, the running total, and an attack's hits and victim."""

from companion.games.game import Phase
from companion.games.scoreboard import Count, Display, Hand, Mark, Scoreboard, Standing
from companion.games.thirty.rules import Thirty
from companion.games.words import count_of


class ThirtyDisplay(Display[Thirty]):
    measure = "Points"

    def scoreboard(self, game: Thirty) -> Scoreboard:
        limit = game.rules.limit
        footnote = (
            f"Playing on: out at {limit}" if game.playing_on else f"Lowest wins. The game ends above {limit}."
        )
        standings = tuple(self._standing(game, seat) for seat in range(len(game.players)))
        return Scoreboard(standings, limit=limit, footnote=footnote)

    def mark(self, game: Thirty, seat: int) -> Mark:
        name = game.players[seat]
        if name in game.winners:
            return Mark.WINNER
        if name in game.biggest_losers:
            return Mark.LOSER
        if seat not in game.seats_in:
            return Mark.OUT
        if game.phase is Phase.ATTACK and name == game.victim:
            return Mark.THREATENED
        return super().mark(game, seat)

    def count(self, game: Thirty, hand: Hand) -> Count | None:
        kept, whole = hand.kept, hand.whole
        if game.phase is Phase.ATTACK:
            if not kept:
                return Count(f"{game.target}s", "to hit")
            return Count(f"+{game.rules.damage(game.target, len(kept))}", count_of(len(kept), "hit"))
        if not kept:
            return Count(f"={sum(whole)}", "in all") if whole else None
        return Count(str(sum(kept)), f"all: {sum(whole)}" if len(kept) < len(whole) else "aside")

    def _standing(self, game: Thirty, seat: int) -> Standing:
        mark, score = self.mark(game, seat), game.scores[seat]
        status, note = {
            Mark.LOSER: ("biggest loser", ""),
            Mark.THREATENED: ("attacked", f"under attack: {game.target}s"),
            Mark.OUT: ("", "left" if seat in game.gone else ""),
        }.get(mark, ("", ""))
        return Standing(game.players[seat], str(score), mark, status, note, min(1, score / game.rules.limit))
