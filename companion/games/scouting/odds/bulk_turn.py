"""The worth of a scouting turn at many positions at once.

Value iteration needs only the best worth, not the best choice. So hands that offer the same choices are
merged, and a keep is dropped if another is at least as likely to reach every better hand. That is sound
because no move harms its mover, so no hand is worth less than a bust.
"""

from dataclasses import dataclass

import numpy as np

from companion.games.scouting.odds.turn import DICE, HANDS, KEEP_NUMBER, hand_chances, turn_dice
from companion.games.scouting.rules import ScoutingRules
from companion.odds.rolls import Floats

DIGITS = 12  # to which equal chances agree, though added up in different orders


@dataclass(frozen=True, eq=False)
class _Score:
    """The kinds of hand that have one score."""

    keeps: Floats  # by keep and better kind: the chance of getting there
    kinds: list[tuple[int, tuple[int, ...]]]  # the result of standing, and the keeps worth trying


class BulkTurn:
    def __init__(self, rules: ScoutingRules) -> None:
        dice = turn_dice(rules)
        self._rolls_on = dice.rolls_on
        self._scores: list[_Score] = []
        kind_of = np.zeros((len(HANDS), 0))  # by hand and kind, for the scores done so far
        for score in range(DICE, 0, -1):
            chances, alike = np.unique((hand_chances() @ kind_of).round(DIGITS), axis=0, return_inverse=True)
            hands = np.flatnonzero(dice.score_of == score)
            choices = [_worth_trying(chances, set(alike.ravel()[dice.may_keep[hand]])) for hand in hands]
            used = sorted({keep for keeps in choices for keep in keeps})
            offers = [
                (int(dice.result_of[hand]), tuple(map(used.index, keeps)))
                for hand, keeps in zip(hands, choices, strict=True)
            ]
            kinds = sorted(set(offers))
            self._scores.append(_Score(chances[used].astype(np.float32), kinds))
            new = np.zeros((len(HANDS), len(kinds)))
            new[hands, [kinds.index(offer) for offer in offers]] = 1
            kind_of = np.hstack([kind_of, new])
        self._first_roll = (hand_chances()[KEEP_NUMBER[()]] @ kind_of).astype(np.float32)
        self._results = [result for score in self._scores for result, _ in score.kinds]

    def worth(self, worths: Floats) -> Floats:
        """From what each result is worth, by result and position: what the turn is worth, by position."""
        gains = worths[self._results] - worths[0]
        bettered = gains if self._rolls_on else gains.copy()
        done = 0
        for score in self._scores:
            again = score.keeps @ bettered[:done]
            for _, keeps in score.kinds:
                for keep in keeps:
                    np.maximum(gains[done], again[keep], out=gains[done])
                done += 1
        return worths[0] + self._first_roll @ gains


def _worth_trying(chances: Floats, keeps: set[int]) -> list[int]:
    def outdone(keep: int) -> bool:
        return any((chances[other] >= chances[keep]).all() for other in keeps - {keep})

    return sorted(keep for keep in keeps if chances[keep].any() and not outdone(keep))
