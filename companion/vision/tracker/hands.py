"""Whether a hand stands in the way of knowing what lies in the area."""

import math
from collections.abc import Sequence

from companion.vision.reading import Die
from companion.vision.tracker.backdrop import FOOTPRINT, Survey
from companion.vision.tracker.glance import Glance
from companion.vision.tracker.identity import Track
from companion.vision.tracker.masks import Mask, blobs_at, count, grow

PATIENCE = 4.0  # seconds that a hand or a hard shadow lies still before it is no longer waited for
RING = FOOTPRINT + 0.5  # edges from a die's centre
IN_PALM = 0.45  # share of the ring around a die that is hand
BLENDING = 0.5  # seconds that a hand may look like a shadow, as over the wooden wall of a tray
STRIDE = 2.0  # edges between where a hand is in one frame and in the next


class Grip:
    """The hands that have touched a die. Until they leave, a missing die may yet be put down again."""

    def __init__(self, glance: Glance) -> None:
        self._where = glance.nowhere()
        self._gone: set[int] = set()  # the dice whose places were already bare in the last glance
        self._solid_at = math.inf  # when it was last plainly a hand; then its shadow need not be waited for

    @property
    def holds(self) -> bool:
        return bool(self._where.any())

    def follow(
        self, glance: Glance, survey: Survey, area: Mask, absent: Sequence[Track], edge: float
    ) -> None:
        if not absent:
            self._where, self._solid_at = glance.nowhere(), math.inf
            return
        gone = {track.id for track in absent if track.vacated}
        touched = [track.die for track in absent if track.id not in gone & self._gone]
        seeds = glance.around(touched, FOOTPRINT) | grow(self._where, STRIDE * edge)
        self._gone = gone
        cover = blobs_at(survey.cover.hard, seeds)
        if (survey.cover.hands & cover).any():
            self._solid_at = glance.time
        self._where = cover & area if glance.time - self._solid_at < BLENDING else glance.nowhere()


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
        if count(ring & survey.cover.hands) > (IN_PALM if resting else 0.05) * count(ring):
            return True
    return False
