"""What is printed on numbered dice, dominoes, cards and tiles, as masks of paint."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator

from models.render.typefaces import Mask, lettering, random_icon, random_typeface, suit

SIDE = 96  # pixels across a face
STROKES = (0.07, 0.1, 0.13, 0.165)
CORNERS = [(-1, -1), (1, 1), (-1, 1), (1, -1)]
PIP_LAYOUTS = [
    [],
    [(0, 0)],
    CORNERS[:2],
    [*CORNERS[:2], (0, 0)],
    CORNERS,
    [*CORNERS, (0, 0)],
    [*CORNERS, (-1, 0), (1, 0)],
]


def blank() -> Mask:
    return np.zeros((SIDE, SIDE), np.uint8)


def stamp(face: Mask, mark: Mask, width: float, height: float, x: float = 0.5, y: float = 0.5) -> Mask:
    """Paint `mark` on `face` with this size and centre, all as shares of the face."""
    size = max(1, round(width * face.shape[1])), max(1, round(height * face.shape[0]))
    scaled = cv2.resize(mark, size, interpolation=cv2.INTER_AREA)
    shift = np.array([[1, 0, x * face.shape[1] - size[0] / 2], [0, 1, y * face.shape[0] - size[1] / 2]])
    return np.maximum(face, cv2.warpAffine(scaled, shift, face.shape[::-1]), out=face)


@cache
def _engraved(text: str, typeface: Path, stroke: float) -> Mask:
    """The text with strokes of at least this share of its height, as an engraver would cut it."""
    glyph = lettering(text, typeface)
    padded = np.pad(glyph, 8)
    inked = padded > 127
    outline = cv2.morphologyEx(inked.astype(np.uint8), cv2.MORPH_GRADIENT, np.ones((2, 2), np.uint8))
    lacking = round(stroke * len(glyph) - 2.4 * inked.sum() / (outline.sum() + 1))
    if lacking < 1:
        return glyph
    wider = cv2.dilate(padded, cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (lacking + 1, lacking + 1)))
    x, y, width, height = cv2.boundingRect(wider)
    return np.asarray(wider[y : y + height, x : x + width], np.uint8)


def _border(rng: Generator) -> Mask:
    """The ring, frame or ornaments that some makers put around each numeral."""
    face, kind, weight = blank(), rng.integers(3), int(rng.integers(2, 5))
    if kind == 0:
        cv2.circle(face, (SIDE // 2, SIDE // 2), int(SIDE * 0.41), 255, weight, cv2.LINE_AA)
    elif kind == 1:
        cv2.rectangle(face, (9, 9), (SIDE - 10, SIDE - 10), 255, weight)
    else:
        ornament = random_icon(rng)
        for x, y in CORNERS:
            stamp(face, ornament[::y, ::x], 0.2, 0.2, 0.5 + 0.31 * x, 0.5 + 0.31 * y)
    return face


def numerals(texts: Sequence[str], seed: int, heights: tuple[float, float] = (0.36, 0.72)) -> list[Mask]:
    """The faces of one make of die, whose numerals take a share of the face within `heights`."""
    rng = np.random.default_rng(seed)
    typeface, height, stretch = random_typeface(rng), rng.uniform(*heights), rng.uniform(0.8, 1.2)
    stroke, six_mark, plain_one = float(rng.choice(STROKES)), rng.integers(4), rng.random() < 0.15
    border = _border(rng) if height < 0.58 and rng.random() < 0.08 else blank()
    faces = []
    for text in texts:
        glyph = _engraved(text, typeface, stroke)
        width = min(height * stretch * glyph.shape[1] / glyph.shape[0], 0.76, heights[1] * 1.15)
        solid = np.full((8, 8), 255, np.uint8)
        if text == "1" and plain_one:
            glyph, width = solid, height * (stroke + 0.02)
        x, y = rng.normal(0.5, 0.015, 2)
        face, thick = border.copy(), height * (stroke + 0.01)
        if text in ("6", "9") and six_mark:
            y -= rng.uniform(0, 0.05) * (six_mark < 3)
            below, dot = y + height / 2 + thick * rng.uniform(1, 1.5), lettering(".", typeface)
            if six_mark == 1:
                stamp(face, solid, width * rng.uniform(0.7, 1.1), thick * 0.8, x, below)
            elif six_mark == 2 and rng.random() < 0.5:
                stamp(face, dot, thick * 1.4, thick * 1.4, x, below)
            else:
                stamp(face, dot, thick * 1.4, thick * 1.4, x + width / 2 + thick, y + (height - thick) / 2)
        faces.append(stamp(face, glyph, width, height, x, y))
    return faces


def domino(rng: Generator) -> Mask:
    """Two halves side by side, squeezed into a square."""
    face, spread, radius = (
        np.zeros((SIDE, 2 * SIDE), np.uint8),
        rng.uniform(0.22, 0.3),
        rng.uniform(0.07, 0.11),
    )
    for middle in (0.5, 1.5):
        for across, along in PIP_LAYOUTS[rng.integers(7)]:
            place = int((middle + along * spread) * SIDE), int((0.5 + across * spread) * SIDE)
            cv2.circle(face, place, int(radius * SIDE), 255, -1, cv2.LINE_AA)
    margin, paint = int(rng.integers(4, 14)), int(rng.integers(170, 256))
    cv2.line(face, (SIDE, margin), (SIDE, SIDE - margin), paint, int(rng.integers(2, 6)))
    if rng.random() < 0.3:
        cv2.circle(face, (SIDE, SIDE // 2), int(rng.integers(4, 7)), 150, -1)
    return np.asarray(cv2.resize(face, (SIDE, SIDE), interpolation=cv2.INTER_AREA), np.uint8)


def playing_card(rng: Generator) -> Mask:
    face, count, mark = blank(), int(rng.integers(1, 7)), suit(int(rng.integers(4)))
    size, reach = rng.uniform(0.17, 0.26), rng.uniform(0.22, 0.32)
    for x, y in PIP_LAYOUTS[count]:
        stamp(
            face, mark[:: -1 if y > 0 else 1], size, size * 0.75, 0.5 + 0.2 * x * (count > 3), 0.5 + reach * y
        )
    index = lettering("A23456"[count - 1], random_typeface(rng))
    for turn in range(rng.integers(1, 3)):
        stamp(face, index, 0.09, 0.09, 0.1, 0.09)
        stamp(face, mark, 0.09, 0.07 * turn, 0.1, 0.19)
        face = face[::-1, ::-1].copy()
    return face


def legend(rng: Generator) -> Mask:
    """A number, a letter or an icon, as tokens, tiles, keys and cards carry."""
    kind, size = rng.random(), rng.uniform(0.3, 0.75)
    if kind < 0.12:
        return stamp(blank(), random_icon(rng), size, size)
    number = rng.integers(1, 7) if kind < 0.6 else rng.integers(7, 100)
    text = str(number) if kind < 0.85 else chr(rng.integers(65, 91))
    return numerals([text], int(rng.integers(1 << 30)), (0.3, 0.7))[0]
