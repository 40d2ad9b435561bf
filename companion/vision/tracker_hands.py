"""Whether a hand stands in the way of knowing what lies in the area."""

from collections.abc import Sequence

import cv2
import numpy as np

from companion.vision.reading import Die
from companion.vision.tracker_backdrop import FOOTPRINT, Survey
from companion.vision.tracker_glance import Glance, Mask, grow, shows
from companion.vision.tracker_identity import Track

PATIENCE = 4.0  # seconds that a hand or a hard shadow lies still before it is no longer waited for
RING = FOOTPRINT + 0.5  # edges from a die's centre
IN_PALM = 0.45  # share of the ring around a die that is hand
STRIDE = 2.0  # edges between where a hand is in one frame and in the next


class Grip:
    """The hands that have touched a die. Until they leave, a missing die may yet be put down again."""

    def __init__(self, glance: Glance) -> None:
        self._where = glance.nowhere()
        self._solid = False  # it was plainly a hand, so its shadow need not be waited for

    @property
    def holds(self) -> bool:
        return bool(self._where.any())

    def follow(
        self, glance: Glance, survey: Survey, area: Mask, absent: Sequence[Track], edge: float
    ) -> None:
        if not absent:
            self._where, self._solid = glance.nowhere(), False
            return
        touched = glance.around([track.die for track in absent if not track.vacated], FOOTPRINT)
        seeds = touched | grow(self._where, STRIDE * edge)
        self._solid |= shows(survey.hands & seeds)
        self._where = _blobs_at(survey.hands if self._solid else survey.cover, seeds) & area


def _blobs_at(mask: Mask, seeds: Mask) -> Mask:
    count, labels = cv2.connectedComponents(mask.view(np.uint8))
    seeded = np.zeros(count, bool)
    seeded[labels[seeds & mask]] = True
    return seeded[np.asarray(labels, np.intp)]


def hidden(glance: Glance, cover: Mask, tracks: Sequence[Track], reach: float) -> bool:
    """Whether one of these dice may still lie in its place, under the cover."""
    return any(not track.vacated and glance.share(cover, track.die, reach) > 0.1 for track in tracks)


def held(
    glance: Glance, survey: Survey, newcomers: Sequence[Die], dice: Sequence[Die], resting: bool
) -> bool:
    """Whether a hand holds one of the newcomers. A die may well come to lie beside a ``resting`` hand."""
    free = ~glance.around(dice, FOOTPRINT)
    for die in newcomers:
        ring = glance.around([die], RING) & free
        if np.count_nonzero(ring & survey.hands) > (IN_PALM if resting else 0.05) * np.count_nonzero(ring):
            return True
    return False
