"""Whatever the table may have missed or mistaken gets a "?" or a question."""

from dataclasses import replace

import pytest

from companion.games.moves import Keep
from companion.games.yatzy import Score
from companion.games.yatzy.sheet import Box
from companion.table.actions import Command, Pick
from companion.vision.sighting import Scene, Sighting
from tests.table.helpers import Players
from tests.table.test_doubt import TURN_OF_28
from tests.table.test_sightings import SIX, Watched, thrown

FOUR = thrown(5, 4, 4, 3, first=7)


def restarted(table):
    """With a camera that has yet to report, or with none."""
    again = Watched(None, ledger=table.ledger)
    again.table.resume()
    return again


@pytest.mark.parametrize(("seconds", "marks"), [(1, ()), (10, (1,))])
@pytest.mark.parametrize("scene", [Scene.DARK, Scene.BLURRED])
def test_darkness_that_could_hide_a_throw_marks_the_turn(scene, seconds, marks):
    table = Watched().see(SIX).see(SIX[2:]).see().see(scene=scene, time=50).see(time=50 + seconds)
    assert table.see(FOUR).play("tap").view.unconfirmed == marks


def test_nothing_was_missed_while_the_roll_lay_as_it_fell():
    table = Watched().see(SIX).see(scene=Scene.DARK, time=50).see(SIX, time=90)
    assert table.see(SIX[2:]).see().see(FOUR).play("tap").view.unconfirmed == ()


def test_a_whole_turn_may_pass_between_two_sights_of_an_empty_tray():
    table = Watched().see(scene=Scene.NO_CAMERA, reason="No camera").see().see(SIX)
    assert table.play("tap").view.unconfirmed == (1,)


def test_a_restart_marks_the_turn_that_the_camera_goes_on_with():
    table = restarted(Watched().see(SIX).see(SIX[2:]).play("tap"))
    assert table.see().see(FOUR).play("tap").view.unconfirmed == (1,)


def test_keepers_that_are_picked_by_hand_close_the_gap():
    table = restarted(Watched().see(SIX).play("tap")).see()
    table.table.act(Keep(6, 6))
    assert table.see(FOUR).play("tap").view.unconfirmed == ()


@pytest.mark.parametrize(("camera", "marks"), [(True, (1,)), (False, ())])
def test_a_box_picked_after_a_restart_may_be_for_other_dice(camera, marks):
    table = restarted(Players("yatzy").play("throw 1 3 5 5 6; tap; tap"))
    if camera:
        table.see()
    table.table.act(Score(Box.THREES))
    assert table.view.unconfirmed == marks


def test_a_script_misses_nothing_in_a_restart():
    table = Players().play("throw 6 6 1 2 3 1; take 6 6; tap").restart()
    assert table.play("throw 5 4 4 3; take all; tap").view.unconfirmed == ()


def test_a_doubt_outlives_a_new_roll_area():
    table = Watched().see(SIX).see(SIX[2:]).see().see([replace(FOUR[0], sure=False, second=3), *FOUR[1:]])
    table.see().see(scene=Scene.NO_CAMERA).see(thrown(1, first=50)).see()
    table.table.act(Command.KEEP_ALL)
    assert table.items[:2] == ("A 28", "A 26")


def test_a_turn_that_goes_on_after_its_draft_was_discarded_is_marked():
    table = Players().play("throw 6 6 1 2 3 1; take 6 6; tap; throw 6 6 1 1; hold").pick("Discard")
    assert table.play("throw 5 4 4 3; take all; tap").view.unconfirmed == (1,)
    table = Players().play("throw 6 6 1 2 3 1; hold").pick("Discard")
    assert table.play(f"{TURN_OF_28}; tap").view.unconfirmed == ()


def test_a_full_throw_is_no_proof_that_a_roll_from_before_an_undo_was_kept():
    table = Players().play(f"throw 6 6 5 5 4 3; tap; tap; undo; {TURN_OF_28}; tap")
    assert 1 in table.view.unconfirmed


def test_a_full_throw_that_cannot_follow_is_not_asked_for():
    table = Players(rules={"limit": 5}).play("throw 2 2 2 4 5 6; tap; tap; undo; throw 5 2 4 5 5 4")
    assert table.view.message == "I see 6 dice, but no roll is due"


def test_every_turn_that_an_answer_would_change_is_marked_until_it_is_given():
    unsure = "throw 6 6 1 1 2 4; take 6 6; throw 5?3 5 4 4; take all"
    table = Players().play(f"{unsure}; {unsure}; tap")
    assert table.view.unconfirmed == (1, 2)
    assert table.pick("A 28, B 30").view.unconfirmed == ()


def test_ever_fewer_dice_are_a_missed_turn_though_each_tap_was_refused():
    assert Players().play(f"throw 1 2 5 6; tap; {TURN_OF_28}; tap").view.unconfirmed == ()
    assert Players().play(f"throw 1 2 5 6; tap; throw 1 2 2; tap; {TURN_OF_28}; tap").view.unconfirmed == (1,)


def test_dice_that_were_refused_as_unsure_after_a_bank_put_the_bank_in_doubt():
    table = Players("farkle", rules={"opening": 0}).play("throw 1 1 5 2 3 6; tap; slide 1 1 5; tap; tap")
    table.play("take 2 3 6; add 4?3 1 6; tap; tap; take all; throw 1 2 3 5 5 6; tap")
    assert 1 in table.view.unconfirmed


def test_a_second_tap_on_six_scoring_dice_may_not_have_meant_a_bank():
    table = Players("farkle").play("throw 2 2 3 3 6 6; tap; tap; throw 1 1 2 4 5 5; take all; tap")
    assert any(answer.startswith("A 1800") for answer in table.items)


def test_locks_do_not_wear_away_the_doubt_about_whose_turn_it_is():
    table = Players("farkle", "A,B,C", {"opening": 0})
    table.play("throw 2 2 2 3 4 5; take 2 2 2 5; throw 2 3; throw 2 2 3 4 4 6; tap")
    table.play("throw 2 3 4 4 5 6; tap; take 5; tap; throw 1 2 3 3 4; tap; take 1; tap")
    table.play("throw 1 1 1 4; tap; take all; tap")
    assert any(answer.startswith("B 1150") for answer in table.items)


def test_an_unsure_die_is_still_in_doubt_when_the_box_is_picked():
    table = Players("yatzy").play("throw 4 4 6 1 2; take 1 2 6; add 1 3 6; take 1 3 6; add 5?4 4 1; take all")
    assert table.play("tap; score fours").items[:2] == ("A fours 12", "A fours 16")


def test_dice_dumped_before_the_box_is_picked_are_not_silently_the_last_roll():
    table = Players("yatzy").play(
        "throw 1 1 2 6 6; take 1 1 2; add 2 6 6; throw 1 2 2 5 6; tap; score chance"
    )
    assert table.game.scores[0] == 26 or "A chance 26" in table.items


def test_a_slight_doubt_gets_a_mark_with_no_question_and_stays_confirmed():
    table = Players().play("throw 3 2 6 2 4 3; take 6; take 2; throw 4 5 3 6; take all; tap")
    assert (table.view.unconfirmed, table.view.asking) == ((1,), False)
    table.table.session.confirm(1)
    assert table.play("throw 6 6 1 2 3 4; tap").view.unconfirmed == ()


@pytest.mark.parametrize("limit", [5, 30])
@pytest.mark.parametrize(("between", "marks"), [("throw 1 2 3 4 4 5; ", (5,)), ("", ())])
def test_a_double_tap_does_not_silently_score_dice_that_may_be_a_dump(between, marks, limit):
    turn = f"throw 6 6 6 1 1 2; take 6 6 6; throw 5 4 3; take all; tap; {between}"
    table = Players(rules={"limit": limit}).play(
        f"{turn * 3}{turn.removesuffix(between)}throw 1 2 2 3 5 6; tap; tap"
    )
    assert (table.game.over, table.view.unconfirmed) == (limit == 5, marks)


def test_a_die_that_lands_as_the_camera_goes_may_be_the_first_of_two():
    table = (
        Watched().see(SIX).see(SIX[2:]).see().see(thrown(6, 6, 1, 2, first=7)).see().see(thrown(1, first=20))
    )
    assert table.see(scene=Scene.NO_CAMERA, reason="No camera").play("tap").view.unconfirmed == (1,)


def test_five_dice_beside_five_others_are_not_shown_as_a_hand():
    table = Players("yatzy").play("throw 1 1 1 1 2; throw 1 1 1 1 1; tap; add 1 1 1 1 1")
    assert table.view.log.game.scores == (0, 0)


def test_a_restart_does_not_make_a_double_tap_final():
    table = restarted(Watched().see(SIX).play("tap; tap")).see().see(FOUR).see()
    assert table.play("tap").game.scores == (2, 0)


def test_an_answer_does_not_throw_the_dumped_dice_a_second_time():
    table = Players("yatzy").play("throw 4 4 6 1 2; take 1 2 6; add 1 3 6; take 1 3 6; add 5?4 4 1")
    table.play("throw 2 3 4 5 6; tap; score fours").table.act(Pick(1))
    assert table.game.scores[0] == 16 and "pick a box" not in table.view.prompt


def test_a_box_that_is_picked_a_whole_turn_late_is_marked():
    table = Players("yatzy").play("throw 1 1 2 3 5; take 2 3 5; add 1 4 4; take 4 4; add 1 6; tap")
    table.play("throw 6 6 6 2 3; take 2 3; add 2 4; take 2 4; add 6 1; score ones")
    assert 1 in table.view.unconfirmed


@pytest.mark.parametrize("move", ["total 29", "skip"])
@pytest.mark.parametrize(("turns", "marks"), [(1, ()), (2, (2,))])
def test_a_late_move_that_drops_the_next_players_turn_puts_that_turn_in_doubt(move, turns, marks):
    turn = "throw 6 6 6 1 1 2; take 1 1 2; add 5 4 3; take all; "
    assert Players().play(f"{turn * turns}{move}; {turn}tap").view.unconfirmed == marks


def test_a_result_that_is_written_a_whole_turn_late_puts_the_next_turn_in_doubt():
    table = Players("yatzy").play("throw 1 1 2 3 5; take 2 3 5; add 1 4 4; take 4 4; add 1 6; tap")
    table.play("throw 6 6 6 2 3; take 2 3; add 2 4; take 2 4; add 6 1; write ones 4")
    assert table.play("throw 2 2 3 4 5; tap; score twos").view.unconfirmed == (2,)


def test_the_game_does_not_silently_end_a_turn_early_for_a_dump_that_looked_like_a_farkle():
    table = Players("farkle", "A,B,C", {"goal": 1000, "opening": 0})
    table.play(
        "throw 1 1 1 2 4 5; take all; tap; throw 2 3 3 4 6 6; throw 1 3 4 4 6 6; take 1; throw 2 3 4 6 6"
    )
    assert table.play("tap").game.over and table.view.unconfirmed


def test_a_tap_that_is_refused_after_a_restart_puts_the_last_bank_in_doubt():
    table = Players("farkle", rules={"opening": 0}).play("throw 1 2 4 4 5 5; tap; tap")
    assert table.play("take all; tap").view.unconfirmed == ()
    assert restarted(table).see().see(FOUR).play("tap").view.unconfirmed == (1,)


@pytest.mark.parametrize(("faces", "marks"), [((1, 2, 2, 3, 5, 6), (1,)), ((6, 6, 6, 6, 6, 5), ())])
def test_a_gap_hides_whether_an_unlikely_stop_was_meant(faces, marks):
    table = Watched().see(thrown(*faces)).play("tap; tap").see(scene=Scene.NO_CAMERA, reason="No camera")
    assert table.see(thrown(3, 4, first=7)).view.unconfirmed == marks


def test_undo_passes_over_a_mark_that_the_table_set_by_itself():
    table = Watched().see(SIX).play("tap; tap").see(scene=Scene.NO_CAMERA, reason="No camera").see(FOUR)
    assert table.view.unconfirmed == (1,)
    table.table.act(Command.UNDO)
    assert (table.scored, table.view.unconfirmed) == ("roll 2 3 4 5 6 6", ())


def test_a_short_throw_after_a_bank_is_never_silently_dropped():
    table = Players("farkle", rules={"opening": 0}).play("throw 1 3 4 4 5 6; tap; tap; throw 1 3 3 3 6; tap")
    assert table.view.unconfirmed == (1,) or table.scored.endswith("keep 1, roll 1 3 3 3 6")


def test_too_many_dice_for_the_turn_to_have_gone_on_say_nothing_against_its_stop():
    table = Players().play("throw 6 6 6 6 1 2; take 6 6 6 6; throw 1 2; take all; tap; throw 1 2 3 4; tap")
    assert (table.view.message, table.view.unconfirmed) == ("I see 4 dice, need 6", ())


def test_a_player_who_stops_by_a_second_tap_is_soon_believed():
    dumped = "throw 6 6 6 1 1 2; take 6 6 6; throw 5 4 3; take all; tap; throw 1 2 3 4 4 5"
    table = Players().play("; ".join([f"{dumped}; throw 6 6 6 5 4 1; tap; tap"] * 4))
    assert table.view.unconfirmed == (2, 4)


def test_a_stop_that_play_has_gone_past_is_marked_before_anyone_taps():
    table = Players().play("throw 6 6 1 2 3 1; tap; tap; throw 6 1 2 3")
    assert table.view.unconfirmed == ()
    assert table.play("take 6; throw 6 1 2").view.unconfirmed == (1,)


def test_a_doubtful_roll_is_not_dropped_because_its_unsure_die_was_lifted_first():
    table = Players().play("throw 5 1 1 2 3 3; throw 2 3 3 4 6; tap; throw 5 1 4; add 6?4; tap")
    table.play("take 6?4; take 1; take 5; take 4; add 2 6 2; tap; take 2; take 2; take 6; add 3 3; tap")
    assert table.play("take 3; take 3; add 1; tap").items[0] == "A 27"


def test_a_last_die_may_have_slipped_in_before_a_throw_that_the_camera_missed():
    table = Watched().see(thrown(6, 6, 5, 5, 3, 3)).see().see(thrown(1, first=7)).see()
    table.see(scene=Scene.NO_CAMERA, reason="No camera").play("tap")
    assert (table.game.turn, table.view.unconfirmed) == (2, (1,))


def test_a_tap_on_a_short_throw_puts_even_a_safe_bank_in_doubt():
    table = Players("farkle").play("throw 2 2 2 2 2 3; take 3; take all; tap; throw 2 2 4")
    assert table.view.unconfirmed == ()
    assert table.play("tap").view.unconfirmed == (1,)


def test_a_refused_tap_on_the_throw_that_reopens_a_turn_puts_that_turn_in_doubt():
    table = Players().play("throw 6 6 6 1 1 2; throw 6 1 1; take all; tap; throw 5?3 4")
    assert (table.view.draft.startswith("takes back A 26"), table.view.unconfirmed) == (True, ())
    assert table.play("tap").view.unconfirmed == (1,)


@pytest.mark.parametrize(("checked", "marks"), [(False, (1, 2)), (True, ())])
def test_the_turn_after_a_gap_is_marked_unless_the_gap_was_checked(checked, marks):
    table = Players()
    for sighting in (Sighting(), Sighting(Scene.DARK, time=50), Sighting(time=90)):
        table.table.see(sighting)
    table.play(f"{TURN_OF_28}; tap")
    if checked:
        table.pick("A 28 is right")
    assert table.play(f"{TURN_OF_28}; tap; {TURN_OF_28}; tap").view.unconfirmed == marks
