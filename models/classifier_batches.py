"""Training batches for the classifier, and its loss."""

from __future__ import annotations

import math
from collections.abc import Sequence
from itertools import accumulate

import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor
from torch.nn import functional

from companion.vision.classifier import (
    KINDS,
    LEANING,
    LOG_SIZE,
    NOT_A_DIE,
    SHIFT,
    SLANT,
    STACKED,
    SYMBOL,
    WIDE_CROP,
)
from companion.vision.crops import Floats, Pyramid, Spot, View, standardised
from models.augment import vary
from models.hard_negatives import Negative
from models.labels import Example, Mark
from models.mistakes import Mistakes

BATCH = 128
NEGATIVE_SHARE = 0.34
# Shares of the dice. The rest are rendered dice with pips.
PHOTO_SHARE = 0.21
OVERPRINT_SHARE = 0.03
STACKED_SHARE = 0.12  # dice that lie on another are rare in the scenes, and look nearly like flat ones
LEANING_SHARE = 0.04
FIGURE_SHARE = 0.16  # numerals and logos
UPRIGHT_SLANT = 0.55  # sine of the angle of view beyond which a picture has an up and is not turned far
CUT_MARGIN = 0.4  # edges; a top face centred nearer than this to the picture's edge may lose pips
LEAST_OVERHANG = 0.2  # edges; with less, the lower die of a stack looks like the upper one's side
SMOOTHING = 0.004
REPEAT_SHARE = 0.22

Positive = tuple[Example, Mark]


def _overhang(example: Example, mark: Mark) -> float:
    """Edges from a stacked die to the nearest other stacked one, as the camera sees them."""
    others = (other for other in example.marks if mark.stacked and other.stacked and other is not mark)
    return min((other.spot.distance(mark.spot) / mark.size for other in others), default=math.inf)


def _kind(mark: Mark) -> int:
    """The classifier only says that a face has no pips. The third network reads it."""
    return SYMBOL if mark.numeral else mark.face


def _dice(examples: Sequence[Example]) -> list[Positive]:
    return [(e, m) for e in examples for m in e.marks if m.face != Mark.UNREADABLE and e.inset(m) > -0.15]


class ClassifierBatches:
    """Crops of dice, slightly misplaced as the detector leaves them, and crops of everything else."""

    def __init__(
        self,
        scenes: Sequence[Example],
        photos: Sequence[Example],
        overprints: Sequence[Example],
        hard: Sequence[Negative],
        rng: Generator,
    ) -> None:
        rendered, self._hard, self._rng = _dice(scenes), hard, rng
        self._pipped = [(example, mark) for example, mark in rendered if _kind(mark) != SYMBOL]
        figures = [(example, mark) for example, mark in rendered if _kind(mark) == SYMBOL]
        stacked = [die for die in rendered if LEAST_OVERHANG < _overhang(*die) < 0.75]
        leaning = [(example, mark) for example, mark in rendered if mark.leaning]
        bounds = accumulate((PHOTO_SHARE, OVERPRINT_SHARE, STACKED_SHARE, LEANING_SHARE, FIGURE_SHARE))
        pools = (_dice(photos), _dice(overprints), stacked, leaning, figures)
        self._pools = list(zip(bounds, pools, strict=True))
        self._decoys = [(scene, spot) for scene in scenes for spot in scene.decoys]
        self._tables = [*(scene for scene in scenes if not scene.marks), *photos] or scenes
        self._mistakes = Mistakes[Positive | Negative](rng, REPEAT_SHARE)

    def _any_die(self) -> Positive:
        draw = self._rng.random()
        pool = next((pool for bound, pool in self._pools if draw < bound), None) or self._pipped
        return pool[self._rng.integers(len(pool))]

    def _any_place(self) -> Negative:
        """A detector's mistake, a decoy, a side face, a gap between dice, a pip, a heap, or bare table."""
        rng = self._rng
        source = rng.random()
        if known := self._decoys if source < 0.13 else self._hard if source < 0.7 else ():
            return known[int(rng.integers(len(known)))]
        (example, mark), kind = self._any_die(), rng.random()
        size, heading = mark.size * math.exp(rng.normal(0, 0.2)), rng.uniform(0, 2 * math.pi)
        away = mark.size * rng.uniform(0.5, 0.95)
        if kind < 0.3 and math.hypot(mark.slant_x, mark.slant_y) > 0.3:
            heading = math.atan2(-mark.slant_y, -mark.slant_x) + rng.normal(0, 0.6)
        elif 0.5 < kind < 0.62:
            size, away = mark.size * rng.uniform(0.25, 0.5), mark.size * rng.uniform(0, 0.45)
        elif 0.62 < kind < 0.7:
            size = mark.size * rng.uniform(2, 3)
        elif kind > 0.7:
            example = self._tables[int(rng.integers(len(self._tables)))]
            x, y = rng.random(2) * example.picture.shape[1::-1]
            return example, Spot(x, y, math.exp(rng.uniform(2.6, 4.5)))
        return example, Spot(mark.x + away * math.cos(heading), mark.y + away * math.sin(heading), size)

    def _new(self) -> Positive | Negative:
        if self._rng.random() > NEGATIVE_SHARE:
            return self._any_die()
        while True:
            example, spot = self._any_place()
            if not example.has_die_at(spot):
                return example, spot

    def _view(self, upright: bool) -> View:
        turn, mirror, stretch = self._rng.random(3)
        return View(
            (turn - 0.5) * (36 if upright else 360), mirror < 0.5, stretch=math.exp((stretch - 0.5) * 0.16)
        )

    def _positive(self, example: Example, mark: Mark) -> tuple[Spot, View, list[float]]:
        sloppy = 0.15 if self._rng.random() < 0.3 else 0.06
        right, down, grow = np.clip(self._rng.normal(0, sloppy, 3), -0.29, 0.29)
        spot = Spot(mark.x + right * mark.size, mark.y + down * mark.size, mark.size * math.exp(grow * 1.6))
        slant = np.array([mark.slant_x, mark.slant_y])
        view = self._view(upright=not mark.askew and math.hypot(*slant) > UPRIGHT_SLANT)
        inward = np.linalg.inv(view.axes())
        shift = inward @ [mark.x - spot.x, mark.y - spot.y] / spot.size
        cut = example.inset(mark) < CUT_MARGIN
        weight = 0.15 if cut else 0.5 if mark.askew else 1.0  # such a face may be anyone's guess
        stacked = math.nan if cut or _overhang(example, mark) < LEAST_OVERHANG else mark.stacked
        if example.source != "rendered":  # its slant is only the classifier's own earlier guess
            slant = slant * math.nan
        return (
            spot,
            view,
            [_kind(mark), weight, stacked, *shift, -grow * 1.6, *(inward @ slant), mark.leaning],
        )

    def _negative(self, example: Example, place: Spot) -> tuple[Spot, View, list[float]]:
        right, down, grow = self._rng.normal(0, (0.06, 0.06, 0.1))
        spot = Spot(place.x + right * place.size, place.y + down * place.size, place.size * math.exp(grow))
        upright = any(math.hypot(m.slant_x, m.slant_y) > UPRIGHT_SLANT for m in example.marks)
        return (
            place if example.has_die_at(spot) else spot,
            self._view(upright),
            [NOT_A_DIE, 1, *[math.nan] * 7],
        )

    def _sample(self) -> tuple[Floats, list[float]]:
        example, thing = self._mistakes.draw(self._new)
        spot, view, target = (
            self._positive(example, thing) if isinstance(thing, Mark) else self._negative(example, thing)
        )
        crop = Pyramid(example.picture).crop(spot, view, WIDE_CROP)
        return standardised(vary(crop, self._rng, WIDE_CROP.edge, example.source == "rendered")), target

    def batch(self) -> tuple[Floats, Floats]:
        crops, targets = zip(*(self._sample() for _ in range(BATCH)), strict=True)
        return np.stack(crops), np.array(targets, np.float32)

    def losses(self, output: Tensor, target: Tensor) -> dict[str, Tensor]:
        def where_known(found: Tensor, wanted: Tensor) -> Tensor:
            known = ~wanted.isnan()
            return functional.smooth_l1_loss(found[known], wanted[known], beta=0.03)

        kinds = target[:, 0].long()
        surprise = target[:, 1] * functional.cross_entropy(
            output[:, KINDS], kinds, reduction="none", label_smoothing=SMOOTHING
        )
        askew = functional.binary_cross_entropy_with_logits(
            output[:, [STACKED, LEANING]], target[:, [2, 8]].nan_to_num(), reduction="none"
        )
        stacked, leaning = (askew * ~target[:, [2, 8]].isnan()).T
        self._mistakes.note((surprise + 0.7 * stacked).tolist())
        place = torch.cat([output[:, SHIFT], output[:, LOG_SIZE, None]], dim=1)
        return {
            "kind": surprise.mean(),
            "stacked": 3 * stacked.mean(),
            "leaning": 0.4 * leaning.mean(),
            "place": 2 * where_known(place, target[:, 3:6]),
            "slant": 3.5 * where_known(output[:, SLANT], target[:, 6:8]),
        }
