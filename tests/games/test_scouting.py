from collections import Counter
from dataclasses import replace
from functools import cache

import pytest

from companion.games import BadSetup, IllegalMove, Keep, Phase, Roll, Scouting, ScoutingRules, Wild
from companion.games.moves import Skip
from companion.games.scouting import Advance, Effect, Ending
from tests.games.chance import play, rolls


def start(mine="00000", theirs="00000", **rules):
    advance = tuple(tuple(map(int, side)) for side in (mine, theirs))
    return replace(Scouting.start(["A", "B"], ScoutingRules(**rules)), advance=advance)


def board(game):
    return "/".join("".join(map(str, side)) for side in game.advance)


def standing_on(*faces):
    return Roll(*faces), Keep(*faces)


def test_worked_turn_with_two_wild_moves():
    game = start().play(Roll(3, 4, 5, 6, 6))
    assert (board(game), game.phase, game.wilds) == ("00111/00000", Phase.WILD, 2)
    assert board(play(game, Wild(1), Wild(2))) == "11111/00000"
    assert board(play(game, Wild(3), Wild(3))) == "00311/00000"


def test_worked_bust_loses_the_six_too():
    game = play(start(), Roll(2, 2, 4, 4, 6), Keep(6), Roll(1, 2, 4, 4))
    assert (board(game), game.last.ending, game.to_play) == ("00000/00000", Ending.BUST, "B")


def test_worked_push_and_step_into_the_gap():
    game = play(start("20000", "20000"), *standing_on(6, 6, 1, 1, 3), Wild(1))
    assert board(game) == "20000/10000"
    assert board(game.play(Wild(1))) == "30000/10000"


def test_published_counts_of_opening_scores():
    counts = Counter()
    for roll, chance in rolls(5):
        counts[len(ScoutingRules().scoring(roll.faces))] += chance * 7776
    assert [counts[n] for n in range(6)] == [1595, 1555, 890, 1710, 1465, 561]


def test_published_highest_mean_of_moves():
    hands = {}

    def moves(game):
        if game.phase is Phase.CHOICE:
            return best_choice(replace(game, aside=(), rolled=()))
        if game.hand:
            # Of the old hand only the number to better matters, which keeps the positions few.
            return mean_roll(
                replace(game, hand=hands.setdefault(len(game.rules.scoring(game.hand)), game.hand))
            )
        return len(game.last.steps) + game.wilds

    @cache
    def best_choice(game):
        return max(moves(game.play(keep)) for keep in game.legal_moves())

    @cache
    def mean_roll(game):
        return sum(float(chance) * moves(game.play(roll)) for roll, chance in rolls(game.dice_due))

    assert mean_roll(start()) == pytest.approx(2.58754, abs=1e-5)


@pytest.mark.parametrize(
    ("rules", "faces", "scoring"),
    [
        ({}, "12335", "123"),
        ({}, "12456", "456"),
        ({}, "12366", "12366"),
        ({}, "11245", ""),
        ({}, "22256", "6"),
        ({"triples": True}, "22256", "2226"),
        ({"triples": True}, "12333", "12333"),
        ({"triples": True}, "22344", "234"),
        ({"six_in_runs": False}, "12456", "6"),
        ({"six_in_runs": False}, "13456", "3456"),
    ],
)
def test_scoring_dice(rules, faces, scoring):
    assert ScoutingRules(**rules).scoring([*map(int, faces)]) == tuple(map(int, scoring))


def test_no_score_ends_the_turn_at_once():
    game = start().play(Roll(1, 1, 2, 4, 5))
    assert (game.to_play, game.last.ending) == ("B", Ending.NO_SCORE)


def test_a_keeper_may_be_rolled_again_later():
    game = play(start(), Roll(6, 1, 1, 2, 2), Keep(6), Roll(2, 3, 4, 4), Keep(2, 3, 4), Roll(1, 5))
    assert (board(game), game.to_play) == ("11111/00000", "B")


def test_an_equal_score_of_other_dice_is_a_bust():
    assert play(start(), Roll(1, 2, 3, 3, 3), Keep(), Roll(6, 6, 6, 1, 1)).last.ending is Ending.BUST


def test_a_push_can_send_a_figure_back_over_the_line():
    assert board(play(start("10000", "30000"), *standing_on(6, 1, 1, 2, 2), Wild(1))) == "10000/20000"


def test_a_figure_on_its_edge_cannot_be_pushed():
    game = play(start("40000"), *standing_on(6, 1, 1, 2, 2), Wild(1))
    assert (board(game), game.last.steps) == ("40000/00000", ((1, Effect.LOST),))


def test_the_win_is_checked_after_every_move():
    game = start("32200").play(Roll(2, 3, 4, 6, 6))
    assert (board(game), game.winners, game.wilds) == ("33300/00000", ("A",), 0)


def test_house_rule_rows():
    assert start("11100", rows=2).play(Roll(1, 2, 3, 4, 5)).over
    game = start("55500", "00005", rows=6)
    assert board(play(game, *standing_on(6, 6, 1, 1, 3), Wild(1), Wild(5))) == "65501/00005"


def test_house_rule_triples_moves_the_column_for_each_die():
    assert board(play(start(triples=True), *standing_on(2, 2, 2, 4, 5))) == "03000/00000"


def test_house_rule_rerolls():
    moves = Roll(6, 1, 1, 2, 2), Keep(6), Roll(6, 1, 1, 2)
    assert play(start(), *moves).phase is Phase.CHOICE
    assert play(start(rerolls="one"), *moves).phase is Phase.WILD


@pytest.mark.parametrize(
    ("moves", "more_dice", "run_or_six"),
    [
        ((Roll(1, 2, 3, 5, 5), Keep(), Roll(6, 1, 1, 2, 2)), False, True),  # a 6 more, but the run is lost
        ((Roll(6, 6, 6, 1, 1), Keep(), Roll(1, 2, 3, 5, 5)), False, True),  # a longer run, but no 6s
        ((Roll(6, 1, 1, 2, 2), Keep(6), Roll(6, 1, 1, 2)), True, True),
        ((Roll(1, 2, 3, 5, 5), Keep(1, 2, 3), Roll(1, 1)), False, False),
    ],
)
def test_house_rule_saves(moves, more_dice, run_or_six):
    safe = [play(start(saves=saves), *moves).to_play == "A" for saves in ("more_dice", "run_or_six")]
    assert safe == [more_dice, run_or_six]


def test_a_result_stands_for_the_rolls():
    assert board(play(start(), Advance((2, 3, 4), 1), Wild(1))) == "11110/00000"
    assert play(start(), Advance((), 2), Wild(1), Skip()).to_play == "B"


@pytest.mark.parametrize(
    ("before", "move", "message"),
    [
        ([], Wild(1), "a roll of 5 dice is due"),
        ([], Roll(*[1] * 6), "a roll of 5 dice is due, not 6"),
        ([], Advance((1, 3), 0), "do not all score"),
        ([], Advance((1, 2, 3), 3), "at most five moves"),
        ([Roll(6, 1, 1, 2, 2)], Keep(5), "cannot keep 5: the dice are 1 1 2 2 6"),
        ([Roll(*[6] * 5)], Wild(6), "a column from 1 to 5"),
    ],
)
def test_an_illegal_move_says_what_is_legal(before, move, message):
    with pytest.raises(IllegalMove, match=message):
        play(start(), *before, move)


def test_it_is_for_two():
    with pytest.raises(BadSetup, match="two players, not 3"):
        Scouting.start(["A", "B", "C"])
