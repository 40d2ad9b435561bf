"""Which turns get a "?": those that other explanations score otherwise, or never had."""

from collections import defaultdict
from collections.abc import Sequence

from companion.drafting import weights
from companion.drafting.explanation import Played, Stage, rolls_in, shared_start
from companion.drafting.outlooks import Outlook
from companion.games.catalogue import spec_of
from companion.games.moves import Roll


def find_doubts(
    chosen: Sequence[Played], rivals: Sequence[Outlook], behind: Sequence[Outlook], every: Sequence[Outlook]
) -> tuple[frozenset[int], frozenset[int]]:
    """The turns in doubt, and the one whose player may well roll on. Those ``behind`` lack the last turn.

    A question is not asked twice, but until it is answered, the turns that hang on it are in doubt too.
    """
    total = sum(outlook.weight / outlook.source.overruled for outlook in every)

    def share(rival: Outlook) -> float:
        return rival.weight / rival.source.overruled / total

    if not (chosen and total):
        return frozenset(), frozenset()
    dumps, rolls = max(every, key=share).source.among_dumps, rolls_in(chosen)
    risks = [
        (rival, weights.OTHER_THROWS if dumps and rolls_in(rival.played) != rolls else 1) for rival in rivals
    ]
    rolling_on = 0.0
    for rival in behind:
        if rolls_in(rival.played)[: len(rolls)] == rolls:
            rolling_on += share(rival) * dumps
        elif dumps or _no_throw_will_settle(chosen, rival.played):
            risks.append((rival, 1 if dumps else weights.FIRST_DUMP))
    shares: dict[int, float] = defaultdict(float)
    for rival, risk in risks:
        for turn in turns_that_differ(chosen, rival.played):
            shares[turn] += risk * share(rival)
    stopped = chosen[-1].ends_turn and rolling_on >= weights.STOP_IN_DOUBT
    turns = frozenset(turn for turn, doubt in shares.items() if doubt >= weights.WORTH_MARKING)
    return turns, frozenset([chosen[-1].line.turn] * stopped)


def _no_throw_will_settle(chosen: Sequence[Played], behind: Sequence[Played]) -> bool:
    """Whether the turn scored as it fell, or the next throw has come and the doubt is still there."""
    last = chosen[-1]
    scored = isinstance(last.line.move, Roll) and Stage.of(last.before, last.after) is Stage.TURN_END
    return scored or not last.ends_turn or len(rolls_in(behind)) >= len(rolls_in(chosen))


def turns_that_differ(chosen: Sequence[Played], other: Sequence[Played]) -> set[int]:
    """The turn in which the two part, and each later one that comes to something else."""
    shared = min(shared_start(chosen, other), len(chosen) - 1)
    ours, theirs = turn_results(chosen[shared:]), turn_results(other[shared:])
    return {chosen[shared].line.turn, *(turn for turn in ours if ours[turn] != theirs.get(turn))}


def turn_results(played: Sequence[Played]) -> dict[int, str]:
    """Of the moves that finish one turn, the last says it all."""
    games = {move.line.turn: move.after for move in played if move.ends_turn}
    return {turn: spec_of(game).words.outcome(game) for turn, game in games.items()}
