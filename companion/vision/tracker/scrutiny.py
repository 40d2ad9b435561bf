"""Holds a reading against what has been seen to happen: what to believe of it, and what speaks against it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from companion.vision.reading import Die, Reading
from companion.vision.sighting import Scene, scene_of
from companion.vision.tracker.backdrop import Survey
from companion.vision.tracker.glance import Glance
from companion.vision.tracker.hands import PATIENCE, RING, held, hidden
from companion.vision.tracker.identity import Approach
from companion.vision.tracker.known import Known
from companion.vision.tracker.masks import Mask, blobs, blobs_at, count, grow, shrink, sides
from companion.vision.tracker.motion import FURNITURE, Motion

NEW_LIGHT = 1.0  # seconds of stillness before dice are believed on a table that mostly looks different
STRAY = (0.5, 4.0)  # faces of a die: the sizes of a thing that may be a die which the network missed


@dataclass(frozen=True, eq=False)
class Scrutiny:
    glance: Glance
    survey: Survey  # made knowing where the reading has dice
    known: Known
    motion: Motion
    area: Mask
    edge: float
    first: bool  # nothing has been read yet, so dice that lie there are as unchanged as the table
    elsewhere: bool  # nothing of the old table can be found in the picture

    def weeded(self, reading: Reading) -> Reading:
        """Without doubts about parts of the table or of a hand, and with the dice known to lie there."""
        glance, survey = self.glance, self.survey
        trusts_table = not survey.strange and not (self.first and reading.dice)

        def real(die: Die) -> bool:
            return die.sure or not ((trusts_table and survey.is_table(glance, die)) or self._is_finger(die))

        dice, doubts = (tuple(filter(real, found)) for found in (reading.dice, reading.doubts))
        doubts = tuple(doubt for doubt in doubts if not held(glance, survey, [doubt], [doubt], resting=True))
        whole = self.known.completed(Reading.of(dice, doubts, reading.trouble))
        strays = tuple(self._strays([*whole.dice, *whole.doubts])) if trusts_table and dice else ()
        return Reading.of(whole.dice, whole.doubts + strays, whole.trouble)

    def _is_finger(self, die: Die) -> bool:
        """It moves as a part of something that reaches in from the side."""
        changed = self.motion.now.survey.changed
        arm = blobs_at(changed, sides(changed, 1))
        return (
            self.glance.share(grow(arm, self.edge / 4), die, 0.4) > 0.5
            and self.motion.arrival(die) is not Approach.TUMBLED
            and not self.motion.at_rest([die])
        )

    def _strays(self, things: Sequence[Die]) -> Iterator[Die]:
        """Whatever rolled in like a die and lies by itself, though the network saw nothing there."""
        survey, face = self.survey, self.edge**2
        others = self.glance.around(things, 0.7) | grow(survey.cover.haze, 2) | ~self.area
        for blob in blobs(survey.solid & ~blobs_at(survey.solid, others), STRAY[0] * face):
            if count(blob) <= STRAY[1] * face and shrink(blob, self.edge / 4).any():
                x, y, width, height = np.divide(
                    cv2.boundingRect(blob.view(np.uint8)), self.glance.scale
                ).tolist()
                stray = Die(None, (x, y, x + width, y + height), confidence=0, sure=False)
                if self.motion.arrival(stray) is Approach.TUMBLED:
                    yield stray

    def obstacle(self, reading: Reading, gripped: bool) -> Scene | None:
        """``gripped`` says that a hand which took a die is still there."""
        glance, survey, motion = self.glance, self.survey, self.motion
        missing, newcomers = self.known.missing(reading.dice), self.known.newcomers(reading.dice)
        # To the reader a bare black or red mat looks like a covered lens, but it is the mat that was there.
        bare = not (self.first or survey.strange or reading.dice) and all(track.vacated for track in missing)
        if (scene := scene_of(reading)) is not Scene.AT_REST and not bare:
            return scene
        if survey.strange:
            return self._obstacle_in_new_view(reading)
        thrown = any(motion.arrival(die) is Approach.TUMBLED for die in newcomers)
        resting = motion.cover_still_for >= PATIENCE
        # A mat or a tray that is put down looks like a hand, until dice have lain on it for long.
        if newcomers and motion.cover_still_for >= FURNITURE and not self.known.lying:
            return None
        if held(glance, survey, newcomers, reading.dice, resting or thrown):
            return Scene.COVERED
        if newcomers and not resting and motion.buried(survey.cover.hands, newcomers, self.edge):
            return Scene.COVERED
        unexplained = missing if len(missing) > sum(die.sure for die in newcomers) else []
        if any(not track.vacated and motion.stirred_near(track.die) for track in unexplained):
            return Scene.COVERED
        if len(missing) > len(newcomers) or thrown:
            cover = survey.cover.hands if resting else survey.cover.hard
            if hidden(glance, cover, missing, RING if newcomers else 0.8) or (gripped and not thrown):
                return Scene.COVERED
        return Scene.BLURRED if not reading.dice and self.known.looming(glance, reading) else None

    def _obstacle_in_new_view(self, reading: Reading) -> Scene | None:
        """The light or the camera has changed, or something is close to the lens."""
        if self.survey.faded and not any(die.sure for die in reading.dice):
            return Scene.BLURRED
        if not self.known.missing(reading.dice):
            return None
        if any(die.sure for die in self.known.newcomers(reading.dice)):
            return None if self.elsewhere or self.motion.still_for >= NEW_LIGHT else Scene.MOVING
        return Scene.COVERED
