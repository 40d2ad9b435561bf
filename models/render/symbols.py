"""Made-up logos for dice, coins and caps."""

from __future__ import annotations

from functools import lru_cache

import cv2
import numpy as np
from numpy.random import Generator

from models.render.prints import SIDE, blank, stamp
from models.render.typefaces import Mask, lettering, random_icon, random_typeface

MIDDLE = SIDE // 2


def _skull(mask: Mask, rng: Generator) -> None:
    wide, eye = int(rng.integers(19, 28)), int(rng.integers(5, 9))
    if rng.random() < 0.4:
        cv2.line(mask, (18, 22), (78, 76), 255, 6)
        cv2.line(mask, (78, 22), (18, 76), 255, 6)
    cv2.ellipse(mask, (MIDDLE, 41), (wide, 23), 0, 0, 360, 255, -1)
    cv2.rectangle(mask, (MIDDLE - wide * 3 // 5, 50), (MIDDLE + wide * 3 // 5, 76), 255, -1)
    for side in (-1, 1):
        cv2.ellipse(mask, (MIDDLE + side * wide * 9 // 20, 44), (eye, eye - 1), side * -20, 0, 360, 0, -1)
    cv2.fillPoly(mask, [np.array([(48, 51), (44, 60), (52, 60)])], 0)
    for x in range(39, 60, 6):
        cv2.line(mask, (x, 67), (x, 77), 0, 1)


def _star(mask: Mask, rng: Generator) -> None:
    points = int(rng.integers(3, 9))
    angles = np.arange(2 * points) * np.pi / points
    radii = np.tile([rng.uniform(30, 39), rng.uniform(8, 19)], points)
    outline = (MIDDLE + radii * [np.sin(angles), np.cos(angles)]).T.astype(np.int32)
    if rng.random() < 0.7:
        cv2.fillPoly(mask, [outline], 255)
    else:
        cv2.polylines(mask, [outline], True, 255, 4)


def _letters(mask: Mask, rng: Generator) -> None:
    text = "".join(rng.choice(list("ABEFGHKMNRSTVWXYZ&#?$"), rng.choice([1, 1, 2, 3])))
    font, weight = int(rng.choice([0, 2, 3, 4, 7])), int(rng.integers(3, 8))
    sheet = np.zeros((120, 260), np.uint8)
    cv2.putText(sheet, text, (10, 90), font, 2.5, 255, weight)
    x, y, width, height = cv2.boundingRect(sheet)
    tall = int(rng.integers(16, 30))
    letters = cv2.resize(sheet[y : y + height, x : x + width], (60, 2 * tall))
    mask[MIDDLE - tall : MIDDLE + tall, 18:78] = letters


def _crest(mask: Mask, rng: Generator) -> None:
    for stroke in range(rng.integers(3, 8)):
        points = rng.integers(16, 80, (rng.integers(3, 7), 2)).astype(np.int32)
        if rng.random() < 0.55:
            cv2.fillPoly(mask, [points], 255 if stroke != 2 else 0)
        else:
            cv2.polylines(mask, [points], False, 255, int(rng.integers(2, 6)))
    if rng.random() < 0.7:
        mask[:, MIDDLE:] = mask[:, :MIDDLE][:, ::-1]


def _icon(mask: Mask, rng: Generator) -> None:
    icon = random_icon(rng)
    height, width = np.array(icon.shape) * rng.uniform(0.55, 0.82) / max(icon.shape)
    stamp(mask, np.asarray(cv2.dilate(icon, np.ones((rng.integers(1, 4),) * 2)), np.uint8), width, height)


def _name(mask: Mask, rng: Generator) -> None:
    """A club's or a shop's name in one or two lines, perhaps under an icon."""
    typeface, lines = random_typeface(rng), int(rng.integers(1, 3))
    for line in range(lines):
        word = "".join(map(chr, rng.integers(65, 91, rng.integers(3, 7))))
        stamp(mask, lettering(word, typeface), 0.72, rng.uniform(0.18, 0.28), y=0.65 - 0.3 * line)
    if lines == 1:
        stamp(mask, random_icon(rng), 0.38, 0.36, y=0.3)


def _spokes(mask: Mask, rng: Generator) -> None:
    """One fine figure, repeated around the middle."""
    points, arms = rng.uniform((-10, 2), (10, 38), (rng.integers(3, 7), 2)), int(rng.integers(3, 7))
    weight = int(rng.integers(2, 5))
    for arm in range(arms):
        turn = cv2.getRotationMatrix2D((0, 0), 360 * arm / arms, 1)[:, :2]
        cv2.polylines(mask, [(points @ turn + MIDDLE).astype(np.int32)], True, 255, weight, cv2.LINE_AA)


_DRAWINGS = (_skull, _star, _letters, _crest, _crest, _icon, _icon, _icon, _icon, _name, _spokes)


@lru_cache(maxsize=64)
def symbol(seed: int) -> Mask:
    """A logo that covers most of a face. Seed 0 is a skull."""
    rng, mask = np.random.default_rng(seed), blank()
    _DRAWINGS[seed % len(_DRAWINGS)](mask, rng)
    frame = rng.random()
    if frame < 0.15:
        cv2.circle(mask, (MIDDLE, MIDDLE), 37, 255, 3)
    elif frame < 0.25:
        disc = np.zeros_like(mask)
        cv2.circle(disc, (MIDDLE, MIDDLE), 37, 255, -1)
        mask[:] = disc & ~mask
    return mask
