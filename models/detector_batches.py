"""Training batches for the detector, and its loss."""

from __future__ import annotations

import math
from collections.abc import Sequence

import cv2
import numpy as np
import torch
from numba import njit
from numpy.random import Generator
from torch import Tensor
from torch.nn import functional

from companion.vision.crops import Floats, Pyramid, levelled
from companion.vision.detector import CELL, SIZE_RANGE, USUAL_SIZE
from companion.vision.pictures import Picture
from models.augment import vary
from models.labels import Example, Mark

SIDE = 160  # pixels
BATCH = 16
PHOTO_SHARE = 0.22
EMPTY_SHARE = 0.25  # real pictures are mostly table, where the rendered ones are crowded
CELLS = SIDE // CELL
_MIDDLES = (np.arange(CELLS, dtype=np.float32) + 0.5) * CELL


def _tile(example: Example, size: float, rng: Generator, room: tuple[int, int]) -> tuple[Picture, list[Mark]]:
    """The example scaled so that its dice are about `size` pixels, cut to the room (width, height)."""
    edge = (
        sum(m.size for m in example.marks) / len(example.marks)
        if example.marks
        else size / rng.uniform(0.4, 1.3)
    )
    scale = min(size / edge, 1.5)
    small = Pyramid(example.picture).reduced(scale)
    across, down = small.shape[1] / example.picture.shape[1], small.shape[0] / example.picture.shape[0]
    x, y = rng.random(2) * small.shape[1::-1]
    if example.marks and rng.random() < 0.75:
        chosen = example.marks[rng.integers(len(example.marks))]
        x, y = chosen.x * across, chosen.y * down
    left = int(max(0, min(x - rng.random() * room[0], small.shape[1] - room[0])))
    top = int(max(0, min(y - rng.random() * room[1], small.shape[0] - room[1])))
    tile = vary(
        small[top : top + room[1], left : left + room[0]], rng, edge * scale, example.source == "rendered"
    )
    marks = [Mark(m.x * across - left, m.y * down - top, m.size * scale, m.face) for m in example.marks]
    if rng.random() < 0.5:
        tile = np.asarray(cv2.flip(tile, 1), np.uint8)
        marks = [Mark(tile.shape[1] - m.x, m.y, m.size, m.face) for m in marks]
    return tile, marks


@njit(cache=True)
def _paint(
    target: Floats, x: float, y: float, size: float, readable: bool, bounds: tuple[int, int, int, int]
) -> None:
    """Add a die to the planes: heat, offset x and y, log size, their weight, and cells to ignore."""
    left, top, right, bottom = bounds
    beyond = max(left - x, top - y, x - right, y - bottom) / size
    if beyond > 0.6:
        return
    x, y = min(max(x, left), right - 1), min(max(y, top), bottom - 1)
    column, row, reach = int(x / CELL), int(y / CELL), int(size * 0.6 / CELL) + 1
    rows = slice(max(0, row - reach), row + reach + 1)
    columns = slice(max(0, column - reach), column + reach + 1)
    near = target[:, rows, columns]
    if beyond > 0.15 or not readable:
        near[5] = 1
        return
    dx, dy = (x - _MIDDLES[columns]) / size, (y - _MIDDLES[rows]) / size
    heat = np.exp(-(dx[None, :] ** 2 + dy[:, None] ** 2) / (2 * (0.16 + 0.8 / size) ** 2))
    heat /= heat.max()
    weight = heat**2 / (heat**2).sum()
    for j, i in np.argwhere(heat > near[0]):
        near[:5, j, i] = heat[j, i], dx[i], dy[j], math.log(size / USUAL_SIZE), weight[j, i]


class DetectorBatches:
    """Mosaics of scenes and photos, with dice of every size that the detector must find."""

    def __init__(self, scenes: Sequence[Example], photos: Sequence[Example], rng: Generator) -> None:
        self._scenes, self._photos, self._rng = [s for s in scenes if s.marks], photos, rng
        self._empty = [scene for scene in scenes if not scene.marks]

    def _example(self) -> Example:
        kind = self._rng.random()
        pool = self._photos if kind < PHOTO_SHARE else self._empty if kind > 1 - EMPTY_SHARE else ()
        pool = pool or self._scenes
        return pool[int(self._rng.integers(len(pool)))]

    def _mosaic(self) -> tuple[Floats, Floats]:
        rng = self._rng
        canvas, target = np.zeros((3, SIDE, SIDE), np.float32), np.zeros((6, CELLS, CELLS), np.float32)
        size = math.exp(rng.uniform(*np.log(SIZE_RANGE)))
        top = 0
        while top < SIDE - 24:
            left, tallest = 0, SIDE - top
            while left < SIDE - 24:
                tile, marks = _tile(self._example(), size, rng, (SIDE - left, tallest))
                height, width = tile.shape[:2]
                # In a whole picture a patch is not centred on its own mean.
                shifted = levelled(tile) * math.exp(rng.normal(0, 0.2)) + rng.normal(0, 0.8)
                canvas[:, top : top + height, left : left + width] = shifted
                bounds = left, top, left + width, top + height
                for m in marks:
                    _paint(target, m.x + left, m.y + top, m.size, m.face != Mark.UNREADABLE, bounds)
                left, tallest = left + width, tallest if left else height
            top += tallest
        return canvas, target

    def batch(self) -> tuple[Floats, Floats]:
        pictures, targets = zip(*(self._mosaic() for _ in range(BATCH)), strict=True)
        return np.stack(pictures), np.stack(targets)

    def losses(self, output: Tensor, target: Tensor) -> dict[str, Tensor]:
        """A focal loss towards the heat itself, so that a large die's broad peak still scores high."""
        logits, heat, weight = output[:, 0], target[:, 0], target[:, 4]
        counted = (target[:, 5] == 0) | (heat > 0.3)
        surprise = functional.binary_cross_entropy_with_logits(logits, heat, reduction="none")
        focus = (torch.sigmoid(logits) - heat) ** 2
        # A die counts alike whatever its area.
        balance = 1 + 6 * weight
        dice = weight.sum() + 1
        misplaced = (output[:, 1:] - target[:, 1:4]).abs().sum(dim=1)
        return {
            "heat": (surprise * focus * balance * counted).sum() / dice,
            "place": 1.5 * (misplaced * weight).sum() / dice,
        }
