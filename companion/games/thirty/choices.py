"""What players of Thirty are likely to keep."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from math import exp

from companion.games.choices import Choices
from companion.games.dice import Faces, handfuls
from companion.games.moves import Keep, Move
from companion.games.thirty.rules import PAR, Thirty

GOOD_FACE = 5  # six of these make par
MEAN_OF = (0.0, 3.5, 8.24, 13.42, 18.84, 24.44)  # so many dice, when they are played for the highest total
# Each kind of player's share of all, and the pips of mean total that make a keep e times rarer for them.
CARE = ((0.7, 0.6), (0.3, 1.6))
LOW_DIE_KEPT = 0.002  # a die is kept while a higher one is rolled again


class ThirtyChoices(Choices[Thirty]):
    def forced(self, game: Thirty, face: int) -> bool:
        return face == game.target

    def plausibility(self, game: Thirty) -> Mapping[Move, float]:
        return _plausibility(game.rolled, sum(game.aside))

    def likely_keeps(self, game: Thirty) -> Sequence[Faces]:
        roll = game.rolled
        likeliest = len(roll) if roll[0] >= GOOD_FACE else roll.count(roll[-1])
        sizes = sorted(range(1, len(roll) + 1), key=lambda size: (size != likeliest, size < likeliest, size))
        return [roll[-size:] for size in sizes]


@lru_cache(maxsize=1024)
def _plausibility(roll: Faces, aside: int) -> dict[Move, float]:
    keeps = [keep for size in range(1, len(roll) + 1) for keep in handfuls(roll, size)]
    means = {keep: sum(keep) + MEAN_OF[len(roll) - len(keep)] for keep in keeps}
    best = max(means.values(), default=0)
    if roll and aside + sum(roll) >= PAR:
        means[roll] = best  # a total that costs nothing is good enough for most people
    chances = dict.fromkeys(keeps, 0.0)
    for share, care in CARE:
        weights = {
            k: exp((means[k] - best) / care) * (1 if k == roll[-len(k) :] else LOW_DIE_KEPT) for k in keeps
        }
        total = sum(weights.values())
        for keep in keeps:
            chances[keep] += share * weights[keep] / total
    return {Keep(*keep): chance for keep, chance in chances.items()}
