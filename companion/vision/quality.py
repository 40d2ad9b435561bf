"""Tells a picture with nothing in it from a picture in which nothing can be seen."""

from __future__ import annotations

import cv2
import numpy as np

from companion.vision.crops import Floats, Pyramid
from companion.vision.reading import Trouble

SIDE = 320  # pixels along the long side at which a picture is judged
PEAK_SHARE = 0.0005  # of the pixels: about the area of one small die
DARKEST = 26  # grey levels that the brightest parts must reach
LEAST_SHAPES = 2.5  # grey levels of contrast at the size of dice, below which a picture is featureless
LEAST_SHARPNESS = 0.2  # fine contrast over coarse contrast
DIM = 50  # grey levels; a featureless picture below this is a cap or a sleeve, not a table
GRAIN = 2.0  # grey levels of fine contrast that a sensor makes by itself
FLESH_GLOW = 2.5  # red over the other channels, where light comes through a finger


def _peak(values: Floats) -> float:
    flat = np.abs(values).ravel()
    rank = int(flat.size * (1 - PEAK_SHARE))
    return float(np.partition(flat, rank)[rank])


def find_trouble(pyramid: Pyramid, legible: bool) -> Trouble | None:
    """A picture is `legible` if dice were read in it for sure. That proves its focus, but not its light."""
    if legible:
        return Trouble.DARK if pyramid.reduced(pyramid.scale_for(SIDE // 2)).max() < DARKEST else None
    small = pyramid.reduced(pyramid.scale_for(SIDE))
    planes = cv2.split(small)
    grey = cv2.max(cv2.max(planes[0], planes[1]), planes[2]).astype(np.float32)
    fine, middle, coarse = (np.asarray(cv2.GaussianBlur(grey, (0, 0), s), np.float32) for s in (0.8, 1.8, 5))
    brightest, shapes, edges = _peak(fine), _peak(middle - coarse), _peak(fine - middle)
    if brightest < DARKEST:
        return Trouble.DARK
    if shapes >= LEAST_SHAPES:
        return Trouble.BLURRED if edges < LEAST_SHARPNESS * shapes else None
    if brightest < DIM:
        return Trouble.DARK
    blue, green, red = cv2.mean(small)[:3]
    return Trouble.BLURRED if red > FLESH_GLOW * max(blue, green) and edges < GRAIN else None
