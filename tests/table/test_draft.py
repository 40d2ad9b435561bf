"""What the table makes of each way of handling dice."""

import pytest

from companion.games import Keep
from tests.table.helpers import Players

ROLL = "roll 2 3 4 5 6 6"
STOP = "keep 2 3 4 5 6 6, roll 1 2 3 4 5 6"
ATTACK = "roll 6 6 6 6 6 2; keep all"


def thirty(lines):
    return Players().play("throw 6 6 5 2 3 4; tap").play(lines)


def scouting(lines, **rules):
    return Players("scouting", rules=rules).play(lines)


def test_nothing_is_scored_without_a_tap():
    table = Players().play("throw 6 6 5 2 3 4; take 6 6; throw 4 1 1 2")
    assert (table.scored, table.view.draft, table.view.tap) == ("", "... keep 6 6, rolled 1 1 2 4", "lock")
    assert table.play("tap").scored == f"{ROLL}, keep 6 6, roll 1 1 2 4"


def test_a_careful_player_and_a_quick_one_get_the_same_score():
    steps = ["throw 6 6 5 2 3 4", "take 6 6", "throw 4 1 1 2", "take 4", "throw 6 5 1", "take 6 5", "throw 2"]
    careful, quick = (
        Players().play("; tap; ".join(steps) + "; tap"),
        Players().play(";".join(steps) + "; tap"),
    )
    assert careful.scored == quick.scored
    assert careful.game.scores == (1, 0)


@pytest.mark.parametrize(
    ("lines", "scored"),
    [
        ("", "keep 2 3 4 5 6 6"),
        ("take all", "keep 2 3 4 5 6 6"),
        ("take 6 6", "keep 6 6"),
        ("take 2 3 4 5", "keep 6 6"),
        ("take 6", "keep 6"),
        ("slide 6 6", "keep 6 6"),
        ("slide 2 3 4 5", "keep 6 6"),
        ("slide 2 3 4 5; take 2 3 4 5", "keep 6 6"),
        ("slide 6 2; take 3 4 5 6", "keep 2 6"),
        ("slide 6; slide 6; take 2 3 4 5", "keep 6 6"),
        # A fresh throw settles the choice before it.
        ("take 6 6; add 1 1", "keep 2 3 4 5, roll 1 1"),
        ("take 6 2; throw 1 1 1 1", "keep 2 6, roll 1 1 1 1"),
        ("take 6 2; throw 1 1", "keep 3 4 5 6, roll 1 1"),
        ("take 2 3 4; throw 1 1 1", "keep 5 6 6, roll 1 1 1"),
        ("take 6; take 6; take 2; take 5; take 4; take 3; add 1 1 1 1", "keep 6 6, roll 1 1 1 1"),
        ("take 2 3 4 5; add 1 1 1 6; take 1 1 1; add 2 2 2", "keep 6 6, roll 1 1 1 6, keep 6, roll 2 2 2"),
        ("throw 1 2 3 4 5 6", STOP),
        ("throw 6 6 5 2 3 4", f"keep 2 3 4 5 6 6, {ROLL}"),
        ("take 6; take 6; take all; add 1; add 2; add 3; add 4; add 5; add 6", STOP),
        ("take 6 6; throw 1 2 3; add 4", "keep 6 6, roll 1 2 3 4"),
    ],
)
def test_after_a_locked_roll_in_thirty(lines, scored):
    table = thirty(lines)
    assert (table.scored, table.view.asking) == (ROLL, False)
    assert table.play("tap").scored == f"{ROLL}, {scored}"


@pytest.mark.parametrize(
    ("lines", "answers"),
    [
        ("take 6 2", ("Keep 3 4 5 6", "Keep 2 6")),
        ("take 6 6; take all", ("Keep 6 6", "Keep all")),
        ("take 2 3; take 4 5; take 6 6", ("Keep 6 6", "Keep all")),
        ("take 6 2 3; throw 1 1 1", ("Keep 4 5 6", "Keep 2 3 6")),
        ("throw 1 1 1 1", ("Keep 6 6", "Keep 5 6")),
    ],
)
def test_doubt_is_a_question_with_the_likeliest_answer_first(lines, answers):
    table = thirty(lines)
    assert table.view.asking and table.items[:2] == answers and "Pick by hand" in table.items
    assert table.play("tap; tap; tap").scored == ROLL


def test_a_throw_that_answers_a_question_closes_it():
    assert not thirty("take 6 6; take all; add 1 2 3 4").view.asking


def test_an_answer_commits_only_what_came_before_the_throw():
    table = thirty("throw 1 1 1 1; hold")
    assert table.scored == f"{ROLL}, keep 6 6"
    assert table.play("tap").scored == f"{ROLL}, keep 6 6, roll 1 1 1 1"


def test_keepers_can_be_picked_by_hand_from_a_question():
    table = thirty("throw 1 1 1 1").pick("Pick by hand", "Other dice", "2", "3", "Done")
    assert table.play("tap").scored == f"{ROLL}, keep 2 3, roll 1 1 1 1"


@pytest.mark.parametrize(
    ("lines", "reason"),
    [
        ("throw 1 2 3 4 5", "I see 5 dice, need 6"),
        ("throw 1 2 3 4 5 6 6", "I see 7 dice, need 6"),
        ("", "I see no dice, need 6"),
        ("throw 6 6 5 2 3 4; tap; take 6 6; tap", "Those dice are not fresh: roll 4"),
        ("throw 6 6 5 2 3 4; tap; take 6 6; tap; slide 2 3 4 5", "Those dice are not fresh: roll 4"),
        ("throw 6 6 5 2 3 4; tap; tap", "Those dice are not fresh: roll 6"),
        (f"{ATTACK}; throw 2 2 2 1 1 1; tap; take 1 1 1; add 1 1 1 1", "I see 4 new dice, need 3"),
    ],
)
def test_a_refused_tap_changes_nothing_and_says_why(lines, reason):
    table = Players().play(lines)
    log = table.view.log
    assert table.play("tap").view.message == reason
    assert table.view.log is log and not table.view.asking


@pytest.mark.parametrize("mend", ["add 6", "throw 1 2 3 4 5 6", "add 6 1; take 1"])
def test_a_miscounted_roll_can_be_mended(mend):
    assert Players().play(f"throw 1 2 3 4 5; tap; {mend}; tap").scored == "roll 1 2 3 4 5 6"


def test_keepers_put_back_beside_a_throw_are_asked_about():
    table = thirty("take 6 6; throw 1 2 3 4; add 6 6")
    assert table.view.listing.title == "Is 6 6 part of the throw?"
    assert table.play("hold; tap").scored == f"{ROLL}, keep 6 6, roll 1 2 3 4"


@pytest.mark.parametrize(
    "second", ["take 1 3 4 5; add 2 1 1 1", "throw 2 1 1 1", "slide 2 2; take 1 3 4 5; add 2 1 1 1"]
)
def test_hits_need_no_press_wherever_they_are_put(second):
    table = Players().play(f"{ATTACK}; throw 2 2 1 3 4 5; {second}; take 1 1 1; add 5 5 5; tap")
    assert (table.game.scores, table.view.last) == ((0, 6), "B +6 from A, now 6")


class TestTwoFullThrows:
    def test_dumped_dice(self):
        table = Players().play("throw 1 1 1 2 2 2; throw 6 6 5 2 3 4")
        assert table.view.listing.title == "Did A's 1 1 1 2 2 2 count?"
        assert table.pick("No, just dumped").scored == ""
        assert table.play("tap").scored == ROLL

    def test_a_miss(self):
        table = Players().play(f"{ATTACK}; throw 1 1 1 1 1 1; throw 6 6 5 2 3 4")
        assert table.items[0] == "Yes, a miss"
        assert (table.play("hold").game.to_play, table.game.dice_due) == ("B", 6)

    def test_a_later_throw_that_only_one_reading_explains_decides(self):
        table = Players().play(
            f"{ATTACK}; throw 1 1 1 1 1 1; throw 6 6 5 2 3 4; take 6 6; throw 1 1 1 1; tap"
        )
        assert (table.game.to_play, table.game.aside) == ("B", (6, 6))

    def test_a_later_throw_that_fits_one_reading_by_chance_does_not(self):
        # One 2 would be a hit with five dice to follow, but B may as well have kept a 6.
        assert Players().play(f"{ATTACK}; throw 1 1 1 1 1 1; throw 6 1 1 2 3 4; throw 1 1 1 1 1").view.asking


class TestAlways:
    def test_misses(self):
        table = scouting("throw 1 1 2 2 4; throw 1 1 2 2 5").pick("Yes, misses always do")
        assert table.play("throw 1 1 2 2 6; tap").game.turn == 3

    def test_best_dice_is_for_one_player(self):
        table = thirty("throw 1 1 1 5").pick("Always the best dice").play("throw 3 3 3; tap; tap")
        assert table.game.scores == (4, 0)
        assert table.play("throw 6 6 5 2 3 4; throw 1 1 1 1").view.asking

    def test_it_lasts_into_a_rematch_and_until_an_undo(self):
        table = (
            thirty("throw 1 1 1 5").pick("Always the best dice").play("rematch; roll 5 5 5 5 5 5; keep all")
        )
        assert not table.play("throw 6 6 5 2 3 4; throw 1 1 1 1").view.asking
        assert table.play("tap; undo; throw 6 6 5 2 3 4; throw 1 1 1 1").view.asking


LIES = "throw 6 3 4 1 1; tap; take 1 1; add 5 1; tap"  # 3 4 6 lie beside the roll 1 5
HIDDEN = "throw 6 3 4 1 1; tap; take 6; throw 2 3 4 4; tap"  # a 6 is out of view


@pytest.mark.parametrize(
    ("lines", "aside"),
    [
        ("throw 2 2 4 4 6; take 6; tap", "6"),
        ("throw 2 2 4 4 6; take 2 2 4 4; tap", "6"),
        (f"{LIES}; take 1; tap", "3456"),
        (f"{LIES}; take 5 1; tap", "346"),
        (f"{LIES}; take 1; tap; take 6; add 2 1; tap", "345"),
        ("throw 6 3 4 1 1; take 3 4; tap; throw 2 1 1; tap", "34"),
        (f"{HIDDEN}; take 2 3 4; tap", "2346"),
        (f"{HIDDEN}; take 4; tap", "2346"),
        (f"{HIDDEN}; take 2 3 4; throw 1 5; tap", "234"),
        (f"{HIDDEN}; take 2 3 4; tap; throw 1 5; tap", "234"),
        ("throw 1 2 3 5 5; take 5 5; take all; add 4 1; take 1; throw 5; tap", "1234"),
    ],
)
def test_keepers_in_scouting(lines, aside):
    table = scouting(lines)
    keeps = [line.move.faces for line in table.view.log.lines if isinstance(line.move, Keep)]
    assert keeps[-1] == tuple(map(int, aside)) and not table.view.asking


@pytest.mark.parametrize(
    ("lines", "first"),
    [
        ("throw 6 3 4 1 1; take 1 1; add 6 6; tap; take 6 6", "Keep 6 6"),
        ("throw 6 3 4 1 1; take 6 3 4; throw 6 1; take 6; throw 5 5 6", "Keep 6 6"),
        ("throw 6 3 4 1 1; take 6; tap; throw 2 5", "Keep 3 4 6"),
        ("throw 1 2 4 4 6; take 6; take 1; take 4; take 4 2; add 1 1 1", "Keep 1 6"),
        ("throw 2 3 4 3 3; take 2 3 4; throw 1 3; throw 5 5", "Keep 2 3 4"),
        ("throw 2 1 1 5 6; keep 2; throw 2 5 6 6; take 2 5; take 6 6; add 1 1 1", "Keep 6 6"),
        ("throw 2 2 4 4 6; tap; throw 1 1 2 2 4", "Stand"),
    ],
)
def test_questions_in_scouting(lines, first):
    table = scouting(lines)
    assert table.view.asking and table.items[0] == first


def test_a_full_throw_is_a_stand_unless_all_five_were_chosen_in_the_menu():
    assert scouting("throw 1 2 3 5 5; tap; throw 1 1 2 2 6; tap").game.advance[0] == (1, 1, 1, 0, 0)
    table = scouting("throw 1 2 3 5 5; tap; hold").pick("Pick keepers", "Roll all again")
    assert table.play("throw 1 1 2 2 6; tap").view.last == "A: bust"


@pytest.mark.parametrize(
    ("lines", "last"),
    [
        ("throw 1 1 2 2 4; tap", "A: no score"),
        ("throw 1 2 3 4 5; tap", "A: advance 1, 2, 3, 4, 5"),
        ("throw 1 2 3 5 5; take 5 5; add 4 4; tap", "A: advance 1, 2, 3, 4"),
    ],
)
def test_forced_things_need_no_press_of_their_own(lines, last):
    table = scouting(lines, rerolls="one")
    assert (table.game.to_play, table.view.last) == ("B", last)


def test_three_taps_and_a_hold_move_column_three():
    table = scouting("throw 1 1 2 2 6; tap; tap")
    assert table.items == ("menu", "1", "2", "3", "4", "5") and not table.view.asking
    assert table.play("tap; tap; tap; hold").game.advance[0] == (0, 0, 1, 0, 0)


def test_a_throw_during_wild_moves_is_still_fresh_after_them():
    table = scouting("throw 1 1 2 2 6; tap; tap; throw 1 2 3 4 5; wild 1; tap")
    assert table.game.advance == ((1, 0, 0, 0, 0), (1, 1, 1, 1, 1))


class TestKnowingNothingOfTheArea:
    def test_what_lies_there_is_not_fresh_but_can_be_accepted(self):
        table = thirty("undo; tap")
        assert table.scored == "" and "not fresh" in table.view.message
        assert table.play("hold").pick("Accept").play("tap").scored == ROLL

    @pytest.mark.parametrize("forget", [lambda t: t.restart(), lambda t: t.play("tap; undo; take all")])
    def test_an_empty_area_is_not_a_scoop(self, forget):
        table = forget(thirty(""))
        assert [die.face for die in table.view.dice] == [2, 3, 4, 5, 6, 6]
        assert table.play("tap").view.asking and table.scored == ROLL
        assert table.play("hold").scored == f"{ROLL}, keep 6 6"
