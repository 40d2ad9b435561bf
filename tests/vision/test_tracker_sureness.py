"""The tracker is never surer than its readings. The readings are spoilt on purpose."""

from dataclasses import replace

import pytest

from companion.vision.reading import Die, Reading
from companion.vision.sighting import Scene
from models.stage.sprites import Pose
from tests.vision.filming import rests, shared_reader, sightings, stage_with

ROW = (200 + 200j, 320 + 240j, 440 + 200j)


class Erring:
    """The real reader, with each reading changed. The change is told how many there have been."""

    def __init__(self, change):
        self.change, self.readings = change, 0

    def read(self, picture, die_size=None):
        self.readings += 1
        reading = shared_reader().read(picture, die_size)
        return Reading.of(tuple(self.change(reading.dice, self.readings)))


def test_a_die_that_rolled_in_and_that_the_network_misses_makes_the_count_unsure():
    stage, _ = stage_with()
    stage.throw(1, 4, 6, at=ROW)
    roll = sightings(stage, reader=Erring(lambda dice, _: (die for die in dice if die.face != 4)))[-1]
    assert (roll.scene, roll.faces, roll.sure) == (Scene.AT_REST, (1, 6), False)


@pytest.mark.parametrize(("doubted", "sure"), [({1}, True), ({1, 3}, False)])
def test_an_unsure_reading_is_put_to_a_vote_of_three_frames(doubted, sure):
    reader = Erring(
        lambda dice, n: [replace(dice[0], face=5, sure=False, confidence=0.4)] if n in doubted else dice
    )
    (roll,) = rests(sightings(stage_with(3)[0], reader=reader))
    assert (roll.faces, roll.sure, reader.readings) == ((3,), sure, 3)


def test_a_knot_in_the_table_that_looks_like_a_die_does_not_spoil_every_roll():
    knot = Die(1, (500, 380, 540, 420), confidence=0.6, sure=False)
    stage, cubes = stage_with(2, at=ROW)
    stage.wait(0.2)
    stage.take(*cubes)
    stage.throw(4, 6, at=ROW[1:])
    first, *_, roll = rests(sightings(stage, reader=Erring(lambda dice, _: (*dice, knot))))
    assert (first.sure, roll.sure, roll.faces) == (False, True, (4, 6))


def test_a_vote_is_not_sure_when_none_of_its_readings_is():
    def doubting_each_in_turn(dice, number):
        return [replace(die, sure=place != number - 1) for place, die in enumerate(dice)]

    (roll,) = rests(sightings(stage_with(2, 3, 5, at=ROW)[0], reader=Erring(doubting_each_in_turn)))
    assert (roll.faces, roll.sure) == ((2, 3, 5), False)


class SurerWhenQuick:
    """A 1 is really a card, which only a search over all sizes has doubts about."""

    def read(self, picture, die_size=None):
        dice = shared_reader().read(picture, die_size).dice
        return Reading.of(tuple(replace(die, sure=die.face != 1 or bool(die_size)) for die in dice))


@pytest.mark.parametrize("thrown", [True, False], ids=["thrown", "laid"])
def test_a_quick_search_does_not_make_a_sure_die_of_what_a_full_one_doubts(thrown):
    stage, cubes = stage_with(4, at=ROW)
    stage.take(*cubes)
    stage.wait(0.3)
    stage.throw(1) if thrown else stage.lay(1)
    stage.wait(0.3)
    *_, last = seen = rests(sightings(stage, reader=SurerWhenQuick()))
    assert last.faces == (1,)
    assert not any(sighting.sure for sighting in seen if sighting.faces == (1,))


def test_a_doubted_thing_does_not_become_sure_by_a_later_quick_search():
    stage, cubes = stage_with(4, at=ROW)
    stage.take(*cubes)
    stage.lay(1, ROW[1])
    stage.wait(0.8)
    stage.reach(500 + 400j, Pose.FIST)  # a hand that rests is read, as it may be a heap of dice
    stage.wait(0.3)
    last = rests(sightings(stage, reader=SurerWhenQuick()))[-1]
    assert (last.faces, last.sure) == ((1,), False)


def test_one_sure_symbol_among_doubtful_things_is_no_sure_roll():
    stage, _ = stage_with()
    stage.throw(1, at=ROW)
    stage.wait(0.3)
    other = Die(None, (500, 380, 540, 420), confidence=0.6, sure=False)
    reader = Erring(lambda dice, _: [*(replace(die, face=None) for die in dice), other] if dice else [])
    assert not any(sighting.sure for sighting in sightings(stage, reader=reader) if sighting.dice)


def test_an_unsure_die_that_still_turns_in_a_shadow_is_not_left_out_of_the_roll():
    stage, _ = stage_with()
    stage.shadow.to(120 + 150j, 0.4, 0.3)
    stage.throw(2, at=[480 + 380j])
    stage.now -= 0.3
    turning = stage.lay(5, 120 + 150j)
    turning.turn.to(turning.turn.last + 90, stage.now, 1.2, lambda share: share)
    stage.wait(1.5)
    reader = Erring(lambda dice, _: [replace(die, sure=die.face == 2) for die in dice])
    assert [(s.faces, s.sure) for s in rests(sightings(stage, reader=reader)) if s.dice] == [((2, 5), False)]


@pytest.mark.parametrize("aside", [0, 30], ids=["in its place", "a side face"])
def test_a_lying_die_is_never_two_sure_faces(aside):
    def misread(dice, number):
        x0, y0, x1, y1 = dice[0].box
        return [Die(4, (x0, y0 - aside, x1, y1 - aside))] if number == 1 else dice

    stage, _ = stage_with(6, at=ROW)
    stage.reach(500 + 400j, Pose.FIST)
    stage.wait(0.3)
    seen = rests(sightings(stage, reader=Erring(misread)))
    assert [(sighting.faces, sighting.sure) for sighting in seen] == [((4,), True), ((6,), False)]
    assert [(die.id, die.second) for die in seen[-1].dice] == [(seen[0].dice[0].id, 4)]


def test_so_does_a_missed_die_that_rolled_in_at_the_pictures_side():
    stage, _ = stage_with()
    stage.throw(1, 6, at=ROW[:2])
    stage.now -= 0.3
    stage.tumble(stage.lay(4, 35 + 240j), -20 + 240j, 0.3)
    stage.wait(0.3)
    roll = sightings(stage, reader=Erring(lambda dice, _: (die for die in dice if die.face != 4)))[-1]
    assert (roll.scene, roll.faces, roll.sure) == (Scene.AT_REST, (1, 6), False)
