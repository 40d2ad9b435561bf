"""Where in the draft a move made by hand belongs."""

from collections.abc import Iterator
from dataclasses import replace

from companion.drafting.area import Area
from companion.drafting.draft import Commit, Draft, Point
from companion.drafting.trail import Ids, Trail
from companion.games.dice import without
from companion.games.log import Source
from companion.games.moves import IllegalMove, Join, Keep, Leave, Move, Roll


def enter(move: Move, draft: Draft, area: Area) -> Commit:
    """Raises ``IllegalMove``."""
    if isinstance(move, Roll):
        return _roll(move, draft, area)
    if isinstance(move, Keep):
        return choosing(draft).play(move, Source.HAND).commit(area)
    before = Point(area.trail)
    after = before.play(move, Source.HAND)
    # A legal move, or a change of seats, leaves the dice on the table as fresh as they were.
    carries_on = after.game.turn == before.game.turn if isinstance(move, Join | Leave) else False
    if carries_on or move in before.game.legal_moves():
        return replace(after, trail=replace(after.trail, chosen=area.trail.chosen)).commit(area)
    return Commit(after.lines, area.forget(after.game))


def choosing(draft: Draft) -> Point:
    """Keepers are picked from the roll that is showing, which locks it."""
    if draft.unsure:
        raise IllegalMove(draft.problem)
    return draft.end


def roll_points(draft: Draft, area: Area) -> Iterator[tuple[Point, Ids]]:
    """Where a roll could be entered, likeliest first, and the dice that it would stand for there."""
    if draft.thrown and draft.stopped:
        yield draft.whole, draft.thrown.ids
    elif draft.thrown and draft.fresh_roll:
        yield draft.thrown.at, draft.thrown.ids
    yield Point(area.trail), frozenset()
    if draft.keep is not None and draft.end.trail.lots:
        yield draft.whole, frozenset()


def _roll(roll: Roll, draft: Draft, area: Area) -> Commit:
    fitting = (place for place in roll_points(draft, area) if place[0].game.dice_due == len(roll.faces))
    at, ids = next(fitting, (Point(area.trail), frozenset()))
    misread = without(area.faces(ids), roll.faces)
    if len(ids) != len(roll.faces) or len(misread) > 1 or not ids <= area.lying:
        ids = frozenset()  # there is no telling which die is which
    faces = {die: area.face(die) for die in ids}
    if ids and misread:
        wrong = min((die for die in ids if faces[die] in misread), key=lambda die: area.dice[die].sure)
        (faces[wrong],) = without(roll.faces, area.faces(ids))
    area = area.fix(faces)
    locked = at.lock(roll, ids, area, Source.HAND)
    trail = locked.trail if ids else Trail(locked.game, watched=True)
    return Commit(locked.lines, area.resume_at(replace(trail, lying=area.lying), ()))
