"""Follows a hand from the moment that it touches a die until it has left the area."""

import math
from collections.abc import Sequence

from companion.vision.tracker.background import FOOTPRINT, Foreground
from companion.vision.tracker.identity import Track
from companion.vision.tracker.masks import Mask, blobs_at, grow
from companion.vision.tracker.small_frame import SmallFrame

HAND_MEMORY = 0.5  # seconds that a hand may look like a shadow, as over the wooden wall of a tray
HAND_STEP = 2.0  # edges between where a hand is in one frame and in the next


class HandContact:
    """The hands that have touched a die. Until they leave, a missing die may yet be put down again."""

    def __init__(self, small: SmallFrame) -> None:
        self._where = small.nowhere()
        self._gone: set[int] = set()  # the dice whose places were already bare in the last small frame
        self._solid_at = math.inf  # when it was last plainly a hand; then its shadow need not be waited for

    @property
    def holds(self) -> bool:
        return bool(self._where.any())

    def follow(
        self, small: SmallFrame, foreground: Foreground, area: Mask, absent: Sequence[Track], edge: float
    ) -> None:
        if not absent:
            self._where, self._solid_at = small.nowhere(), math.inf
            return
        gone = {track.id for track in absent if track.vacated}
        touched = [track.die for track in absent if track.id not in gone & self._gone]
        seeds = small.around(touched, FOOTPRINT) | grow(self._where, HAND_STEP * edge)
        self._gone = gone
        cover = blobs_at(foreground.cover.hard, seeds)
        if (foreground.cover.hands & cover).any():
            self._solid_at = small.time
        self._where = cover & area if small.time - self._solid_at < HAND_MEMORY else small.nowhere()
