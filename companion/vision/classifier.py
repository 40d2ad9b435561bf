"""The second stage: says what lies at a spot, from a crop at full resolution."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from companion.vision.crops import Pyramid, Spot, View, standardised
from companion.vision.network import Network, sigmoid

NOT_A_DIE, SYMBOL = 0, 7  # the kinds between them are the faces 1 to 6

# The network's columns.
KINDS = slice(0, 8)
ASKEW = 8
SHIFT = slice(9, 11)
LOG_SIZE = 11
SLANT = slice(12, 14)
OUTPUTS = 14

MULTIPLY_ADDS_PER_CROP = 14_282_880


@dataclass(frozen=True)
class Opinion:
    """What one look at a spot says."""

    chances: NDArray[np.float64]
    """Of each kind; they add up to 1."""
    askew: float
    """The chance that the die leans, lies on another, or is partly hidden."""
    spot: Spot
    """Where the die really is."""
    slant: NDArray[np.float64]
    """Where its top face's normal points in the picture: (0, 0) from straight above."""


class Classifier:
    def __init__(self, weights: Path) -> None:
        self._network = Network(weights / "classifier.onnx")

    def look(self, pyramid: Pyramid, spot: Spot, view: View) -> Opinion:
        row = self._network.run(standardised(pyramid.crop(spot, view))[None])[0]
        odds = np.exp(row[KINDS] - row[KINDS].max(), dtype=np.float64)
        axes = view.axes()
        right, down = axes @ row[SHIFT] * spot.size
        size = spot.size * float(np.exp(row[LOG_SIZE])) / view.zoom
        found = Spot(spot.x + float(right), spot.y + float(down), size)
        return Opinion(odds / odds.sum(), float(sigmoid(row[ASKEW])), found, axes @ row[SLANT] * view.zoom)
