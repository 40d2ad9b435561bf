"""The dice of one scouting turn, whatever the board: when to stand and what to roll again."""

from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray

from companion.games.dice import Faces
from companion.games.moves import FACES
from companion.games.scouting.rules import Scouting, ScoutingRules
from companion.odds.rolls import Floats, Ints, face_counts, roll_chances, rolls

DICE = Scouting.dice
HANDS = rolls(DICE)
KEEPS = tuple(kept for size in range(DICE) for kept in rolls(size))  # all that leave something to roll
HAND_NUMBER = {hand: number for number, hand in enumerate(HANDS)}
KEEP_NUMBER = {kept: number for number, kept in enumerate(KEEPS)}


@cache
def hand_chances() -> Floats:
    """By keep and hand: the chance of ending with that hand when the other dice are rolled."""
    # Counts of faces, read as the digits of a number, add up when dice are put together.
    digits = (DICE + 1) ** np.arange(len(FACES))
    hand_with = np.zeros((DICE + 1) ** len(FACES), dtype=np.intp)
    hand_with[face_counts(DICE) @ digits] = np.arange(len(HANDS))
    blocks = []
    for size in range(DICE):
        hands = hand_with[(face_counts(size) @ digits)[:, None] + face_counts(DICE - size) @ digits]
        block = np.zeros((len(hands), len(HANDS)))
        np.put_along_axis(block, hands, roll_chances(DICE - size)[None, :], axis=1)
        blocks.append(block)
    return np.concatenate(blocks)


@dataclass(frozen=True, eq=False)
class TurnDice:
    results: tuple[Faces, ...]  # each set of scoring dice that a turn can end with; the first is none
    result_of: Ints  # by hand
    score_of: Ints  # by hand: how many dice score
    may_keep: NDArray[np.bool_]  # by hand and keep
    rolls_on: bool  # a roll again that betters the hand may be followed by another

    def bust_chance(self, kept: Faces, score: int) -> float:
        """The chance that rolling the other dice does not better a hand with this score."""
        return float(hand_chances()[KEEP_NUMBER[kept]] @ (self.score_of <= score))

    def keep_worths(self, worths: Floats) -> Floats:
        """From what each result is worth: what each keep is worth, by the score to better and keep.

        The turn's first roll is a keep of nothing with a score of 0 to better.
        """
        standing = worths[self.result_of]
        best = standing.copy()
        keeps = np.zeros((DICE, len(KEEPS)))
        for score in reversed(range(DICE)):
            bettered = best if self.rolls_on or score == 0 else standing
            keeps[score] = hand_chances() @ np.where(self.score_of > score, bettered, worths[0])
            hands = self.score_of == score
            again = np.where(self.may_keep[hands], keeps[score], -np.inf).max(axis=1)
            best[hands] = np.maximum(standing[hands], again)
        return keeps


@cache
def turn_dice(rules: ScoutingRules) -> TurnDice:
    scoring = [rules.scoring(hand) for hand in HANDS]
    results = tuple(sorted(set(scoring)))
    return TurnDice(
        results,
        result_of=np.array([results.index(dice) for dice in scoring]),
        score_of=np.array([len(dice) for dice in scoring]),
        may_keep=hand_chances().T > 0,
        rolls_on=rules.rerolls == "any",
    )
