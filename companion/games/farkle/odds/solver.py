"""Farkle for the coach, the review and the computer player."""

import random
from dataclasses import replace
from functools import lru_cache

import numpy as np

from companion.games.farkle.odds import estimate, turn
from companion.games.farkle.rules import FARKLES_PUNISHED, Bank, Farkle
from companion.games.farkle.scoring import STEP
from companion.games.game import Phase
from companion.games.moves import Keep, Move, count_dice, spell
from companion.games.solver import Advice, Player, Solver, Trials
from companion.odds.computer import fair_roll
from companion.odds.races import share_out
from companion.odds.rolls import Floats
from companion.odds.wording import instead, percent, to_win

EASY_BANKS_AT = (200, 300, 500, 800, 1200)  # one of them, at each choice


def banks_at(points: int) -> Player:
    """Keep all that scores, and bank as soon as the turn has so many points."""

    def choose(game: Farkle, rng: random.Random) -> Move:
        if game.rolled:
            return Keep(*game.rules.best_keep(game.rolled))
        return Bank() if game.turn_points >= points else fair_roll(game, rng)

    return choose


@lru_cache(maxsize=16)
def _solved(start: Farkle, base: int) -> tuple[Floats, Floats]:
    """The player's chance after a bank, by steps over ``base``, and before a roll, by dice and steps."""
    third = start.farkles[start.seat] == FARKLES_PUNISHED - 1
    farkle = estimate.after_turn(start, np.array([-float(third * start.rules.three_farkles)]))[0, start.seat]
    points = STEP * (base + np.arange(turn.SPAN + turn.LARGEST_KEEP, dtype=float))
    banking = np.where(points >= start.least_bank, estimate.after_turn(start, points)[:, start.seat], farkle)
    return banking, turn.rolling(start.rules, banking, farkle)


def _bank_and_roll(game: Farkle) -> tuple[float, float]:
    """The player's chance with each, while a roll is due. A bank that is not legal has -1."""
    start = replace(game, phase=Phase.ROLL, aside=(), turn_points=0, passed_over=False)
    steps = game.turn_points // STEP
    base = steps - steps % (turn.SPAN // 2)
    banking, rolling = _solved(start, base)
    bank = float(banking[steps - base]) if game.legal_moves() else -1.0
    return bank, float(rolling[game.dice_due, steps - base])


def _keeps(game: Farkle) -> list[tuple[Move, float]]:
    """Best first, and of equals the one with more points."""
    chances = ((keep, max(_bank_and_roll(game.play(keep)))) for keep in game.legal_moves())
    return sorted(chances, key=lambda pair: -round(pair[1], 12))


class FarkleSolver(Solver[Farkle]):
    def exact(self, game: Farkle) -> bool:
        return False

    def between_turns(self, game: Farkle) -> tuple[float, ...]:
        return tuple(estimate.before_turn(game).tolist())

    def in_turn(self, game: Farkle) -> tuple[float, ...]:
        own = _keeps(game)[0][1] if game.rolled else max(_bank_and_roll(game))
        return share_out(own, game.seat, estimate.after_turn(game, np.zeros(1))[0].tolist())

    def best_move(self, game: Farkle) -> Move | None:
        if game.rolled:
            return _keeps(game)[0][0]
        bank, roll = _bank_and_roll(game)
        return Bank() if bank >= roll and bank > 0 else None

    def easy_move(self, game: Farkle, rng: random.Random) -> Move | None:
        if game.rolled:
            return Keep(*game.rules.best_keep(game.rolled))
        if game.finished:
            return Bank() if game.scores[game.seat] + game.turn_points > game.lead else None
        return Bank() if game.turn_points >= rng.choice(EASY_BANKS_AT) else None

    def advise(self, game: Farkle) -> Advice:
        move, win = self.best_move(game), self.in_turn(game)[game.seat]
        after = game.play(move) if isinstance(move, Keep) else game
        bank, roll = _bank_and_roll(after)
        banks = self.best_move(after) is not None
        step = f"bank {after.turn_points}" if banks else f"roll {after.dice_due}"
        text = f"Keep {spell(move.faces)}, {step}" if isinstance(move, Keep) else step.capitalize()
        risk = percent(turn.farkle_chance(game.rules, after.dice_due))
        detail = [f"{text}.", f"A roll of {count_dice(after.dice_due)} farkles {risk} of the time."]
        if after.legal_moves():
            detail.append(instead("Roll on" if banks else "Bank", abs(bank - roll)))
        return Advice(
            move, f"{text}: win {percent(win, exact=False)}", " ".join([*detail, to_win(win, False)])
        )

    def trials(self) -> Trials:
        rivals = (("0,0", "easy", None), ("0,0", "banks at 300", banks_at(300)))
        return Trials(rivals, ("0,0", "4000,6000", "9000,7500", "8000,9500"))


SOLVER = FarkleSolver()
