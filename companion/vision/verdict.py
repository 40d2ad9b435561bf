"""Decides which findings are dice, and which of them the device would accept."""

from __future__ import annotations

import math
from collections.abc import Sequence

import numpy as np

from companion.vision.classifier import SYMBOL
from companion.vision.company import in_company, is_far_smaller
from companion.vision.crops import Spot
from companion.vision.finding import CERTAIN, STRONG_PROPOSAL, Finding
from companion.vision.reading import Die, Reading

SURE_CHANCE = 0.9  # of the likeliest face
# Real clutter is new to the networks and gets far more credit than it should, while real dice get over 0.9.
COUNTED_PRESENCE = 0.75
LONE_PRESENCE = 0.96  # for a thing that matches no other die and shows no sure face
DOUBTFUL_PRESENCE = 0.5  # a thing less likely than this to be a die is passed over in silence
LONE_DOUBT = 0.7  # the same for plain pips with no die in sight, as on a counter or a button
SIDE_PRESENCE = 0.05  # of a face that is seen edge on, from which it may be the side of a die
FAINT_CHANCE = 0.28  # of the likeliest face, below which a thing shows none
TELLING_FACES = range(2, 6)  # specks pass for a 1 and print for a 6, but little passes for these
MOST_LEANING, MOST_STACKED = 0.6, 0.5
# From this slant on a die's own side shows, and passes for a die beneath it. So a stack takes more evidence.
SIDE_SLANT, STACKED_PER_SLANT, HIGHEST_STACKED = 0.15, 1.6, 0.85
SAME_PLACE = 0.55  # edges; the top faces of two dice are never centred closer, even seen at a slant
BESIDE = 0.8  # edges; a doubtful thing this near a die is one of its side faces
SIZE_RATIO = 2.2  # dice that are thrown together differ less than this
MOST_GLARE = 0.35  # of a face; more can drown its pips and look like a logo
SPECK = 16.0  # pixels; print and grain of this size often look a little like a die
SMALLEST_DIE = 13.0  # pixels; the pips of a smaller one cannot be counted for sure
EDGE_MARGIN = 0.35  # edges; a top face centred nearer to the picture's edge has lost pips
LEANING_SLANT = 0.36  # the sine of about 21 degrees between a die's top and the others' tops
LEAST_LEANING = 0.22  # is enough where the others agree exactly; their own scatter is added
LENS_SPREADS = np.linspace(0, 1.5, 7)  # change of slant across the picture, up to a very wide lens


def overlaps(spot: Spot, die: Spot, reach: float = SAME_PLACE) -> bool:
    return spot.distance(die) < reach * die.size


def _may_be_a_die(finding: Finding, among_dice: bool) -> bool:
    """Short of being counted, it must show some face: a marble is die-like but shows none.

    Plain pips among dice need less, for a leaning die's side may be all that was proposed.
    """
    if finding.chance < FAINT_CHANCE or (finding.spot.size < SPECK and not finding.has_kin):
        return finding.presence >= COUNTED_PRESENCE
    if finding.has_plain_pips and finding.ranking[0] in TELLING_FACES:
        return among_dice or finding.presence >= LONE_DOUBT
    return finding.presence >= DOUBTFUL_PRESENCE


def _shows_a_side(top: Finding, findings: Sequence[Finding]) -> bool:
    sides = (f for f in findings if f.edge_on and f.presence >= SIDE_PRESENCE and f is not top)
    return any(overlaps(side.body, top.body) for side in sides)


def _is_small_print(finding: Finding, findings: Sequence[Finding]) -> bool:
    """Print passes for a 1 or a logo, so one that is far smaller than the clear dice must be clear too."""
    if finding.ranking[0] not in (1, SYMBOL) or finding.chance >= CERTAIN or finding.has_kin:
        return False
    return is_far_smaller(finding, (other for other in findings if other.chance >= CERTAIN))


def _counts(finding: Finding, findings: Sequence[Finding]) -> bool:
    if finding.has_plain_pips and finding.presence >= DOUBTFUL_PRESENCE and _shows_a_side(finding, findings):
        return True
    if _is_small_print(finding, findings):
        return False
    only_die = finding.has_plain_pips and all(other.chance < SURE_CHANCE for other in findings)
    lone = not (finding.has_kin or only_die) and finding.chance < SURE_CHANCE
    return finding.presence >= (LONE_PRESENCE if lone else COUNTED_PRESENCE)


def _distinct(findings: Sequence[Finding]) -> list[Finding]:
    kept: list[Finding] = []
    among_dice = any(finding.chance >= SURE_CHANCE for finding in findings)
    for finding in sorted(findings, key=lambda f: -(f.presence + f.chance + 0.3 * f.score)):
        reach = SAME_PLACE if finding.presence > SURE_CHANCE else BESIDE
        repeated = any(
            overlaps(finding.spot, other.spot, reach) or overlaps(finding.body, other.body) for other in kept
        )
        if _may_be_a_die(finding, among_dice) and not repeated:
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


def plausible_sizes(findings: Sequence[Finding]) -> tuple[float, float]:
    """Not far smaller or larger than every clear die."""
    sizes = [f.spot.size for f in findings if f.chance >= CERTAIN and f.score >= STRONG_PROPOSAL]
    return (min(sizes) / SIZE_RATIO, max(sizes) * SIZE_RATIO) if sizes else (SMALLEST_DIE, math.inf)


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
    error = errors[errors.sum(axis=1).argmin()]
    return (error > min(LEANING_SLANT, LEAST_LEANING + np.sort(error)[-2])).tolist()


def _is_askew(die: Finding) -> bool:
    allowance = STACKED_PER_SLANT * max(0.0, math.hypot(*die.slant) - SIDE_SLANT)
    return die.leaning > MOST_LEANING or die.stacked > min(MOST_STACKED + allowance, HIGHEST_STACKED)


def _die(finding: Finding, settled: bool) -> Die:
    best = finding.ranking[0]
    return Die(
        face=None if best == SYMBOL else best,
        box=finding.spot.box,
        confidence=finding.chance if settled else min(finding.chance, 1 - max(finding.askew, 0.5)),
        second=next(kind for kind in finding.ranking[1:] if kind != SYMBOL),
        sure=settled and finding.chance >= SURE_CHANCE,
    )


def judge(findings: Sequence[Finding], width: int, height: int, unseen: Sequence[Spot] = ()) -> Reading:
    """`unseen` are likely places that there was no time to look at."""
    findings = in_company(findings)
    least, most = plausible_sizes(findings)
    things = _distinct([f for f in findings if least < f.spot.size < most and not _is_heap(f, findings)])
    things.sort(key=lambda f: (f.spot.x, f.spot.y))
    counted = [thing for thing in things if _counts(thing, findings)]
    dice = []
    for finding, leans in zip(counted, _leaning(counted, max(width, height)), strict=True):
        spot = finding.spot
        cut = min(spot.x, spot.y, width - spot.x, height - spot.y) < EDGE_MARGIN * spot.size
        unsettled = leans or cut or _is_askew(finding) or spot.size < SMALLEST_DIE
        unsettled |= not finding.has_pips and finding.paint.glare > MOST_GLARE
        dice.append(_die(finding, settled=not unsettled))
    doubts = [_die(thing, settled=False) for thing in things if not _counts(thing, findings)]
    doubts += [Die(None, spot.box, confidence=0.0, sure=False) for spot in unseen]
    return Reading.of(tuple(dice), tuple(doubts))
