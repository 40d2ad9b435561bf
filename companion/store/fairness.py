"""Whether face counts look like those of fair dice: Pearson's chi-squared test."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

FEWEST_DICE = 30  # the test needs five of each face to be expected
TELLING_DICE = 1000  # from here on, a face that comes up a third too often is found nine times in ten
DOUBTFUL = 0.05  # chances below which fair dice are seldom so uneven...
UNFAIR = 0.001  # ...and hardly ever. People look after every evening, so 1 in 100 would cry wolf.


class FairnessVerdict(StrEnum):
    TOO_FEW = "too few"
    FAIR = "fair"
    DOUBTFUL = "doubtful"
    UNFAIR = "unfair"


@dataclass(frozen=True)
class Fairness:
    faces: tuple[int, ...]  # how often 1 to 6 came up
    dice: int
    chi_squared: float | None
    p_value: float | None  # the chance that fair dice are at least this uneven
    verdict: FairnessVerdict
    words: str


def chance_of(chi_squared: float) -> float:
    """The upper tail of the chi-squared distribution, which has a closed form at five degrees of freedom."""
    density = math.sqrt(2 * chi_squared / math.pi) * math.exp(-chi_squared / 2)
    return min(1.0, math.erfc(math.sqrt(chi_squared / 2)) + density * (1 + chi_squared / 3))


def fairness(faces: Sequence[int]) -> Fairness:
    dice = sum(faces)
    if dice < FEWEST_DICE:
        words = f"Too few rolls to tell: the test needs {FEWEST_DICE} thrown dice and has {dice}."
        return Fairness(tuple(faces), dice, None, None, FairnessVerdict.TOO_FEW, words)
    expected = dice / len(faces)
    chi_squared = sum((count - expected) ** 2 for count in faces) / expected
    chance = chance_of(chi_squared)
    verdict = (
        FairnessVerdict.UNFAIR
        if chance < UNFAIR
        else FairnessVerdict.DOUBTFUL
        if chance < DOUBTFUL
        else FairnessVerdict.FAIR
    )
    return Fairness(tuple(faces), dice, chi_squared, chance, verdict, _words(verdict, faces, chance))


def _words(verdict: FairnessVerdict, faces: Sequence[int], chance: float) -> str:
    dice = sum(faces)
    if verdict is FairnessVerdict.FAIR:
        caution = f" With only {dice} thrown dice, a slight bias would not show." * (dice < TELLING_DICE)
        return f"The dice look fair: fair dice are this uneven or more {chance:.0%} of the time.{caution}"
    expected = dice / len(faces)
    face, count = max(enumerate(faces, 1), key=lambda pair: abs(pair[1] - expected))
    oddest = f"The {face} came up {count:,} times, where {expected:,.0f} were expected."
    if verdict is FairnessVerdict.DOUBTFUL:
        return f"A little uneven, which may be luck: fair dice do this 1 time in {1 / chance:.0f}. {oddest}"
    return f"The dice do not look fair: fair dice do this less than 1 time in {1 / UNFAIR:,.0f}. {oddest}"
