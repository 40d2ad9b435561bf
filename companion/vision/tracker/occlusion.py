"""The one place that decides whether a hand stands in the way of knowing what lies in the area."""

from collections.abc import Sequence

from companion.vision.reading import Die, Reading
from companion.vision.tracker.area_model import AreaModel
from companion.vision.tracker.background import FOOTPRINT, Foreground
from companion.vision.tracker.identity import Track
from companion.vision.tracker.masks import Mask, count
from companion.vision.tracker.motion import FURNITURE_AFTER, SETTLE
from companion.vision.tracker.small_frame import SmallFrame

RESTING_AFTER = 4.0  # seconds that a hand or a hard shadow lies still before it is no longer waited for
RING = FOOTPRINT + 0.5  # edges from a die's centre
IN_PALM = 0.45  # share of the ring around a die that is hand, when the die lies on it
TOUCHING = 0.05  # the same, when fingers are at it


def is_covered(model: AreaModel, foreground: Foreground, reading: Reading | None) -> bool:
    """Without a reading, only what no reading could change is considered."""
    if reading is None:
        return _hand_is_at_work(model)
    known, motion = model.known, model.motion
    missing, new = known.missing(reading.dice), known.newcomers(reading.dice)
    if foreground.unfamiliar:
        return bool(missing) and not any(die.sure for die in new)  # something is close to the lens
    # A mat or a tray that is put down looks like a hand, until dice have lain on it for long.
    if new and motion.cover_still_for >= FURNITURE_AFTER and not known.lying:
        return False
    thrown = any(model.activity.tumbled(die) for die in new)
    held = _has_new_dice(model, foreground, reading, thrown)
    return held or _has_missing_dice(model, foreground, reading, thrown)


def hand_around(die: Die, dice: Sequence[Die], small: SmallFrame, foreground: Foreground) -> float:
    """The share of the ring around a die that is hand, leaving out what these dice take up."""
    ring = small.around([die], RING) & ~small.around(dice, FOOTPRINT)
    return count(ring & foreground.cover.hands) / max(1, count(ring))


def _hand_is_at_work(model: AreaModel) -> bool:
    """It moves over a die's place, or it has taken a die and nothing new has appeared since."""
    absent = model.known.absent
    if model.motion.still_for < SETTLE and _lie_under(model.foreground.cover.hands, absent, model.small, 0.5):
        return True
    return bool(absent) and _may_put_back(model) and not model.shows_something_new()


def _has_new_dice(model: AreaModel, foreground: Foreground, reading: Reading, thrown: bool) -> bool:
    """Whether a hand holds one of the new dice, or has come down on one that is not in the reading."""
    activity, new = model.activity, model.known.newcomers(reading.dice)
    # A die may well roll up to a hand, or lie beside one that rests.
    most = IN_PALM if thrown or _is_resting(model) else TOUCHING
    maybe_held = (die for die in new if not activity.lay_free(die))
    if any(hand_around(die, reading.dice, model.small, foreground) > most for die in maybe_held):
        return True
    return (
        bool(new)
        and not _is_resting(model)
        and activity.buried(foreground.cover.hands, reading.dice, new, model.edge)
    )


def _has_missing_dice(model: AreaModel, foreground: Foreground, reading: Reading, thrown: bool) -> bool:
    """Whether a die that lay there before may be under a hand, or in one that can still put it back."""
    missing, new = model.known.missing(reading.dice), model.known.newcomers(reading.dice)
    hidden_by_motion = any(not track.vacated and model.motion.moved_near(track.die) for track in missing)
    if hidden_by_motion and len(missing) > sum(die.sure for die in new):
        return True
    if len(missing) <= len(new) and not thrown:
        return False
    cover = foreground.cover.hands if _is_resting(model) else foreground.cover.hard
    return _lie_under(cover, missing, model.small, RING if new else 0.8) or (
        _may_put_back(model) and not thrown
    )


def _is_resting(model: AreaModel) -> bool:
    return model.motion.cover_still_for >= RESTING_AFTER


def _may_put_back(model: AreaModel) -> bool:
    return model.contact.holds and not _is_resting(model)


def _lie_under(cover: Mask, tracks: Sequence[Track], small: SmallFrame, reach: float) -> bool:
    """Whether one of these dice may still lie in its place, with the cover within ``reach`` edges."""
    return any(not track.vacated and small.share(cover, track.die, reach) > 0.1 for track in tracks)
