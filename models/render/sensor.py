"""What uneven light, a cheap lens and a cheap sensor do to a picture."""

from __future__ import annotations

import cv2
import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from models.render.surfaces import Floats, noise, spread

Picture = NDArray[np.uint8]


def develop(light: Floats) -> Picture:
    """Linear light as a BGR picture."""
    return np.asarray(cv2.convertScaleAbs(np.sqrt(np.maximum(light, 0)), alpha=255), np.uint8)


def _relight(light: Floats, rng: Generator, unit: float) -> Floats:
    shape = light.shape[0], light.shape[1]
    gain = np.exp(noise(rng, shape, unit * 7) * rng.uniform(0, 0.4))
    if rng.random() < 0.25:  # the shadow of a hand, a phone or a tray's wall
        edge = noise(rng, shape, unit * rng.uniform(3, 9)) * spread(rng, 2, 40)
        gain *= 1 - np.clip(edge, 0, 1) * rng.uniform(0.3, 0.85)
    if rng.random() < 0.22:  # pools of light, from a torch or through a gap
        pools = noise(rng, shape, unit * spread(rng, 0.7, 3), unit * spread(rng, 0.7, 2)) - rng.uniform(
            0.5, 1.3
        )
        gain *= 0.5 + np.clip(pools * spread(rng, 1, 4), 0, 1) * spread(rng, 0.7, 3)
    warmth = rng.normal(0.08, 0.22)
    balance = np.exp([-warmth, rng.normal(0, 0.05), warmth * 0.6])
    exposure = spread(rng, 0.6, 1.7) if rng.random() < 0.75 else spread(rng, 0.13, 3.2)
    light = light * cv2.merge([gain * float(exposure * channel) for channel in balance])
    if rng.random() < 0.2:  # glare, or a smeared lens
        light += (np.maximum(noise(rng, shape, unit * 4), 0) ** 2 * spread(rng, 0.01, 0.15))[..., None]
    return np.asarray(light, np.float32)


def _smear(light: Floats, rng: Generator, unit: float) -> Floats:
    kind = rng.random()
    if kind < 0.1:
        kernel = np.zeros((9, 9), np.float32)
        reach = np.clip(rng.normal(0, unit * 0.035, 2), -4, 4).round().astype(int)
        cv2.line(kernel, (4 - reach).tolist(), (4 + reach).tolist(), 1.0)
        return np.asarray(cv2.filter2D(light, -1, kernel / kernel.sum()), np.float32)
    sigma = unit * (rng.uniform(0.03, 0.068) if kind < 0.24 else rng.uniform(0.005, 0.03))
    return np.asarray(cv2.GaussianBlur(light, (0, 0), sigma), np.float32)


def degrade(light: Floats, rng: Generator, unit: float) -> Picture:
    """Linear light as a random camera records it. `unit` is a die's edge in pixels."""
    light = _smear(_relight(light, rng, unit), rng, unit)
    if rng.random() < 0.25:  # what is bright bleeds into what is not, and shrinks dark pips
        light += cv2.GaussianBlur(np.maximum(light - 0.7, 0), (0, 0), unit * 0.06) * rng.uniform(0.1, 0.7)
    if rng.random() < 0.5:  # phones roll highlights off where webcams clip them
        light = light * np.float32(1.4) / (1 + np.float32(0.6) * light)
    picture = develop(light)
    shape = picture.shape[0], picture.shape[1]
    grain = noise(rng, shape, rng.uniform(1, 2)) * spread(rng, 0.5, 7)
    tint = noise(rng, shape, 3) * spread(rng, 0.3, 4)
    noisy = cv2.add(picture, cv2.merge([grain + tint, grain, grain - tint]), dtype=cv2.CV_8U)
    if rng.random() < 0.4:
        amount = rng.uniform(0.3, 1.8)
        noisy = cv2.addWeighted(
            noisy, 1 + amount, cv2.GaussianBlur(noisy, (0, 0), rng.uniform(0.8, 2)), -amount, 0
        )
    packed = cv2.imencode(".jpg", noisy, [cv2.IMWRITE_JPEG_QUALITY, int(rng.integers(35, 98))])[1]
    return np.asarray(cv2.imdecode(packed, cv2.IMREAD_COLOR), np.uint8)
