"""A commit as evidence: explanations that go against it lose weight, and what all agree on is let go."""

from collections.abc import Iterable, Sequence

from companion.drafting import weights
from companion.drafting.beam import Beam, narrow
from companion.drafting.explanation import Explanation, Played, Stage, rolls_in, shared_start
from companion.games.catalogue import spec_of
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
        against = max(at_least, min(map(_against, played[max(shared, new_from) :])))
        if shared == len(explanation.played) and (pledged := _pledged(explanation, lacking, against)):
            weighed.append(pledged._replace(committed_wait=waits))
        elif _only_keepers_differ(explanation, played):
            weighed.append(explanation._replace(committed_wait=waits).times(weights.AGAINST_LOCK))
        elif lacking[0].line.turn < oldest:
            continue
        elif explanation.only_last_dice_count:  # the score comes with the box, which is picked by hand
            weighed.append(explanation.times(max(against, weights.AGAINST_KEEP)))
        elif shared < new_from and _has_the_new_rolls(explanation, played, new_from):
            weighed.append(explanation)
        else:
            weighed.append(explanation.times(against))
    return weighed


def overruled(rival: Explanation) -> Explanation:
    """It has been offered as an answer, and the log goes on without it."""
    return rival.times(weights.AGAINST_GUESS)._replace(overruled=rival.overruled * weights.AGAINST_GUESS)


def ruled_out(rival: Explanation) -> Explanation:
    """A player has picked another answer."""
    return rival.times(weights.AGAINST_SCORE**2)


def let_go(beam: Iterable[Explanation], committed: tuple[Played, ...]) -> tuple[Beam, int]:
    """The beam without the first moves, which the log and every explanation share, and how many those are."""
    kept = narrow(beam)
    # One is left, since the screen still shows the dice of the last roll.
    shared = max(0, min(shared_start(explanation.played, committed) for explanation in kept) - 1)
    return tuple(explanation._replace(played=explanation.played[shared:]) for explanation in kept), shared


def _pledged(explanation: Explanation, lacking: Sequence[Played], against: float) -> Explanation | None:
    """With these moves left for the next throw to confirm, if they are only a set-aside and a pass."""
    moves = [move.line.move for move in lacking]
    if moves[-1] in spec_of(explanation.game).choices.passing:
        explanation = explanation._replace(passed=moves.pop())
    if moves and isinstance(keep := moves[0], Keep):
        # A player who rolls on after all did not mean the pass, nor the set-aside that came with it.
        least = weights.AGAINST_KEEP if explanation.passed else weights.AGAINST_STOP
        explanation = explanation._replace(promised=(keep, max(against, least)))
        del moves[0]
    return None if moves else explanation


def _only_keepers_differ(explanation: Explanation, played: Sequence[Played]) -> bool:
    """Where only the last dice count, a tap scores nothing, and so says little of the keepers."""
    return explanation.only_last_dice_count and rolls_in(explanation.played) == rolls_in(played)


def _has_the_new_rolls(explanation: Explanation, played: Sequence[Played], new_from: int) -> bool:
    """A tap that scores nothing hardly shows whose turn they are in, or which throws came before."""
    new, own = played[new_from:], rolls_in(explanation.played)
    only_keepers_differ = explanation.game.turn == new[-1].after.turn and own == rolls_in(played)
    if only_keepers_differ or any(move.ends_turn for move in new):
        return False
    rolls = rolls_in(new)
    return not rolls or own[-len(rolls) :] == rolls


def _against(move: Played) -> float:
    if not move.ends_turn:
        return weights.AGAINST_KEEP if isinstance(move.line.move, Keep) else weights.AGAINST_LOCK
    return weights.AGAINST_KEEP if Stage.of(move.before, move.after) is Stage.MISS else weights.AGAINST_SCORE
