"""Training batches for the reader of numerals and logos, and its loss."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence

import numpy as np
from numpy.random import Generator
from torch import Tensor
from torch.nn import functional

from companion.vision.classifier import NOT_A_DIE, SYMBOL
from companion.vision.crops import Floats, Pyramid, Spot, View, standardised
from companion.vision.figures import CLOSE_CROP, OTHER_NUMBER, PIPS
from models.augment import vary
from models.hard_negatives import Negative
from models.labels import Example, Mark
from models.mistakes import Mistakes

BATCH = 160
SMOOTHING = 0.004
REPEAT_SHARE = 0.12  # low, since many of its mistakes are figures that nobody could read
NUMERALS = range(1, 7)

Figure = tuple[Example, Spot, int]


def _column(mark: Mark) -> int:
    if mark.face == Mark.OTHER_NUMBER:
        return OTHER_NUMBER
    return mark.face if mark.numeral or mark.face == SYMBOL else PIPS


def _faces(examples: Sequence[Example]) -> Iterator[Figure]:
    for example in examples:
        for mark in example.marks:
            if not mark.askew and mark.face != Mark.UNREADABLE and example.inset(mark) >= 0.35:
                # Of the faces with pips, it is the 1 that passes for a figure.
                times = 4 if mark.face == 1 and not mark.numeral else 1
                yield from [(example, mark.spot, _column(mark))] * times


class FigureBatches:
    """Close crops at any turn, placed about as well as the classifier places them."""

    def __init__(
        self,
        scenes: Sequence[Example],
        photos: Sequence[Example],
        overprints: Sequence[Example],
        hard: Sequence[Negative],
        rng: Generator,
    ) -> None:
        rendered = list(_faces(scenes))
        pools = [
            (0.38, [face for face in rendered if face[2] in NUMERALS]),
            (0.17, [face for face in rendered if face[2] == SYMBOL]),
            (0.04, [face for face in rendered if face[2] == OTHER_NUMBER]),
            (0.10, [face for face in rendered if face[2] == PIPS]),
            (0.03, list(_faces(photos))),
            (0.07, list(_faces(overprints))),
            (0.09, [(scene, spot, NOT_A_DIE) for scene in scenes for spot in scene.decoys]),
            (0.12, [(example, spot, NOT_A_DIE) for example, spot in hard]),
        ]
        self._pools = [pool for _, pool in pools if pool]
        self._bounds = np.cumsum([share for share, pool in pools if pool])
        self._rng, self._mistakes = rng, Mistakes[Figure](rng, REPEAT_SHARE)

    def _new(self) -> Figure:
        pool = self._pools[np.searchsorted(self._bounds, self._rng.random() * self._bounds[-1])]
        return pool[self._rng.integers(len(pool))]

    def _sample(self) -> tuple[Floats, int]:
        rng = self._rng
        example, true, figure = self._mistakes.draw(self._new)
        right, down, grow, stretch = rng.normal(0, (0.045, 0.045, 0.09, 0.05))
        spot = Spot(true.x + right * true.size, true.y + down * true.size, true.size * math.exp(grow))
        mirrored = figure in (SYMBOL, PIPS) and rng.random() < 0.5
        view = View(rng.uniform(0, 360), mirrored, stretch=math.exp(stretch))
        crop = Pyramid(example.picture).crop(spot, view, CLOSE_CROP)
        crop = vary(crop, rng, CLOSE_CROP.edge, rendered=True)
        return standardised(crop), figure

    def batch(self) -> tuple[Floats, Floats]:
        crops, figures = zip(*(self._sample() for _ in range(BATCH)), strict=True)
        return np.stack(crops), np.array(figures, np.float32)

    def losses(self, output: Tensor, target: Tensor) -> dict[str, Tensor]:
        surprise = functional.cross_entropy(
            output, target.long(), reduction="none", label_smoothing=SMOOTHING
        )
        self._mistakes.note(surprise.tolist())
        return {"figure": surprise.mean()}
