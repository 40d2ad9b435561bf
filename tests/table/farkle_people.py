"""Model players of Farkle. They bank by passing the dice on."""

from companion.games import Keep
from companion.games.catalogue import Level
from companion.games.farkle import Bank
from companion.odds.computer import choose
from tests.table.people import People


class FarklePeople(People):
    def choose(self, habits):
        game, keep = self.truth, self.decide(habits)
        if self.table.view.hands_free and self.chance(habits.pauses / 4):
            self.say("wait")
        self.make(Keep(*keep))
        self.stopped = bool(self.truth.legal_moves()) and self.banks(habits, self.truth)
        if not self.stopped:
            self.set_aside(habits, keep, ())
            return
        self.make(Bank())
        if habits.parts_last_roll or keep != game.rules.best_keep(game.rolled):
            self.set_aside(habits, keep, ())
        else:
            self.add_up(habits, game.aside)

    def decide(self, habits):
        game = self.truth
        if self.chance(habits.odd):
            return self.rng.choice(game.legal_moves()).faces
        if habits.strategy in ("easy", "best"):
            return choose(game, Level(habits.strategy), self.rng).faces
        best = game.rules.best_keep(game.rolled)
        if habits.strategy == "fives" and len(game.rolled) > 4 and game.at_stake < 300:
            return min(game.rules.keeps(game.rolled), key=lambda keep: (len(keep), keep))
        return best

    def banks(self, habits, game):
        if habits.strategy in ("easy", "best"):
            return choose(game, Level(habits.strategy), self.rng) == Bank()
        if game.finished:
            return game.scores[game.seat] + game.turn_points > game.lead
        enough = 300 if habits.strategy == "sixes" else 500
        return game.turn_points >= enough and game.dice_due < game.dice
