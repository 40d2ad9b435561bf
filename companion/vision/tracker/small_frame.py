"""A frame reduced to what motion and hands are judged on, and the ways to compare two of them."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property

import cv2
import numpy as np
from numpy.typing import NDArray

from companion.vision.frame import Frame
from companion.vision.pictures import Picture
from companion.vision.reading import Die
from companion.vision.tracker.masks import Mask, as_bytes, count

SIDE = 256  # pixels along a small frame; the smallest die worth reading still spans 5 of them
DARKEST = 18  # of 255: a picture with nothing brighter shows only noise

# Differences are measured in levels: one level is one percent more or less light.
BLACK = 24  # added before the logarithm, or the noise in dark places would look like motion
SATURATION = 0.6  # share that is kept: compression stores colour coarsely, and a weak channel jumps about
FAINTEST = 13  # levels; a smaller change is compression or a ripple in the light
LEAST_CHANGE = 9  # levels; below it, two small frames show the same
SAME_PICTURE = 2  # levels; below it, they are the same picture
NOISE_MARGIN = 7  # times the median difference, which puts noise beyond four deviations

_LEVELS = np.round(100 * np.log(np.arange(256) / BLACK + 1)).astype(np.uint8)
_PALER = SATURATION * np.eye(3) + (1 - SATURATION) * np.array([0.114, 0.587, 0.299])
_SAMPLE = np.s_[4::9, 4::9]

Gain = tuple[float, float, float]
"""How many times lighter blue, green and red have become."""


@dataclass(frozen=True, eq=False)
class SmallFrame:
    time: float
    picture: Picture  # at the frame's size, for a close look at a die
    colours: Picture  # the same, reduced
    scale: float  # of its pixels to the frame's

    @classmethod
    def of(cls, frame: Frame) -> SmallFrame:
        height, width = frame.picture.shape[:2]
        scale = min(1.0, SIDE / max(height, width))
        size = max(1, round(width * scale)), max(1, round(height * scale))
        small = frame.picture
        while small.shape[1] >= 2 * size[0] and small.shape[0] >= 2 * size[1]:
            # Halving has a far quicker path in OpenCV than any other reduction.
            small = as_bytes(cv2.resize(small, (small.shape[1] // 2, small.shape[0] // 2)))
        colours = as_bytes(cv2.GaussianBlur(cv2.resize(small, size), (3, 3), 0))
        return cls(frame.time, frame.picture, colours, scale)

    @property
    def shape(self) -> tuple[int, int]:
        return self.colours.shape[0], self.colours.shape[1]

    @cached_property
    def levels(self) -> Picture:
        return levels_of(self.colours)

    @property
    def dark(self) -> bool:
        return count(self.colours > DARKEST) < self.colours.size / 2000

    def with_grey_picture(self) -> SmallFrame:
        """For keeping, at a third of the memory. Only the reader needs the whole picture in colour."""
        return replace(self, picture=as_bytes(cv2.cvtColor(self.picture, cv2.COLOR_BGR2GRAY)))

    def without_picture(self) -> SmallFrame:
        """For keeping when no die will be looked at closely."""
        return replace(self, picture=self.colours, scale=1.0)

    def nowhere(self) -> Mask:
        return np.zeros(self.shape, bool)

    def around(self, dice: Iterable[Die], reach: float) -> Mask:
        """Everything within ``reach`` edges of the centre of one of these dice."""
        mask = np.zeros(self.shape, np.uint8)
        for die in dice:
            x, y = (round(side * self.scale - 0.5) for side in die.centre)
            cv2.circle(mask, (x, y), max(1, round(reach * die.size * self.scale)), (1,), -1)
        return mask.view(bool)

    def share(self, mask: Mask, die: Die, reach: float) -> float:
        """How much of what is within ``reach`` edges of a die belongs to the mask."""
        disc = self.around([die], reach)
        return count(mask & disc) / max(1, count(disc))

    def gain_over(self, colours: Picture) -> Gain:
        """As most of the picture has it, so that a hand does not count."""
        ratios = (self.colours[_SAMPLE] + np.float32(4)) / (colours[_SAMPLE] + np.float32(4))
        blue, green, red = _middle(ratios.reshape(-1, 3)).tolist() if ratios.size else (1, 1, 1)
        return blue, green, red

    def in_this_light(self, colours: Picture) -> Picture:
        return relit(colours, self.gain_over(colours))

    def changed_since(self, then: SmallFrame) -> bool:
        """Whether anything has changed but the light as a whole. This is all that an idle table costs."""
        gaps = as_bytes(cv2.absdiff(self.levels, levels_of(self.in_this_light(then.colours))))
        return count(gaps > min(_above_noise(gaps, LEAST_CHANGE), 3 * FAINTEST)) > 3

    def repeats(self, then: SmallFrame) -> bool:
        """Whether a camera that cannot keep up has sent the same picture again."""
        return cv2.norm(self.levels, then.levels, cv2.NORM_INF) <= SAME_PICTURE

    def differences(self, colours: Picture, edge: float, slack: int = 1) -> tuple[Picture, int]:
        """By how many levels something with an outline differs at each pixel, and the least that counts.

        Not counted: a shift by ``slack`` pixels, a soft shadow, and the bands of a flickering lamp.
        ``colours`` are in this light, and ``edge`` is a die's in this small frame's pixels.
        """
        new, old = self.levels, levels_of(colours)
        change = cv2.subtract(new, old, dtype=cv2.CV_16S)
        local = as_bytes(
            cv2.convertScaleAbs(cv2.subtract(change, cv2.blur(change, (2 * round(edge) + 1,) * 2)))
        )
        outside = cv2.max(_beyond(new, old, slack), _beyond(old, new, slack))
        return strongest(as_bytes(cv2.min(local, outside))), _above_noise(local, FAINTEST)


def levels_of(colours: Picture) -> Picture:
    return as_bytes(cv2.LUT(cv2.transform(colours, _PALER), _LEVELS))


def relit(colours: Picture, gain: Gain) -> Picture:
    return as_bytes(cv2.transform(colours, np.diag(gain)))


def strongest(colours: Picture) -> Picture:
    """The largest of the three at each pixel."""
    blue, green, red = cv2.split(colours)
    return as_bytes(cv2.max(cv2.max(blue, green), red))


def _middle(values: NDArray[np.generic]) -> NDArray[np.float64]:
    """The median down the first axis, at a fifth of the cost of numpy's."""
    return np.asarray(np.partition(values, len(values) // 2, axis=0)[len(values) // 2], np.float64)


def _above_noise(gaps: Picture, least: int) -> int:
    sample = gaps[_SAMPLE].ravel()
    return min(254, max(least, NOISE_MARGIN * int(_middle(sample)))) if sample.size else least


def _beyond(one: Picture, other: Picture, slack: int) -> Picture:
    """How far each pixel lies outside the range of those near it in the other picture."""
    near = np.ones((2 * slack + 1,) * 2, np.uint8)
    above = cv2.subtract(one, cv2.dilate(other, near))
    return as_bytes(cv2.max(above, cv2.subtract(cv2.erode(other, near), one)))
