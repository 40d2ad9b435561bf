"""Building six dice: the best keeps, given what each total is worth."""

from dataclasses import dataclass
from functools import cache

import numpy as np

from companion.games.dice import Faces
from companion.games.moves import FACES
from companion.games.thirty.rules import TOTALS, Thirty
from companion.odds.rolls import Floats, Ints, roll_chances, roll_faces

DICE = Thirty.dice
SUMS = TOTALS[-1] + 1  # the length of an axis that is indexed by the sum of the dice set aside

# Of a win, per pip. Where totals are worth the same, as in a game that is all but decided, the higher looks
# sensible. It is far too small to matter anywhere else.
HIGHER_IS_BETTER = 1e-9


def sums_before(left: int) -> Ints:
    """What the dice set aside can come to while so many are left."""
    return np.arange((DICE - left) * FACES[0], (DICE - left) * FACES[-1] + 1)


@cache
def _keeps(left: int) -> Ints:
    """By sum so far, roll and keep: the place that the keep leads to, in a table by dice left and sum.

    Every keep is tried, since with three players a higher total can be worse: it may end the game too soon.
    """
    kept = (np.arange(1, 2**left) >> np.arange(left)[:, None]) & 1
    return (left - kept.sum(axis=0)) * SUMS + roll_faces(left) @ kept + sums_before(left)[:, None, None]


@dataclass(frozen=True, eq=False)
class Building:
    """Best play for one turn. Both tables are by dice left and sum set aside."""

    worths: Floats
    means: Floats  # of the figures that were given for each total

    @classmethod
    def solve(cls, worths: Floats, figures: Floats) -> "Building":
        """Play for the highest mean of ``worths``. Both have a row for each of ``TOTALS``."""
        worth = np.zeros((DICE + 1, SUMS))
        means = np.zeros((DICE + 1, SUMS, figures.shape[1]))
        worth[0, TOTALS] = worths + HIGHER_IS_BETTER * np.array(TOTALS)
        means[0, TOTALS] = figures
        for left in range(1, DICE + 1):
            keeps = _keeps(left)
            best = np.take_along_axis(keeps, worth.take(keeps).argmax(axis=2)[..., None], axis=2)[..., 0]
            worth[left, sums_before(left)] = worth.take(best) @ roll_chances(left)
            means[left, sums_before(left)] = roll_chances(left) @ means.reshape(worth.size, -1)[best]
        return cls(worth, means)

    def worth(self, aside: Faces) -> float:
        return float(self.worths[DICE - len(aside), sum(aside)])

    def mean(self, aside: Faces) -> Floats:
        return self.means[DICE - len(aside), sum(aside)]
