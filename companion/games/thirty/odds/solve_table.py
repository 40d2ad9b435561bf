"""Thirty for two, solved backwards from the end of the game."""

from collections.abc import Iterator
from itertools import product

import numpy as np

from companion.games.thirty.odds import duel
from companion.games.thirty.odds.attack import hit_chances
from companion.games.thirty.odds.building import DICE, SUMS, sums_before
from companion.games.thirty.rules import PAR, TOTALS, ThirtyRules
from companion.odds import stored
from companion.odds.rolls import Floats, Ints, roll_chances, roll_faces

SETTLED = 5e-7  # the largest change in a sweep at which to stop: a few roundings of a 32-bit float


def solve_all() -> Iterator[tuple[str, Ints]]:
    values = {rule.name: rule.values for rule in ThirtyRules.house_rules()}
    for hit_scores, after_six_hits in product(values["hit_scores"], values["after_six_hits"]):
        settings = {"hit_scores": hit_scores, "after_six_hits": after_six_hits, "limit": values["limit"][-1]}
        rules = ThirtyRules.parse(settings)
        yield duel.table_name(rules), stored.pack(solve(rules))


def solve(rules: ThirtyRules) -> Floats:
    """The roller's chance to win, by the roller's room and the other's, up to the limit.

    Room only shrinks, so positions are solved in order of their total room. A turn that scores nothing leads
    to a position with the same total, so each total is swept until it settles.
    """
    table = np.full((rules.limit + 1,) * 2, 0.5, dtype=np.float32)
    for total_room in range(2 * rules.limit + 1):
        mine = np.arange(max(0, total_room - rules.limit), min(rules.limit, total_room) + 1)
        theirs = total_room - mine
        near, far = (table[(mine - back).clip(0), (theirs - back).clip(0)] for back in (1, 2))
        table[mine, theirs] = 2 * near - far  # a good first guess halves the sweeps
        change = np.inf
        while change > SETTLED:
            ahead = _best_building(_total_worths(rules, table, mine, theirs))
            change = np.abs(ahead - table[mine, theirs]).max()
            table[mine, theirs] = ahead
    return table


def _total_worths(rules: ThirtyRules, table: Floats, mine: Ints, theirs: Ints) -> Floats:
    worths = np.zeros((SUMS, len(mine)), dtype=np.float32)
    hits, chances = zip(*hit_chances(rules), strict=True)
    for total in TOTALS:
        if total > PAR:
            left = theirs - np.array([rules.damage(total - PAR, number) for number in hits])[:, None]
            worths[total] = np.array(chances) @ np.where(left < 0, 1, 1 - table[left.clip(0), mine])
        else:
            left = mine - (PAR - total)
            worths[total] = np.where(left < 0, 0, 1 - table[theirs, left.clip(0)])
    return worths


def _best_building(worths: Floats) -> Floats:
    """With two players a higher total is never worse, so only keeps of the highest dice are tried."""
    by_dice_left = [worths]
    for left in range(1, DICE + 1):
        sums = sums_before(left)[:, None, None] + roll_faces(left)[:, ::-1].cumsum(axis=1)
        best = by_dice_left[left - 1][sums[..., 0]]
        for kept in range(2, left + 1):
            np.maximum(best, by_dice_left[left - kept][sums[..., kept - 1]], out=best)
        worth = np.zeros_like(worths)
        worth[sums_before(left)] = roll_chances(left) @ best
        by_dice_left.append(worth)
    return by_dice_left[DICE][0]
