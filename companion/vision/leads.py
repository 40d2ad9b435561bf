"""Which places are worth a look, given the dice found so far."""

from __future__ import annotations

import math
import statistics
from collections.abc import Iterator, Sequence
from itertools import combinations

from companion.vision.company import ABUTTING
from companion.vision.crops import Spot
from companion.vision.detector import Proposal
from companion.vision.finding import CERTAIN, STRONG_PROPOSAL, Finding
from companion.vision.verdict import (
    BESIDE,
    DOUBTFUL_PRESENCE,
    SIDE_PRESENCE,
    SURE_CHANCE,
    overlaps,
    plausible_sizes,
)

APART = 1.0  # edges; a thing this far from a die is no part of it
SAME_DIE = 0.45  # edges
GAP = (1.8, 2.4)  # edges between the centres of two dice that have room for a third
SIDE_TO_TOP = 0.68  # edges between the centres of two faces of a die
LIKE_SIZE = math.log(1.4)  # as far as the classifier can correct a size
FAINT_PROPOSAL = 0.25  # below this score, only a thing that is the size of the dice gets a look
FAIR_PROPOSAL = 0.45  # from this score, a thing that turns out to be no die still calls for an explanation


def _is_like(size: float, other: float) -> bool:
    return abs(math.log(size / other)) < LIKE_SIZE


def is_new(proposal: Proposal, findings: Sequence[Finding]) -> bool:
    """Whether it could be a die that has not been found yet."""
    spot = proposal.spot
    if proposal.score < FAINT_PROPOSAL:
        alike = any(f.chance >= CERTAIN and _is_like(spot.size, f.spot.size) for f in findings)
        return alike and not any(overlaps(spot, f.spot, APART) for f in findings)
    if any(f.chance >= SURE_CHANCE and overlaps(spot, f.spot, SAME_DIE) for f in findings):
        return False
    least, most = plausible_sizes(findings)
    return proposal.score >= STRONG_PROPOSAL or least < spot.size < most


def unexplained(proposals: Sequence[Proposal], findings: Sequence[Finding]) -> list[Proposal]:
    """The fair proposals away from the dice. One may be a die in a cup, or a block of much smaller dice."""
    dice = [f.spot for f in findings if f.presence >= DOUBTFUL_PRESENCE and f.chance > f.presence / 2]
    fair = (proposal for proposal in proposals if proposal.score >= FAIR_PROPOSAL)
    return [p for p in fair if not any(overlaps(p.spot, die, APART) for die in dice)]


def _holes(huddled: Sequence[Spot]) -> Iterator[Spot]:
    """Between two dice, and at the fourth corner of three."""
    for one, other in combinations(huddled, 2):
        x, y, apart = one.x + other.x, one.y + other.y, one.distance(other) / one.size
        if GAP[0] < apart < GAP[1]:
            yield Spot(x / 2, y / 2, one.size)
        elif ABUTTING < apart < GAP[0]:
            corners = (die for die in huddled if _abuts(die, one) and _abuts(die, other))
            yield from (Spot(x - die.x, y - die.y, die.size) for die in corners)


def _abuts(die: Spot, other: Spot) -> bool:
    return SAME_DIE < die.distance(other) / die.size < ABUTTING


def gaps(findings: Sequence[Finding]) -> list[Proposal]:
    """The places that a die would just fill, in a huddle. The detector can miss some dice of a block."""
    dice = [finding.spot for finding in findings if finding.presence >= DOUBTFUL_PRESENCE]
    found: list[Spot] = []
    for hole in _holes([die for die in dice if any(_abuts(die, other) for other in dice)]):
        if not any(overlaps(hole, die, BESIDE) for die in (*dice, *found)):
            found.append(hole)
    return [Proposal(hole, FAIR_PROPOSAL) for hole in found]


def tops(findings: Sequence[Finding], middle: complex) -> list[Proposal]:
    """Where the tops would be, of sides that are seen edge on. A camera above sees the inner sides."""
    proposals = []
    for side in (f.spot for f in findings if f.edge_on and f.presence >= SIDE_PRESENCE):
        place = complex(side.x, side.y)
        if abs(place - middle) > side.size:
            place += (place - middle) / abs(place - middle) * SIDE_TO_TOP * side.size
            proposals.append(Proposal(Spot(place.real, place.imag, side.size), FAIR_PROPOSAL))
    return proposals


def resized(proposals: Sequence[Proposal], findings: Sequence[Finding]) -> list[Proposal]:
    """The same places at the size of the clear dice, where the detector gave them quite another size."""
    sizes = [finding.spot.size for finding in findings if finding.chance >= CERTAIN]
    if not sizes:
        return []
    usual = statistics.median(sizes)
    odd = (proposal for proposal in proposals if not _is_like(proposal.spot.size, usual))
    return [Proposal(Spot(p.spot.x, p.spot.y, usual), FAIR_PROPOSAL) for p in odd]
