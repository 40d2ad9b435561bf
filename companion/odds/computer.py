"""The computer player."""

import random

from companion.games.catalogue import Level, spec_of
from companion.games.game import Game
from companion.games.moves import FACES, IllegalMove, Move, Roll
from companion.odds.advice import solver_for


def fair_roll(game: Game, rng: random.Random) -> Roll:
    return Roll(*(rng.choice(FACES) for _ in range(game.dice_due)))


def choose(game: Game, level: Level, rng: random.Random) -> Move:
    """The computer's next move: its choice, or fair dice. The game must not be over."""
    if game.over:
        raise IllegalMove("the game is over")
    if not game.legal_moves():
        return fair_roll(game, rng)
    if solver := solver_for(game):
        move = solver.best_move(game) if level == Level.BEST else solver.easy_move(game, rng)
    else:
        weights = spec_of(game).choices.plausibility(game)
        # Where a roll is due beside other moves, rolling on takes the weight that they leave of 1.
        rolling = max(1 - sum(weights.values()), 0) if game.dice_due else 0
        (move,) = rng.choices([None, *weights], [rolling, *weights.values()])
    return move or fair_roll(game, rng)
