"""What a bad cable, a starved encoder or a lamp does to one picture. ``number`` counts the frames."""

from collections.abc import Callable

import cv2
import numpy as np

from companion.vision.pictures import Picture

Glitch = Callable[[Picture, int], Picture]


def smeared(picture: Picture, number: int) -> Picture:
    """A decoder that has lost the rest of a frame repeats the last row that it has."""
    row = len(picture) // 4
    return np.concatenate([picture[:row], picture[row : row + 1].repeat(len(picture) - row, axis=0)])


def cut_off(picture: Picture, number: int) -> Picture:
    """A webcam's JPEG that ends early is grey from there on."""
    spoilt = picture.copy()
    spoilt[len(picture) * (2 + number % 2) // 8 :] = 128
    return spoilt


def torn(picture: Picture, number: int) -> Picture:
    """The lower part has slipped sideways."""
    row, slip = len(picture) // 3, picture.shape[1] // 7
    return np.concatenate([picture[:row], np.roll(picture[row:], slip, axis=1)])


def jittering(picture: Picture, number: int) -> Picture:
    """Strips slip sideways, by another distance in each frame."""
    rng, reach = np.random.default_rng(number), picture.shape[1] // 10
    strips = np.array_split(picture, 9)
    return np.concatenate([np.roll(strip, rng.integers(-reach, reach), axis=1) for strip in strips])


def blocky(picture: Picture, number: int) -> Picture:
    """The left two thirds are flat squares, each about as large as a die."""
    height, width = picture.shape[:2]
    side = max(height, width) // 20
    squares = cv2.resize(picture, (width // side, height // side), interpolation=cv2.INTER_AREA)
    spoilt = np.asarray(cv2.resize(squares, (width, height), interpolation=cv2.INTER_NEAREST), np.uint8)
    spoilt[:, 2 * width // 3 :] = picture[:, 2 * width // 3 :]
    return spoilt


def scrambled(picture: Picture, number: int) -> Picture:
    """Many squares show another part of the picture, as after a lost packet."""
    rng, spoilt = np.random.default_rng(number // 2), picture.copy()
    height, width = picture.shape[:2]
    side = max(height, width) // 16
    for _ in range(80):
        (y, from_y), (x, from_x) = (rng.integers(0, span // side, 2) * side for span in (height, width))
        spoilt[y : y + side, x : x + side] = picture[from_y : from_y + side, from_x : from_x + side]
    return spoilt


def half_lit(picture: Picture, number: int) -> Picture:
    """One of two lamps goes out, and leaves the left of the table in deep shade."""
    light = np.clip(np.linspace(-2, 3, picture.shape[1], dtype=np.float32), 0.12, 1)
    return np.asarray(cv2.convertScaleAbs(picture * light[:, None]), np.uint8)


def dazzled(picture: Picture, number: int) -> Picture:
    """A flash, or an exposure that has gone wrong."""
    return np.asarray(cv2.convertScaleAbs(picture, alpha=3.5, beta=60), np.uint8)


GLITCHES: dict[str, Glitch] = {
    glitch.__name__.replace("_", "-"): glitch
    for glitch in (smeared, cut_off, torn, jittering, blocky, scrambled, half_lit, dazzled)
}


def banded(picture: Picture, phase: float, depth: float, bands: float = 4.5) -> Picture:
    """A pulsing lamp under a rolling shutter. The darkest rows lose ``depth`` of their light."""
    wave = np.sin(np.linspace(0, 2 * np.pi * bands, len(picture), dtype=np.float32) + phase)
    light = 1 - depth * (1 + wave) / 2
    return np.asarray(cv2.convertScaleAbs(picture * light[:, None, None]), np.uint8)


def compressed(picture: Picture, quality: int) -> Picture:
    """``quality`` is JPEG's, from 1 to 100."""
    data = cv2.imencode(".jpg", picture, (cv2.IMWRITE_JPEG_QUALITY, quality))[1]
    return np.asarray(cv2.imdecode(data, cv2.IMREAD_COLOR), np.uint8)
