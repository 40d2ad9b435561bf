from collections import Counter
from itertools import product

import pytest

from companion.games import IllegalMove, Keep, Roll
from companion.games.moves import Join, Skip
from companion.games.yatzy import Box, Score, Show, Write, Yatzy, YatzyRules
from companion.games.yatzy.sheet import SHEETS, UPPER


def played(*moves, players="A", sheet="nordic"):
    game = Yatzy.start(players, YatzyRules(sheet))
    for move in moves:
        game = game.play(move)
    return game


def filling(*turns):
    return [move for dice, box in turns for move in (Roll(*map(int, dice)), Score(Box(box)))]


def test_the_nordic_boxes_summed_over_all_rolls():
    sums = Counter()
    for roll in product(range(1, 7), repeat=5):
        sums.update(SHEETS["nordic"].points(tuple(sorted(roll))))
    boxes = ("pair", "two-pairs", "three-alike", "four-alike", "full-house")
    assert [sums[box] for box in boxes] == [54292, 29400, 17388, 2184, 5250]


@pytest.mark.parametrize(
    ("dice", "box", "nordic", "american"),
    [
        ("33356", "three-alike", 9, 20),
        ("33336", "four-alike", 12, 18),
        ("12345", "small-straight", 15, 30),
        ("13456", "small-straight", 0, 30),
        ("12345", "large-straight", 0, 40),
        ("23456", "large-straight", 20, 40),
        ("22333", "full-house", 13, 25),
        ("33333", "full-house", 0, 0),
    ],
)
def test_the_sheets_differ(dice, box, nordic, american):
    assert [played(*filling((dice, box)), sheet=sheet).scores[0] for sheet in SHEETS] == [nordic, american]


def test_the_highest_totals():
    upper = [(str(face) * 5, box) for face, box in enumerate(UPPER, 1)]
    special = {
        "two-pairs": "55666",
        "small-straight": "12345",
        "large-straight": "23456",
        "full-house": "55666",
    }
    lower = [(special.get(box, "66666"), box) for box in SHEETS["nordic"].boxes[6:]]
    nordic = played(*filling(*upper, *lower))
    lower = [("66666", box) for box in SHEETS["american"].boxes[6:-1]]
    american = played(*filling(("66666", "yatzy"), *upper, *lower), sheet="american")
    assert (nordic.scores, american.scores, nordic.over, american.over) == ((374,), (1575,), True, True)


@pytest.mark.parametrize(
    ("sheet", "ones", "total"), [("nordic", 3, 113), ("american", 3, 98), ("nordic", 2, 62)]
)
def test_the_bonus_comes_at_63(sheet, ones, total):
    others = (Write(box, 3 * face) for face, box in enumerate(UPPER[1:], 2))
    assert played(Write(Box.ONES, ones), *others, sheet=sheet).scores == (total,)


def test_a_further_yatzy_goes_to_its_upper_box_then_a_lower_one_then_as_nothing():
    five = Roll(4, 4, 4, 4, 4)
    game = played(Write(Box.YATZY, 0), five, sheet="american")
    with pytest.raises(IllegalMove, match="must go to fours"):
        game.play(Score(Box.CHANCE))
    game = game.play(Score(Box.FOURS))
    assert game.scores == (20,)
    assert game.play(five).offers[Box.LARGE_STRAIGHT] == 40 and Box.ONES not in game.play(five).offers
    for box in game.sheet.boxes[6:-1]:
        game = game.play(five).play(Score(box))
    assert game.play(five).offers == dict.fromkeys(set(UPPER) - {Box.FOURS}, 0)


def test_keepers_may_be_rolled_again_and_three_rolls_are_all():
    game = played(Roll(1, 1, 2, 3, 6), Keep(1, 1), Roll(6, 6, 6), Keep(6, 6, 6), Roll(6, 2))
    assert (game.hand, game.dice_due) == ((2, 6, 6, 6, 6), 0)
    with pytest.raises(IllegalMove, match="must pick a box"):
        game.play(Keep(6))


def test_a_box_is_filled_once_and_only_with_what_dice_can_give():
    with pytest.raises(IllegalMove, match="has filled chance already"):
        played(*filling(("12345", "chance"), ("12345", "chance")))
    with pytest.raises(IllegalMove, match="the American sheet has no box pair"):
        played(*filling(("11345", "pair")), sheet="american")
    with pytest.raises(IllegalMove, match="no five dice give 7 in twos"):
        played(Write(Box.TWOS, 7))


def test_showing_the_dice_uses_up_no_roll():
    game = played(Roll(1, 1, 2, 3, 6), Show((6, 1, 1, 1, 1)))
    assert (game.hand, game.rolls_left) == ((1, 1, 1, 1, 6), 2)
    with pytest.raises(IllegalMove, match="show all 5 dice, not 2"):
        game.play(Show((1, 1)))


def test_whoever_came_late_or_was_skipped_catches_up_and_a_tie_is_shared():
    game = played(Write(Box.ONES, 0), Join("B"), Skip())
    while not game.over:
        game = game.play(Write(game.sheet.empty(game.column)[0], 0))
    assert game.winners == ("A", "B") and game.turn == 32
