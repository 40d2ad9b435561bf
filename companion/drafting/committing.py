"""A commit as evidence: explanations that go against it lose weight, and what all agree on is let go."""

from collections.abc import Iterable, Sequence

from companion.drafting import weights
from companion.drafting.beam import Beam, narrow
from companion.drafting.explanation import Explanation, Played, Stage, shared_start
from companion.games.moves import Keep

TURNS_OPEN = 4  # an explanation that differs from the log further back than this is given up


def weigh_commit(
    beam: Iterable[Explanation], played: Sequence[Played], new_from: int, at_least: float
) -> list[Explanation]:
    """``played`` now stands, and is new from ``new_from``. No explanation keeps less than ``at_least``."""
    oldest = played[-1].line.turn - TURNS_OPEN
    waits = played[-1].after.over or played[-1].after.only_moves_due
    weighed = []
    for explanation in beam:
        shared = shared_start(explanation.played, played)
        lacking = played[shared:]
        if not lacking:
            weighed.append(explanation._replace(committed_wait=waits))
            continue
        move = lacking[0].line.move
        against = max(at_least, min(map(_against, played[max(shared, new_from) :])))
        if shared == len(explanation.played) == len(played) - 1 and isinstance(move, Keep):
            weighed.append(
                explanation._replace(
                    promised=(move, max(against, weights.AGAINST_STOP)), committed_wait=waits
                )
            )
        elif lacking[0].line.turn >= oldest:
            weighed.append(explanation.times(against))
    return weighed


def let_go(beam: Iterable[Explanation], committed: tuple[Played, ...]) -> tuple[Beam, int]:
    """The beam without the first moves, which the log and every explanation share, and how many those are."""
    kept = narrow(beam)
    # One is left, since the screen still shows the dice of the last roll.
    shared = max(0, min(shared_start(explanation.played, committed) for explanation in kept) - 1)
    return tuple(explanation._replace(played=explanation.played[shared:]) for explanation in kept), shared


def _against(move: Played) -> float:
    if not move.ends_turn:
        return weights.AGAINST_KEEP if isinstance(move.line.move, Keep) else weights.AGAINST_LOCK
    return weights.AGAINST_KEEP if Stage.of(move.before, move.after) is Stage.MISS else weights.AGAINST_SCORE
