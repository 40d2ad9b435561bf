"""With no tap: which finished turns may commit themselves, and when."""

from dataclasses import dataclass
from itertools import islice

from companion.drafting import outlooks, weights
from companion.drafting.draft import Candidates
from companion.drafting.explanation import Played, Setting, shared_start
from companion.drafting.questions import TurnOutcomes
from companion.games.moves import Roll

NEGLIGIBLE = 1e-3  # of all outlooks' weight


@dataclass(frozen=True)
class Finished:
    played: tuple[Played, ...]  # up to the end of a turn
    at_once: bool  # the next turn is clearly under way, so there is no countdown


def finished_turns(
    candidates: Candidates, committed: tuple[Played, ...], setting: Setting
) -> Finished | None:
    weighed = [o for one, results in candidates for o in outlooks.for_pause(one, results, setting)]
    played = max(weighed, key=lambda outlook: outlook.weight).played
    new = range(len(played), shared_start(played, committed), -1)
    if not (ends := [*islice((end for end in new if played[end - 1].ends_turn), 3)]):
        return None
    start, total = outlooks.outcome(played[0].before), sum(outlook.weight for outlook in weighed)
    results = [
        (o.weight / total, TurnOutcomes(o.played, start)) for o in weighed if o.weight > total * NEGLIGIBLE
    ]

    def sureness(end: int) -> float:
        """That the turn is over. Doubt about its score gets a mark instead."""
        ours = TurnOutcomes(played[:end], start)
        return 1 - sum(share for share, theirs in results if theirs.is_behind(ours))

    for end in ends:
        rolls = sum(isinstance(move.line.move, Roll) for move in played[end:])
        if rolls > 1 and sureness(end) >= weights.SURE_AT_ONCE:
            return Finished(played[:end], at_once=True)
    sure = (end for end in ends if sureness(end) >= weights.SURE_AFTER_COUNTDOWN)
    return next((Finished(played[:end], at_once=False) for end in sure), None)
