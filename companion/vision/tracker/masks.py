"""Parts of a small frame, as arrays of truth values."""

from collections.abc import Iterator

import cv2
import numpy as np
from numpy.typing import NDArray

Mask = NDArray[np.bool_]

BORDER = 3  # pixels at the picture's sides, where a shaking camera brings in what it has not seen before
SPECK = 0.1  # of a die's face: less than this within one edge is noise, or a line that has slipped


def as_bytes(values: object) -> NDArray[np.uint8]:
    return np.asarray(values, np.uint8)


def count(mask: Mask) -> int:
    return int(np.count_nonzero(mask))


def grow(mask: Mask, reach: float) -> Mask:
    if not mask.any():
        return mask
    side = 2 * round(reach) + 1
    return as_bytes(cv2.dilate(mask.view(np.uint8), np.ones((side, side), np.uint8))).view(bool)


def shrink(mask: Mask, reach: float) -> Mask:
    side = 2 * round(reach) + 1
    return as_bytes(cv2.erode(mask.view(np.uint8), np.ones((side, side), np.uint8))).view(bool)


def without_specks(mask: Mask, edge: float) -> Mask:
    """Only what is plentiful enough to be a part of a die."""
    inner = np.zeros_like(mask)
    inner[BORDER:-BORDER, BORDER:-BORDER] = mask[BORDER:-BORDER, BORDER:-BORDER]
    if count(inner) < SPECK * edge**2:
        return np.zeros_like(mask)
    density = as_bytes(cv2.blur(inner.view(np.uint8) * np.uint8(255), (max(3, round(edge)),) * 2))
    return inner & (density > SPECK * 255)


def sides(like: Mask, depth: float) -> Mask:
    """The picture's border, and so many pixels more."""
    mask, inset = np.ones_like(like), BORDER + round(depth)
    mask[inset:-inset, inset:-inset] = False
    return mask


def at_side(mask: Mask) -> bool:
    return count(mask[BORDER:-BORDER, BORDER:-BORDER]) < count(mask)


def blobs(mask: Mask, least: float) -> Iterator[Mask]:
    """The connected parts that have at least so many pixels."""
    if count(mask) >= least:
        number, labels, figures, _ = cv2.connectedComponentsWithStats(mask.view(np.uint8))
        yield from (
            labels == label for label in range(1, number) if figures[label, cv2.CC_STAT_AREA] >= least
        )


def blobs_at(mask: Mask, seeds: Mask) -> Mask:
    """The connected parts that have a pixel among the seeds."""
    if not (mask & seeds).any():
        return np.zeros_like(mask)
    number, found = cv2.connectedComponents(mask.view(np.uint8))
    labels = np.asarray(found, np.intp)
    seeded = np.zeros(number, bool)
    seeded[labels[seeds & mask]] = True
    return seeded[labels]
