"""What several looks at one spot say together."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from companion.vision.classifier import NOT_A_DIE, SYMBOL, Opinion
from companion.vision.crops import Spot
from companion.vision.figures import PIPS
from companion.vision.paint import Paint

CERTAIN = 0.98  # a chance at which one more look would not change the answer
PLAIN = 0.9  # the likeliest face's share of the chance of any
STRONG_PROPOSAL = 0.55  # the detector's score from which it counts as a second opinion for a die
EDGE_ON = 0.87  # the sine of 60 degrees; a face that is seen more steeply is seldom a top
EDGE_ON_ODDS = 0.15
LEAST_SAY = 0.12  # what a close look leaves of a kind that it rules out, so that it cannot veto alone
SHARPENING = 1.5  # the close looks are a little less sure than they are right
BEST_SCORE = 0.65  # clutter reaches higher scores as often as dice do
SCORE_WEIGHT = 6.0  # log odds of being a die, per unit of the detector's score


@dataclass(frozen=True)
class Odds:
    """How much likelier the rest of the picture makes each of these."""

    die: float = 1.0
    numeral: float = 1.0
    logo: float = 1.0
    figure: float = 1.0


@dataclass(frozen=True)
class Finding:
    """The pooled opinions about one proposal. They are plain means, so that one dissent raises a doubt."""

    score: float
    opinions: Sequence[Opinion]
    figures: Sequence[NDArray[np.float64]] = ()
    """From each close look at a face without pips."""
    odds: Odds = Odds()

    @cached_property
    def kinds(self) -> NDArray[np.float64]:
        """The chances of the classifier's kinds, weighed with the detector's score and the close looks."""
        kinds = sum((o.chances for o in self.opinions), np.zeros(1))
        kinds[NOT_A_DIE] *= (
            math.exp(SCORE_WEIGHT * (STRONG_PROPOSAL - min(self.score, BEST_SCORE))) / self.odds.die
        )
        if self.edge_on:
            kinds[NOT_A_DIE] /= EDGE_ON_ODDS
        if self.figures:
            kinds[NOT_A_DIE] *= LEAST_SAY + self._figure[NOT_A_DIE]
            kinds[1:SYMBOL] *= LEAST_SAY + self._figure[PIPS]
            kinds[SYMBOL] *= LEAST_SAY + self._figure[1:PIPS].sum()
            kinds[SYMBOL] *= self.odds.figure * self._pipless.sum() / self._figure[1:PIPS].sum()
        return kinds / kinds.sum()

    @cached_property
    def _figure(self) -> NDArray[np.float64]:
        figure = np.mean(self.figures, axis=0) ** SHARPENING
        return figure / figure.sum()

    @cached_property
    def _pipless(self) -> NDArray[np.float64]:
        """The weights of the six numerals, a logo and any other number."""
        weights = self._figure[1:PIPS].copy()
        weights[: SYMBOL - 1] *= self.odds.numeral
        weights[SYMBOL - 1] *= self.odds.logo
        return weights

    @cached_property
    def chances(self) -> NDArray[np.float64]:
        """Of no die, each face and a logo. What they lack of 1 is for a figure that is unread or no face."""
        chances, pipless = self.kinds.copy(), self.kinds[SYMBOL]
        chances[SYMBOL] = 0
        if self.figures:
            chances[1:] += pipless * self._pipless[:-1] / (self._pipless.sum() + 0.01)
        return chances

    @cached_property
    def spot(self) -> Spot:
        return self.opinions[-1].spot

    @property
    def paint(self) -> Paint:
        return self.opinions[-1].paint

    @cached_property
    def presence(self) -> float:
        return 1 - float(self.kinds[NOT_A_DIE])

    @property
    def has_pips(self) -> bool:
        return bool(self.kinds[SYMBOL] < self.presence / 2)

    @property
    def has_kin(self) -> bool:
        """Whether other dice in the picture are like it."""
        return self.odds.die > 1

    @property
    def has_plain_pips(self) -> bool:
        """If it is a die at all, there is no doubt about its face."""
        return self.has_pips and self.chance > PLAIN * self.presence

    @cached_property
    def ranking(self) -> list[int]:
        """The faces and the symbol, likeliest first."""
        return sorted(range(1, SYMBOL + 1), key=self.chances.tolist().__getitem__, reverse=True)

    @cached_property
    def chance(self) -> float:
        """That it is a die with the likeliest face."""
        return float(self.chances[self.ranking[0]])

    @property
    def stacked(self) -> float:
        return sum(o.stacked for o in self.opinions) / len(self.opinions)

    @property
    def leaning(self) -> float:
        return sum(o.leaning for o in self.opinions) / len(self.opinions)

    @property
    def askew(self) -> float:
        return max(self.stacked, self.leaning)

    @cached_property
    def slant(self) -> NDArray[np.float64]:
        first, *others = (opinion.slant for opinion in self.opinions)
        return sum(others, first) / len(self.opinions) if others else first

    @cached_property
    def edge_on(self) -> bool:
        return math.hypot(*self.slant) > EDGE_ON

    @cached_property
    def body(self) -> Spot:
        """The middle of the cube, half an edge below the face. All faces of one die agree on it."""
        right, down = self.slant * self.spot.size / 2
        return Spot(self.spot.x - right, self.spot.y - down, self.spot.size)
