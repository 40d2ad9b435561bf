"""Finds hands and shadows by how a small frame differs from the bare table.

A hand is known by what it is to the table, never by the colour of skin: something far larger than a die
that has come in from the side. So sleeves, gloves and dice cups are hands too.
"""

from __future__ import annotations

from dataclasses import dataclass

import cv2
import numpy as np

from companion.vision.pictures import Picture
from companion.vision.tracker.masks import Mask, as_bytes, at_side, blobs, count, grow, shrink
from companion.vision.tracker.small_frame import SmallFrame, levels_of, strongest

CHANGED = 14  # levels
HUE = 0.17  # of a pixel's brightness: a shadow keeps the table's colour to within this
DEEPEST_SHADOW = 100  # levels
LIGHTER = 50  # levels; a shadow only darkens, and the light that it gives back is seldom this much
OUTLINE = 18  # levels across five pixels; a shadow from a shaded lamp fades more slowly
OUTLINED = 0.35  # share of a thing's rim
GAP_OUTLINE = 0.6  # an outline this much weaker than the table's own there is the gap left by something
LEAST_HAND_AREA = 1.5  # faces of a die: the least that counts as a hand at the picture's side
PALM_AREA = 5.0  # faces: the least at the end of a sleeve that looks like a shadow
HEAP_AREA = 16.0  # faces: more than six dice and their shadows, so a hand wherever it is
OTHER_VIEW = 0.65  # share of the picture; no hand with its shadow changes so much
FINGER_WIDTH = 0.6  # edges across a finger


@dataclass(frozen=True, eq=False)
class Cover:
    hands: Mask
    shadows: Mask  # hard shadows, and hands of the table's own colour, which look the same
    large: Mask  # all large changes, soft shadows included

    @property
    def hard(self) -> Mask:
        return self.hands | self.shadows


class Contrast:
    """A small frame against the table in the same light. ``edge`` is a die's, in that frame's pixels."""

    def __init__(self, small: SmallFrame, table: Picture, edge: float) -> None:
        self._seen, self._table, self._edge = small.levels, levels_of(table), edge
        self._depth = strongest(as_bytes(cv2.absdiff(self._seen, self._table)))
        self.changed = self._tidied(self._depth > CHANGED)
        self.solid = self.changed  # changed in a way that no shadow explains
        if self.changed.any():
            lighter = strongest(as_bytes(cv2.subtract(self._seen, self._table))) > LIGHTER
            unshadowlike = _other_hue(small.colours, table) | (self._depth > DEEPEST_SHADOW) | lighter
            self.solid = self._tidied(unshadowlike) & self.changed

    @property
    def is_another_view(self) -> bool:
        return count(self.solid) > self.solid.size / 2 or count(self.changed) > OTHER_VIEW * self.solid.size

    def cover(self, dice: Mask) -> Cover:
        """What is known to be dice is no part of a hand."""
        hands, shadows, large = (np.zeros_like(dice) for _ in range(3))
        face = self._edge**2
        for blob in blobs(self.changed & ~dice, LEAST_HAND_AREA * face):
            if (count(blob) >= HEAP_AREA * face or at_side(blob)) and self._is_thick(blob):
                large |= blob
        for blob in blobs(self.solid & large, LEAST_HAND_AREA * face):
            if (count(blob) >= PALM_AREA * face or at_side(blob)) and self._is_there(blob, dice, OUTLINE / 2):
                hands |= blob
        beside = grow(hands, 2)
        for blob in blobs(large & ~beside, LEAST_HAND_AREA * face):
            if self._is_there(blob, dice | beside, OUTLINE):
                shadows |= blob
        return Cover(hands, shadows, large)

    def _is_thick(self, blob: Mask) -> bool:
        return bool(shrink(blob, FINGER_WIDTH * self._edge / 2).any())

    def _is_there(self, blob: Mask, others: Mask, outline: float) -> bool:
        """It has an outline, and is not the gap left by something that was taken for part of the table."""
        rim = np.flatnonzero(blob & ~shrink(blob, 1) & ~grow(others, 2))
        if not len(rim) or np.mean(steps(self._depth).ravel()[rim] > outline) < OUTLINED:
            return False
        now, before = (
            np.median(strongest(steps(levels)).ravel()[rim]) for levels in (self._seen, self._table)
        )
        return bool(now > GAP_OUTLINE * before)

    def _tidied(self, mask: Mask) -> Mask:
        """Without thin lines, which come from a shaken camera, and without gaps as small as pips."""
        gap = round(self._edge / 6)
        return shrink(grow(shrink(mask, 1), 1 + gap), gap)


def steps(levels: Picture) -> Picture:
    """The range of levels within five pixels."""
    return as_bytes(cv2.morphologyEx(levels, cv2.MORPH_GRADIENT, np.ones((5, 5), np.uint8)))


def _other_hue(seen: Picture, table: Picture) -> Mask:
    """Where no amount of light on the table would give the colour that is seen."""
    grey, table_grey = (cv2.cvtColor(colours, cv2.COLOR_BGR2GRAY) for colours in (seen, table))
    sixty_fourths = cv2.cvtColor(cv2.divide(grey, table_grey, scale=64), cv2.COLOR_GRAY2BGR)
    off = strongest(as_bytes(cv2.absdiff(seen, cv2.multiply(table, sixty_fourths, scale=1 / 64))))
    # The constant allows for noise where it is dark.
    return np.asarray(off > cv2.convertScaleAbs(grey, alpha=HUE, beta=5))
