"""Where likely explanations disagree on the score: what to ask, and the answers to offer."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from itertools import islice

from companion.drafting import weights
from companion.drafting.explanation import Played, Setting, Stage, shared_start
from companion.drafting.marks import find_doubts, turn_results, turns_that_differ
from companion.drafting.outlooks import Outlook, outcome
from companion.games.catalogue import spec_of
from companion.games.moves import Roll

MOST_ANSWERS = 6
MOST_HANDS = 9  # answers where only the last dice count, since a box can have many scores
TURNS_COMPARED = 4  # the latest of each explanation


class TurnOutcomes:
    """How each of an explanation's latest turns left the game."""

    def __init__(self, played: Sequence[Played], start: Hashable) -> None:
        ends = [*islice((move for move in reversed(played) if move.ends_turn), TURNS_COMPARED)][::-1]
        self.turn = (ends[-1].line.turn, ends[-1].after.turn) if ends else (0, 0)
        self.latest = [start, *(outcome(move.after) for move in ends)][-TURNS_COMPARED:]

    def is_behind(self, other: "TurnOutcomes") -> bool:
        """Whether it has yet to finish a turn that the other has, which the next throw may settle."""
        return self.turn < other.turn and self.latest[-1] in other.latest[:-1] and not self.is_level(other)

    def is_level(self, other: "TurnOutcomes") -> bool:
        return self.latest[-1] == other.latest[-1]

    def disagrees(self, other: "TurnOutcomes") -> bool:
        return not (self.is_level(other) or self.is_behind(other) or other.is_behind(self))


@dataclass(frozen=True)
class Rivals:
    outlooks: tuple[Outlook, ...] = ()  # the likeliest of each other outcome that is worth asking about
    turns: frozenset[int] = frozenset()  # that are in doubt, which takes less than a question does
    stops: frozenset[int] = frozenset()  # the turn that has just ended, if its player may well roll on


def find_rivals(
    chosen: Sequence[Played], outlooks: Sequence[Outlook], start: Hashable, setting: Setting
) -> Rivals:
    ours, total = TurnOutcomes(chosen, start), sum(outlook.weight for outlook in outlooks)
    groups: dict[Hashable, list[Outlook]] = {}
    behind: list[Outlook] = []
    choices = spec_of(outlooks[0].source.game).choices
    by_last_dice = choices.only_last_dice_count
    for outlook in outlooks:
        theirs = TurnOutcomes(outlook.played, start)
        lags = theirs.is_behind(ours) and not by_last_dice  # there a tap scores nothing
        leads = ours.is_behind(theirs) and _end_alike(chosen, outlook.played)
        if theirs.disagrees(ours) or leads or (lags and _lost_a_turn(chosen, outlook)):
            groups.setdefault(theirs.latest[-1], []).append(outlook)
        elif lags:
            behind.append(outlook)
    shares = sorted(
        ((sum(o.weight for o in group) / total, group) for group in groups.values()), key=lambda p: -p[0]
    )
    turns, stops = find_doubts(chosen, [rival for _, group in shares for rival in group], behind, outlooks)
    slightest = choices.worth_asking or weights.WORTH_ASKING
    worth_asking = weights.WORTH_ASKING if setting.sparing else slightest
    if sum(share for share, _ in shares) < worth_asking or (by_last_dice and not _has_scored(chosen)):
        return Rivals((), turns, stops)
    least, most = (0.0, MOST_HANDS) if by_last_dice else (slightest * weights.WORTH_OFFERING, MOST_ANSWERS)
    offered = [group for share, group in shares if share >= least] or [shares[0][1]]
    rivals = tuple(max(group, key=lambda outlook: outlook.weight) for group in offered[: most - 1])
    return Rivals(rivals, turns | turns_that_differ(chosen, rivals[0].played), stops)


def _has_scored(chosen: Sequence[Played]) -> bool:
    """Until then, a question would only stand between the player and their list of moves."""
    return any(move.after.over or move.after.turn != move.before.turn for move in chosen[-1:])


def _lost_a_turn(chosen: Sequence[Played], behind: Outlook) -> bool:
    """Whether the rival is a turn behind for a reason that the next throw may not settle."""
    return _end_alike(chosen, behind.played) or _scores_a_dump(chosen, behind)


def _end_alike(one: Sequence[Played], other: Sequence[Played]) -> bool:
    """Whether both have just ended a turn with the same move, so that only its player can differ."""
    if not (one and other):
        return False
    return one[-1].ends_turn and other[-1].ends_turn and one[-1].line.move == other[-1].line.move


def _scores_a_dump(chosen: Sequence[Played], rival: Outlook) -> bool:
    """Whether dice that may only have been passed on end the game, or score while they lie untouched."""
    source, last = rival.source, chosen[-1]
    if not (source.interval.dumps and source.habits.seen_repeatedly(source.interval.player, weights.DUMPS)):
        return False
    missed = Stage.of(last.before, last.after) is Stage.MISS
    return last.after.over or (len(source.lying) == source.game.dice and not missed)


def in_words(answers: Sequence[Sequence[Played]]) -> list[str]:
    """What each answer comes to, from the first turn on which they differ: "Ann 19, and Bo rolled"."""
    shared = min(shared_start(answers[0], other) for other in answers)
    if len(answers) == 1:
        shared = max((place for place, move in enumerate(answers[0]) if move.ends_turn), default=0)
    return [_in_words(played[shared:]) for played in answers]


def _in_words(played: Sequence[Played]) -> str:
    ends = [place for place, move in enumerate(played) if move.ends_turn]
    said = [*turn_results(played).values()]
    rolls = [move for move in played[ends[-1] + 1 if ends else 0 :] if isinstance(move.line.move, Roll)]
    if rolls:
        said.append(f"{'and ' * bool(said)}{rolls[0].line.player} rolled")
    return ", ".join(said) or "Nothing was rolled"
