"""What players of Farkle are likely to keep, and when they bank."""

from collections.abc import Mapping

from companion.games.choices import Choices
from companion.games.dice import Faces
from companion.games.farkle.rules import Bank, Farkle
from companion.games.moves import Keep, Move

# By the dice that would be rolled next: the points at which half of all players bank.
HALF_BANK_AT = {1: 200, 2: 230, 3: 330, 4: 520, 5: 750, 6: 4000}
STEEPNESS = 3  # twice those points make the odds of a bank 2 ** STEEPNESS times higher
LEAST_HOT_BANK = 0.1  # with all six to roll again
SUREST = 0.95
BANKS_LESS_THAN_ALL = 0.02  # of the usual chance, after a set-aside that left points on the table
STAYS_SHORT = 0.3  # the same near the goal, where a player may not want to start the last round yet
NEAR_THE_GOAL = 500  # points
BANKS_TO_LOSE = 0.2  # in the last round, of the usual chance
# Against keeping all that scores and rolling on.
LEAVES_SINGLES = 0.4
LEAVES_MORE = 0.04
OVERLOOKS = 0.3  # of those chances, at the least, where most would bank
WORSE_OF_ITS_SIZE = 0.004
FEW_POINTS = 200  # what people give up to have more dice to roll


class FarkleChoices(Choices[Farkle]):
    passing = (Bank(),)
    worth_asking = 0.01  # one throw can be a whole turn, and worth thousands

    def plausibility(self, game: Farkle) -> Mapping[Move, float]:
        if not game.rolled:
            if not game.legal_moves():
                return {}
            chance = _banks(game, game.turn_points, game.dice_due)
            less = STAYS_SHORT if _near_the_goal(game) else BANKS_LESS_THAN_ALL
            return {Bank(): chance * (less if game.passed_over else 1)}
        keeps, best = game.rules.keeps(game.rolled), game.rules.best_keep(game.rolled)
        rolls_on = max(1 - _banks(game, game.at_stake, len(game.rolled) - len(best) or game.dice), OVERLOOKS)

        def weight(keep: Faces) -> float:
            if keep == best:
                return 1.0
            if any(len(other) == len(keep) and keeps[other] > keeps[keep] for other in keeps):
                return WORSE_OF_ITS_SIZE
            modest = keeps[best] - keeps[keep] <= FEW_POINTS and best != game.rolled
            return rolls_on * (LEAVES_SINGLES if modest else LEAVES_MORE)

        weights = {keep: weight(keep) for keep in keeps}
        return {Keep(*keep): share / sum(weights.values()) for keep, share in weights.items()}

    def kept_to_stop(self, game: Farkle) -> Faces:
        return game.rules.best_keep(game.rolled)

    def worth(self, game: Farkle, keep: Faces) -> float:
        return game.rules.keeps(game.rolled).get(keep, 0)


def _near_the_goal(game: Farkle) -> bool:
    short = game.rules.goal - game.scores[game.seat] - game.turn_points
    return not game.finished and 0 < short <= NEAR_THE_GOAL


def _banks(game: Farkle, points: int, dice: int) -> float:
    if points < game.least_bank:
        return 0.0
    odds = (points / HALF_BANK_AT[dice]) ** STEEPNESS
    chance = min(max(odds / (1 + odds), LEAST_HOT_BANK if dice == game.dice else 0), SUREST)
    score = game.scores[game.seat] + points
    if game.finished:
        return max(chance, 0.8) if score > game.lead else chance * BANKS_TO_LOSE
    return max(chance, 0.5) if game.seat not in game.opened and dice < game.dice else chance
