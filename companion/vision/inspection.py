"""Looks at one proposal, a step at a time, spending more looks only where there is doubt."""

from __future__ import annotations

import math
from dataclasses import replace
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from companion.vision.classifier import MULTIPLY_ADDS_PER_CROP, NOT_A_DIE, SYMBOL, Opinion
from companion.vision.crops import Spot, View
from companion.vision.detector import Proposal
from companion.vision.figures import MULTIPLY_ADDS_PER_FIGURE
from companion.vision.finding import CERTAIN, STRONG_PROPOSAL, Finding

VIEWS = (
    View(),
    View(mirrored=True),
    View(turn=14, zoom=1.12),
    View(turn=-14, mirrored=True, zoom=0.92),
    View(turn=-8, zoom=1.05),
    View(turn=8, mirrored=True, zoom=1.15),
)
FIGURE_TURNS = (0, 135, 270, 45, 180, 315)  # degrees
CENTRED = 0.13  # edges of shift, or log ratio of size, within which a crop needs no second try
FAINT_ASKEW = 0.2  # a chance of leaning below which it is not worth another look
STEADY_LOOKS = 3  # up to this many, each look that agrees lets a larger doubt rest
SECOND_LOOK = 0.4  # as urgent as a first look at a proposal with this score; later ones are less so


class Looker(Protocol):
    def classify(self, spot: Spot, view: View) -> Opinion: ...

    def read_figure(self, spot: Spot, turn: float) -> NDArray[np.float64]: ...


def _is_centred(spot: Spot, found: Spot) -> bool:
    return (
        spot.distance(found) < CENTRED * spot.size and abs(math.log(found.size / spot.size)) < 1.5 * CENTRED
    )


class Inspection:
    def __init__(self, proposal: Proposal) -> None:
        self.proposal = proposal
        self.finding: Finding | None = None
        self._aim = proposal.spot
        self._well_framed: list[Opinion] = []
        self._looks = 0
        self._classified = False

    def _figure_is_next(self) -> bool:
        """A figure is read once at the start, and then until two looks are certain."""
        found = self.finding
        if found is None or found.kinds[SYMBOL] < 1 - CERTAIN or found.presence < 0.2:
            return False
        if not found.figures or not self._classified:
            return not found.figures
        certain = len(found.figures) > 1 and np.mean(found.figures, axis=0).max() >= CERTAIN
        return not certain and len(found.figures) < len(FIGURE_TURNS)

    @property
    def finished(self) -> bool:
        return self._classified and not self._figure_is_next()

    @property
    def next_cost(self) -> int:
        """In multiply-adds."""
        return MULTIPLY_ADDS_PER_FIGURE if self._figure_is_next() else MULTIPLY_ADDS_PER_CROP

    @property
    def urgency(self) -> float:
        """How much the next step matters, on the scale of the detector's scores."""
        if self.finding is None:
            return self.proposal.score
        if self._figure_is_next() and not self.finding.figures:
            return STRONG_PROPOSAL * self.finding.presence
        disputed = self.proposal.score if self.proposal.score >= STRONG_PROPOSAL else 0.0
        return SECOND_LOOK * max(self.finding.presence, disputed) ** 0.25 / self._looks**0.5

    def step(self, looker: Looker) -> None:
        if self.finding and self._figure_is_next():
            figure = looker.read_figure(self.finding.spot, FIGURE_TURNS[len(self.finding.figures)])
            self.finding = replace(self.finding, figures=(*self.finding.figures, figure))
        else:
            self._classify(looker)

    def _classify(self, looker: Looker) -> None:
        opinion = looker.classify(self._aim, VIEWS[self._looks])
        self._looks += 1
        figures = self.finding.figures if self.finding else ()
        found = self.finding = Finding(self.proposal.score, [*self._well_framed, opinion], figures)
        strong, seems_a_die = self.proposal.score >= STRONG_PROPOSAL, opinion.chances[NOT_A_DIE] < 0.8
        # A badly framed look only aims the next one.
        framed = not seems_a_die or self._looks > 2 or _is_centred(self._aim, opinion.spot)
        if framed:
            self._well_framed.append(opinion)
        if seems_a_die:
            self._aim = opinion.spot
        leeway = min(len(found.opinions), STEADY_LOOKS)
        absent = found.presence < (1 - CERTAIN) * leeway**2 and (self._looks > 1 or not strong)
        plain = 1 - found.kinds[1:].max() <= (1 - CERTAIN) * leeway
        clear = framed and plain and found.askew < FAINT_ASKEW * leeway
        confirmed = strong or len(self._well_framed) > 1
        self._classified = absent or (clear and confirmed) or self._looks == len(VIEWS)
