"""Lines up two small frames by all their outlines. A plain table has edges to go by, but hardly a corner."""

import cv2
import numpy as np
from numpy.typing import NDArray

from companion.vision.pictures import Picture
from companion.vision.tracker.masks import Mask

Shift = NDArray[np.float64]
"""A 3 x 3 matrix that takes a small frame's pixels to where they are seen later."""

Floats = NDArray[np.float32]

CELL = 6  # pixels along a cell. Each cell has one vote, so that a hand hides only a few
PLAIN = 0.5  # squared levels a pixel; a cell with less slope holds only noise
STEPS = 6
SETTLED = 0.08  # pixels; a smaller step ends the search
STIFFNESS = 0.05  # cells' worth of votes for staying put, which decides along a lone straight edge
ALIKE = 0.75  # correlation between a cell and the same cell seen again


def _floats(values: object) -> Floats:
    return np.asarray(values, np.float32)


def reduced(levels: Picture, halvings: int) -> Floats:
    """Grey, with the light taken out."""
    grey = _floats(cv2.cvtColor(levels, cv2.COLOR_BGR2GRAY))
    for _ in range(halvings):
        grey = _floats(cv2.pyrDown(grey))
    return _floats(grey - cv2.blur(grey, (9, 9)))


class Outlines:
    """Those of a small frame, halved so many times. The smaller they are, the farther they reach."""

    def __init__(self, levels: Picture, avoid: Mask, halvings: int) -> None:
        self._step = 2**halvings
        self._grey = reduced(levels, halvings)
        self._slopes = [_floats(cv2.Sobel(self._grey, -1, *way, scale=1 / 8)) for way in ((1, 0), (0, 1))]
        height, width = self._grey.shape
        rows, columns = np.mgrid[CELL // 2 : height : CELL, CELL // 2 : width : CELL]
        self._cells = rows.ravel(), columns.ravel()
        slope = sum(self._means(part * part) for part in self._slopes)
        usable = (slope > PLAIN) & (self._means(_floats(avoid[:: self._step, :: self._step])) == 0)
        self._cells = rows, columns = rows.ravel()[usable], columns.ravel()[usable]
        self.places = np.column_stack([columns, rows]) * self._step
        self._power = self._means(self._grey * self._grey)
        self._tensors = np.array([[self._means(a * b) for a in self._slopes] for b in self._slopes]).T
        # How each cell moves with a step across, a step down, a zoom and a turn about the middle.
        self._middle, self._radius = np.array([width, height]) / 2, max(width, height) / 2
        x, y = ((np.column_stack([columns, rows]) - self._middle) / self._radius).T
        one, none = np.ones_like(x), np.zeros_like(x)
        self._motions = np.array([[one, none, x, -y], [none, one, y, x]]).transpose(2, 0, 1)

    def likeness(self, later: Floats, shift: Shift) -> Floats:
        """For each cell, from 0 to 1. ``later`` is ``reduced`` as these outlines are."""
        return self._likeness(self._brought_back(later, shift))

    def refine(self, later: Floats, shift: Shift) -> Shift:
        """Gauss-Newton steps, in which a cell counts by how well it is recognised."""
        for _ in range(STEPS if len(self.places) else 0):
            seen = self._brought_back(later, shift)
            weights = self._likeness(seen) ** 2 / np.trace(self._tensors, axis1=1, axis2=2)
            pulls = np.column_stack([self._means(slope * (self._grey - seen)) for slope in self._slopes])
            weighted = (self._motions * weights[:, None, None]).reshape(-1, 4).T
            firmness = weighted @ (self._tensors @ self._motions).reshape(-1, 4) + STIFFNESS * np.eye(4)
            step = np.linalg.solve(firmness, weighted @ pulls.ravel())
            if np.abs(step).max() < SETTLED:
                break
            zoom, turn = step[2:] / self._radius
            warp = np.array([[zoom, -turn], [turn, zoom]])
            move = np.eye(3)
            move[:2] += np.column_stack([warp, (step[:2] - warp @ self._middle) * self._step])
            shift = shift @ move
        return shift

    def _brought_back(self, later: Floats, shift: Shift) -> Floats:
        way = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        return _floats(cv2.warpAffine(later, shift[:2] / (1, 1, self._step), later.shape[::-1], flags=way))

    def _likeness(self, seen: Floats) -> Floats:
        power = np.sqrt(self._power * self._means(seen * seen).clip(0)) + 0.1
        return _floats(np.clip(self._means(self._grey * seen) / power, 0, 1))

    def _means(self, values: NDArray[np.floating]) -> Floats:
        return _floats(cv2.blur(values, (CELL + 1, CELL + 1)))[self._cells]
