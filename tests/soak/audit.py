"""Holds the device's sheet against the one on paper. The guests never see any of this."""

from functools import cache

from tests.soak import pen_and_paper
from tests.soak.pen_and_paper import PaperTurn, Winning

RESULTS = {  # of the turn that has just ended, as ``pen_and_paper`` gives them
    "thirty": lambda game: -game.last.points if game.last.victim else game.last.points,
    "scouting": lambda game: (Winning if game.over else tuple)(sorted(step[0] for step in game.last.steps)),
    "farkle": lambda game: game.last.banked or 0,
    "yatzy": lambda game: (game.last.box and str(game.last.box), game.last.points),
}


def on_paper(start, moves):
    return getattr(pen_and_paper, start.name)(moves, len(start.players), start.seat)


def on_the_device(log):
    return [
        PaperTurn(before.seat, RESULTS[after.name](after), getattr(after, "scores", None) or after.advance)
        for before, _, after in log.replay()
        if after.turn != before.turn
    ]


def slips(device, paper, marked):
    """The fewest wrong, extra and missing turns that make one list of results the other.

    Each is the number of the device's turn, and whether that was marked. A turn that is missing counts
    against the one before or after the hole. Turns that the device has yet to reach are no slips.
    """

    @cache
    def from_here(ours, theirs):
        if ours == len(device):
            return ()
        number = ours + 1
        ways = [((number, number in marked), *from_here(ours + 1, theirs))]
        if theirs < len(paper):
            wrong = ((number, number in marked),) * (device[ours] != paper[theirs])
            ways.append((*wrong, *from_here(ours + 1, theirs + 1)))
            ways.append(((number, bool({number - 1, number} & marked)), *from_here(ours, theirs + 1)))
        return min(ways, key=lambda way: (len(way), sum(not was_marked for _, was_marked in way)))

    return from_here(0, 0)


def _wins_otherwise(device, paper, number):
    """A win excuses the moves that it cut off only where an earlier turn has changed the board."""
    ours, theirs = device[number - 1], paper[number - 1]
    wins = any(isinstance(turn.result, Winning) for turn in (ours, theirs))
    return wins and ours != theirs and device[: number - 1] == paper[: number - 1]


class Audit:
    """Of one game. A slip stays on record though the guests put it right."""

    def __init__(self, start):
        self._start = start
        self.found = {}  # by the device's turn and what it said: whether the turn was marked

    @property
    def unmarked(self):
        return [number for (number, _), was_marked in self.found.items() if not was_marked]

    def look(self, log, moves, marked):
        """Before the guests change the sheet. A slip that shifts later turns to others counts once."""
        device, paper = on_the_device(log), on_paper(self._start, moves)
        results = ([turn.result for turn in turns] for turns in (device, paper))
        for number, was_marked in slips(*results, marked):
            self.found.setdefault((number, device[number - 1].result), was_marked)

    def close(self, log, moves, marked):
        """On the final sheet every turn stands for itself. Returns the number of turns that differ there."""
        device, paper = on_the_device(log), on_paper(self._start, moves)
        differing = [
            number
            for number, ours in enumerate(device, 1)
            if number > len(paper)
            or ours[:2] != paper[number - 1][:2]
            or _wins_otherwise(device, paper, number)
        ]
        for number in differing:
            self.found.setdefault((number, device[number - 1].result), number in marked)
        agreeing = min(differing, default=len(device) + 1) - 1
        assert device[:agreeing] == paper[:agreeing], "the same results add up to other scores"
        assert len(device) >= len(paper) or differing, "the last turns are on no sheet"
        return len(differing)
