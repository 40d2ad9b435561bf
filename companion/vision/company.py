"""Weighs each finding by the clear dice around it, since dice that are thrown together come in sets."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from dataclasses import replace

from companion.vision.classifier import SYMBOL
from companion.vision.finding import CERTAIN, STRONG_PROPOSAL, Finding, Odds

KIN_SIZE = 1.25  # the ratio of edges within which two dice may be of one set
KIN_ODDS = 5.0  # for being a die, of a thing that matches a clear die in size and colour
PLAIN_KIN_ODDS = 10.0  # the same, if its pips are plain and the detector is for it
STRANGE_FIGURE_ODDS = 0.04  # for a face without pips that matches no die with pips: a key or a plug
SMALL_STRANGER_ODDS = 0.05  # for a thing far smaller than every clear die, that the detector is not for
FAR_SMALLER = 0.7
NUMERAL_ODDS = 0.05  # for a numeral among dice with pips
SMALL_LOGO_ODDS = 0.4  # on a small die, where a glint in a lone pip looks like one
NEEDLESS_LOGO_ODDS = 0.25  # beside dice that show both a 1 and a 6, which leaves no face for a logo
GLARING_LOGO_ODDS = 0.02  # the same, on a face with glare
SMALL_FIGURE_ODDS = 0.01  # the same, for any figure on a small die that matches one with pips
SOME_GLARE = 0.15  # of a face
SMALL_DIE = 30.0  # pixels
ROW_ODDS = 100.0  # for being a die, of one in a flush row, where each alone could be half a domino
ROW_PRESENCE = 0.4  # dominoes get far less
ROW_END_PRESENCE = 0.08  # is enough for one in a row, if the detector is for it
NO_TRACE = 0.01  # a chance of being a die that is too small to weigh
ABUTTING = 1.2  # edges between centres


def _are_kin(thing: Finding, die: Finding) -> bool:
    alike = abs(math.log(thing.spot.size / die.spot.size)) < math.log(KIN_SIZE)
    return alike and thing.paint.shows(die.paint.colour)


def _apart_from(finding: Finding, things: Sequence[Finding]) -> list[Finding]:
    return [thing for thing in things if finding.spot.distance(thing.spot) > 0.9 * thing.spot.size]


def _is_in_a_row(finding: Finding, likely: Sequence[Finding]) -> bool:
    """It abuts a thing of its kind, and there is a third."""
    least = ROW_END_PRESENCE if finding.score >= STRONG_PROPOSAL else ROW_PRESENCE
    if not (finding.has_plain_pips and finding.presence >= least):
        return False
    kin = [thing for thing in _apart_from(finding, likely) if _are_kin(finding, thing)]
    beside = (thing for thing in kin if finding.spot.distance(thing.spot) < ABUTTING * thing.spot.size)
    return any(_apart_from(thing, kin) for thing in beside)


def is_far_smaller(finding: Finding, dice: Iterable[Finding]) -> bool:
    return finding.spot.size < FAR_SMALLER * min((die.spot.size for die in dice), default=0.0)


def _kin_odds(finding: Finding) -> float:
    return PLAIN_KIN_ODDS if finding.has_plain_pips and finding.score >= STRONG_PROPOSAL else KIN_ODDS


def _stranger_odds(finding: Finding, others: Sequence[Finding], among_pips: bool) -> float:
    """Glare hides both a die's colour and its pips."""
    if among_pips and not finding.has_pips:
        return STRANGE_FIGURE_ODDS if finding.paint.glare <= SOME_GLARE else 1.0
    weak = finding.score < STRONG_PROPOSAL
    return SMALL_STRANGER_ODDS if weak and is_far_smaller(finding, others) else 1.0


def _need_no_logo(dice: Sequence[Finding]) -> bool:
    return {die.ranking[0] for die in dice} >= {1, 6}


def _logo_odds(finding: Finding, others: Sequence[Finding]) -> float:
    if _need_no_logo(others):
        return GLARING_LOGO_ODDS if finding.paint.glare > SOME_GLARE else NEEDLESS_LOGO_ODDS
    return SMALL_LOGO_ODDS if finding.spot.size < SMALL_DIE else 1.0


def _odds(finding: Finding, clear: Sequence[Finding], likely: Sequence[Finding]) -> Odds:
    others = _apart_from(finding, clear)
    has_kin = any(_are_kin(finding, die) for die in others)
    numerals = sum(not die.has_pips and die.ranking[0] != SYMBOL for die in others)
    among_pips = any(die.has_pips for die in others) and not numerals
    glint = finding.spot.size < SMALL_DIE and has_kin and among_pips and _need_no_logo(others)
    if _is_in_a_row(finding, likely):
        as_a_die = ROW_ODDS
    elif has_kin:
        as_a_die = _kin_odds(finding)
    else:
        as_a_die = _stranger_odds(finding, others, among_pips)
    return Odds(
        die=as_a_die,
        numeral=NUMERAL_ODDS if among_pips else 1.0,
        logo=_logo_odds(finding, others),
        figure=SMALL_FIGURE_ODDS if glint else 1.0,
    )


def _is_settled(finding: Finding) -> bool:
    """No company would change the verdict on it."""
    return finding.presence < NO_TRACE or (finding.has_pips and finding.chance >= CERTAIN)


def in_company(findings: Sequence[Finding]) -> list[Finding]:
    clear = [finding for finding in findings if finding.chance >= CERTAIN]
    likely = [finding for finding in findings if finding.presence >= ROW_PRESENCE and finding.has_plain_pips]
    return [f if _is_settled(f) else replace(f, odds=_odds(f, clear, likely)) for f in findings]
