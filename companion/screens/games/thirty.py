"""Thirty: everyone's points, the running total, and an attack's hits and victim."""

from companion.games.game import Phase
from companion.games.thirty import Thirty
from companion.screens.game_screen import Count, GameScreen, Mark


class ThirtyScreen(GameScreen[Thirty]):
    def score(self, seat: int) -> str:
        return str(self.game.scores[seat])

    def mark(self, seat: int) -> Mark:
        game, name = self.game, self.game.players[seat]
        if name in game.winners:
            return Mark.WINNER
        if name in game.biggest_losers:
            return Mark.BIGGEST_LOSER
        if seat not in game.seats_in:
            return Mark.OUT
        if game.phase is Phase.ATTACK and name == game.victim:
            return Mark.VICTIM
        return super().mark(seat)

    def count(self) -> Count | None:
        kept = [*self.view.aside, *(die.face or 0 for die in self.view.dice if die.kept)]
        if self.game.phase is Phase.ATTACK:
            if not kept:
                return Count(f"{self.game.target}s", "to hit")
            points = self.game.rules.damage(self.game.target, len(kept))
            return Count(f"+{points}", "1 hit" if len(kept) == 1 else f"{len(kept)} hits")
        hand = self.whole_hand()  # what stopping here would make
        if not kept:
            return Count(f"={sum(hand)}", "in all") if hand else None
        return Count(str(sum(kept)), f"all: {sum(hand)}" if len(kept) < len(hand) else "aside")


SCREEN = ThirtyScreen
