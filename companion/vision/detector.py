"""The first stage: proposes where dice may be, from a reduced picture."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np
from numpy.typing import NDArray

from companion.vision.crops import Floats, Pyramid, Spot, standardised
from companion.vision.network import Network, sigmoid

CELL = 4  # pixels of the reduced picture to one output
PADDING = 16  # the network's coarsest stride, which its input must be a multiple of
USUAL_SIZE = 16.0  # pixels; sizes are predicted as a log ratio to this
SIZE_RANGE = (6.5, 52.0)  # pixels; the die edges that it is trained on
MULTIPLY_ADDS_PER_PIXEL = 1532
LEAST_SCORE = 0.25  # low, since the classifier throws out what is not a die
OWN_PLACE = 0.8  # edges from every other proposal


@dataclass(frozen=True)
class Proposal:
    spot: Spot
    score: float


def padded(length: float) -> int:
    return -(-max(1, round(length)) // PADDING) * PADDING


def multiply_adds(pyramid: Pyramid, scale: float) -> int:
    return padded(pyramid.width * scale) * padded(pyramid.height * scale) * MULTIPLY_ADDS_PER_PIXEL


class Detector:
    def __init__(self, weights: Path) -> None:
        self._network = Network(weights / "detector.onnx")

    def propose(self, pyramid: Pyramid, scale: float) -> list[Proposal]:
        """What may be dice in the picture reduced by `scale`, in the picture's own pixels."""
        small = pyramid.reduced(scale)
        height, width = small.shape[:2]
        batch = np.zeros((1, 3, padded(height), padded(width)), np.float32)
        batch[0, :, :height, :width] = standardised(small)
        logits, right, down, log_size = self._network.run(batch)[
            0, :, : -(-height // CELL), : -(-width // CELL)
        ]
        scores = sigmoid(logits)
        rows, columns = np.nonzero(scores >= LEAST_SCORE)
        sizes = USUAL_SIZE * np.exp(log_size[rows, columns])
        xs = ((columns + 0.5) * CELL + right[rows, columns] * sizes) * (pyramid.width / width)
        ys = ((rows + 0.5) * CELL + down[rows, columns] * sizes) * (pyramid.height / height)
        peaks = scores >= cv2.dilate(scores, np.ones((3, 3), np.uint8))
        return _thinned(xs + 1j * ys, sizes / scale, scores[rows, columns], peaks[rows, columns])


def _thinned(
    places: NDArray[np.complex128], sizes: Floats, scores: Floats, peaks: NDArray[np.bool_]
) -> list[Proposal]:
    """The peaks, and cells that point to a place of their own: in a block of dice, peaks run together."""
    order = np.lexsort((-scores, ~peaks))
    taken = np.zeros(len(order), bool)
    proposals = []
    for cell in order:
        if peaks[cell] or not taken[cell]:
            spot = Spot(float(places[cell].real), float(places[cell].imag), float(sizes[cell]))
            proposals.append(Proposal(spot, float(scores[cell])))
            taken |= np.abs(places - places[cell]) < OWN_PLACE * sizes[cell]
    return proposals
