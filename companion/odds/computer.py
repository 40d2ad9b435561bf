"""The computer player."""

import random

from companion.games.catalogue import Level
from companion.games.game import Game
from companion.games.moves import FACES, IllegalMove, Move, Roll
from companion.odds.catalogue import solver_for


def fair_roll(game: Game, rng: random.Random) -> Roll:
    return Roll(*(rng.choice(FACES) for _ in range(game.dice_due)))


def choose(game: Game, level: Level, rng: random.Random) -> Move:
    """The computer's next move: fair dice if a roll is due, else its choice. The game must not be over."""
    if game.over:
        raise IllegalMove("the game is over")
    if game.dice_due:
        return fair_roll(game, rng)
    solver = solver_for(game)
    if solver is None:
        return rng.choice(game.legal_moves())
    return solver.best_move(game) if level == Level.BEST else solver.easy_move(game, rng)
