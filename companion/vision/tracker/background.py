"""The table as it looks bare, kept up with the light and the camera."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from companion.vision.pictures import Picture
from companion.vision.reading import Die
from companion.vision.tracker.cover import OUTLINE, Contrast, Cover, steps
from companion.vision.tracker.masks import Mask, count
from companion.vision.tracker.outlines import Shift
from companion.vision.tracker.shake import NO_SHIFT, Landmarks, between, shifted
from companion.vision.tracker.small_frame import SmallFrame, levels_of, relit, strongest

FOOTPRINT = 1.15  # edges from a die's centre that hold its sides and most of its shadow
OTHER_LIGHT = 2.3  # times lighter or darker; exposure does not drift this far from one second to the next
OTHER_COLOUR = 1.5  # likewise, between one colour and another
FADED = 0.4  # share of the table's detail that is left when the lens is covered or far out of focus
UNMARKED = 0.02  # share of a die's place; even a white 1 on white marks more
STEADY = 1.0  # seconds without moving, after which the camera is on a stand
PLAIN = 0.02  # share of the picture on an edge, below which a table has no detail to lose


@dataclass(frozen=True, eq=False)
class Foreground:
    """How a small frame differs from the bare table."""

    table: Picture  # as it would look now
    marks: Mask  # small things with outlines: dice, and the rims of hands
    changed: Mask  # whatever is larger than a line, shadows included
    solid: Mask  # whatever no shadow explains
    cover: Cover
    unfamiliar: bool  # the view as a whole is another
    faded: bool  # and it has lost its detail

    def is_table(self, small: SmallFrame, die: Die) -> bool:
        """Whether its place looks as it did before it came."""
        return small.share(self.marks, die, 0.7) < UNMARKED


class Background:
    def __init__(self, small: SmallFrame) -> None:
        self.pose = NO_SHIFT  # how the camera has moved since the first frame
        self.lost = False  # the table was not recognised in the last small frame, or has nothing to go by
        self._moved_at = -math.inf
        self._learn(small, small.colours, small.nowhere())

    def steady_at(self, time: float) -> bool:
        return not self.lost and time - self._moved_at > STEADY

    def follow(self, small: SmallFrame, before: SmallFrame, hands: Mask) -> Shift:
        """Keep up with the camera, and return how it has moved since the small frame before."""
        pose = self.pose
        guess = between(self._learnt_pose, pose)
        shift = self._landmarks.find(small, guess)
        self.lost = shift is None
        if shift is guess:
            return NO_SHIFT
        self._moved_at = small.time
        if shift is not None:
            self.pose = shift @ self._learnt_pose
        elif (shift := Landmarks(before, hands).by_corners(small, NO_SHIFT)) is not None:
            self.pose = shift @ pose
        return between(pose, self.pose)

    def table_behind(self, small: SmallFrame) -> Picture:
        """The bare table where the camera last saw it, in the light that it was learnt in."""
        return shifted(self._table, between(self._learnt_pose, self.pose), small.colours)

    def compare(self, small: SmallFrame, dice: Sequence[Die], edge: float) -> Foreground:
        """``dice`` are those known to lie there. ``edge`` is a die's, in the small frame's pixels."""
        gain = small.gain_over(self._table)
        table = shifted(relit(self._table, gain), between(self._learnt_pose, self.pose), small.colours)
        differences, least = small.differences(table, edge)
        contrast = Contrast(small, table, edge)
        cover = contrast.cover(small.around(dice, FOOTPRINT))
        detail = _detail(small.colours)
        self._hand_seen |= bool(detail and cover.hands.any())
        faded = detail < FADED * self._detail or (not detail and self._dice_blurred(small, contrast.changed))
        other_light = max(*gain, 1 / min(gain)) > OTHER_LIGHT or max(gain) / min(gain) > OTHER_COLOUR
        unfamiliar = faded or other_light or contrast.is_another_view
        return Foreground(
            table, differences > least, contrast.changed, contrast.solid, cover, unfamiliar, faded
        )

    def _dice_blurred(self, small: SmallFrame, changed: Mask) -> bool:
        """On a plain table only the dice show that focus is lost: each leaves a stain, yet no hand came."""
        return (
            not self._hand_seen
            and min((small.share(changed, die, 0.5) for die in self._dice), default=0) > 0.5
        )

    def learn(self, small: SmallFrame, foreground: Foreground, dice: Sequence[Die], hidden: Mask) -> None:
        """Take this for the table, but for what is hidden or has dice on it."""
        table = small.colours.copy()
        known = hidden if foreground.unfamiliar else hidden | small.around(dice, FOOTPRINT)
        np.copyto(table, foreground.table, where=known[..., None])
        # Dice that were there from the start have never shown what they lie on.
        unseen = [
            die for die in dice if die.sure and (foreground.unfamiliar or foreground.is_table(small, die))
        ]
        if unseen:
            _paint_over(table, small.around(unseen, FOOTPRINT))
        self._learn(small, table, hidden, dice)

    def _learn(self, small: SmallFrame, table: Picture, hidden: Mask, dice: Sequence[Die] = ()) -> None:
        self._dice, self._hand_seen = dice, False
        self._detail = detail if (detail := _detail(table)) >= PLAIN else 0.0
        self.learnt_at = small.time
        self._table = table
        self._learnt_pose = self.pose
        self._landmarks = Landmarks(small, hidden)


def _detail(colours: Picture) -> float:
    """The share of the picture that lies on a clear edge."""
    edges = strongest(steps(levels_of(colours))) > 1.5 * OUTLINE
    return count(edges) / edges.size


def _paint_over(table: Picture, holes: Mask) -> None:
    """Fill the holes from their surroundings, the nearest that there are."""
    known = (~holes).astype(np.float32)
    around = table * known[..., None]
    for span in (161, 51, 17):
        weight = np.asarray(cv2.blur(known, (span, span)))
        reached = holes & (weight > 0.05)
        table[reached] = np.asarray(cv2.blur(around, (span, span)))[reached] / weight[reached][:, None]
