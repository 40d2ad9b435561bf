"""Gathers landings into one throw: dice drop in one by one, fall off the table, or are picked up again."""

from dataclasses import dataclass, replace

from companion.drafting.area import Area
from companion.drafting.choice import Handling, Verdict
from companion.drafting.draft import Point
from companion.drafting.trail import Ids, Landed, Left, Lost, Placed, Trail


@dataclass(frozen=True)
class Throw:
    ids: Ids
    before: Trail  # the other dice, as they were when its last die landed
    end: int  # the first event that is not part of it
    most: int  # the dice that it had before any were picked up again
    knocked: Ids
    count_sure: bool
    refused: bool
    topped_up: int | None = None  # the landing that made a full throw of what was a roll already


def fit(trail: Trail, area: Area, thrown: int) -> Verdict | bool:
    """Whether so many dice are the roll that is due or, where a choice is open, what they say was kept."""
    game = trail.game
    if not game.choosable:
        return 0 < thrown == game.dice_due
    if thrown == game.dice:
        return True
    verdict = Handling(trail, area).by_throw(thrown) if thrown else Verdict()
    return verdict if verdict != Verdict() else False


def _decided(fits: Verdict | bool) -> bool:
    return fits.keep is not None if isinstance(fits, Verdict) else fits


def gather(at: Point, first: Landed, area: Area) -> Throw:
    """The throw that starts with this landing."""
    throw = Throw(
        first.ids, at.trail, at.index + 1, len(first.ids), first.knocked, first.count_sure, first.refused
    )
    others, full = at.trail, at.game.dice
    for index in range(at.index + 1, len(area.events)):
        event = area.events[index]
        fits = fit(throw.before, area, len(throw.ids))
        if isinstance(event, Lost):
            break
        if isinstance(event, Landed):
            if len(event.ids) >= full or (_decided(fits) and others.lying != throw.before.lying):
                break
            ids = throw.ids | event.ids
            topped_up = _decided(fits) and len(ids) == full and index == at.index + 1
            knocked, refused = throw.knocked | event.knocked, throw.refused or event.refused
            most = max(throw.most, len(ids))
            throw = Throw(
                ids, others, index + 1, most, knocked, event.count_sure, refused, index if topped_up else None
            )
        elif isinstance(event, Placed) or not event.ids & throw.ids:
            others = others.after(event)
        elif isinstance(event, Left) and (not fits or _thrown_again(event, index, throw, area)):
            others = others.after(event)
            throw = replace(throw, ids=throw.ids - event.ids, before=others, end=index + 1, topped_up=None)
            if not throw.ids:
                break
        elif fits:
            break
    return throw


def _thrown_again(left: Left, index: int, throw: Throw, area: Area) -> bool:
    """Whether these are cocked or unreadable dice, picked out of a throw and thrown back into it."""
    following = area.events[index + 1 : index + 2]
    if not left.ids < throw.ids or any(area.dice[die].sure for die in left.ids):
        return False
    return any(isinstance(event, Landed) and len(event.ids) == len(left.ids) for event in following)
