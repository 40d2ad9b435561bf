"""Cutting and scaling pictures for the networks. Training uses the same code, so the two cannot drift."""

from __future__ import annotations

import math
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from companion.vision.pictures import Picture
from companion.vision.reading import Box

Floats = NDArray[np.float32]

OUTSIDE = (128, 128, 128)  # what lies beyond the picture's edge; flat, so that a cut die looks cut
NOISE_FLOOR = 6.0  # grey levels; keeps the grain of a blank crop from being stretched into pips
SHADE_FLOOR = 0.25  # of the mean brightness; does the same for the grain in black parts
LOG_GAIN = 3.5  # gives a usual picture a deviation of about 1


@dataclass(frozen=True)
class Spot:
    """Where a die may be: the centre of its top face and its edge, in pixels."""

    x: float
    y: float
    size: float

    @property
    def box(self) -> Box:
        half = self.size / 2
        return self.x - half, self.y - half, self.x + half, self.y + half

    def distance(self, other: Spot) -> float:
        return math.hypot(self.x - other.x, self.y - other.y)


@dataclass(frozen=True)
class CropShape:
    side: int
    """In pixels."""
    span: float
    """In die edges."""

    @property
    def edge(self) -> float:
        """A die's edge in the crop, in pixels."""
        return self.side / self.span


@dataclass(frozen=True)
class View:
    """One way to look at a spot. Turns stay small: with a tilted camera, up tells top from side."""

    turn: float = 0.0
    mirrored: bool = False
    zoom: float = 1.0
    stretch: float = 1.0

    def axes(self) -> NDArray[np.float64]:
        """Takes a step in the crop to a step in the picture, both in die edges."""
        cos, sin = math.cos(math.radians(self.turn)), math.sin(math.radians(self.turn))
        across, down = (-1 if self.mirrored else 1) * self.stretch / self.zoom, 1 / self.stretch / self.zoom
        return np.array([[cos * across, -sin * down], [sin * across, cos * down]])


class Pyramid:
    """A picture and its halvings, made when first needed. Halving is OpenCV's fastest clean reduction."""

    def __init__(self, picture: Picture) -> None:
        self.height, self.width = picture.shape[:2]
        self._levels = [picture]

    def _level(self, step: float) -> tuple[Picture, int]:
        """The smallest level in which `step` pixels of the picture are still a pixel, and its reduction."""
        wanted = int(math.log2(max(1.0, min(step, self.height, self.width))))
        while len(self._levels) <= wanted:
            last = self._levels[-1]
            height, width = last.shape[0] // 2, last.shape[1] // 2
            half = cv2.resize(last[: 2 * height, : 2 * width], (width, height), interpolation=cv2.INTER_AREA)
            self._levels.append(np.asarray(half, np.uint8))
        return self._levels[wanted], 1 << wanted

    def scale_for(self, long_side: int) -> float:
        """What reduces the picture to this long side, or 1 if it is no larger."""
        return min(1.0, long_side / max(self.width, self.height))

    def reduced(self, scale: float) -> Picture:
        size = max(1, round(self.width * scale)), max(1, round(self.height * scale))
        return np.asarray(cv2.resize(self._level(1 / scale)[0], size), np.uint8)

    def crop(self, spot: Spot, view: View, shape: CropShape) -> Picture:
        # Sampled at twice the size and halved, which keeps small pips from aliasing.
        step = spot.size / (2 * shape.edge)
        level, reduction = self._level(step * 1.5)
        axes = view.axes() * (step / reduction)
        corner = np.array([spot.x, spot.y]) / reduction - 0.5 - axes.sum(axis=1) * (shape.side - 0.5)
        large = cv2.warpAffine(
            level,
            np.column_stack([axes, corner]),
            (2 * shape.side, 2 * shape.side),
            flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP,
            borderValue=OUTSIDE,
        )
        return np.asarray(cv2.resize(large, (shape.side, shape.side), interpolation=cv2.INTER_AREA), np.uint8)


def standardised(picture: Picture) -> Floats:
    """The picture as the classifiers take it: channels first, with exposure and colour cast taken out."""
    mean, deviation = cv2.meanStdDev(picture)
    planes = np.ascontiguousarray(picture.transpose(2, 0, 1)).astype(np.float32)
    planes -= np.asarray(mean, np.float32)[..., None]
    planes *= 1 / (float(np.sum(deviation)) / 3 + NOISE_FLOOR)
    return planes


def levelled(picture: Picture) -> Floats:
    """The picture as the detector takes it: channels first, and in logarithms of brightness.

    A shadow multiplies brightness, so in logarithms a die in the shade has as much contrast as any other.
    """
    floor = SHADE_FLOOR * float(np.mean(cv2.mean(picture)[:3])) + NOISE_FLOOR / 2
    curve = (np.log(np.arange(256) + floor) * LOG_GAIN).astype(np.float32)
    planes = np.empty((3, *picture.shape[:2]), np.float32)
    for plane, channel in zip(planes, cv2.split(picture), strict=True):
        cv2.LUT(channel, curve, plane)
        plane -= cv2.mean(plane)[0]
    return planes
