"""The chances between turns: a race to the goal, or in the last round the chance to pass the leader."""

from collections.abc import Sequence

import numpy as np

from companion.games.farkle.odds.turn import SPAN, reaching
from companion.games.farkle.rules import Farkle
from companion.games.farkle.scoring import STEP
from companion.odds.races import race
from companion.odds.rolls import Floats

MEAN_TURN = 550  # points, with good play
OPENING_COST = 0.25  # of the opening: what it costs to have it still to make
# A lead of so many points makes the odds e times better: for the last round, and for each round before it.
LAST_SCALE, ROUND_SCALE = 800, 500


def before_turn(game: Farkle) -> Floats:
    scores, order = np.array([game.scores], float), [game.seat, *game.seats_to_come]
    order = list(dict.fromkeys(order))
    return (_last_round(game, scores, order) if game.finished else _race(game, scores, order, game.opened))[0]


def after_turn(game: Farkle, gains: Floats) -> Floats:
    """By gain and seat, once this turn has ended with that many points more."""
    scores = np.tile(np.array(game.scores, float), (len(gains), 1))
    scores[:, game.seat] += gains
    others = [seat for seat in game.seats_to_come if seat != game.seat]
    chances = _last_round(game, scores, others)
    if game.finished:
        return chances
    opened = game.opened | {game.seat} if gains[-1] > 0 else game.opened
    racing = _race(game, scores, [*others, game.seat], opened)
    return np.where(scores[:, [game.seat]] >= game.rules.goal, chances, racing)


def _race(game: Farkle, scores: Floats, order: Sequence[int], opened: frozenset[int]) -> Floats:
    expected = np.full_like(scores, -np.inf)
    for place, seat in enumerate(order):
        unopened = 0 if seat in opened else OPENING_COST * game.rules.opening
        expected[:, seat] = scores[:, seat] - unopened - MEAN_TURN * place / len(order)
    rounds = np.maximum(game.rules.goal - expected.max(axis=1, keepdims=True), 0) / MEAN_TURN
    return race(expected, np.sqrt(LAST_SCALE**2 + rounds * ROUND_SCALE**2))


def _last_round(game: Farkle, scores: Floats, to_play: Sequence[int]) -> Floats:
    """Those who pass the leader are taken to share the win by their chances of doing so."""
    done = [seat for seat in game.seats_in if seat not in to_play]
    chances = np.zeros_like(scores)
    best = scores[:, done or game.seats_in].max(axis=1, keepdims=True)
    behind = np.ceil((best - scores[:, to_play]) / STEP).astype(int)
    reach = reaching(game.rules)
    passes = (reach[np.clip(behind, 0, SPAN)] + reach[np.clip(behind + 1, 0, SPAN)]) / 2  # a tie is half
    holds = (1 - passes).prod(axis=1, keepdims=True) if done else np.zeros_like(best)
    leaders = scores[:, done] == best
    chances[:, done] = holds * leaders / np.maximum(leaders.sum(axis=1, keepdims=True), 1)
    chances[:, to_play] = (1 - holds) * passes / passes.sum(axis=1, keepdims=True)
    return chances
