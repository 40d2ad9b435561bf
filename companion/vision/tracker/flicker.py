"""Takes out the bands that a pulsing lamp draws across the picture of a rolling shutter."""

from dataclasses import replace

import cv2
import numpy as np
from numpy.typing import NDArray

from companion.vision.pictures import Picture
from companion.vision.tracker.masks import as_bytes
from companion.vision.tracker.small_frame import SmallFrame

Floats = NDArray[np.float32]

SAMPLES = 33  # places along each row that are compared
NARROWEST = 5  # rows of a small frame; a narrower stripe is an edge that a shaking camera has moved
FAINTEST_BAND = 0.025  # change of light, as a logarithm; fainter bands disturb nothing
BANDED_SHARE = 0.35  # of the rows; an arm across the picture darkens fewer
UNEXPLAINED = 0.6  # share of the change in light that may be left once the bands are out


def without_bands(small: SmallFrame, table: Picture) -> SmallFrame:
    """Lit as ``table`` is, row by row. A phone that is held upright has its bands along the columns."""
    for axis in (0, 1):
        bands = _bands(np.swapaxes(small.colours, 0, axis), np.swapaxes(table, 0, axis))
        if bands is not None:
            gains = np.expand_dims(np.exp(-bands), 1 - axis)
            return replace(small, picture=_relit(small.picture, gains), colours=_relit(small.colours, gains))
    return small


def _bands(seen: Picture, table: Picture) -> Floats | None:
    """How much lighter each row is than the others, as a logarithm. None unless bands explain the change."""
    if min(seen.shape[:2]) < SAMPLES:
        return None
    columns = np.linspace(0, seen.shape[1] - 1, SAMPLES).astype(int)
    now, before = (np.add(colours[:, columns].sum(axis=2), 6, dtype=np.float32) for colours in (seen, table))
    change = np.log(now / before)
    rows = np.partition(change, SAMPLES // 2, axis=1)[:, SAMPLES // 2]
    rows = np.asarray(cv2.medianBlur(rows[:, None].copy(), NARROWEST), np.float32)[:, 0]
    overall = np.median(rows)
    if np.mean(np.abs(rows - overall) > FAINTEST_BAND) < BANDED_SHARE:
        return None
    left, whole = (np.median(np.abs(change - light)) for light in (rows[:, None], overall))
    return rows if left < UNEXPLAINED * whole else None


def _relit(picture: Picture, gains: Floats) -> Picture:
    """``gains`` is one column or one row, of any length."""
    sixty_fourths = cv2.convertScaleAbs(gains, alpha=64)
    if picture.ndim == 3:
        sixty_fourths = cv2.cvtColor(sixty_fourths, cv2.COLOR_GRAY2BGR)
    return as_bytes(cv2.multiply(picture, cv2.resize(sixty_fourths, picture.shape[1::-1]), scale=1 / 64))
