"""Dice change only through a throw or a hand. Any other change may be a fault of the picture."""

from companion.vision.reading import Reading
from companion.vision.tracker.area_model import AreaModel
from companion.vision.tracker.identity import Fate

LONGEST_GLITCH = 2.0  # seconds; a broken film mends at its next key frame, and those are seldom farther apart


def may_be_glitch(model: AreaModel, reading: Reading) -> bool:
    """Whether to wait, because smeared, torn or badly lit frames would explain how this reading differs."""
    known, activity, small = model.known, model.activity, model.small
    missing, new = known.missing(reading.dice), known.newcomers([*reading.dice, *reading.doubts])
    if not known.tracks or not (missing or new) or activity.seconds >= LONGEST_GLITCH:
        return False
    taken = any(track.fate is Fate.HANDLED or activity.handled(track.die) for track in missing)
    if activity.hand_seen and (taken or not missing):
        return False
    if activity.throw_seen and (not new or any(activity.tumbled(die) for die in new)):
        return False
    if new and missing and all(track.fate is Fate.LOST for track in missing):
        return not all(die.sure for die in new)  # anyone may have moved them while the camera was away
    # A glitch hides, cuts and shifts dice, but it makes no clear new ones.
    return not new or not all(die.sure and not known.has_look_alike(small, die) for die in new)
