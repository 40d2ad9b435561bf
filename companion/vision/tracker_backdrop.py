"""The table as it looks bare, and what stands between it and the camera.

A hand is known by what it is to the table, never by the colour of skin: something far larger than a die
that has come in from the side. So sleeves, gloves and dice cups are hands too.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from companion.vision.reading import Die
from companion.vision.tracker_glance import (
    Glance,
    Levels,
    Mask,
    floats,
    gain,
    grow,
    lit,
    marks,
    shrink,
    strongest,
)
from companion.vision.tracker_shake import NO_SHIFT, Landmarks, Shift, between, shifted

FOOTPRINT = 1.15  # edges from a die's centre that hold its sides and most of its shadow
CHANGED = 0.15  # of levels
HUE = 0.15  # of levels between colours: a shadow keeps the table's colour to within this,
HUE_IN_SHADOW = 0.4  # and this share of its depth, since it is lit by other lamps
DEEPEST_SHADOW = 1.2  # of levels
OUTLINE = 0.17  # of levels across five pixels; a shadow from a lamp's shade fades more slowly
OUTLINED = 0.35  # share of a thing's rim
FINGERS = 1.5  # faces of a die: the least that counts as a hand at the picture's side
PALM = 5.0  # faces: the least at the end of a sleeve that looks like a shadow
HEAP = 16.0  # faces: more than six dice and their shadows, so a hand wherever it is
OTHER_LIGHT = 0.8  # of levels: exposure does not drift this far from one second to the next
OTHER_COLOUR = 0.4  # likewise, between colours
FADED = 0.4  # share of the table's detail that is left when the lens is covered or far out of focus


@dataclass(frozen=True, eq=False)
class Survey:
    """How a glance differs from the bare table."""

    table: Levels  # the bare table as it would look now
    marks: Mask  # small things with outlines: dice, and the rims of hands
    changed: Mask
    solid: Mask  # changed in a way that no shadow explains
    hands: Mask
    shades: Mask  # hard shadows, and hands of the table's own colour, which look the same
    haze: Mask  # all large changes, soft shadows included
    strange: bool  # the view as a whole is another
    faded: bool  # and it has lost its detail

    @property
    def cover(self) -> Mask:
        return self.hands | self.shades


class Backdrop:
    def __init__(self, glance: Glance) -> None:
        self.pose = NO_SHIFT  # how the camera has moved since the first frame
        self._learn(glance, glance.levels, glance.nowhere())

    def follow(self, glance: Glance, before: Glance, hands: Mask) -> Shift:
        """Keep up with the camera, and return how it has moved since the glance before."""
        pose = self.pose
        guess = between(self._learnt_pose, pose)
        if (shift := self._landmarks.find(glance, guess)) is not None:
            self.pose = shift @ self._learnt_pose
        elif (shift := Landmarks(before, hands).find(glance, NO_SHIFT)) is not None:
            self.pose = shift @ pose
        return between(pose, self.pose)

    def learn(self, glance: Glance, survey: Survey, dice: Sequence[Die], hidden: Mask) -> None:
        """Take this for the table, but for what is hidden or has dice on it."""
        table = glance.levels.copy()
        under = glance.around(dice, FOOTPRINT)
        known = hidden if survey.strange else under | hidden
        table[known] = survey.table[known]
        # Dice that were there from the start have never shown what they lie on.
        unseen = [die for die in dice if survey.strange or glance.share(survey.marks, die, 0.7) == 0]
        if unseen:
            table = _painted_over(table, glance.around(unseen, FOOTPRINT))
        self._learn(glance, table, hidden)

    def _learn(self, glance: Glance, table: Levels, hidden: Mask) -> None:
        self.learnt_at = glance.time
        self._table = table
        self._detail = _detail(table)
        self._learnt_pose = self.pose
        self._landmarks = Landmarks(glance, hidden)

    def survey(self, glance: Glance, dice: Sequence[Die], edge: float) -> Survey:
        """``dice`` are known to be dice, so are no part of a hand. ``edge`` is in the glance's pixels."""
        light = gain(glance.levels, self._table)
        table = shifted(lit(self._table, light), between(self._learnt_pose, self.pose), glance.levels)
        change = floats(cv2.subtract(glance.levels, table))
        highest, lowest = strongest(change), -strongest(-change)
        depth = np.maximum(highest, -lowest)
        marked = marks(glance.levels, table, edge) > 1
        changed = _tidied(depth > CHANGED, edge)
        solid = (highest - lowest > HUE + HUE_IN_SHADOW * np.abs(highest + lowest) / 2) | (
            depth > DEEPEST_SHADOW
        )
        solid = _tidied(solid, edge) & changed
        faded = _detail(glance.levels) < FADED * self._detail
        relit = max(map(abs, light)) > OTHER_LIGHT or max(light) - min(light) > OTHER_COLOUR
        strange = faded or relit or bool(solid.mean() > 0.5)
        things = _Things(glance.levels, table, depth, glance.around(dice, FOOTPRINT), edge)
        return Survey(table, marked, changed, solid, *things.sort(changed, solid), strange, faded)


@dataclass(frozen=True, eq=False)
class _Things:
    """Sorts the large changes in one glance."""

    seen: Levels
    table: Levels
    depth: Levels
    dice: Mask
    edge: float

    def sort(self, changed: Mask, solid: Mask) -> tuple[Mask, Mask, Mask]:
        """Hands, hard shadows, and everything large."""
        hands, shades, haze = (np.zeros_like(changed) for _ in range(3))
        for blob, faces in self._blobs(changed & ~self.dice):
            if faces >= HEAP or _at_side(blob):
                haze |= blob
        if not haze.any():
            return hands, shades, haze
        for blob, faces in self._blobs(solid & haze):
            if (faces >= PALM or _at_side(blob)) and self._is_there(blob, self.dice, OUTLINE / 2):
                hands |= blob
        beside = grow(hands, 2)
        for blob, _ in self._blobs(haze & ~beside):
            if self._is_there(blob, self.dice | beside, OUTLINE):
                shades |= blob
        return hands, shades, haze

    def _blobs(self, mask: Mask) -> Iterator[tuple[Mask, float]]:
        if np.count_nonzero(mask) < FINGERS * self.edge**2:
            return
        count, labels, figures, _ = cv2.connectedComponentsWithStats(mask.view(np.uint8))
        for label in range(1, count):
            if (faces := figures[label, cv2.CC_STAT_AREA] / self.edge**2) >= FINGERS:
                yield labels == label, faces

    def _is_there(self, blob: Mask, others: Mask, outline: float) -> bool:
        """It has an outline, and is not the gap left by something that was taken for part of the table."""
        rim = blob & ~shrink(blob, 1) & ~grow(others, 2)
        if not rim.any():
            return False
        if np.mean(_steps(self.depth)[rim] > outline) < OUTLINED:
            return False
        now, before = (np.median(_steps(levels)[rim].max(axis=1)) for levels in (self.seen, self.table))
        return bool(now > 0.6 * before)


def _at_side(blob: Mask) -> bool:
    return bool(blob[:2].any() or blob[-2:].any() or blob[:, :2].any() or blob[:, -2:].any())


def _steps(levels: Levels) -> Levels:
    return floats(cv2.morphologyEx(levels, cv2.MORPH_GRADIENT, np.ones((5, 5), np.uint8)))


def _tidied(mask: Mask, edge: float) -> Mask:
    """Without thin lines, which come from a shaken camera, and without gaps as small as pips."""
    return shrink(grow(shrink(mask, 1), 1 + edge / 6), edge / 6)


def _detail(levels: Levels) -> float:
    """The share of the picture that lies on an edge, or 0 for a table too plain to judge by."""
    share = float(np.mean(_steps(np.ascontiguousarray(levels[::2, ::2, 1])) > 2 * OUTLINE))
    return share if share > 0.02 else 0.0


def _painted_over(levels: Levels, holes: Mask) -> Levels:
    """The holes filled from their surroundings."""
    known = floats(~holes)
    painted = levels.copy()
    for span in (161, 61, 21):
        weight = floats(cv2.blur(known, (span, span)))
        reached = holes & (weight > 0.05)
        total = floats(cv2.blur(levels * known[..., None], (span, span)))
        painted[reached] = total[reached] / weight[reached][:, None]
    return painted
