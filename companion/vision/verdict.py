"""Decides which findings are dice, and which of them the device would accept."""

from __future__ import annotations

import math
from collections.abc import Sequence

import numpy as np

from companion.vision.classifier import SYMBOL
from companion.vision.crops import Spot
from companion.vision.detector import Proposal
from companion.vision.finding import CERTAIN, STRONG_PROPOSAL, Finding
from companion.vision.reading import Die, Reading

SURE_CHANCE = 0.9  # of the likeliest face; models/README.md has the calibration
# Real clutter is new to the networks and gets far more credit than it should, while real dice get over 0.9.
COUNTED_PRESENCE = 0.75
DOUBTFUL_PRESENCE = 0.5  # a thing less likely than this to be a die is passed over in silence
FAINT_CHANCE = 0.2  # of the likeliest face, below which a thing shows none
TELLING_FACES = range(2, 6)  # specks pass for a 1 and print for a 6, but little passes for these
MOST_ASKEW = 0.5
SAME_PLACE = 0.55  # edges; the top faces of two dice are never centred closer, even seen at a slant
BESIDE = 0.8  # edges; a doubtful thing this near a die is one of its side faces
SIZE_RATIO = 2.2  # dice that are thrown together differ less than this
SMALLEST_DIE = 13.0  # pixels; the pips of a smaller one cannot be counted for sure
EDGE_MARGIN = 0.35  # edges; a top face centred nearer to the picture's edge has lost pips
LEANING_SLANT = 0.36  # the sine of about 21 degrees between a die's top and the others' tops
LENS_SPREADS = np.linspace(0, 1.5, 7)  # change of slant across the picture, up to a very wide lens


def overlaps(spot: Spot, die: Spot, reach: float = SAME_PLACE) -> bool:
    return spot.distance(die) < reach * die.size


def _may_be_a_die(finding: Finding) -> bool:
    """Short of being counted, it must show some face: a marble is die-like but shows none.

    Plain pips need less, for the side of a leaning die may be all of it that was proposed.
    """
    if finding.chance < FAINT_CHANCE:
        return finding.presence >= COUNTED_PRESENCE
    pips = finding.ranking[0] in TELLING_FACES and finding.chance > SURE_CHANCE * finding.presence
    return pips or finding.presence >= DOUBTFUL_PRESENCE


def _distinct(findings: Sequence[Finding]) -> list[Finding]:
    kept: list[Finding] = []
    for finding in sorted(findings, key=lambda f: -(f.presence + f.chance + 0.3 * f.score)):
        reach = SAME_PLACE if finding.presence > SURE_CHANCE else BESIDE
        repeated = any(
            overlaps(finding.spot, other.spot, reach) or overlaps(finding.body, other.body) for other in kept
        )
        if _may_be_a_die(finding) and not repeated:
            kept.append(finding)
    return kept


def _is_heap(thing: Finding, findings: Sequence[Finding]) -> bool:
    """Four dice in a square look like a large 4. Only 1s could be the pips of a real die."""
    inside = [
        other
        for other in findings
        if overlaps(other.spot, thing.spot, BESIDE) and other.spot.size < thing.spot.size / 2
    ]
    return sum(other.chance >= CERTAIN and other.ranking[0] != 1 for other in inside) >= 2


def _plausible_sizes(findings: Sequence[Finding]) -> tuple[float, float]:
    """Not far smaller or larger than every clear die."""
    sizes = [f.spot.size for f in findings if f.chance >= CERTAIN and f.score >= STRONG_PROPOSAL]
    return (min(sizes) / SIZE_RATIO, max(sizes) * SIZE_RATIO) if sizes else (SMALLEST_DIE, math.inf)


def suits(proposal: Proposal, findings: Sequence[Finding]) -> bool:
    """Whether a proposal is worth a look, beside the dice found so far."""
    least, most = _plausible_sizes(findings)
    return proposal.score >= STRONG_PROPOSAL or least < proposal.spot.size < most


def _leaning(dice: Sequence[Finding], span: float) -> list[bool]:
    """Which dice do not lie as the others do.

    One crop cannot tell a leaning die from a tilted camera. But flat dice share a slant that changes
    evenly across the picture, at a rate set by the lens.
    """
    if len(dice) < 3:
        return [False] * len(dice)
    places = np.array([(die.spot.x, die.spot.y) for die in dice]) / span
    at_origin = np.array([die.slant for die in dice]) - LENS_SPREADS[:, None, None] * places
    errors = np.linalg.norm(at_origin - np.median(at_origin, axis=1, keepdims=True), axis=2)
    return (errors[errors.sum(axis=1).argmin()] > LEANING_SLANT).tolist()


def _die(finding: Finding, settled: bool) -> Die:
    x, y, half = finding.spot.x, finding.spot.y, finding.spot.size / 2
    best = finding.ranking[0]
    return Die(
        face=None if best == SYMBOL else best,
        box=(x - half, y - half, x + half, y + half),
        confidence=finding.chance if settled else min(finding.chance, 1 - max(finding.askew, MOST_ASKEW)),
        second=next(kind for kind in finding.ranking[1:] if kind != SYMBOL),
        sure=settled and finding.chance >= SURE_CHANCE,
    )


def judge(findings: Sequence[Finding], width: int, height: int) -> Reading:
    least, most = _plausible_sizes(findings)
    things = _distinct([f for f in findings if least < f.spot.size < most and not _is_heap(f, findings)])
    things.sort(key=lambda f: (f.spot.x, f.spot.y))
    counted = [thing for thing in things if thing.presence >= COUNTED_PRESENCE]
    dice = []
    for finding, leans in zip(counted, _leaning(counted, max(width, height)), strict=True):
        spot = finding.spot
        cut = min(spot.x, spot.y, width - spot.x, height - spot.y) < EDGE_MARGIN * spot.size
        unsettled = leans or cut or finding.askew > MOST_ASKEW or spot.size < SMALLEST_DIE
        dice.append(_die(finding, settled=not unsettled))
    doubts = [_die(thing, settled=False) for thing in things if thing.presence < COUNTED_PRESENCE]
    return Reading.of(tuple(dice), tuple(doubts))
