"""How one die looks, so that the network need not be asked whether it still lies there."""

from __future__ import annotations

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from companion.vision.pictures import Picture
from companion.vision.reading import Die, Point

Grey = NDArray[np.float32]

EDGE = 32  # pixels that a die's edge is scaled to
SIDE = 34  # pixels of a patch: the top face and its outline
SEARCH = 5  # pixels each way in which it is looked for
SOFTEN = 1.5  # pixels of blur, which hides noise and half-pixel shifts but not a pip
MISMATCH = 0.36  # share of the patch's contrast; another pip, or a turn of 5 degrees, differs by more
SHADED_LIKENESS = 0.7  # correlation of fine detail between a die and the same die with a shadow across it
LIKENESS = 0.7  # correlation between a die and the same die out of focus


def _grey(values: object) -> Grey:
    return np.asarray(values, np.float32)


def _cut(picture: Picture, die: Die, side: int) -> Grey:
    span = max(2, round(side * die.size / EDGE))
    x, y = die.centre
    height, width = picture.shape[:2]
    centre = min(max(x - 0.5, 0), width - 1), min(max(y - 0.5, 0), height - 1)
    cut = cv2.getRectSubPix(picture, (span, span), centre)
    grey = _grey(cut if cut.ndim == 2 else cv2.cvtColor(cut, cv2.COLOR_BGR2GRAY))
    way = cv2.INTER_AREA if span > side else cv2.INTER_LINEAR
    return _grey(cv2.GaussianBlur(cv2.resize(grey, (side, side), interpolation=way), (0, 0), SOFTEN))


def _standard(grey: Grey) -> Grey:
    return _grey((grey - grey.mean()) / (grey.std() + 0.5))


def _fine_detail(grey: Grey) -> Grey:
    """Pips and outlines, whatever the light on them."""
    levels = np.log(grey + 8)
    return _grey(levels - cv2.GaussianBlur(levels, (0, 0), EDGE / 10))


@dataclass(frozen=True, eq=False)
class Patch:
    grey: Grey

    @classmethod
    def of(cls, picture: Picture, die: Die) -> Patch:
        return cls(_cut(picture, die, SIDE + 2 * SEARCH)[SEARCH:-SEARCH, SEARCH:-SEARCH])

    def find(self, picture: Picture, die: Die, search: int = SEARCH) -> Point | None:
        """How far from that place it lies, in edges. None if it is turned, hidden or gone."""
        around = _cut(picture, die, SIDE + 2 * search)
        x, y = cv2.minMaxLoc(cv2.matchTemplate(around, self.grey, cv2.TM_CCOEFF_NORMED))[3]
        known, seen = _standard(self.grey), _standard(around[y : y + SIDE, x : x + SIDE])
        if np.abs(known - seen).max() > MISMATCH * np.ptp(known):
            return None
        return (x - search) / EDGE, (y - search) / EDGE

    def find_in_shade(self, picture: Picture, die: Die) -> Point | None:
        """The same when the light on it has changed unevenly. This overlooks a turn of a few degrees."""
        around = _fine_detail(_cut(picture, die, SIDE + 2 * SEARCH))
        _, best, _, (x, y) = cv2.minMaxLoc(
            cv2.matchTemplate(around, _fine_detail(self.grey), cv2.TM_CCOEFF_NORMED)
        )
        return ((x - SEARCH) / EDGE, (y - SEARCH) / EDGE) if best > SHADED_LIKENESS else None

    def resembles(self, picture: Picture, die: Die) -> bool:
        """Whether something like it lies there, however blurred."""
        patches = self, Patch.of(picture, die)
        known, seen = (_standard(_grey(cv2.GaussianBlur(p.grey, (0, 0), EDGE / 6))) for p in patches)
        return float((known * seen).mean()) > LIKENESS
