"""Reads the dice in a picture, with no set-up: a detector proposes places and a classifier looks at each."""

from __future__ import annotations

import math
import statistics
from pathlib import Path

from companion.vision.crops import Pyramid
from companion.vision.detector import multiply_adds
from companion.vision.network import WEIGHTS
from companion.vision.pictures import Picture
from companion.vision.quality import find_trouble
from companion.vision.reading import Reading
from companion.vision.search import Effort, Networks, Search
from companion.vision.verdict import SIZE_RATIO

# Long sides in pixels. Between them they bring dice from a fiftieth to half of the picture into the
# detector's range.
FIRST_SIDE, FARTHEST_SIDE = 320, 96
CLOSEST_SIDE = 704
EASY_SIZE = 20.0  # pixels; the die edge at which the detector parts touching dice best for its cost
SMALL_SIZE = 10.0  # pixels; where dice appear smaller than this, others may have been missed
MIDDLING_SIZE = 28.0  # pixels; dice nearly twice as large are still in the detector's range

# A fixed camera's multiply-adds for the detector. The first leaves enough for ten dice with numerals, and
# the second, for small dice, enough for ten with pips.
DETECTOR_BUDGET, SMALL_DICE_BUDGET = 100e6, 150e6


def _fixed_scale(pyramid: Pyramid, die_size: float) -> float:
    scale = min(1.0, EASY_SIZE / die_size)
    while multiply_adds(pyramid, scale) > (
        DETECTOR_BUDGET if die_size * scale > SMALL_SIZE else SMALL_DICE_BUDGET
    ):
        scale *= 0.97
    return scale


def _rules_out_large_dice(reading: Reading, scale: float) -> bool:
    """Dice that are thrown together are of a size. A 1 proves nothing: it may be a large die's pip."""
    sizes = [die.size * scale for die in reading.dice if die.face != 1]
    return reading.sure and bool(sizes) and max(sizes) < MIDDLING_SIZE


def _search_any_size(search: Search) -> Reading:
    first = search.pyramid.scale_for(FIRST_SIDE)
    reading = search.sweep(first)
    unexplained = search.unexplained
    if not _rules_out_large_dice(reading, first):
        reading = search.sweep(search.pyramid.scale_for(FARTHEST_SIDE))
    smallest = min((die.size for die in (*reading.dice, *reading.doubts)), default=0.0)
    if unexplained:
        smallest /= SIZE_RATIO
    elif reading.sure and smallest * first >= SMALL_SIZE and not search.barely_found:
        return reading
    usual = statistics.median(die.size for die in reading.dice) if reading.dice else 1.0
    second = min(EASY_SIZE / math.sqrt(usual * max(smallest, 1.0)), search.pyramid.scale_for(CLOSEST_SIDE))
    return search.sweep(second)


class Reader:
    """Keep one and reuse it, from one thread at a time."""

    def __init__(self, weights: Path = WEIGHTS) -> None:
        self._networks = Networks(weights)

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
        search = Search(picture, self._networks)
        if die_size:
            reading = search.sweep(_fixed_scale(search.pyramid, die_size), die_size)
        else:
            reading = _search_any_size(search)
        with search.effort.stage("judge"):
            trouble = find_trouble(search.pyramid, legible=reading.sure and bool(reading.dice))
        return Reading.of(reading.dice, reading.doubts, trouble), search.effort
