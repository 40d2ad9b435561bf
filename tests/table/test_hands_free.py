"""Turns that score themselves."""

from tests.table.helpers import Players
from tests.table.test_doubt import TURN_OF_28


def hands_free(lines, game="thirty"):
    return Players(game, hands_free=True).play(lines)


def test_it_is_off_until_it_is_chosen():
    table = Players().play(f"{TURN_OF_28}; wait")
    assert table.scored == ""
    assert table.play("hold").pick("More", "Turn hands-free on").play("wait").game.scores == (2, 0)


def test_a_finished_turn_scores_itself_after_a_countdown():
    table = hands_free(TURN_OF_28)
    assert table.view.countdown and table.scored == ""
    assert (table.play("wait").game.scores, table.view.countdown) == ((2, 0), 0)


def test_or_once_the_next_turn_is_under_way():
    assert hands_free(f"{TURN_OF_28}; throw 6 6 1 2 3 1; take 6 6; throw 6 1 1 1").game.scores == (2, 0)


def test_a_pause_to_think_scores_nothing():
    assert hands_free("throw 6 6 1 2 3 1; wait; take 6 6; wait; throw 5 4 4 3; wait").scored == ""


def test_doubt_gets_the_mark():
    assert hands_free("throw 6 6 1 1 2 4; take 6 6; throw 5?3 5 4 4; take all; wait").view.unconfirmed == (1,)


def test_a_turn_that_was_undone_does_not_score_itself_again():
    assert hands_free(f"{TURN_OF_28}; wait; undo; wait").scored == ""


def test_turned_sixes_need_no_tap_either():
    assert hands_free("throw 1 2 3 6 4; turn 6 5; wait", "scouting").game.advance[0] == (1, 1, 1, 1, 1)


def test_dice_that_lie_dumped_while_a_wild_move_is_due_are_not_taken_for_a_turn():
    assert hands_free("throw 2 4 4 6 6; take all; throw 2 2 3 5 5; wait", "scouting").game.wilds == 2


def test_a_turn_that_hangs_on_an_open_question_is_marked_too():
    table = hands_free("throw 1 1 2 2 4; throw 2 2 4 4 5; wait", "scouting")
    assert 3 in table.play("throw 2 4 4 6 6; take all; throw 2 2 3 5 5; wait").view.unconfirmed
