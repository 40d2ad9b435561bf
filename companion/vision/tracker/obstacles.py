"""What speaks against taking a reading for the dice at rest."""

from companion.vision.reading import Reading
from companion.vision.sighting import Scene, scene_of
from companion.vision.tracker.area_model import AreaModel
from companion.vision.tracker.background import Foreground
from companion.vision.tracker.occlusion import is_covered

NEW_LIGHT = 1.0  # seconds of stillness before dice are believed on a table that mostly looks different


def obstacle_to(reading: Reading, model: AreaModel, foreground: Foreground) -> Scene | None:
    """The scene to report in place of this reading, or None if it can stand."""
    missing, unfamiliar = model.known.missing(reading.dice), foreground.unfamiliar
    # To the reader a bare black or red mat looks like a covered lens, but it is the mat that was there.
    familiar = model.accepted_at is not None and not unfamiliar
    bare = familiar and not reading.dice and all(track.vacated for track in missing)
    if (scene := scene_of(reading)) is not Scene.AT_REST and not bare:
        return scene
    if foreground.faded and not any(die.sure for die in reading.dice):
        return Scene.BLURRED
    if is_covered(model, foreground, reading):
        return Scene.COVERED
    if unfamiliar:
        settled = model.background.lost or model.motion.still_for >= NEW_LIGHT
        return Scene.MOVING if missing and not settled else None
    return Scene.BLURRED if not reading.dice and model.known.blurred_dice(model.small, reading) else None
