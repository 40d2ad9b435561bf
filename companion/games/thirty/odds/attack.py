"""How many hits an attack ends with."""

from collections import defaultdict
from dataclasses import replace
from functools import cache
from math import comb

from companion.games.game import Phase
from companion.games.moves import FACES, Roll
from companion.games.thirty.rules import PAR, Thirty, ThirtyRules, Total

NEGLIGIBLE = 1e-9  # the chance below which an attack that could go on for ever is taken to stop
_HIT, _MISS = 1, 2  # faces; which one is the target makes no difference


@cache
def hit_chances(rules: ThirtyRules, so_far: int = 0) -> tuple[tuple[int, float], ...]:
    """Each number of hits that an attack can end with, and its chance, when it has ``so_far`` already."""
    attack = Thirty.start(("attacker", "victim"), rules).play(Total(PAR + _HIT))
    going_on = defaultdict(float, {so_far: 1.0})
    ended: defaultdict[int, float] = defaultdict(float)
    while going_on:
        hits = min(going_on)
        reached = going_on.pop(hits)
        game = replace(attack, aside=(_HIT,) * hits)
        for new, chance in enumerate(_new_hits(game.dice_due)):
            after = game.play(Roll(*[_HIT] * new, *[_MISS] * (game.dice_due - new)))
            rolls_on = after.phase is Phase.ATTACK and reached > NEGLIGIBLE
            (going_on if rolls_on else ended)[hits + new] += reached * chance
    return tuple(sorted(ended.items()))


def _new_hits(dice: int) -> list[float]:
    hit = 1 / len(FACES)
    return [comb(dice, new) * hit**new * (1 - hit) ** (dice - new) for new in range(dice + 1)]
