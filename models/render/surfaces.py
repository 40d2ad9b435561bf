"""Procedural table tops, in displayed colours from 0 to 1. `unit` is a die's edge in pixels."""

from __future__ import annotations

import colorsys
from collections.abc import Callable
from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from models.render.bodies import Colour
from models.render.typefaces import lettering, random_typeface

Floats = NDArray[np.float32]
Shape = tuple[int, int]
"""Height and width."""

PRINTED_LETTERS = list("abbcdeeghiiklmnoooprstuyz ABDHOQR0123456689.:%  ")


def hsv(hue: float, saturation: float, value: float) -> Colour:
    red, green, blue = colorsys.hsv_to_rgb(hue % 1, saturation, value)
    return blue, green, red


def any_colour(rng: Generator) -> Colour:
    kind = rng.random()
    if kind < 0.28:
        return hsv(rng.random(), rng.uniform(0, 0.12), rng.uniform(0.7, 0.98))
    if kind < 0.45:
        return hsv(rng.random(), rng.uniform(0, 0.3), rng.uniform(0.05, 0.3))
    return hsv(rng.random(), rng.uniform(0, 0.95), rng.uniform(0.2, 0.95))


def spread(rng: Generator, low: float, high: float) -> float:
    """A number whose logarithm is uniform."""
    return float(np.exp(rng.uniform(np.log(low), np.log(high))))


def noise(rng: Generator, shape: Shape, across: float, down: float | None = None) -> Floats:
    """Smooth noise of about unit strength whose features are so many pixels across and down."""
    cells = rng.standard_normal(
        (int(shape[0] / (down or across)) + 2, int(shape[1] / across) + 2), np.float32
    )
    return np.asarray(cv2.resize(cells, shape[::-1], interpolation=cv2.INTER_CUBIC), np.float32)


def _tinted(colour: Colour, shade: Floats) -> Floats:
    return np.asarray(cv2.merge([(1 + shade) * float(channel) for channel in colour]), np.float32)


def _two_tone(rng: Generator, share: Floats) -> Floats:
    return np.add(_tinted(any_colour(rng), -share), _tinted(any_colour(rng), np.subtract(share, 1)))


def _grid(shape: Shape) -> tuple[Floats, Floats]:
    return np.arange(shape[1], dtype=np.float32)[None], np.arange(shape[0], dtype=np.float32)[:, None]


def plain(rng: Generator, shape: Shape, unit: float) -> Floats:
    return _tinted(any_colour(rng), noise(rng, shape, unit * 3) * 0.02 + noise(rng, shape, 2) * 0.008)


def felt(rng: Generator, shape: Shape, unit: float) -> Floats:
    colour = hsv(rng.uniform(0.3, 0.45), rng.uniform(0.5, 0.9), rng.uniform(0.3, 0.6))
    return _tinted(colour, noise(rng, shape, 1.5) * 0.04 + noise(rng, shape, unit) * 0.02)


def carpet(rng: Generator, shape: Shape, unit: float) -> Floats:
    tuft = max(1.2, unit * spread(rng, 0.03, 0.3))
    shade = noise(rng, shape, tuft) * spread(rng, 0.04, 0.35) + noise(rng, shape, tuft * 4) * 0.06
    return _tinted(any_colour(rng), shade)


def flecked(rng: Generator, shape: Shape, unit: float) -> Floats:
    """Dust, lint, scratches and terrazzo."""
    size = max(1.2, unit * spread(rng, 0.03, 0.2))
    level = noise(rng, shape, size * spread(rng, 1, 3), size) + 0.4 * noise(rng, shape, unit * 2)
    share = np.clip((level - rng.uniform(1.3, 2.6)) * 3, 0, 1)[..., None]
    base = _tinted(any_colour(rng), noise(rng, shape, 1.5) * spread(rng, 0.02, 0.2))
    return np.asarray(base + share * (np.array(any_colour(rng), np.float32) - base), np.float32)


def dusty(rng: Generator, shape: Shape, unit: float) -> Floats:
    """Crumbs, hairs and specks on a grainy mat."""
    grain = noise(rng, shape, rng.uniform(1.2, 2.5)) * spread(rng, 0.02, 0.4)
    dark = rng.random() < 0.5  # pale dust shows most on a dark mat
    mat = hsv(rng.random(), rng.uniform(0, 0.4), rng.uniform(0.15, 0.5)) if dark else any_colour(rng)
    sheet = cv2.convertScaleAbs(_tinted(mat, grain), alpha=255)
    ink = np.array(hsv(0.12, rng.uniform(0, 0.4), 0.9) if dark else any_colour(rng)) * 255
    for _ in range(int(spread(rng, 5, 400))):
        place, length = rng.integers(0, shape[::-1]).tolist(), unit * spread(rng, 0.015, 0.13)
        axes = int(length * 8), int(length * 8 * rng.uniform(0.15, 1))
        colour = (ink * rng.uniform(0.6, 1.1)).tolist()
        cv2.ellipse(sheet, [8 * v for v in place], axes, rng.uniform(0, 180), 0, 360, colour, -1, 16, 3)
    return sheet.astype(np.float32) / np.float32(255)


def knitted(rng: Generator, shape: Shape, unit: float) -> Floats:
    """Loops and stitches in rows, each of its own shade."""
    x, y = _grid(shape)
    step = max(2.5, unit * spread(rng, 0.1, 0.5))
    row = y / step + noise(rng, shape, step * 3) * 0.12
    column = x / (step * spread(rng, 0.7, 2)) + np.floor(row) * float(rng.choice([0, 0.5]))
    shades = rng.random((32, 32), np.float32) ** spread(rng, 0.3, 3)
    bump = np.abs(np.sin(np.pi * row) * np.sin(np.pi * column))
    share = bump * shades[row.astype(int) % 32, column.astype(int) % 32]
    return _two_tone(rng, share.astype(np.float32)) * (1 - rng.uniform(0, 0.7) * (1 - bump[..., None]))


def wood(rng: Generator, shape: Shape, unit: float) -> Floats:
    x, y = _grid(shape)
    rings = y / (unit * spread(rng, 0.1, 0.9)) + noise(rng, shape, unit * 8, unit * 2) * rng.uniform(0.2, 1.5)
    shade = noise(rng, shape, unit * 2, 1.6) * spread(rng, 0.01, 0.09)
    for _ in range(rng.choice([0, 0, 1, 3, 6])):
        radius = unit * spread(rng, 0.08, 0.6)
        knot = ((x - rng.uniform(0, shape[1])) / 1.4) ** 2 + (y - rng.uniform(0, shape[0])) ** 2
        rings += 4 / (1 + knot / (3 * radius) ** 2)
        shade -= rng.uniform(0.1, 0.6) / (1 + (knot / radius**2) ** 2)
        shade -= rng.uniform(0, 0.45) * np.exp(-((np.sqrt(knot) / radius - rng.uniform(1, 2)) ** 2) * 12)
    shade += (rings - np.floor(rings) - 0.5) * spread(rng, 0.03, 0.35)
    if rng.random() < 0.35:
        plank = y / (unit * rng.uniform(2, 6))
        shade += np.sin(np.floor(plank) * 7) * 0.12 - 0.5 * (plank % 1 < 0.02)
    return _tinted(hsv(rng.uniform(0.04, 0.12), rng.uniform(0.15, 0.8), rng.uniform(0.25, 0.9)), shade)


def cloth(rng: Generator, shape: Shape, unit: float) -> Floats:
    """Weave, stripes or checks."""
    x, y = _grid(shape)
    step, sharp = unit * spread(rng, 0.02, 0.5), spread(rng, 1, 10)
    wrinkle = noise(rng, shape, unit * 3) * 0.4
    across, down = (np.clip(np.sin(axis / step + wrinkle) * sharp, -1, 1) for axis in (x, y))
    pattern = (across * down, (across + down) / 2, across, np.minimum(across, down))[rng.integers(4)]
    share = (pattern + 1) * spread(rng, 0.06, 0.5)
    return _two_tone(rng, share.astype(np.float32))


def dotted(rng: Generator, shape: Shape, unit: float) -> Floats:
    """Polka dots, pegboards and mesh, often spaced like pips."""
    x, y = _grid(shape)
    step = unit * spread(rng, 0.2, 1.5)
    row = y / step
    column = x / step + np.floor(row) * float(rng.choice([0, 0.5]))
    away = np.hypot(column % 1 - 0.5, row % 1 - 0.5)
    share = np.clip((rng.uniform(0.1, 0.38) - away) * step, 0, 1)
    return _two_tone(rng, share)


def blotched(rng: Generator, shape: Shape, unit: float) -> Floats:
    """Floral prints, stone and camouflage."""
    surface = plain(rng, shape, unit)
    for _ in range(rng.integers(1, 4)):
        size = unit * spread(rng, 0.12, 1.5)
        level = noise(rng, shape, size) + 0.3 * noise(rng, shape, max(1.5, size / 3))
        level = 0.25 - np.abs(level) if rng.random() < 0.35 else level - rng.uniform(0, 1.4)
        share = np.clip(level * spread(rng, 1, 12), 0, 1)[..., None]
        surface += share * (np.array(any_colour(rng), np.float32) - surface)
    return surface


def _line_of_type(rng: Generator, typeface: Path, height: int, width: int) -> Floats:
    """Where the ink is, from 0 to 1."""
    words = lettering("".join(rng.choice(PRINTED_LETTERS, 24)), typeface)
    size = max(1, round(words.shape[1] * height / len(words))), height
    line = np.pad(cv2.resize(words, size, interpolation=cv2.INTER_AREA), ((0, 0), (0, height)))
    return np.tile(line, width // line.shape[1] + 1)[:, :width] / np.float32(255)


def printed(rng: Generator, shape: Shape, unit: float) -> Floats:
    """Book covers, score sheets and squared paper."""
    sheet = np.full((*shape, 3), any_colour(rng), np.float32)
    if rng.random() < 0.4:
        step, ink = max(4, int(unit * spread(rng, 0.25, 1.4))), any_colour(rng)
        sheet[::step], sheet[:, ::step] = ink, ink
    top = 0
    while top < shape[0]:
        tall = 2 + int(unit * spread(rng, 0.2, 2))
        rows = sheet[top : top + tall]
        line = _line_of_type(rng, random_typeface(rng), tall, shape[1])[: len(rows), :, None]
        rows += line * (np.array(any_colour(rng), np.float32) - rows)
        top += int(tall * rng.uniform(1.05, 2.2))
    return sheet


def _keycap(rng: Generator, side: int, typeface: Path, shape: tuple[float, ...]) -> tuple[Floats, Floats]:
    """How bright a key is, with 0 for the gap around it, and where its legend is."""
    gap, skirt, skirt_shade, inset, size = shape
    shade, ink = np.zeros((2, side, side), np.float32)
    low, top = int(side * gap / 2), int(side * (gap / 2 + skirt))
    shade[low : side - low - 1, low : side - low - 1] = skirt_shade * rng.uniform(0.9, 1.1)
    shade[low : side - 2 * top + low - 1, top : side - top - 1] = rng.uniform(0.9, 1.1)
    for line in range(rng.choice([1, 1, 2])):
        text = "".join(map(chr, rng.integers(33, 97, rng.choice([1, 1, 1, 2, 3]))))
        glyph = lettering(text, typeface)
        scale = min(side * size / max(len(glyph), 40), side * 0.55 / glyph.shape[1])
        place = [[scale, 0, side * inset], [0, scale, side * (inset * 0.7 + line * size * 1.2)]]
        ink += cv2.warpAffine(cv2.blur(glyph, (3, 3)), np.array(place), (side, side)) / np.float32(255)
    return shade, ink


def keyboard(rng: Generator, shape: Shape, unit: float) -> Floats:
    dark, step, typeface = rng.random() < 0.75, int(unit * rng.uniform(1, 1.9)), random_typeface(rng)
    key = hsv(rng.random(), rng.uniform(0, 0.35), rng.uniform(0.06, 0.3) if dark else rng.uniform(0.65, 0.95))
    paint, between = hsv(0, 0, rng.uniform(0.65, 1) if dark else 0.2), hsv(0, 0, spread(rng, 0.03, 0.6))
    glow = np.ones(shape, np.float32)
    if dark and rng.random() < 0.5:  # lit from below
        paint = between = hsv(rng.random(), rng.uniform(0.2, 1), 1)
        glow = np.clip(noise(rng, shape, unit) * 0.25 + rng.uniform(0, 0.6), 0.03, 1)
    cap = tuple(rng.uniform((0.04, 0, 0.3, 0.2, 0.16), (0.2, 0.17, 1.2, 0.42, 0.4)))
    keys = [np.dstack(_keycap(rng, step, typeface, cap)) for _ in range(24)]
    rows = [
        np.hstack([keys[n] for n in rng.integers(24, size=shape[1] // step + 2)])[:, rng.integers(step) :]
        for _ in range(shape[0] // step + 1)
    ]
    shade, ink = np.vstack([row[:, : shape[1]] for row in rows])[: shape[0]].transpose(2, 0, 1)
    gaps = np.asarray(cv2.blur((shade == 0).astype(np.float32), (3, 3)), np.float32)
    sheet = np.add(_tinted(key, shade - 1), _tinted(between, glow * gaps - 1))
    return np.asarray(sheet + np.minimum(ink, 1)[..., None] * (np.array(paint) - sheet), np.float32)


SURFACES: dict[str, Callable[[Generator, Shape, float], Floats]] = {
    surface.__name__: surface
    for surface in (
        *(plain, felt, carpet, flecked, dusty, knitted, wood),
        *(cloth, dotted, blotched, printed, keyboard),
    )
}
