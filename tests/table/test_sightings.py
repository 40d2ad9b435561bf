"""What scripts cannot say: doubt, motion, knocks, symbols, a lost camera, and the timing of presses."""

from dataclasses import replace

import pytest

from companion.games.moves import Roll
from companion.table.actions import FixDie, Photo, Press
from companion.table.loop import Loop
from companion.table.view import Cue
from companion.vision.sighting import Arrival, Scene, SeenDie, Sighting
from tests.table.helpers import Players

ROLL = "roll 2 3 4 5 6 6"


class Watched(Players):
    now = 1000.0

    def see(self, dice=(), scene=Scene.AT_REST, **more):
        self.table.see(Sighting(scene, tuple(dice), **more))
        return self

    def wait(self, seconds):
        self.now += seconds
        self.table.tick(self.now)
        return self

    def play(self, lines):
        for word in lines.split(";"):
            self.wait(1).table.act(Press(word.strip()))
        return self

    def next_item(self):
        self.play("tap")


def thrown(*faces, first=1):
    return [SeenDie(first + n, face) for n, face in enumerate(faces)]


SIX = thrown(6, 6, 5, 2, 3, 4)
DOUBTFUL = [*SIX[:5], replace(SIX[5], sure=False, second=5)]


@pytest.mark.parametrize(
    ("sighting", "reason"),
    [
        ({"dice": DOUBTFUL}, "Not sure of this one: nudge it"),
        ({"dice": SIX, "count_sure": False}, "Not sure that I see every die"),
        ({"dice": SIX, "scene": Scene.MOVING}, "still moving"),
        ({"dice": SIX, "scene": Scene.COVERED}, "hand is in the way"),
        ({"scene": Scene.DARK}, "Too dark"),
        ({"scene": Scene.BLURRED}, "lens is covered"),
    ],
)
def test_a_guess_is_never_scored(sighting, reason):
    table = Watched().see(**sighting).play("tap").wait(2)
    assert table.scored == "" and reason in table.view.message and table.view.cue is Cue.REFUSED
    assert table.see(SIX).play("tap").scored == ROLL


@pytest.mark.parametrize("scene", [Scene.COVERED, Scene.DARK, Scene.BLURRED])
def test_hidden_dice_are_not_taken_as_set_aside(scene):
    table = Watched().see(SIX).play("tap").see((), scene).play("tap").wait(2)
    assert table.scored == ROLL
    assert table.see(SIX).view.tap == "keep all"


def test_a_tap_just_before_the_dice_settle_waits_for_them():
    assert Watched().see((), Scene.MOVING).play("tap").wait(0.7).see(SIX).scored == ROLL
    assert Watched().see((), Scene.MOVING).play("tap").wait(2).see(SIX).scored == ""


def test_a_waiting_tap_does_not_lock_dice_dumped_for_the_next_player():
    table = Watched().see(SIX).play("tap").see(SIX, Scene.MOVING).play("tap")
    assert table.see(thrown(1, 1, 1, 1, 1, 1, first=7)).scored == ROLL


def test_a_nervous_double_tap_is_one_action_but_lists_take_quick_taps():
    table = Watched().see(SIX).play("tap")
    table.wait(0.2).table.act(Press.TAP)
    assert table.scored == ROLL
    table.play("hold")
    for _ in range(3):
        table.wait(0.1).table.act(Press.TAP)
    assert table.view.listing.cursor == 3


def test_a_press_acts_on_the_view_that_was_showing():
    table = Watched().see(SIX).play("tap").see(SIX[2:])
    shown = table.view.revision
    assert table.see(SIX[3:]).view.tap == "keep 5 6 6"
    assert table.wait(1).table.act(Press.TAP, shown) == "The dice changed: look again"
    assert table.play("tap").scored == f"{ROLL}, keep 5 6 6"


def test_two_phones_make_one_move():
    table = Watched().see(SIX)
    loop = Loop(table.table, clock=lambda: 2000.0)
    first, second = (loop.request(Press.TAP, loop.view.revision) for _ in range(2))
    loop.drain()
    assert (first.result().stale, second.result().stale, table.scored) == (False, True, ROLL)


def test_a_die_nudged_while_others_are_taken_keeps_its_face():
    table = Watched().see(SIX).play("tap").see([replace(SIX[2], face=1), *SIX[3:]])
    assert table.view.message == "A die turned over. It still counts as 5"
    assert table.play("tap").scored == f"{ROLL}, keep 6 6"


def test_a_keeper_knocked_over_by_the_next_throw_keeps_its_face():
    table = (
        Watched().see(SIX).see(SIX[:2]).see([SIX[0], replace(SIX[1], face=3), *thrown(1, 1, 1, 1, first=7)])
    )
    assert table.view.message == "A die turned over. It still counts as 6"
    assert table.play("tap").scored == f"{ROLL}, keep 6 6, roll 1 1 1 1"


@pytest.mark.parametrize("refused", [False, True])
def test_a_player_who_rolls_on_after_not_sure_keeps_that_roll(refused):
    table = Watched().see(DOUBTFUL)
    if refused:
        assert table.play("tap").view.cue is Cue.REFUSED
    table.see(DOUBTFUL[2:]).see().see(thrown(1, 1, 1, 1, first=7))
    assert table.play("tap").scored == f"{ROLL}, keep 6 6, roll 1 1 1 1"


def test_a_cocked_die_can_be_thrown_again():
    table = Watched().see(DOUBTFUL).see(SIX[:5]).see([*SIX[:5], SeenDie(7, 1)])
    assert table.play("tap").scored == "roll 1 2 3 5 6 6"


def test_fixing_a_doubtful_die_offers_it_and_its_likeliest_faces_first():
    table = Watched().see(DOUBTFUL).play("hold").pick("Fix a die")
    assert table.items[0] == "4?" and table.play("hold").items[:2] == ("4", "5")
    (line,) = table.pick("5").play("tap").view.log.lines
    assert (line.move.faces, line.read, line.unsure) == ((2, 3, 5, 5, 6, 6), (2, 3, 4, 5, 6, 6), True)


def test_a_fixed_die_of_a_locked_roll_is_still_followed():
    table = Watched().see(SIX).play("tap")
    table.table.act(FixDie(0, 6))
    assert table.see([SIX[2], *SIX[4:]]).play("tap").scored == "roll 3 4 5 6 6 6, keep 6 6 6"


def test_a_logo_is_asked_about_once_for_each_player():
    table = Watched().see(thrown(None, None, 5, 2, 3, 4))
    assert table.view.asking and table.items[:2] == ("It is the 6", "It is the 1")
    assert table.play("hold; tap").scored == ROLL
    table.play("tap").see(thrown(None, 6, 6, 6, 6, 5, first=7))
    assert table.view.listing.title == "Which face is B's logo?"
    assert table.pick("It is the 1").play("tap").scored.endswith("roll 1 5 6 6 6 6")
    next_game = Watched(players="B,A", ledger=table.ledger).see(thrown(None, 2, 2, 2, 2, 2, first=20))
    assert next_game.play("tap").scored == "roll 1 2 2 2 2 2"


def test_dice_that_changed_while_the_camera_was_away_are_not_fresh():
    table = Watched().see(SIX).play("tap").see(scene=Scene.NO_CAMERA, reason="No camera")
    assert table.view.warning == "No camera"
    table.see(thrown(1, 1, 1, 1, first=7)).play("tap")
    assert (table.view.warning, table.view.asking, table.scored) == ("", True, ROLL)


def test_a_full_throw_after_the_camera_missed_something_is_no_proof_of_a_stop():
    table = Watched().see(SIX).play("tap").see(scene=Scene.NO_CAMERA).see(thrown(5, first=7))
    table.see().see(thrown(1, 1, 1, 1, 1, 1, first=8))
    assert table.play("tap").view.unconfirmed == (1, 2)


def test_a_turn_with_a_dead_camera_takes_only_the_button():
    table = Watched().see(scene=Scene.NO_CAMERA).play("tap")
    table.wait(1).pick(*"665234").play("tap")
    assert table.wait(1).pick("Keep all").game.scores == (4, 0)


def test_a_photographed_roll_is_the_cameras_with_what_it_read():
    table = Watched().see(scene=Scene.NO_CAMERA)
    table.table.act(Photo(Roll(1, 2, 3, 4, 5, 6), (1, 2, 3, 4, 5, 5), unsure=True))
    (line,) = table.view.log.lines
    assert (line.move, line.source) == (Roll(1, 2, 3, 4, 5, 6), "camera")
    assert (line.read, line.unsure) == ((1, 2, 3, 4, 5, 5), True)


def test_dice_that_are_played_with_do_not_pile_up_in_the_draft():
    table = Watched()
    for throw in range(100):
        table.see(thrown(1, 2, first=2 * throw))
    assert len(table.session.drafter.area.events) < 50


@pytest.mark.parametrize("seen_in_hand", [False, True])
def test_sixes_that_are_picked_up_and_put_down_turned_are_wild_moves(seen_in_hand):
    roll = thrown(1, 2, 3, 6, 6)
    table = Watched("scouting").see(roll).play("tap")
    if seen_in_hand:
        table.see(roll[:3])
    turned = [replace(die, arrival=Arrival.PLACED) for die in thrown(4, 5, first=6)]
    assert table.see([*roll[:3], *turned]).play("tap").game.advance[0] == (1, 1, 1, 1, 1)


@pytest.mark.parametrize("locked", [False, True])
def test_dice_that_a_new_roll_area_leaves_out_and_takes_in_again_make_no_move(locked):
    table = Watched().see(SIX)
    if locked:
        table.play("tap")
    draft = table.view.draft
    for dice in (SIX[:4], (*SIX[:4], *thrown(3, 4, first=50))):
        assert table.see(scene=Scene.NO_CAMERA).see(scene=Scene.MOVING).see(dice).view.draft == draft


def test_an_unsure_six_that_reads_otherwise_once_handled_may_have_been_turned():
    run = thrown(1, 2, 3, 5)
    table = Watched("scouting").see([*run, SeenDie(5, 6, sure=False, second=4)]).see(scene=Scene.COVERED)
    assert table.see([*run, SeenDie(5, 3)]).play("tap; tap").items[:2] == ("A 1 2 3", "A 1 2 3 and 1 wild")


def test_no_countdown_changes_a_list_while_someone_taps_through_it():
    table = Watched("yatzy", hands_free=True).see(thrown(3, 5, 6, 6, 6)).see()
    boxes = table.see(thrown(1, 4, 4, 5, 6, first=6)).play("tap; tap").items
    assert table.view.countdown
    assert table.play("; ".join(["tap"] * 8)).items == boxes
