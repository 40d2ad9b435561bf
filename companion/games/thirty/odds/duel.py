"""Thirty for two, solved.

A position is how many more points each player can take and stay in: their *room*. So one table serves every
limit, with or without playing on. Two players cannot tie, since only one score moves in a turn.
"""

from companion.games.thirty.rules import Thirty, ThirtyRules
from companion.odds.stored import CERTAIN, shipped

TABLES = "thirty"


def table_name(rules: ThirtyRules) -> str:
    return f"{rules.hit_scores}-{rules.after_six_hits}"


def room(game: Thirty, seat: int) -> int:
    return game.rules.limit - game.playing_on - game.scores[seat]


def duel_chances(game: Thirty) -> tuple[float, ...]:
    """By seat, at the start of a turn with two players still in."""
    (other,) = set(game.seats_in) - {game.seat}
    win = (
        int(shipped(__package__, TABLES)[table_name(game.rules)][room(game, game.seat), room(game, other)])
        / CERTAIN
    )
    return tuple({game.seat: win, other: 1 - win}.get(seat, 0.0) for seat in range(len(game.players)))
