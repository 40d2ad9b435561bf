"""Training batches for the classifier, and its loss."""

from __future__ import annotations

import math
from collections import deque
from collections.abc import Sequence
from itertools import accumulate

import cv2
import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor
from torch.nn import functional

from companion.vision.classifier import ASKEW, KINDS, LOG_SIZE, NOT_A_DIE, SHIFT, SLANT, SYMBOL
from companion.vision.crops import CROP_SIDE, Floats, Pyramid, Spot, View, standardised
from models.augment import recolour
from models.labels import Mark
from models.shelf import Example

BATCH = 96
PHOTO_SHARE = 0.17
STACKED_SHARE = 0.09  # dice that lie on another are rare in the scenes, and look nearly like flat ones
SYMBOL_SHARE = 0.14  # logos vary far more than pips do
NEGATIVE_SHARE = 0.3
REVISITED = 6000  # decoys that fooled the network lately, which it is shown again
UPRIGHT_SLANT = 0.55  # sine of the angle of view beyond which a picture has an up and is not turned far
CUT_MARGIN = 0.4  # edges; a top face centred nearer than this to the picture's edge may lose pips
OFF_CENTRE = 0.48  # edges from every top face's centre at which a spot is not a die
OFF_SIZE = 1.9  # the ratio of sizes at which a pip or a heap is not a die
SMOOTHING = 0.004

Lure = tuple[Example, Spot]
"""A place where the detector sees a die and there is none."""


def is_die(spot: Spot, marks: Sequence[Mark]) -> bool:
    return any(
        math.hypot(m.x - spot.x, m.y - spot.y) < OFF_CENTRE * m.size
        and 1 / OFF_SIZE < spot.size / m.size < OFF_SIZE
        for m in marks
    )


def _inset(example: Example, mark: Mark) -> float:
    """How far inside the picture a die's centre is, in edges."""
    height, width = example.picture.shape[:2]
    return min(mark.x, mark.y, width - mark.x, height - mark.y) / mark.size


def _is_stacked(example: Example, mark: Mark) -> bool:
    return mark.askew and any(
        other.askew and 0 < math.hypot(other.x - mark.x, other.y - mark.y) < 0.65 * mark.size
        for other in example.marks
    )


def _dice(examples: Sequence[Example]) -> list[tuple[Example, Mark]]:
    return [(e, m) for e in examples for m in e.marks if m.face != Mark.UNREADABLE and _inset(e, m) > -0.15]


class ClassifierLessons:
    """Crops of dice, slightly misplaced as the detector leaves them, and crops of everything else."""

    def __init__(
        self, scenes: Sequence[Example], photos: Sequence[Example], lures: Sequence[Lure], rng: Generator
    ) -> None:
        self._rendered, self._lures, self._rng = _dice(scenes), lures, rng
        stacked = [die for die in self._rendered if _is_stacked(*die)]
        symbols = [(example, mark) for example, mark in self._rendered if mark.face == SYMBOL]
        bounds = accumulate((PHOTO_SHARE, STACKED_SHARE, SYMBOL_SHARE))
        self._pools = list(zip(bounds, (_dice(photos), stacked, symbols), strict=True))
        self._tables = [*(scene for scene in scenes if not scene.marks), *photos] or scenes
        self._fooling: deque[Lure] = deque(maxlen=REVISITED)
        self._shown: list[Lure] = []

    def _any_die(self) -> tuple[Example, Mark]:
        draw = self._rng.random()
        pool = next((pool for bound, pool in self._pools if draw < bound), None) or self._rendered
        return pool[self._rng.integers(len(pool))]

    def _view(self, upright: bool) -> View:
        turn, mirror, stretch = self._rng.random(3)
        return View(
            (turn - 0.5) * (36 if upright else 360), mirror < 0.5, stretch=math.exp((stretch - 0.5) * 0.16)
        )

    def _positive(self) -> tuple[Example, Spot, View, list[float]]:
        example, mark = self._any_die()
        sloppy = 0.15 if self._rng.random() < 0.35 else 0.06
        right, down, grow = np.clip(self._rng.normal(0, sloppy, 3), -0.29, 0.29)
        spot = Spot(mark.x + right * mark.size, mark.y + down * mark.size, mark.size * math.exp(grow * 1.6))
        slant = np.array([mark.slant_x, mark.slant_y])
        view = self._view(upright=not mark.askew and math.hypot(*slant) > UPRIGHT_SLANT)
        inward = np.linalg.inv(view.axes())
        shift = inward @ [mark.x - spot.x, mark.y - spot.y] / spot.size
        cut = _inset(example, mark) < CUT_MARGIN
        weight = 0.15 if cut or mark.askew else 1.0  # such a face is often anyone's guess
        target = [mark.face, weight, mark.askew or cut, *shift, -grow * 1.6, *(inward @ slant)]
        return example, spot, view, target

    def _decoy(self) -> Lure:
        """A detector's mistake, a side face, a gap between dice, a single pip, a heap, or bare table."""
        rng = self._rng
        source = rng.random()
        known = self._fooling if source < 0.25 else self._lures if source < 0.6 else ()
        if len(known) > BATCH:
            example, lure = known[int(rng.integers(len(known)))]
            right, down, grow = rng.normal(0, 0.07, 3)
            return example, Spot(
                lure.x + right * lure.size, lure.y + down * lure.size, lure.size * math.exp(grow)
            )
        (example, mark), kind = self._any_die(), rng.random()
        size, heading = mark.size * math.exp(rng.normal(0, 0.2)), rng.uniform(0, 2 * math.pi)
        away = mark.size * rng.uniform(0.5, 0.95)
        if kind < 0.25 and math.hypot(mark.slant_x, mark.slant_y) > 0.3:
            heading = math.atan2(-mark.slant_y, -mark.slant_x) + rng.normal(0, 0.6)
        elif 0.45 < kind < 0.55:
            size, away = mark.size * rng.uniform(0.25, 0.5), mark.size * rng.uniform(0, 0.45)
        elif 0.55 < kind < 0.6:
            size = mark.size * rng.uniform(2, 3)
        elif kind > 0.6:
            example, size = (
                self._tables[int(rng.integers(len(self._tables)))],
                math.exp(rng.uniform(2.6, 4.5)),
            )
            x, y = rng.random(2) * example.picture.shape[1::-1]
            return example, Spot(x, y, size)
        return example, Spot(mark.x + away * math.cos(heading), mark.y + away * math.sin(heading), size)

    def _negative(self) -> tuple[Example, Spot, View, list[float]]:
        while True:
            example, spot = self._decoy()
            if not is_die(spot, example.marks):
                upright = any(math.hypot(m.slant_x, m.slant_y) > UPRIGHT_SLANT for m in example.marks)
                return example, spot, self._view(upright), [NOT_A_DIE, 1.0, *[math.nan] * 6]

    def _sample(self) -> tuple[Floats, list[float]]:
        rng = self._rng
        example, spot, view, target = self._negative() if rng.random() < NEGATIVE_SHARE else self._positive()
        self._shown.append((example, spot))
        crop = Pyramid(example.picture).crop(spot, view)
        if example.source != "rendered" and rng.random() < 0.2:
            side = int(rng.integers(26, 44))
            coarse = cv2.resize(crop, (side, side), interpolation=cv2.INTER_AREA)
            crop = np.asarray(cv2.resize(coarse, (CROP_SIDE, CROP_SIDE)), np.uint8)
        return standardised(recolour(crop, rng)), target

    def batch(self) -> tuple[Floats, Floats]:
        self._shown.clear()
        crops, targets = zip(*(self._sample() for _ in range(BATCH)), strict=True)
        return np.stack(crops), np.array(targets, np.float32)

    def losses(self, output: Tensor, target: Tensor) -> dict[str, Tensor]:
        def where_known(found: Tensor, wanted: Tensor) -> Tensor:
            known = ~wanted.isnan()
            return functional.smooth_l1_loss(found[known], wanted[known], beta=0.03)

        kinds, die = target[:, 0].long(), target[:, 0] != NOT_A_DIE
        surprise = functional.cross_entropy(
            output[:, KINDS], kinds, reduction="none", label_smoothing=SMOOTHING
        )
        self._fooling.extend(
            self._shown[row] for row in torch.nonzero(~die & (surprise > 0.4))[:, 0].tolist()
        )
        place = torch.cat([output[:, SHIFT], output[:, LOG_SIZE, None]], dim=1)
        return {
            "kind": (surprise * target[:, 1]).mean(),
            "askew": 1.2 * functional.binary_cross_entropy_with_logits(output[die, ASKEW], target[die, 2]),
            "place": 3 * where_known(place, target[:, 3:6]),
            "slant": where_known(output[:, SLANT], target[:, 6:8]),
        }
