"""Many readings on one picture, to see what kinds of scene fail."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

import cv2
import numpy as np

from companion.vision.drawing import draw_reading
from companion.vision.pictures import Picture
from companion.vision.reading import Reading

TILE = 380  # pixels
COLUMNS = 4


def tile(picture: Picture, reading: Reading, caption: str) -> Picture:
    """The part of the picture that holds the dice, with the reading drawn on it."""
    scale, left, top = TILE / max(picture.shape[:2]), 0, 0
    if things := (*reading.dice, *reading.doubts):
        boxes, margin = np.array([thing.box for thing in things]), 1.5 * max(thing.size for thing in things)
        left, top = np.maximum(boxes[:, :2].min(axis=0) - margin, 0).astype(int)
        right, bottom = np.minimum(boxes[:, 2:].max(axis=0) + margin, picture.shape[1::-1])
        scale = TILE / max(right - left, bottom - top)
    resized = np.asarray(
        cv2.resize(picture, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA), np.uint8
    )
    part = draw_reading(resized, reading.scaled(scale))[int(top * scale) :, int(left * scale) :][:TILE, :TILE]
    framed = np.zeros((TILE + 18, TILE, 3), np.uint8)
    framed[: part.shape[0], : part.shape[1]] = part
    cv2.putText(framed, caption, (2, TILE + 13), cv2.FONT_HERSHEY_SIMPLEX, 0.45, (255, 255, 255))
    return framed


def write_sheet(path: Path, tiles: Sequence[Picture]) -> None:
    padded = [*tiles, *[np.zeros_like(tiles[0])] * (-len(tiles) % COLUMNS)]
    rows = [np.hstack(padded[start : start + COLUMNS]) for start in range(0, len(padded), COLUMNS)]
    cv2.imwrite(str(path), np.vstack(rows))
