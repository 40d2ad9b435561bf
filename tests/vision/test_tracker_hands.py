"""Hands, and who is who among the dice, on rendered films through the real reader."""

import pytest

from companion.vision.sighting import Arrival, Scene
from models.stage.film import Lens
from models.stage.sprites import BO, RED, Player, Pose
from tests.vision.filming import REST, faces, fresh, ids, rests, scene_at, sightings, stage_with

ROW = (200 + 200j, 320 + 240j, 440 + 200j)
GREEN_GLOVE = Player((48, 76, 25), (48, 76, 25), -12)  # the felt's own colour, but darker


def test_a_throw_is_reported_within_half_a_second_of_coming_to_rest():
    stage, _ = stage_with()
    stage.throw(6, 6, 5, 2, 3, 4)
    landed = stage.now
    empty, roll = rests(sightings(stage))
    assert (empty.faces, empty.sure) == ((), True)
    assert (roll.faces, roll.sure) == ((2, 3, 4, 5, 6, 6), True)
    assert landed <= roll.time <= landed + REST


@pytest.mark.parametrize(
    "look",
    [
        {},
        {"player": GREEN_GLOVE},
        {"surface": "wood", "seed": 2, "paint": RED},
        {"surface": "cloth", "seed": 1},
    ],
    ids=["felt", "glove", "wood", "checked cloth"],
)
def test_dice_under_a_still_hand_are_covered_and_not_missing(look):
    stage, _ = stage_with(1, 4, 6, at=ROW, **look)
    stage.reach(ROW[1])
    stage.wait(1.2)
    covered = stage.now
    stage.withdraw()
    seen = sightings(stage)
    assert scene_at(seen, covered) is Scene.COVERED
    assert faces(seen) == [(1, 4, 6)]
    assert seen[-1].scene is Scene.AT_REST


def test_a_hand_may_cover_dice_for_as_long_as_it_likes():
    stage, _ = stage_with(1, 4, 6, at=ROW)
    stage.reach(ROW[1])
    stage.wait(13)
    seen = sightings(stage, Lens(rate=2))
    assert faces(seen) == [(1, 4, 6)]
    assert seen[-1].scene is Scene.COVERED


def test_a_hand_that_fidgets_away_from_the_dice_does_not_hold_up_a_roll():
    stage, _ = stage_with()
    thrower = stage.hand
    stage.turn_to(BO)
    for step in range(8):
        stage.reach(520 + 60j + step % 2 * 30, Pose.FIST, 0.25)
    stage.now, stage.hand = 0.8, thrower
    stage.throw(2, 5, at=(150 + 300j, 250 + 250j))
    assert faces(sightings(stage)) == [(), (2, 5)]


def test_dice_held_in_view_are_not_a_roll():
    stage, _ = stage_with()
    stage.show_in_hand(1, 3, 5, seconds=1.2)
    stage.throw(2, 2, 6)
    assert faces(sightings(stage)) == [(), (2, 2, 6)]


def test_each_lift_is_reported_in_order_though_the_hand_comes_straight_back():
    stage, cubes = stage_with(1, 4, 6, at=ROW)
    for cube in (cubes[2], cubes[0], cubes[1]):
        stage.take(cube)
        stage.wait(0.1)
    seen = rests(sightings(stage))
    assert faces(seen) == [(1, 4, 6), (1, 4), (4,), ()]
    assert ids(seen[0]) > ids(seen[1]) > ids(seen[2])


def test_dice_dropped_in_one_by_one_add_up_and_so_does_one_thrown_in_late():
    stage, _ = stage_with()
    stage.throw(3, seconds=0.5)
    stage.wait(0.4)
    stage.throw(5, seconds=0.5)
    _, first, second = rests(sightings(stage))
    assert (first.faces, second.faces) == ((3,), (3, 5))
    assert fresh(first, second) == [5]


def test_a_slid_keeper_keeps_its_identity_when_the_next_throw_lands_beside_it():
    stage, cubes = stage_with(6, 2, 3, at=ROW)
    stage.slide(cubes[0], 90 + 100j)
    stage.wait(0.3)
    stage.take(*cubes[1:])
    stage.wait(0.1)
    stage.throw(6, 1, at=(150 + 130j, 300 + 200j))
    lying, slid, left, thrown = rests(sightings(stage))
    assert ids(slid) == ids(lying)
    assert [die.face for die in slid.dice if die.slid] == [6]
    assert left.faces == (6,)
    assert fresh(lying, thrown) == [1, 6]


def test_a_slide_and_a_throw_are_told_apart_though_the_hand_never_leaves():
    stage, cubes = stage_with(6, 2, 3, at=ROW)
    stage.slide(cubes[0], 90 + 100j, leave=False)
    stage.take(*cubes[1:], leave=False)
    stage.throw(2, 3, at=(250 + 130j, 450 + 300j))
    lying, thrown = rests(sightings(stage))
    assert fresh(lying, thrown) == [2, 3]
    assert [(die.face, die.slid) for die in thrown.dice if die.id in ids(lying)] == [(6, True)]


def test_a_die_under_the_finger_that_slides_it_is_never_missing():
    stage, cubes = stage_with(6, 2, at=ROW)
    stage.slide(cubes[0], 100 + 350j, leave=False, seconds=0.8)
    stage.wait(0.8)
    stage.withdraw()
    lying, slid = rests(sightings(stage))
    assert ids(slid) == ids(lying)


@pytest.mark.parametrize("face", [None, 2], ids=["bumped", "knocked over"])
def test_a_keeper_that_a_throw_hits_is_still_the_keeper(face):
    stage, (keeper,) = stage_with(6, at=[300 + 200j])
    stage.throw(4, 1, at=(330 + 270j, 450 + 150j))
    stage.now -= 0.3
    stage.knock(keeper, -50 - 45j, face)
    stage.wait(0.3)
    lying, thrown = rests(sightings(stage))
    assert fresh(lying, thrown) == [1, 4]
    assert [(die.face, die.slid) for die in thrown.dice if die.id in ids(lying)] == [(face or 6, False)]


@pytest.mark.parametrize("leave", [True, False], ids=["hand leaves", "hand stays"])
def test_a_throw_of_the_same_faces_to_the_same_places_is_fresh(leave):
    stage, cubes = stage_with(1, 4, 6, at=ROW)
    stage.take(*cubes, leave=leave)
    stage.throw(1, 4, 6, at=ROW)
    seen = rests(sightings(stage))
    assert fresh(seen[0], seen[-1]) == [1, 4, 6]


def test_leftovers_are_not_fresh_however_hands_pass_over_them():
    stage, _ = stage_with(1, 4, 6, at=ROW)
    for place in (*ROW, ROW[0]):
        stage.reach(place, seconds=0.2)
    stage.withdraw()
    assert faces(sightings(stage)) == [(1, 4, 6)]


@pytest.mark.parametrize("face", [None, 5], ids=["same face", "tipped"])
def test_a_die_nudged_while_another_is_taken_is_the_same_die(face):
    stage, (taken, nudged, _) = stage_with(1, 4, 6, at=(260 + 240j, 320 + 240j, 470 + 150j))
    stage.take(taken, leave=False)
    stage.knock(nudged, 25 + 10j, face)
    stage.withdraw()
    lying, left = rests(sightings(stage))
    assert ids(left) < ids(lying)
    assert [(die.face, die.slid) for die in left.dice] == [(face or 4, False), (6, False)]


def test_a_hand_that_was_there_from_the_start_leaves_no_ghost():
    stage, _ = stage_with()
    stage.now = -1
    stage.reach(320 + 240j)
    stage.now = 0.5
    stage.withdraw()
    stage.throw(2, 5, at=(300 + 250j, 350 + 330j))
    assert faces(sightings(stage)) == [(), (2, 5)]


@pytest.mark.parametrize(
    "look", [{"player": BO}, {"surface": "wood", "seed": 2, "paint": RED}], ids=["tray", "wood"]
)
def test_dice_slid_in_turn_by_a_hand_that_is_coloured_like_the_wood_are_never_missing(look):
    stage, cubes = stage_with(1, 4, 6, at=ROW, **look)
    stage.slide(cubes[1], 72 + 90j, leave=False)
    stage.slide(cubes[2], 72 + 150j)
    seen = rests(sightings(stage))
    assert {frozenset(ids(sighting)) for sighting in seen} == {frozenset(ids(seen[0]))}
    assert [die.face for die in seen[-1].dice if die.slid] == [4, 6]


@pytest.mark.parametrize("rate", [10, 15])
def test_a_roll_is_caught_though_a_hand_comes_for_it_at_once(rate):
    stage, _ = stage_with()
    cubes = stage.throw(2, 5, at=(250 + 150j, 350 + 180j))
    stage.reach(300 + 260j, seconds=0.6)
    stage.take(*cubes)
    assert faces(sightings(stage, Lens(rate=rate))) == [(), (2, 5), ()]


@pytest.mark.parametrize("look", [{}, {"surface": "wood", "seed": 2, "paint": RED}], ids=["tray", "wood"])
@pytest.mark.parametrize("stay", [False, True], ids=["hand comes back", "hand never left"])
@pytest.mark.parametrize("rate", [10, 15])
def test_a_roll_that_lay_in_view_for_three_tenths_of_a_second_is_caught(rate, stay, look):
    stage, _ = stage_with(**look)
    cubes = stage.throw(2, 5, at=(250 + 110j, 350 + 120j), stay=stay)
    stage.now -= 0.2
    stage.reach(300 + 290j, Pose.CUPPED, seconds=0.5)
    stage.take(*cubes)
    assert faces(sightings(stage, Lens(rate=rate))) == [(), (2, 5), ()]


def test_a_shadow_that_crosses_the_dice_does_not_hold_up_their_roll():
    stage, _ = stage_with()
    stage.throw(1, 4, 6, at=ROW)
    landed = stage.now
    stage.shadow.to(-100 + 150j, 0.5)
    stage.shadow.to(800 + 150j, 0.5, 2.2)
    _, roll = rests(sightings(stage, Lens(shadow_softness=3)))
    assert roll.time <= landed + REST


def test_each_die_tells_when_and_how_it_arrived():
    stage, _ = stage_with(3, at=ROW)
    stage.throw(5, at=[440 + 120j])
    landed = stage.now
    stage.wait(0.5)
    stage.reach(ROW[1], Pose.CUPPED)
    stage.lay(6, ROW[1])
    placed = stage.now
    stage.withdraw()
    assert [(die.face, die.arrival, die.arrived_at) for die in sightings(stage)[-1].dice] == [
        (3, Arrival.UNKNOWN, None),
        (5, Arrival.TUMBLED, pytest.approx(landed, abs=0.2)),
        (6, Arrival.PLACED, pytest.approx(placed + 0.15, abs=0.2)),
    ]
