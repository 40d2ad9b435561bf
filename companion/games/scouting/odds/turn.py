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
PASSES = 12  # over the bars where they can go round; further ones change a chance by less than 1e-6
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
    bars: tuple[tuple[int, ...], ...]  # what a roll may have to better; the first is the turn's first roll's
    bar_of: Ints  # by hand
    safe: NDArray[np.bool_]  # by bar and hand

    def bust_chance(self, kept: Faces, bar: int) -> float:
        """The chance that rolling the other dice does not clear this bar."""
        return float(hand_chances()[KEEP_NUMBER[kept]] @ ~self.safe[bar])

    def keep_worths(self, worths: Floats) -> Floats:
        """From what each result is worth: what each keep is worth, by the bar to clear and keep."""
        standing = worths[self.result_of]
        best = standing.copy()
        keeps = np.zeros((len(self.bars), len(KEEPS)))
        # One pass is enough where a safe roll always raises the bar. A longer run with fewer 6s may not.
        for _ in range(1 if len(self.bars[-1]) == 1 else PASSES):
            for bar in reversed(range(len(self.bars))):
                bettered = best if self.rolls_on or bar == 0 else standing
                keeps[bar] = hand_chances() @ np.where(self.safe[bar], bettered, worths[0])
                hands = (self.bar_of == bar) & (self.score_of < DICE) & (bar > 0)
                again = np.where(self.may_keep[hands], keeps[bar], -np.inf).max(axis=1, initial=-np.inf)
                best[hands] = np.maximum(standing[hands], again)
        return keeps


@cache
def turn_dice(rules: ScoutingRules) -> TurnDice:
    scoring = [rules.scoring(hand) for hand in HANDS]
    results = tuple(sorted(set(scoring)))
    bars = tuple(sorted(set(map(rules.bar, HANDS))))
    return TurnDice(
        results,
        result_of=np.array([results.index(dice) for dice in scoring]),
        score_of=np.array([len(dice) for dice in scoring]),
        may_keep=hand_chances().T > 0,
        rolls_on=rules.rerolls == "any",
        bars=bars,
        bar_of=np.array([bars.index(rules.bar(hand)) for hand in HANDS]),
        safe=np.array([[rules.clears(bar, rules.bar(hand)) for hand in HANDS] for bar in bars]),
    )
