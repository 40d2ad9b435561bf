"""The likeliest explanations, and how each event changes them."""

from collections.abc import Hashable, Iterable, Iterator
from dataclasses import replace
from heapq import heappushpop

from companion.drafting import weights
from companion.drafting.events import Blind, Event, Ids, Landed, Left, Slid, Tapped, Turned, Unseen
from companion.drafting.explanation import Explanation, Lot, Setting
from companion.drafting.presses import with_tap
from companion.drafting.roles import abandon_throw, complete_throw, explain_landing, without_dice
from companion.games.catalogue import spec_of
from companion.games.dice import ordered

WIDTH = 24  # explanations; it bounds the work for an event
FAINTEST = 1e-6  # of the likeliest one's weight
MOST_QUEUED = 24  # events that are kept while the game waits: about a turn's worth

Beam = tuple[Explanation, ...]  # likeliest first, which has a weight of 1


def advance(beam: Beam, event: Event, setting: Setting) -> Beam:
    top = beam[0]
    if top.committed_wait and top.queued and top.interval.dumps and not top.only_last_dice_count:
        beam = beam[:1]  # the dice have been passed on, and whatever is played with them says nothing more
    if isinstance(event, Unseen):
        # What follows a gap is no reason to take up an explanation that was unlikely before it.
        beam = tuple(explanation for explanation in beam if explanation.weight >= weights.WORTH_ASKING)
    followed: list[Explanation] = []
    heaviest, best = [0.0] * WIDTH, 0.0  # a heap; what cannot get into it is not worked out
    for explanation in beam:
        for after in _follow(explanation, event, setting, max(best * FAINTEST, heaviest[0])):
            followed.append(after)
            heappushpop(heaviest, after.weight)
            best = max(best, after.weight)
    return narrow(followed)


def narrow(explanations: Iterable[Explanation]) -> Beam:
    """Those with the same future are merged into the likeliest of them."""
    ranked = sorted(explanations, key=lambda explanation: -explanation.weight)
    top = ranked[0].weight
    merged: dict[Hashable, Explanation] = {}
    for explanation in ranked:
        if explanation.weight < top * FAINTEST or len(merged) == WIDTH:
            break
        twin = merged.setdefault(key := explanation.key, explanation)
        if twin is not explanation:
            merged[key] = twin._replace(weight=twin.weight + explanation.weight)
    kept = sorted(merged.values(), key=lambda explanation: -explanation.weight)
    top = kept[0].weight
    return tuple(kept if top == 1 else (explanation.times(1 / top) for explanation in kept))


def _follow(before: Explanation, event: Event, setting: Setting, least: float) -> Iterator[Explanation]:
    """There is always at least one, so the beam is never empty."""
    if isinstance(event, Tapped):
        yield _tapped(before, event)
    elif isinstance(event, Blind):
        yield _blinded(before)
    elif isinstance(event, Unseen):
        interval = before.interval._replace(entered=True)
        doubtful = before.doubtful or (event.rolls_too and (before.choosing or bool(before.game.aside)))
        yield Explanation(
            *before[:4], interval, promised=before.promised, passed=before.passed, doubtful=doubtful
        )
    elif before.queued:
        yield _queue(before, event)
    elif isinstance(event, Landed):
        if before.throw and len(event.dice) >= before.game.dice:
            before = abandon_throw(before)
        yield from explain_landing(before, event, setting, least)
        if event.knocked:
            again = replace(event, dice=(*event.dice, *event.knocked), knocked=())
            lifted = _move(before, frozenset(die.id for die in event.knocked), slid=False)
            yield from explain_landing(lifted.times(weights.KNOCKED_DIE_THROWN), again, setting, least)
    elif isinstance(event, Turned):
        yield _turned(before, event)
    elif isinstance(event, Slid):
        yield _move(before, event.ids, slid=True)
    else:
        yield from _left(_move(before, event.ids, slid=False), event, setting, least)


def _tapped(before: Explanation, tap: Tapped) -> Explanation:
    if not tap.refused:
        return with_tap(before)
    # Where only the last dice count, nearly any throw is legal in some explanation, which the tap supports.
    tapped = with_tap(before) if before.only_last_dice_count else before
    return tapped._replace(refused=bool(before.throw))


def _blinded(before: Explanation) -> Explanation:
    """A roll that still lies as it fell may have been only the first part of a throw.

    A single die may have slipped in before one.
    """
    played, interval = before.played, before.interval
    slip = len(before.roll) == 1 and not interval.late_taps
    if played and before.roll and (slip or not before.moved) and not interval.early_taps:
        played = (*played[:-1], played[-1]._replace(doubtful=True))
    return before._replace(played=played, doubtful=True)


def _queue(before: Explanation, event: Event) -> Explanation:
    queued = before._replace(queued=(*before.queued, event)[-MOST_QUEUED:])
    if not isinstance(event, Landed):
        return queued.times(weights.IDLE_TURN if isinstance(event, Turned) else 1)
    return queued.times(weights.THROW_AFTER_THAT if before.interval.dumps else weights.THROW_WHILE_WAITING)


def _turned(before: Explanation, turned: Turned) -> Explanation:
    game = before.game
    others = tuple(pair for pair in before.turned if pair[0] != turned.id)
    move = spec_of(game).choices.by_turning(turned.was, turned.shows)
    if move is None:
        return before._replace(turned=others)
    # After a restart or a roll by hand, it is not known which dice are in play.
    in_play = turned.id in before.lying or not before.roll
    if in_play and not before.throw and (before.choosing or game.only_moves_due):
        return before._replace(turned=(*others, (turned.id, move)))
    return before.times(weights.IDLE_TURN)


def _move(before: Explanation, ids: Ids, slid: bool) -> Explanation:
    """A die of the roll belongs to the lot in which it was first moved."""
    first = ids & before.roll.keys() - before.moved
    lying = before.lying if slid else {die: face for die, face in before.lying.items() if die not in ids}
    if not first:
        return before._replace(lying=lying)
    lot = Lot(ordered(before.roll[die] for die in first), slid)
    return before._replace(lying=lying, moved=before.moved | first, lots=(*before.lots, lot))


def _left(before: Explanation, left: Left, setting: Setting, least: float) -> Iterator[Explanation]:
    """Dice that are taken out of a throw before it is complete were extra or cocked, or it was no throw."""
    thrown = before.thrown
    taken = [die for die in thrown if die.id in left.ids]
    if not taken:
        yield before
        return
    yield abandon_throw(before)
    cocked = len(taken) == 1 or not any(die.sure for die in taken)
    rest = before._replace(throw=without_dice(before.throw, left.ids), rethrown=True, refused=False)
    too_many = len(thrown) > (before.game.dice_due or before.game.dice)
    if rest.throw and too_many:
        yield rest.times(weights.UNFINISHED_THROW)
        yield from complete_throw(rest, setting, least)
    elif rest.throw and cocked and not before.rethrown:
        chance = weights.COCKED_DIE if taken[0].sure else weights.COCKED_UNSURE_DIE
        yield rest.times(chance)
