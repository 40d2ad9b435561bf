"""A second scorekeeper. It shares only their moves with the games, and knows few house rules.

Each function yields a ``PaperTurn`` for each finished turn.
"""

from collections import Counter
from typing import NamedTuple

from companion.games import Keep, Roll


class PaperTurn(NamedTuple):
    seat: int
    result: object  # what the turn scored, whoever played it
    scores: tuple  # everyone's, afterwards


def _to_the_end(keeper):
    """The moves may stop after any turn."""

    def turns(moves, players, seat):
        moves = list(reversed(moves))
        scorer = keeper(moves, players, seat)
        return [next(scorer) for _ in iter(lambda: bool(moves), False)]

    return turns


@_to_the_end
def thirty(moves, players, seat):
    """A result is the points, which are negative where they go to the next player."""
    scores = [0] * players
    while True:
        kept = []
        while len(kept) < 6:
            roll = moves.pop().faces
            kept += roll if len(roll) == 1 else moves.pop().faces
        target, hits = sum(kept) - 30, 0
        while target > 0 and hits < 6 and (more := moves.pop().faces.count(target)):
            hits += more
        scores[seat] += max(-target, 0)
        scores[(seat + 1) % players] += target * hits
        yield PaperTurn(seat, -target * hits if target > 0 else -target, tuple(scores))
        seat = (seat + 1) % players


class Winning(tuple):
    """The columns of a turn that won, perhaps before all its dice had moved. On another board more follow."""

    __hash__ = tuple.__hash__

    def __eq__(self, other):
        return Counter(self) <= Counter(other) or (
            isinstance(other, Winning) and Counter(other) <= Counter(self)
        )

    def __ne__(self, other):
        return not self == other


def _columns(hand):
    """The column that each scoring die moves, with None for a wild move."""
    in_runs = {
        face for low in range(1, 5) for face in range(low, low + 3) if {low, low + 1, low + 2} <= set(hand)
    }
    return sorted(in_runs - {6}) + [None] * hand.count(6)


def _scouting_turn(moves):
    kept, best = (), 0
    while True:
        roll = moves.pop()
        assert isinstance(roll, Roll)
        columns = _columns(kept + roll.faces)
        if len(columns) <= best:
            return []
        if len(columns) == 5:
            return columns
        keep = moves.pop()
        assert isinstance(keep, Keep)
        kept, best = keep.faces, len(columns)
        if len(kept) == 5:
            return columns


@_to_the_end
def scouting(moves, players, seat):
    """A result is the columns that were moved."""
    sides = [[0] * 5 for _ in range(players)]
    while True:
        mine, theirs, moved, won = sides[seat], sides[1 - seat], [], False
        for column in _scouting_turn(moves):
            moved.append(column or moves.pop().column)
            at = moved[-1] - 1
            if mine[at] + 1 != 5 - theirs[at]:
                mine[at] += 1
            elif theirs[at]:
                theirs[at] -= 1
            if won := sum(advance >= 3 for advance in mine) == 3:
                break
        yield PaperTurn(seat, (Winning if won else tuple)(sorted(moved)), tuple(map(tuple, sides)))
        seat = 1 - seat


def _farkle_points(dice):
    """Of all that scores among them."""
    counts = Counter(dice)
    whole = {(1,) * 6: 1500, (2, 2, 2): 1500, (2, 4): 1500, (3, 3): 2500}.get(
        tuple(sorted(counts.values())), 0
    )
    parts = 0
    for face, count in counts.items():
        single, triple = {1: 100, 5: 50}.get(face, 0), 1000 if face == 1 else 100 * face
        alike = [0, 0, 0, triple, 1000, 2000, 3000]
        parts += max(count * single, *(alike[n] + (count - n) * single for n in range(count + 1)))
    return max(whole, parts)


@_to_the_end
def farkle(moves, players, seat):
    """A result is the points that were banked."""
    scores = [0] * players
    while True:
        points = 0
        while isinstance(move := moves.pop(), Roll):
            if not _farkle_points(move.faces):
                points = 0
                break
            points += _farkle_points(moves.pop().faces)
        scores[seat] += points
        yield PaperTurn(seat, points, tuple(scores))
        seat = (seat + 1) % players


UPPER = ("ones", "twos", "threes", "fours", "fives", "sixes")


def _yatzy_points(box, hand):
    """On the Nordic sheet."""
    if box in UPPER:
        return sum(face for face in hand if face == UPPER.index(box) + 1)
    pairs, threes, fours, fives = (sorted({f for f in hand if hand.count(f) >= n}) for n in (2, 3, 4, 5))
    return {
        "pair": 2 * sum(pairs[-1:]),
        "two-pairs": 2 * sum(pairs) * (len(pairs) == 2),
        "three-alike": 3 * sum(threes),
        "four-alike": 4 * sum(fours),
        "small-straight": 15 * (sorted(hand) == [1, 2, 3, 4, 5]),
        "large-straight": 20 * (sorted(hand) == [2, 3, 4, 5, 6]),
        "full-house": sum(hand) * (len(pairs) == 2 and len(threes) == 1),
        "chance": sum(hand),
        "yatzy": 50 * len(fives),
    }[box]


@_to_the_end
def yatzy(moves, players, seat):
    """A result is the box and its points."""
    sheets = [{} for _ in range(players)]
    while True:
        hand = ()
        while isinstance(move := moves.pop(), Roll | Keep):
            hand = hand + move.faces if isinstance(move, Roll) else move.faces
        box = str(move.box)
        sheets[seat][box] = _yatzy_points(box, hand)
        bonuses = (50 * (sum(sheet.get(upper, 0) for upper in UPPER) >= 63) for sheet in sheets)
        scores = (sum(sheet.values()) + bonus for sheet, bonus in zip(sheets, bonuses, strict=True))
        yield PaperTurn(seat, (box, sheets[seat][box]), tuple(scores))
        seat = (seat + 1) % players
