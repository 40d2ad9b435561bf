"""The first stage: proposes where dice may be, from a reduced picture."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np

from companion.vision.crops import Pyramid, Spot, standardised
from companion.vision.network import Network, sigmoid

CELL = 4  # pixels of the reduced picture to one output
PADDING = 16  # the network's coarsest stride, which its input must be a multiple of
USUAL_SIZE = 16.0  # pixels; sizes are predicted as a log ratio to this
SIZE_RANGE = (6.5, 52.0)  # pixels; the die edges that it is trained on
MULTIPLY_ADDS_PER_PIXEL = 1532
LEAST_SCORE = 0.3  # low, since the classifier throws out what is not a die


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
        peaks = (scores >= LEAST_SCORE) & (scores >= cv2.dilate(scores, np.ones((3, 3), np.uint8)))
        proposals = []
        for cell in zip(*np.nonzero(peaks), strict=True):
            size = USUAL_SIZE * float(np.exp(log_size[cell]))
            x = (cell[1] + 0.5) * CELL + right[cell] * size
            y = (cell[0] + 0.5) * CELL + down[cell] * size
            spot = Spot(float(x * pyramid.width / width), float(y * pyramid.height / height), size / scale)
            proposals.append(Proposal(spot, float(scores[cell])))
        return proposals
