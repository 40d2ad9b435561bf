"""Numerals and logos painted on real dice.

Every real die in the training photos has pips, so without these the networks take a real look for pips.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace

import cv2
import numpy as np
from numpy.random import Generator

from companion.vision.classifier import SYMBOL
from companion.vision.crops import CropShape, Pyramid, View
from companion.vision.pictures import Picture
from models.labels import Example, Mark
from models.render.prints import SIDE, numerals
from models.render.symbols import symbol
from models.render.typefaces import Mask

PATCH = CropShape(side=144, span=3.6)  # room for the classifier's crop at any turn
PIP_REACH = 0.2  # edges from the face's centre within which the pip of a 1 is painted out
LEAST_EDGE = 30  # pixels
LEAST_CONTRAST = 60  # grey levels between the pip and its face
COPIES = 6
LOGO_SHARE = 0.3


def _blanked(patch: Picture) -> tuple[Picture, Picture]:
    """The die without its one pip, and the pip's colour."""
    hole = np.zeros(patch.shape[:2], np.uint8)
    cv2.circle(hole, (PATCH.side // 2,) * 2, round(PIP_REACH * PATCH.edge), 1, -1)
    blank = np.asarray(cv2.inpaint(patch, hole, 3, cv2.INPAINT_TELEA), np.uint8)
    return blank, patch.reshape(-1, 3)[cv2.absdiff(patch, blank).sum(axis=2).argmax()]


def _painted(blank: Picture, figure: Mask, ink: Picture, mark: Mark, rng: Generator) -> Picture:
    slant = np.array([mark.slant_x, mark.slant_y])
    steepness = min(float(slant @ slant), 0.7)
    shortening = np.eye(2) - np.outer(slant, slant) / (1 + np.sqrt(1 - steepness))
    axes = shortening @ View(rng.uniform(0, 360)).axes() * (PATCH.edge / len(figure) * rng.uniform(0.8, 0.95))
    placing = np.column_stack([axes, PATCH.side / 2 - axes.sum(axis=1) * len(figure) / 2])
    soft = cv2.GaussianBlur(figure, (0, 0), len(figure) / SIDE * rng.uniform(1, 2.2))
    cover = cv2.warpAffine(soft, placing, blank.shape[:2])[..., None] / np.float32(255)
    return (blank + cover * (ink.astype(np.float32) - blank)).astype(np.uint8)


def _in_patch(mark: Mark, middle: Mark) -> Mark:
    zoom = PATCH.edge / middle.size
    x, y = (PATCH.side / 2 + zoom * step for step in (mark.x - middle.x, mark.y - middle.y))
    return replace(mark, x=x, y=y, size=mark.size * zoom, face=Mark.UNREADABLE)


def _copies(photo: Example, one: Mark, rng: Generator) -> Iterator[Example]:
    blank, ink = _blanked(Pyramid(photo.picture).crop(one.spot, View(), PATCH))
    if abs(ink.mean() - blank[PATCH.side // 2, PATCH.side // 2].mean()) < LEAST_CONTRAST:
        return
    others = [_in_patch(mark, one) for mark in photo.marks if mark is not one]
    for make in rng.integers(1 << 30, size=COPIES).tolist():
        face = SYMBOL if rng.random() < LOGO_SHARE else int(rng.integers(1, 7))
        figure = symbol(make) if face == SYMBOL else numerals([str(face)], make)[0]
        mark = replace(_in_patch(one, one), face=face, numeral=face != SYMBOL)
        yield Example(_painted(blank, figure, ink, one, rng), [mark, *others], photo.source)


def overprinted(photos: Sequence[Example], seed: int) -> Iterator[Example]:
    """Patches of the photos, each with one readable die: a 1 whose pip has become a figure."""
    rng = np.random.default_rng(seed)
    for photo in photos:
        for mark in photo.marks:
            placed = not np.isnan(mark.slant_x) and photo.inset(mark) > 0.6
            if mark.face == 1 and mark.size >= LEAST_EDGE and placed:
                yield from _copies(photo, mark, rng)
