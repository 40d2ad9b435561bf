"""What the table makes of each way of handling dice."""

import pytest

from companion.games import Keep
from companion.table.actions import FixDie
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
        ("take 6; take 6; take all; add 1; add 6; add 3; add 4; add 5; add 2", STOP),
        ("take 6 6; throw 1 2 3; add 4", "keep 6 6, roll 1 2 3 4"),
    ],
)
def test_after_a_locked_roll_in_thirty(lines, scored):
    table = thirty(lines)
    assert (table.scored, table.view.asking) == (ROLL, False)
    assert table.play("tap").scored == f"{ROLL}, {scored}"


@pytest.mark.parametrize(
    "lines",
    ["take 6 6; take all", "take 2 3; take 4 5; take 6 6", "throw 1 1 1 1", "take 6 6; throw 1 2 3 4"],
)
def test_nothing_is_asked_while_the_next_throw_may_settle_it(lines):
    table = thirty(f"{lines}; tap")
    assert table.scored.startswith(f"{ROLL}, keep 6 6") and not table.view.asking


def test_the_worse_dice_are_kept_where_later_dice_show_it():
    assert thirty("take 2 3; throw 5 5 4 4; take all; tap").game.scores == (7, 0)


def test_keepers_can_be_picked_by_hand():
    table = thirty("hold").pick("Pick keepers", "Other dice", "2", "3", "Done")
    assert table.play("throw 1 1 1 1; tap").scored == f"{ROLL}, keep 2 3, roll 1 1 1 1"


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


def test_keepers_put_back_beside_a_throw_end_the_turn():
    table = thirty("take 6 6; throw 1 2 3 4; add 6 6; tap")
    assert table.scored == f"{ROLL}, keep 6 6, roll 1 2 3 4, keep 1 2 3 4"


@pytest.mark.parametrize(
    "second", ["take 1 3 4 5; add 2 1 1 1", "throw 2 1 1 1", "slide 2 2; take 1 3 4 5; add 2 1 1 1"]
)
def test_hits_need_no_press_wherever_they_are_put(second):
    table = Players().play(f"{ATTACK}; throw 2 2 1 3 4 5; {second}; take 1 1 1; add 5 5 5; tap")
    assert (table.game.scores, table.view.last) == ((0, 6), "B +6 from A, now 6")


class TestTwoFullThrows:
    def test_dumped_dice(self):
        assert Players().play("throw 1 1 1 2 2 2; throw 6 6 5 2 3 4; tap").scored == ROLL

    def test_a_miss(self):
        table = Players().play(f"{ATTACK}; throw 1 1 1 1 1 1; throw 6 6 5 2 3 4; tap")
        assert (table.game.to_play, table.game.rolled) == ("B", (2, 3, 4, 5, 6, 6))

    def test_a_later_throw_that_only_one_reading_explains_decides(self):
        table = Players().play(
            f"{ATTACK}; throw 1 1 1 1 1 1; throw 6 6 5 2 3 4; take 6 6; throw 1 1 1 1; tap"
        )
        assert (table.game.to_play, table.game.aside) == ("B", (6, 6))

    def test_a_later_throw_that_fits_one_reading_by_chance_does_not(self):
        # One 2 would be a hit with five dice to follow, but B may as well have kept a 6.
        lines = f"{ATTACK}; throw 1 1 1 1 1 1; throw 6 1 1 2 3 4; throw 1 1 1 1 1; tap"
        assert Players().play(lines).view.asking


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
        ("throw 1 2 3 5 5; take 5 5; take all; add 4 1; take 1; throw 5; tap", "1234"),
    ],
)
def test_keepers_in_scouting(lines, aside):
    table = scouting(lines)
    keeps = [line.move.faces for line in table.view.log.lines if isinstance(line.move, Keep)]
    assert keeps[-1] == tuple(map(int, aside)) and not table.view.asking


@pytest.mark.parametrize(
    ("lines", "keep"),
    [
        ("throw 6 3 4 1 1; take 6 3 4; throw 6 1; take 6; throw 5 5 6", "keep 6 6, roll 5 5 6"),
        (f"{HIDDEN}; take 2 3 4; tap; throw 1 5", "keep 2 3 4, roll 1 5"),
        ("throw 1 2 4 4 6; take 6; take 1; take 4; take 4 2; add 1 1 1", "keep 1 6, roll 1 1 1"),
        ("throw 2 1 1 5 6; keep 2; throw 2 5 6 6; take 2 5; take 6 6; add 1 1 1", "keep 6 6, roll 1 1 1"),
    ],
)
def test_the_likeliest_keepers_in_scouting(lines, keep):
    assert scouting(f"{lines}; tap").scored.endswith(keep)


@pytest.mark.parametrize(
    "lines", ["turn 6 3; turn 6 5; tap", "tap; tap; turn 6 3; tap; turn 6 5; tap", "turn 6 3; tap; wild 5"]
)
def test_a_wild_move_is_placed_by_turning_the_die(lines):
    assert scouting(f"throw 1 2 3 6 6; {lines}").game.advance[0] == (1, 1, 2, 0, 1)


def test_a_die_that_lay_there_before_an_undo_can_be_turned():
    table = scouting("throw 1 2 3 5 6; tap; tap; wild 1; undo")
    assert table.play("turn 6 4; tap").game.advance[0] == (1, 1, 1, 1, 0)


def test_a_die_that_is_said_to_show_a_6_was_not_turned():
    table = scouting("throw 1 2 3 5 6; turn 6 3")
    table.table.act(FixDie(len(table.view.dice) - 1, 6))
    assert "wild 3" not in table.view.draft
    assert table.play("tap; tap; wild 5").game.advance[0] == (1, 1, 1, 0, 1)


def test_the_screen_marks_the_scoring_dice_and_previews_their_moves():
    view = scouting("throw 1 2 3 5 6; turn 6 3").view
    assert [(column.preview or column.advance)[0] for column in view.scoreboard.board.columns] == [
        1,
        1,
        2,
        0,
        0,
    ]
    assert [die.scores for die in scouting("throw 1 2 3 5 6").view.dice] == [True, True, True, False, True]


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
