"""Figures from separate exact solvers, under the default rules."""

import numpy as np
from pytest import approx

from companion.games.scouting import Scouting, ScoutingRules
from companion.games.scouting.odds.turn import KEEP_NUMBER, turn_dice
from companion.games.thirty import TOTALS, Thirty, ThirtyRules
from companion.games.thirty.odds.attack import hit_chances
from companion.games.thirty.odds.building import Building
from companion.odds.advice import Odds, win_chances
from companion.odds.rolls import roll_chances


def best_mean(worths):
    worths = np.array(worths, dtype=float)
    return Building.solve(worths, worths[:, None]).mean(())[0]


def test_hits_in_an_attack():
    published = [0.334898, 0.161506, 0.174790, 0.149316, 0.105901, 0.056505, 0.017084]
    assert dict(hit_chances(ThirtyRules())) == approx(dict(enumerate(published)), abs=5e-7)


def test_an_attack_that_goes_on_starts_afresh_after_six_hits():
    stops, goes_on = (dict(hit_chances(ThirtyRules(after_six_hits=rule))) for rule in ("stop", "continue"))
    assert [goes_on[6 + hits] for hits in range(6)] == approx([stops[6] * stops[hits] for hits in range(6)])
    assert sum(goes_on.values()) == approx(1)


def test_highest_mean_total():
    assert best_mean(TOTALS) == approx(332273594663 / 11019960576, abs=1e-9)


def test_highest_chance_of_thirty_or_more():
    assert best_mean([total >= 30 for total in TOTALS]) == approx(0.674412, abs=5e-7)


def test_the_roller_wins_thirty():
    assert win_chances(Thirty.start("AB")) == Odds(approx((0.51012, 0.48988), abs=5e-6), exact=True)


def test_scoring_dice_in_opening_rolls():
    rolls = np.bincount(turn_dice(ScoutingRules()).score_of, roll_chances(5)) * 7776
    assert rolls == approx([1595, 1555, 890, 1710, 1465, 561])


def test_highest_mean_number_of_moves():
    dice = turn_dice(ScoutingRules())
    moves = np.array([len(result) for result in dice.results], dtype=float)
    assert dice.keep_worths(moves)[0, KEEP_NUMBER[()]] == approx(2.58754, abs=5e-6)


def test_the_starter_wins_scouting():
    game = Scouting.start("AB", first="B")
    assert win_chances(game) == Odds(approx((0.41691, 0.58309), abs=5e-6), exact=True)
