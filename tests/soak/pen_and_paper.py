"""A second scorekeeper, with no house rule but the limit. It shares only their moves with the games."""

from companion.games import Keep, Roll


def thirty(moves, players, seat, limit=30):
    scores, moves = [0] * players, iter(moves)
    while max(scores) <= limit:
        kept = []
        while len(kept) < 6:
            roll = next(moves).faces
            kept += roll if len(roll) == 1 else next(moves).faces
        target, hits = sum(kept) - 30, 0
        while target > 0 and hits < 6 and (more := next(moves).faces.count(target)):
            hits += more
        scores[seat] += max(-target, 0)
        seat = (seat + 1) % players
        scores[seat] += target * hits
    return tuple(scores)


def _columns(hand):
    """The column that each scoring die moves, with None for a wild move."""
    in_runs = {
        face for low in range(1, 5) for face in range(low, low + 3) if {low, low + 1, low + 2} <= set(hand)
    }
    return sorted(in_runs - {6}) + [None] * hand.count(6)


def _scouting_turn(moves):
    kept, best = (), 0
    while True:
        roll = next(moves)
        assert isinstance(roll, Roll)
        columns = _columns(kept + roll.faces)
        if len(columns) <= best:
            return []
        if len(columns) == 5:
            return columns
        keep = next(moves)
        assert isinstance(keep, Keep)
        kept, best = keep.faces, len(columns)
        if len(kept) == 5:
            return columns


def scouting(moves, players, seat):
    sides, moves = [[0] * 5 for _ in range(players)], iter(moves)
    while True:
        mine, theirs = sides[seat], sides[1 - seat]
        for column in _scouting_turn(moves):
            at = (column or next(moves).column) - 1
            if mine[at] + 1 != 5 - theirs[at]:
                mine[at] += 1
            elif theirs[at]:
                theirs[at] -= 1
            if sum(advance >= 3 for advance in mine) == 3:
                return tuple(map(tuple, sides))
        seat = 1 - seat
