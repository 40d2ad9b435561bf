"""Turns several looks at one spot into a finding, spending more looks only where there is doubt."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from companion.vision.classifier import NOT_A_DIE, SYMBOL, Opinion
from companion.vision.crops import Spot, View
from companion.vision.detector import Proposal

VIEWS = (
    View(),
    View(mirrored=True),
    View(turn=14, zoom=1.12),
    View(turn=-14, mirrored=True, zoom=0.92),
    View(turn=-8, zoom=1.05),
    View(turn=8, mirrored=True, zoom=1.15),
)
CERTAIN = 0.98  # a chance at which one more look would not change the answer
CENTRED = 0.13  # edges of shift, or log ratio of size, within which a crop needs no second try
STRONG_PROPOSAL = 0.55  # the detector's score from which it counts as a second opinion for a die
SCORE_WEIGHT = 6.0  # log odds of being a die, per unit of the detector's score
SYMBOL_PRIOR = 0.4  # logos are rarer on real dice than in training
GLARE_PRIOR = 3.0  # further odds for a 1 against a logo, which glare around a lone pip can pass for
FAINT_ASKEW = 0.15  # a chance of leaning below which it is not worth another look


@dataclass(frozen=True)
class Finding:
    """The pooled opinions about one proposal."""

    score: float
    opinions: Sequence[Opinion]

    @cached_property
    def chances(self) -> NDArray[np.float64]:
        """The plain mean, so that one dissenting look raises a doubt, weighed with the detector's score."""
        chances = sum((o.chances for o in self.opinions), np.zeros(1))
        chances[NOT_A_DIE] *= math.exp(SCORE_WEIGHT * (STRONG_PROPOSAL - self.score))
        chances[SYMBOL] *= SYMBOL_PRIOR
        either, for_one = chances[1] + chances[SYMBOL], GLARE_PRIOR * chances[1]
        chances[1] = either * for_one / (for_one + chances[SYMBOL])
        chances[SYMBOL] = either - chances[1]
        return chances / chances.sum()

    @property
    def spot(self) -> Spot:
        return self.opinions[-1].spot

    @property
    def presence(self) -> float:
        return 1 - float(self.chances[NOT_A_DIE])

    @cached_property
    def ranking(self) -> list[int]:
        """The faces and the symbol, likeliest first."""
        return [int(kind) + 1 for kind in np.argsort(-self.chances[1:])]

    @property
    def chance(self) -> float:
        """That it is a die with the likeliest face."""
        return float(self.chances[self.ranking[0]])

    @property
    def askew(self) -> float:
        return sum(o.askew for o in self.opinions) / len(self.opinions)

    @property
    def slant(self) -> NDArray[np.float64]:
        return sum((o.slant for o in self.opinions), np.zeros(2)) / len(self.opinions)

    @cached_property
    def body(self) -> Spot:
        """The middle of the cube, half an edge below the face. All faces of one die agree on it."""
        right, down = self.slant * self.spot.size / 2
        return Spot(self.spot.x - right, self.spot.y - down, self.spot.size)


def _is_centred(spot: Spot, found: Spot) -> bool:
    return (
        spot.distance(found) < CENTRED * spot.size and abs(math.log(found.size / spot.size)) < 1.5 * CENTRED
    )


def examine(
    proposal: Proposal, look: Callable[[Spot, View], Opinion], most_looks: int = len(VIEWS)
) -> Finding:
    spot, strong = proposal.spot, proposal.score >= STRONG_PROPOSAL
    opinions: list[Opinion] = []
    for number, view in enumerate(VIEWS[:most_looks], 1):
        opinion = look(spot, view)
        finding = Finding(proposal.score, [*opinions, opinion])
        if finding.presence < 1 - CERTAIN and (number > 1 or not strong):
            break
        seems_a_die = opinion.chances[NOT_A_DIE] < 0.8
        if seems_a_die and number <= 2 and not _is_centred(spot, opinion.spot):
            spot = opinion.spot  # a badly framed look only aims the next one
            continue
        opinions.append(opinion)
        if finding.chance >= CERTAIN and finding.askew < FAINT_ASKEW and (strong or len(opinions) > 1):
            break
        spot = opinion.spot if seems_a_die else spot
    return finding
