"""A frame reduced to what motion and hands are judged on, and the ways to compare two of them."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np
from numpy.typing import NDArray

from companion.vision.frame import Frame
from companion.vision.reading import Die

Levels = NDArray[np.float32]
"""The logarithm of brightness, so that a change of light or exposure adds the same to every pixel."""
Mask = NDArray[np.bool_]

SIDE = 320  # pixels along a glance; the smallest die worth reading still spans 6 of them
BLACK = 16  # added before the logarithm, or the noise in dark places would look like motion
FAINTEST = 0.12  # of levels: a smaller change is compression or a ripple in the light
STIR = 0.08  # of levels: below it, two glances show the same
NOISE_MARGIN = 7  # times the median difference, which puts noise beyond four deviations
SPECK = 3  # pixels; fewer are noise
DARKEST = 18  # of 255: a picture with nothing brighter shows only noise

_LOGARITHM = np.log(np.arange(256, dtype=np.float32) + BLACK)
_NEIGHBOURS = np.ones((3, 3), np.uint8)


@dataclass(frozen=True, eq=False)
class Glance:
    frame: Frame
    levels: Levels
    scale: float  # of its pixels to the frame's

    @classmethod
    def of(cls, frame: Frame) -> Glance:
        height, width = frame.picture.shape[:2]
        scale = min(1.0, SIDE / max(height, width))
        size = max(1, round(width * scale)), max(1, round(height * scale))
        small = frame.picture
        while small.shape[1] >= 2 * size[0] and small.shape[0] >= 2 * size[1]:
            # Halving has a far quicker path in OpenCV than any other reduction.
            small = cv2.resize(small, (small.shape[1] // 2, small.shape[0] // 2))  # type: ignore[assignment]
        smooth = cv2.GaussianBlur(cv2.resize(small, size), (3, 3), 0.7)
        return cls(frame, floats(cv2.LUT(smooth, _LOGARITHM)), scale)

    @property
    def time(self) -> float:
        return self.frame.time

    @cached_property
    def dark(self) -> bool:
        return np.count_nonzero(self.levels[::2, ::2] > _LOGARITHM[DARKEST]) < self.levels.size / 2000

    def nowhere(self) -> Mask:
        return np.zeros(self.levels.shape[:2], bool)

    def around(self, dice: Iterable[Die], reach: float) -> Mask:
        """Everything within ``reach`` edges of the centre of one of these dice."""
        mask = np.zeros(self.levels.shape[:2], np.uint8)
        for die in dice:
            x, y = (round(side * self.scale - 0.5) for side in die.centre)
            cv2.circle(mask, (x, y), max(1, round(reach * die.size * self.scale)), (1,), -1)
        return mask.view(bool)

    def share(self, mask: Mask, die: Die, reach: float) -> float:
        """How much of what is within ``reach`` edges of a die belongs to the mask."""
        disc = self.around([die], reach)
        return np.count_nonzero(mask & disc) / max(1, np.count_nonzero(disc))


def floats(values: object) -> Levels:
    return np.asarray(values, np.float32)


def strongest(levels: Levels) -> Levels:
    """The largest of the three colours at each pixel."""
    blue, green, red = cv2.split(levels)
    return floats(cv2.max(cv2.max(blue, green), red))


def grow(mask: Mask, reach: float) -> Mask:
    side = 2 * round(reach) + 1
    return np.asarray(cv2.dilate(mask.view(np.uint8), np.ones((side, side), np.uint8))).view(bool)


def shrink(mask: Mask, reach: float) -> Mask:
    return ~grow(~mask, reach)


def shows(mask: Mask) -> bool:
    return np.count_nonzero(mask) >= SPECK


def gain(new: Levels, old: Levels) -> tuple[float, ...]:
    """How much lighter each colour has become over most of the picture."""
    return tuple(np.median((new[::8, ::8] - old[::8, ::8]).reshape(-1, 3), axis=0).tolist())


def lit(levels: Levels, by: tuple[float, ...]) -> Levels:
    return floats(cv2.add(levels, (*by, 0.0)))  # type: ignore[call-overload]


def _threshold(gaps: Levels, least: float) -> float:
    return max(least, NOISE_MARGIN * float(np.median(gaps[::8, ::8])))


def stirred(new: Levels, old: Levels) -> bool:
    """Whether anything has changed but the light as a whole. This is all that an idle table costs."""
    gaps = floats(cv2.absdiff(new, lit(old, gain(new, old))))
    return shows(gaps > min(_threshold(gaps, STIR), 3 * FAINTEST))


def repeats(new: Levels, old: Levels) -> bool:
    """Whether a camera that cannot keep up has sent the same picture again."""
    return cv2.norm(new, old, cv2.NORM_INF) < STIR / 4


def marks(new: Levels, old: Levels, die: float) -> Levels:
    """How plainly something with an outline differs at each pixel; 1 is the least that counts.

    Not counted: a shift by a pixel, a soft shadow, and the bands of a flickering lamp.
    ``old`` is in the same light as ``new``, and ``die`` is an edge in pixels.
    """
    change = floats(cv2.subtract(new, old))
    span = 2 * round(die) + 1
    local = floats(cv2.absdiff(change, cv2.blur(change, (span, span))))
    outside = cv2.max(_beyond(new, old), _beyond(old, new))
    return strongest(floats(cv2.min(local, outside))) / np.float32(_threshold(local, FAINTEST))


def _beyond(one: Levels, other: Levels) -> Levels:
    """How far each pixel lies outside the range of the other picture's nine nearest."""
    above = cv2.subtract(one, cv2.dilate(other, _NEIGHBOURS))
    return floats(cv2.max(above, cv2.subtract(cv2.erode(other, _NEIGHBOURS), one)))
