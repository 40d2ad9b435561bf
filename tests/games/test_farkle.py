from itertools import product

import pytest

from companion.games import BadSetup, IllegalMove, Keep, Roll
from companion.games.farkle import Bank, Farkle, FarkleRules, Points
from companion.games.moves import Join, Leave, Skip

FARKLE = Roll(2, 2, 3, 3, 4, 6)


def played(*moves, players="AB", **rules):
    game = Farkle.start(players, FarkleRules(**rules))
    for move in moves:
        game = game.play(move)
    return game


@pytest.mark.parametrize(
    ("dice", "farkles", "best"),
    [(1, 4, 150), (2, 16, 1800), (3, 60, 18750), (4, 204, 186100), (5, 600, 1758250), (6, 1080, 19837500)],
)
def test_the_figures_over_all_rolls(dice, farkles, best):
    rules = FarkleRules()
    points = [rules.best_points(tuple(sorted(roll))) for roll in product(range(1, 7), repeat=dice)]
    assert (points.count(0), sum(points)) == (farkles, best)


@pytest.mark.parametrize(
    ("dice", "rules", "points"),
    [
        ("1111", {}, 1100),
        ("4445", {}, 450),
        ("22222", {}, 2000),
        ("333333", {}, 3000),
        ("123456", {}, 1500),
        ("224466", {}, 1500),
        ("222233", {}, 1500),
        ("222333", {}, 2500),
        ("12", {}, 0),
        ("111", {"three_ones": 300}, 300),
        ("1111", {"three_ones": 300}, 1000),
        ("2222", {"alike": "doubling"}, 400),
        ("66666", {"alike": "doubling"}, 2400),
        ("111111", {"alike": "doubling"}, 8000),
        ("222222", {"alike": "doubling"}, 1600),
    ],
)
def test_a_set_aside_counts_by_its_best_split(dice, rules, points):
    assert FarkleRules(**rules).points(tuple(map(int, dice))) == points


def test_every_die_of_a_set_aside_must_score_and_none_joins_an_earlier_roll():
    with pytest.raises(IllegalMove, match="keep only dice that score, such as 1 1"):
        played(Roll(1, 1, 2, 3, 4, 6), Keep(1, 2))
    assert played(Roll(1, 1, 2, 3, 4, 6), Keep(1, 1), Roll(1, 2, 3, 4), Keep(1)).turn_points == 300


def test_a_first_bank_must_reach_the_opening():
    small = (Roll(1, 1, 2, 3, 4, 6), Keep(1, 1), Bank())
    with pytest.raises(IllegalMove, match="a first bank needs 500, and this is 200"):
        played(*small)
    assert played(*small, opening=200).scores == (200, 0)
    assert played(Points(500), FARKLE, *small).scores == (700, 0)


def test_all_six_may_be_rolled_again_and_a_farkle_loses_them():
    game = played(Roll(1, 2, 3, 4, 5, 6), Keep(1, 2, 3, 4, 5, 6))
    assert (game.dice_due, game.turn_points, game.legal_moves()) == (6, 1500, (Bank(),))
    lost = game.play(FARKLE)
    assert (lost.scores, lost.to_play, lost.turn_points) == ((0, 0), "B", 0)


def test_everyone_else_has_one_last_turn_and_a_tie_is_shared():
    game = played(FARKLE, Points(1000), Points(1200), players="ABC", goal=1000)
    assert (game.over, game.to_play) == (False, "A")
    assert game.play(Points(1200)).winners == ("A", "C")


def test_three_farkles_running_cost_points_and_a_bank_ends_the_run():
    assert played(*[FARKLE] * 5, three_farkles=500).scores == (-500, 0)
    assert played(*[FARKLE] * 4, Points(500), Skip(), FARKLE, three_farkles=500).scores == (500, 0)


def test_a_latecomer_starts_at_nothing_and_whoever_leaves_cannot_win():
    game = played(Points(900), Join("C"), Leave("A"), Points(1000), Points(500), goal=1000)
    assert (game.scores, game.winners) == ((900, 1000, 500), ("B",))


@pytest.mark.parametrize("rules", [{"goal": 999}, {"goal": 50_001}, {"opening": 1001}, {"three_ones": 500}])
def test_house_rules_have_limits(rules):
    with pytest.raises(BadSetup, match="house rule"):
        FarkleRules(**rules)
