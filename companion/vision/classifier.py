"""The second stage: says what lies at a spot, from a crop at full resolution."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from companion.vision.crops import CropShape, Pyramid, Spot, View, standardised
from companion.vision.network import load_network, sigmoid, softmax
from companion.vision.paint import Paint
from companion.vision.pictures import Picture

WIDE_CROP = CropShape(side=48, span=2.0)  # the top face at any turn, and most of the side faces
NOT_A_DIE, SYMBOL = 0, 7  # the kinds between them are the faces 1 to 6

# The network's columns.
KINDS = slice(0, 8)
STACKED = 8
SHIFT = slice(9, 11)
LOG_SIZE = 11
SLANT = slice(12, 14)
LEANING = 14
OUTPUTS = 15

MULTIPLY_ADDS_PER_CROP = 14_283_072

FACE = slice(15, 33)  # the rows and columns of the crop that a top face covers at most turns


@dataclass(frozen=True)
class Opinion:
    """What one look at a spot says."""

    chances: NDArray[np.float64]
    """Of each kind; they add up to 1."""
    stacked: float
    """The chance that the die lies on another, or is partly hidden."""
    leaning: float
    """The chance that it leans on a wall or on another die."""
    spot: Spot
    """Where the die really is."""
    slant: NDArray[np.float64]
    """Where its top face's normal points in the picture: (0, 0) from straight above."""
    face: Picture
    """The middle of the crop, which the top face fills."""

    @cached_property
    def paint(self) -> Paint:
        return Paint(self.face)


class Classifier:
    def __init__(self, weights: Path) -> None:
        self._network = load_network(weights / "classifier.onnx")

    def look(self, pyramid: Pyramid, spot: Spot, view: View) -> Opinion:
        crop = pyramid.crop(spot, view, WIDE_CROP)
        row = self._network(standardised(crop)[None])[0]
        axes = view.axes()
        right, down = axes @ row[SHIFT] * spot.size
        size = spot.size * float(np.exp(row[LOG_SIZE])) / view.zoom
        found = Spot(spot.x + float(right), spot.y + float(down), size)
        stacked, leaning = sigmoid(row[[STACKED, LEANING]]).tolist()
        slant = axes @ row[SLANT] * view.zoom
        return Opinion(softmax(row[KINDS]), stacked, leaning, found, slant, crop[FACE, FACE])
