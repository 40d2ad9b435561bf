"""Gathers the findings in one picture, over one or more passes of the detector and within a budget."""

from __future__ import annotations

import heapq
import math
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from companion.vision.classifier import MULTIPLY_ADDS_PER_CROP, Classifier, Opinion
from companion.vision.crops import Pyramid, Spot, View
from companion.vision.detector import Detector, Proposal, multiply_adds
from companion.vision.figures import MULTIPLY_ADDS_PER_FIGURE, FigureReader
from companion.vision.finding import STRONG_PROPOSAL, Finding
from companion.vision.inspection import Inspection
from companion.vision.leads import FAIR_PROPOSAL, gaps, is_new, resized, tops, unexplained
from companion.vision.pictures import Picture
from companion.vision.reading import Reading
from companion.vision.verdict import SURE_CHANCE, judge

SMALLEST_PROPOSAL = 9.0  # pixels of the picture itself; anything smaller is grain
MOST_PROPOSALS = 180  # a pass; three for each of 60 dice, which bounds the time spent on a dotted cloth

# What a Pi Zero 2 W can keep up with from a fixed camera, in multiply-adds.
BUDGET = 300e6
BUDGET_PER_DIE = BUDGET / 10  # more dice than ten cannot be read within the budget at all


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


class Networks:
    def __init__(self, weights: Path) -> None:
        self.detector = Detector(weights)
        self.classifier = Classifier(weights)
        self.figures = FigureReader(weights)


class Search:
    def __init__(self, picture: Picture, networks: Networks) -> None:
        self.pyramid, self.effort = Pyramid(picture), Effort()
        self._networks = networks
        self._inspections: list[Inspection] = []
        self.unexplained: list[Proposal] = []
        """What the last sweep proposed and found no die at."""

    def sweep(self, scale: float, die_size: float = 0.0) -> Reading:
        """Search at one more scale. A fixed camera knows its `die_size`, and keeps to the budget."""
        with self.effort.stage("detect", multiply_adds(self.pyramid, scale)):
            proposals = self._networks.detector.propose(self.pyramid, scale)
        least = max(SMALLEST_PROPOSAL, die_size / 2)
        proposals = sorted((p for p in proposals if p.spot.size >= least), key=lambda p: -p.score)
        unseen = self._inspect(proposals[:MOST_PROPOSALS], budgeted=bool(die_size))
        unseen += [p for p in proposals[MOST_PROPOSALS:] if is_new(p, self._findings())]
        self._inspect(resized(unexplained(proposals, self._findings()), self._findings()), bool(die_size))
        self._inspect(gaps(self._findings()), bool(die_size))
        middle = complex(self.pyramid.width, self.pyramid.height) / 2
        self._inspect(tops(self._findings(), middle), bool(die_size))
        self.unexplained = unexplained(proposals, self._findings())
        with self.effort.stage("judge"):
            likely = [proposal.spot for proposal in unseen if proposal.score >= STRONG_PROPOSAL]
            return judge(self._findings(), self.pyramid.width, self.pyramid.height, likely)

    def _inspect(self, proposals: list[Proposal], budgeted: bool) -> list[Proposal]:
        """Take the most urgent looks first, and give back the proposals that got none."""
        queue = [(-proposal.score, number, Inspection(proposal)) for number, proposal in enumerate(proposals)]
        unseen = []
        while queue:
            _, number, inspection = heapq.heappop(queue)
            first = inspection.finding is None
            if first and not is_new(inspection.proposal, self._findings()):
                continue
            if self.effort.multiply_adds + inspection.next_cost > (self._budget() if budgeted else math.inf):
                unseen += [inspection.proposal] * first
                continue
            inspection.step(self)
            self._inspections += [inspection] * first
            if not inspection.finished:
                heapq.heappush(queue, (-inspection.urgency, number, inspection))
        return unseen

    @property
    def barely_found(self) -> bool:
        """Whether the detector nearly missed a die, and so may have missed its neighbour."""
        return any(f.chance >= SURE_CHANCE and f.score < FAIR_PROPOSAL for f in self._findings())

    def _findings(self) -> list[Finding]:
        return [inspection.finding for inspection in self._inspections if inspection.finding]

    def _budget(self) -> float:
        dice = sum(f.presence >= SURE_CHANCE and f.score >= STRONG_PROPOSAL for f in self._findings())
        return max(BUDGET, BUDGET_PER_DIE * dice)

    def classify(self, spot: Spot, view: View) -> Opinion:
        with self.effort.stage("classify", MULTIPLY_ADDS_PER_CROP):
            return self._networks.classifier.look(self.pyramid, spot, view)

    def read_figure(self, spot: Spot, turn: float) -> NDArray[np.float64]:
        with self.effort.stage("classify", MULTIPLY_ADDS_PER_FIGURE):
            return self._networks.figures.look(self.pyramid, spot, turn)
