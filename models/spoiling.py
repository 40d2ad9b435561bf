"""Thirteen ways to spoil a photo, for measuring. Training has its own, in `augment.py`."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

import cv2
import numpy as np
from numpy.typing import NDArray

from companion.vision.pictures import Picture


def _lit(picture: Picture, gain: float | NDArray[np.float64], grain: float = 0.0) -> Picture:
    lit = picture * np.asarray(gain, np.float32)
    if grain:
        lit = lit + np.random.default_rng(0).standard_normal(picture.shape, np.float32) * grain
    return np.clip(lit, 0, 255).astype(np.uint8)


def _banded(picture: Picture, bands: int, depth: float) -> Picture:
    wave = np.sin(np.linspace(0, 2 * np.pi * bands, len(picture)))
    return _lit(picture, (1 - depth * (1 + wave) / 2)[:, None, None])


def _shadowed(picture: Picture, slope: float, gain: float) -> Picture:
    """Half of the picture, cut through its middle."""
    height, width = picture.shape[:2]
    beyond = np.arange(width)[None] - width / 2 > slope * (np.arange(height)[:, None] - height / 2)
    return _lit(picture, np.where(beyond, gain, 1.0)[..., None])


def _compressed(picture: Picture, quality: int) -> Picture:
    packed = cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, quality])[1]
    return np.asarray(cv2.imdecode(packed, cv2.IMREAD_COLOR), np.uint8)


def _small(picture: Picture, side: int) -> Picture:
    scale = min(1.0, side / max(picture.shape))
    return np.asarray(cv2.resize(picture, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA), np.uint8)


def _blurred(picture: Picture, share: float) -> Picture:
    return np.asarray(cv2.GaussianBlur(picture, (0, 0), share * max(picture.shape)), np.uint8)


SPOILERS: dict[str, Callable[[Picture], Picture]] = {
    "dim": partial(_lit, gain=0.35, grain=2),
    "very dim": partial(_lit, gain=0.2, grain=3),
    "bright": partial(_lit, gain=1.5),
    "overexposed": partial(_lit, gain=2.0),
    "broad flicker bands": partial(_banded, bands=5, depth=0.55),
    "narrow flicker bands": partial(_banded, bands=14, depth=0.4),
    "hard shadow": partial(_shadowed, slope=0.0, gain=0.3),
    "slanting hard shadow": partial(_shadowed, slope=-1.0, gain=0.25),
    "JPEG at quality 20": partial(_compressed, quality=20),
    "JPEG at quality 10": partial(_compressed, quality=10),
    "400 pixels": partial(_small, side=400),
    "soft": partial(_blurred, share=0.0015),
    "blurred": partial(_blurred, share=0.003),
}
