"""Reads the dice in a picture, with no set-up: a detector proposes places and a classifier looks at each."""

from __future__ import annotations

import math
import statistics
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from companion.vision.classifier import MULTIPLY_ADDS_PER_CROP, Classifier, Opinion
from companion.vision.crops import Pyramid, Spot, View
from companion.vision.detector import Detector, multiply_adds
from companion.vision.finding import VIEWS, Finding, examine
from companion.vision.network import WEIGHTS
from companion.vision.pictures import Picture
from companion.vision.quality import find_trouble
from companion.vision.reading import Reading
from companion.vision.verdict import SURE_CHANCE, judge, overlaps, suits

# Long sides in pixels. Between them they bring dice from a fiftieth to a third of the picture into
# the detector's range.
FIRST_SIDE, FARTHEST_SIDE = 320, 128
CLOSEST_SIDE = 704
EASY_SIZE = 20.0  # pixels; the die edge at which the detector parts touching dice best for its cost
SMALL_SIZE = 10.0  # pixels; where dice appear smaller than this, others may have been missed
MIDDLING_SIZE = 28.0  # pixels; dice nearly twice as large are still in the detector's range
SMALLEST_PROPOSAL = 9.0  # pixels of the picture itself; anything smaller is grain
MOST_PROPOSALS = 90  # a pass; three for each of 30 dice, which bounds the time spent on a dotted cloth

# What a Pi Zero 2 W can keep up with from a fixed camera, in multiply-adds.
BUDGET = 300e6
BUDGET_PER_DIE = BUDGET / 10  # a busier picture cannot be read within the budget at all
DETECTOR_BUDGET = 150e6


@dataclass
class Effort:
    """What one reading cost."""

    multiply_adds: int = 0
    seconds: dict[str, float] = field(default_factory=dict)
    """By stage."""

    @contextmanager
    def stage(self, name: str, multiply_adds: int = 0) -> Iterator[None]:
        start = time.perf_counter()
        yield
        self.seconds[name] = self.seconds.get(name, 0.0) + time.perf_counter() - start
        self.multiply_adds += multiply_adds


class _Search:
    """The findings in one picture, gathered over one or more passes."""

    def __init__(self, picture: Picture, detector: Detector, classifier: Classifier, effort: Effort) -> None:
        self.pyramid = Pyramid(picture)
        self._detector, self._classifier, self._effort = detector, classifier, effort
        self._findings: list[Finding] = []

    def sweep(self, scale: float, die_size: float = 0.0) -> Reading:
        """Search at one more scale. A fixed camera knows its `die_size`, and keeps to a budget of looks."""
        with self._effort.stage("detect", multiply_adds(self.pyramid, scale)):
            proposals = self._detector.propose(self.pyramid, scale)
        least = max(SMALLEST_PROPOSAL, die_size / 2)
        proposals = [p for p in proposals if p.spot.size >= least]
        proposals = sorted(proposals, key=lambda proposal: -proposal.score)[:MOST_PROPOSALS]
        budget = max(BUDGET, BUDGET_PER_DIE * sum(p.score > 0.4 for p in proposals))
        for number, proposal in enumerate(proposals):
            if self._is_explained(proposal.spot) or not suits(proposal, self._findings):
                continue
            waiting = len(proposals) - number - 1
            spare = (budget - self._effort.multiply_adds) // MULTIPLY_ADDS_PER_CROP - waiting
            looks = max(1, int(spare)) if die_size else len(VIEWS)
            self._findings.append(examine(proposal, self._look, looks))
        with self._effort.stage("judge"):
            return judge(self._findings, self.pyramid.width, self.pyramid.height)

    def _is_explained(self, spot: Spot) -> bool:
        return any(f.chance >= SURE_CHANCE and overlaps(spot, f.spot, 0.45) for f in self._findings)

    def _look(self, spot: Spot, view: View) -> Opinion:
        with self._effort.stage("classify", MULTIPLY_ADDS_PER_CROP):
            return self._classifier.look(self.pyramid, spot, view)


def _fixed_scale(pyramid: Pyramid, die_size: float) -> float:
    scale = min(1.0, EASY_SIZE / die_size)
    while multiply_adds(pyramid, scale) > DETECTOR_BUDGET:
        scale *= 0.97
    return scale


def _rules_out_large_dice(reading: Reading, scale: float) -> bool:
    """Dice that are thrown together are of a size. A 1 proves nothing: it may be a large die's pip."""
    sizes = [die.size * scale for die in reading.dice if die.face != 1]
    return reading.sure and bool(sizes) and max(sizes) < MIDDLING_SIZE


def _search_any_size(search: _Search) -> Reading:
    first = search.pyramid.scale_for(FIRST_SIDE)
    reading = search.sweep(first)
    if not _rules_out_large_dice(reading, first):
        reading = search.sweep(search.pyramid.scale_for(FARTHEST_SIDE))
    smallest = min((die.size for die in (*reading.dice, *reading.doubts)), default=0.0)
    if reading.sure and smallest * first >= SMALL_SIZE:
        return reading
    usual = statistics.median(die.size for die in reading.dice) if reading.dice else 1.0
    second = min(EASY_SIZE / math.sqrt(usual * max(smallest, 1.0)), search.pyramid.scale_for(CLOSEST_SIDE))
    return search.sweep(second)


class Reader:
    """Keep one and reuse it, from one thread at a time."""

    def __init__(self, weights: Path = WEIGHTS) -> None:
        self._detector, self._classifier = Detector(weights), Classifier(weights)

    def read(self, picture: Picture, die_size: float | None = None) -> Reading:
        """The dice in a BGR picture, from left to right.

        `die_size` is a die's edge in pixels as a fixed camera last saw it (`Die.size`). It saves the search
        over scales; dice from half to three times that size are still found.
        """
        return self.profile(picture, die_size)[0]

    def profile(self, picture: Picture, die_size: float | None = None) -> tuple[Reading, Effort]:
        """The same as `read`, and what it cost."""
        if picture.ndim != 3 or picture.shape[2] != 3 or picture.dtype != "uint8" or not picture.size:
            raise ValueError(f"need a BGR uint8 picture, not {picture.dtype} of shape {picture.shape}")
        effort = Effort()
        search = _Search(picture, self._detector, self._classifier, effort)
        if die_size:
            reading = search.sweep(_fixed_scale(search.pyramid, die_size), die_size)
        else:
            reading = _search_any_size(search)
        with effort.stage("judge"):
            trouble = find_trouble(search.pyramid, legible=reading.sure and bool(reading.dice))
        return Reading.of(reading.dice, reading.doubts, trouble), effort
