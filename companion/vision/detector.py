"""The first stage: proposes where dice may be, from a reduced picture."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

import cv2
import numpy as np
from numpy.typing import NDArray

from companion.vision.crops import Floats, Pyramid, Spot, levelled
from companion.vision.network import load_network, sigmoid
from companion.vision.pictures import Picture

CELL = 4  # pixels of the reduced picture to one output
PADDING = 16  # the network's coarsest stride, which its input must be a multiple of
USUAL_SIZE = 16.0  # pixels; sizes are predicted as a log ratio to this
SIZE_RANGE = (6.5, 52.0)  # pixels; the die edges that it is trained on
MULTIPLY_ADDS_PER_PIXEL = 1532
LEAST_SCORE = 0.19  # low, since the classifier throws out what is not a die
STRIP = 130_000  # pixels searched at a time, which bounds the network's buffers
OVERLAP = 32  # pixels beyond a strip that the network sees as well
OWN_PLACE = 0.8  # edges from every other proposal


@dataclass(frozen=True)
class Proposal:
    spot: Spot
    score: float


def padded(length: float) -> int:
    return -(-max(1, round(length)) // PADDING) * PADDING


def _strips(height: int, width: int) -> Iterator[tuple[range, range]]:
    """The rows that each run of the network sees, and those among them that it answers for."""
    tall = padded(height / -(-height * width // STRIP))
    for top, bottom in pairwise([*range(0, height, tall), height]):
        yield range(max(0, top - OVERLAP), min(height, bottom + OVERLAP)), range(top, bottom)


def multiply_adds(pyramid: Pyramid, scale: float) -> int:
    height, width = padded(pyramid.height * scale), padded(pyramid.width * scale)
    return sum(len(seen) for seen, _ in _strips(height, width)) * width * MULTIPLY_ADDS_PER_PIXEL


class Detector:
    def __init__(self, weights: Path) -> None:
        self._network = load_network(weights / "detector.onnx")

    def _cells(self, picture: Picture) -> Floats:
        height, width = picture.shape[:2]
        planes, parts = levelled(picture), []
        for seen, kept in _strips(padded(height), padded(width)):
            batch = np.zeros((1, 3, len(seen), padded(width)), np.float32)
            batch[0, :, : height - seen.start, :width] = planes[:, seen.start : seen.stop]
            first = (kept.start - seen.start) // CELL
            parts.append(self._network(batch)[0, :, first : first + len(kept) // CELL])
        return np.concatenate(parts, axis=1)

    def propose(self, pyramid: Pyramid, scale: float, least_score: float = LEAST_SCORE) -> list[Proposal]:
        """What may be dice in the picture reduced by `scale`, in the picture's own pixels."""
        small = pyramid.reduced(scale)
        height, width = small.shape[:2]
        logits, right, down, log_size = self._cells(small)[:, : -(-height // CELL), : -(-width // CELL)]
        scores = sigmoid(logits)
        rows, columns = np.nonzero(scores >= least_score)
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
