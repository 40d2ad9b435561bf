"""One turn worked out the slow way, by playing every roll and choice through the rules."""

from collections import Counter
from functools import cache
from itertools import product

import numpy as np

from companion.games.game import Phase
from companion.games.moves import Roll, Skip
from companion.games.thirty import Thirty
from companion.odds.advice import solver_for

ENDLESS = 36  # hits: an attack that goes on after six gets this far once in a billion


@cache
def all_rolls(dice):
    counts = Counter(tuple(sorted(faces)) for faces in product(range(1, 7), repeat=dice))
    return [(Roll(*faces), count / 6**dice) for faces, count in counts.items()]


def what_matters(game):
    if isinstance(game, Thirty):
        return game.phase, len(game.aside), sum(game.aside), game.rolled, game.target
    if game.phase is Phase.ROLL:
        return game.phase, game.aside, len(game.rules.scoring(game.hand))
    return game.phase, game.hand, game.wilds, game.advance


def one_turn(start):
    """The chances by seat, if the mover plays best and the solver's word is taken once the turn is over."""
    known = {}

    @cache
    def after_the_turn(game):
        if game.over:
            return np.array([(name in game.winners) / len(game.winners) for name in game.players])
        return np.array(solver_for(game).between_turns(game))

    def chances(game):
        if game.turn != start.turn:
            return after_the_turn(game)
        if len(game.aside) >= ENDLESS:
            return after_the_turn(game.play(Skip()))
        if (key := what_matters(game)) not in known:
            if game.dice_due:
                known[key] = sum(share * chances(game.play(roll)) for roll, share in all_rolls(game.dice_due))
            else:
                choices = (chances(game.play(move)) for move in game.legal_moves())
                known[key] = max(choices, key=lambda wins: wins[start.seat])
        return known[key]

    return tuple(chances(start))
