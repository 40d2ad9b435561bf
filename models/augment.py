"""Cheap changes of colour, shared by both networks' training."""

from __future__ import annotations

import cv2
import numpy as np
from numpy.random import Generator

from companion.vision.pictures import Picture

_LEVELS = np.arange(256) / 255
_CURVES = [(_LEVELS**gamma * 255).round().astype(np.uint8) for gamma in np.geomspace(0.6, 1.8, 12)]


def recolour(picture: Picture, rng: Generator) -> Picture:
    swap, fade, curve, gain = rng.random(4)
    mixing = np.eye(3)[rng.permutation(3)] if swap < 0.25 else np.eye(3)
    saturation = 0.0 if fade < 0.06 else 0.5 + fade * 0.8
    mixing = (mixing * saturation + (1 - saturation) / 3) * (0.65 + gain * 0.55)
    if curve < 0.5:
        picture = np.asarray(cv2.LUT(picture, _CURVES[int(curve * 2 * len(_CURVES))]), np.uint8)
    return np.asarray(cv2.transform(picture, mixing), np.uint8)
