"""Cheap changes of colour, light and sharpness, for training all the networks."""

from __future__ import annotations

import cv2
import numpy as np
from numpy.random import Generator

from companion.vision.pictures import Picture
from models.render.surfaces import spread

_LEVELS = np.arange(256) / 255
_CURVES = [(_LEVELS**gamma * 255).round().astype(np.uint8) for gamma in np.geomspace(0.6, 1.8, 12)]


def _recolour(picture: Picture, rng: Generator) -> Picture:
    swap, fade, curve, gain = rng.random(4)
    mixing = np.eye(3)[rng.permutation(3)] if swap < 0.25 else np.eye(3)
    saturation = 0.0 if fade < 0.06 else 0.5 + fade * 0.8
    mixing = (mixing * saturation + (1 - saturation) / 3) * (0.65 + gain * 0.55)
    if curve < 0.5:
        picture = np.asarray(cv2.LUT(picture, _CURVES[int(curve * 2 * len(_CURVES))]), np.uint8)
    return np.asarray(cv2.transform(picture, mixing), np.uint8)


def _shade(picture: Picture, rng: Generator, edge: float) -> Picture:
    """Under a shadow with a straight edge, or the bands of a flickering lamp."""
    height, width = picture.shape[:2]
    heading = rng.uniform(0, 2 * np.pi)
    xs, ys = (np.arange(side) - side * rng.uniform(0.2, 0.8) for side in (width, height))
    along = (xs[None] * np.cos(heading) + ys[:, None] * np.sin(heading)) / edge
    if rng.random() < 0.62:
        shade = np.clip(along / spread(rng, 0.01, 0.4), 0, 1) * rng.uniform(0.4, 0.82)
    else:
        shade = (1 + np.sin(along * spread(rng, 1.5, 20))) * rng.uniform(0.1, 0.33)
    return (picture * (1 - shade[..., None])).astype(np.uint8)


def _glare(picture: Picture, rng: Generator, edge: float) -> Picture:
    """With a lamp's soft reflection, which washes out what lies under it."""
    across, down = (
        (np.arange(side) - side * rng.uniform(0.3, 0.7)) / (edge * spread(rng, 0.15, 0.6))
        for side in picture.shape[1::-1]
    )
    veil = np.exp(-(across[None] ** 2) - down[:, None] ** 2)[..., None] * rng.uniform(0.4, 0.9)
    return (picture + veil * (255 - picture)).astype(np.uint8)


def _misexpose(picture: Picture, rng: Generator, edge: float) -> Picture:
    if rng.random() < 0.6:
        return np.asarray(cv2.convertScaleAbs(picture, alpha=rng.uniform(1.3, 2.3)), np.uint8)
    grain = rng.standard_normal(picture.shape, np.float32) * rng.uniform(0, 3)
    return np.clip(picture * rng.uniform(0.15, 0.45) + grain, 0, 255).astype(np.uint8)


def _soften(picture: Picture, rng: Generator, edge: float) -> Picture:
    """Out of focus, or from a camera that has few pixels for a die."""
    if rng.random() < 0.4:
        return np.asarray(cv2.GaussianBlur(picture, (0, 0), edge * spread(rng, 0.025, 0.13)), np.uint8)
    scale = min(1.0, rng.uniform(9, 22) / edge)
    size = max(1, round(picture.shape[1] * scale)), max(1, round(picture.shape[0] * scale))
    coarse = cv2.resize(picture, size, interpolation=cv2.INTER_AREA)
    return np.asarray(cv2.resize(coarse, picture.shape[1::-1]), np.uint8)


def _compress(picture: Picture, rng: Generator, edge: float) -> Picture:
    packed = cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, int(rng.integers(10, 45))])[1]
    return np.asarray(cv2.imdecode(packed, cv2.IMREAD_COLOR), np.uint8)


_FAULTS = ((_shade, 0.24), (_glare, 0.07), (_misexpose, 0.18), (_soften, 0.2), (_compress, 0.08))
RENDERED_FAULTS = 0.35  # of those chances, since rendered scenes come with a camera's faults


def vary(picture: Picture, rng: Generator, edge: float, rendered: bool) -> Picture:
    """In other colours, and now and then with a fault of light or camera. `edge` is a die's, in pixels."""
    picture = _recolour(picture, rng)
    for (fault, chance), draw in zip(_FAULTS, rng.random(len(_FAULTS)), strict=True):
        if draw < chance * (RENDERED_FAULTS if rendered and fault is not _shade else 1):
            picture = fault(picture, rng, edge)
    return picture
