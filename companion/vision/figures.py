"""The third stage: reads a face that has no pips, from a closer crop."""

from __future__ import annotations

from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from companion.vision.crops import CropShape, Pyramid, Spot, View, standardised
from companion.vision.network import load_network, softmax

CLOSE_CROP = CropShape(side=32, span=1.1)
# The network's columns begin as the classifier's do: no die, the numerals 1 to 6, and a logo.
OTHER_NUMBER, PIPS = 8, 9
FIGURES = 10
MULTIPLY_ADDS_PER_FIGURE = 5_457_792


class FigureReader:
    def __init__(self, weights: Path) -> None:
        self._network = load_network(weights / "figures.onnx")

    def look(self, pyramid: Pyramid, spot: Spot, turn: float) -> NDArray[np.float64]:
        """The chance of each figure. The crop is never mirrored, since that makes a 2 look like a 5."""
        crop = pyramid.crop(spot, View(turn), CLOSE_CROP)
        return softmax(self._network(standardised(crop)[None])[0])
