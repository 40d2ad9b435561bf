"""Thirty for three or more: an estimate.

Everyone is taken to play for the widest lead over their victim, whatever the scores. A score is then a sum
of its player's shortfalls and their attacker's hits, whose spread after any number of turns is known. The
scores are taken to be independent, though a turn that falls short cannot also attack.
"""

from functools import cache, lru_cache
from math import ceil

import numpy as np

from companion.games.thirty.odds.attack import hit_chances
from companion.games.thirty.odds.building import Building
from companion.games.thirty.odds.duel import room
from companion.games.thirty.rules import PAR, TOTALS, Thirty, ThirtyRules
from companion.odds.rolls import Floats, Ints

LOOKS_PER_ROUND = 6  # at a larger table the scores are compared only every few turns, which bounds the work
UNLIKELY = 1e-4  # the chance of the shortest games and of the longest, which are left out
TINY = 1e-12  # keeps a product of chances divisible by each of them


@cache
def _points_in_a_turn(rules: ThirtyRules) -> tuple[Floats, Floats]:
    """The chances of each number of points that a turn gives its player, and that it gives the victim."""
    attacks = [
        (row, rules.damage(total - PAR, hits), chance)
        for row, total in enumerate(TOTALS)
        for hits, chance in (hit_chances(rules) if total > PAR else [(0, 1.0)])
    ]
    dealt = np.zeros((len(TOTALS), max(points for _, points, _ in attacks) + 1))
    for row, points, chance in attacks:
        dealt[row, points] += chance
    short = np.maximum(PAR - np.array(TOTALS), 0)
    totals = Building.solve(dealt @ np.arange(dealt.shape[1]) - short, np.eye(len(TOTALS))).mean(())
    return np.bincount(short, totals).astype(float), totals @ dealt


@cache
def _stays_within(rules: ThirtyRules) -> Floats:
    """By whole rounds, own turn taken since, attacker's turn taken since and points: the chance of having
    taken at most so many points."""
    own, attacked = _points_in_a_turn(rules)

    def then(points: Floats, more: Floats) -> Floats:
        return np.convolve(points, more)[: len(points)]

    rounds = []
    points: Floats = np.eye(1, rules.limit + 1)[0]
    while points.sum() > UNLIKELY:
        rolled = then(points, own)
        rounds.append([[points, then(points, attacked)], [rolled, points := then(rolled, attacked)]])
    rounds.append([[0 * points] * 2] * 2)
    return np.cumsum(rounds, axis=-1)


def _by_look(rules: ThirtyRules, players: int, turns: Ints) -> Floats:
    """``_stays_within`` by player, look and points, for players in the order of play."""
    table = _stays_within(rules)
    rounds, into_round = np.divmod(turns, players)
    order = np.arange(players)[:, None]
    attacker = (order + (-1 if rules.attack == "left" else 1)) % players
    return table[rounds, 1 * (order < into_round), 1 * (attacker < into_round)]


@lru_cache(maxsize=4)
def _course(rules: ThirtyRules, players: int, playing_on: bool) -> Floats:
    stride = 1 if playing_on and players <= LOOKS_PER_ROUND**2 else ceil(players / LOOKS_PER_ROUND)
    last_round = len(_stays_within(rules)) - 1
    course = _by_look(rules, players, np.arange(0, last_round * players + stride, stride))
    return course.astype(np.float32)


def _lowest_at_the_end(course: Floats, rooms: Ints) -> Floats:
    still_in = course[np.arange(len(rooms)), :, rooms]
    # Only the looks at which the game may end matter.
    goes_on = still_in.prod(axis=0)
    first, last = np.count_nonzero(goes_on > 1 - UNLIKELY), np.count_nonzero(goes_on > UNLIKELY)
    # By player, look and room left: the chance of having at least that much.
    has = np.zeros((len(rooms), last + 1 - first, rooms.max() + 2), dtype=np.float32)
    for player, most in enumerate(rooms):
        has[player, :, : most + 1] = course[player, first : last + 1, most::-1]
    exactly = has[..., :-1] - has[..., 1:]
    ahead = has[..., 1:] + exactly / 2  # a tie is half a win
    # The others are behind and were all in at the look before, but are not all in now.
    were_in, are_in = still_in[:, first - 1 : last, None], still_in[:, first : last + 1, None]
    return (exactly * (_of_the_others(were_in - ahead) - _of_the_others(are_in - ahead))).sum(axis=(1, 2))


def _last_one_in(course: Floats, rooms: Ints) -> Floats:
    out = 1 - course[np.arange(len(rooms)), :, rooms].astype(float)
    return (np.diff(out, axis=1) * _of_the_others((out[:, 1:] + out[:, :-1]) / 2)).sum(axis=1)


def _of_the_others(chances: Floats) -> Floats:
    """For each player, the product of everyone else's chances."""
    chances = np.maximum(chances, TINY)
    return chances.prod(axis=0) / chances


def crowd_chances(game: Thirty) -> tuple[float, ...]:
    """By seat, at the start of a turn with three or more players still in."""
    seats = sorted(game.seats_in, key=lambda seat: (seat - game.seat) % len(game.players))
    rooms = np.array([room(game, seat) for seat in seats])
    course = _course(game.rules, len(seats), game.playing_on)
    wins = np.zeros(len(game.players))
    wins[seats] = np.maximum((_last_one_in if game.playing_on else _lowest_at_the_end)(course, rooms), TINY)
    return tuple((wins / wins.sum()).tolist())
