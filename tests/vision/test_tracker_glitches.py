"""A fault of the picture neither invents a roll nor loses one."""

from dataclasses import replace
from functools import cache

import numpy as np
import pytest

from models.stage.film import Lens, film
from models.stage.glitches import GLITCHES, banded, compressed, smeared
from tests.vision.filming import REST, faces, fresh, ids, play, rests, sightings, stage_with

SPREAD = (200 + 100j, 320 + 240j, 180 + 350j, 470 + 330j)
ROLL = (2, 3, 5, 6)


@cache
def lying(surface):
    stage, _ = stage_with(*ROLL, at=SPREAD, surface=surface)
    stage.wait(0.6)
    return [frame.picture for frame in film(stage)], next(film(stage))


def spoilt(glitch, seconds, surface):
    """The dice lie for 0.6 s before the glitch, and for 0.8 s after it."""
    pictures, first = lying(surface)
    for number in range(14 + round(10 * seconds)):
        picture = pictures[number % len(pictures)]
        during = 0 <= number - 6 < 10 * seconds
        yield replace(first, picture=glitch(picture, number) if during else picture, time=number / 10)


@pytest.mark.parametrize("surface", ["felt", "tray"])
@pytest.mark.parametrize("kind", GLITCHES)
def test_nothing_happened_during_a_glitch(kind, surface):
    seen = play(spoilt(GLITCHES[kind], 0.7, surface))
    assert faces(seen) == [ROLL]
    assert seen[-1].sure


def test_a_die_that_went_unseen_is_given_up_late_and_is_the_same_die_if_it_comes_back():
    stage, cubes = stage_with(*ROLL, at=SPREAD)
    cubes[0].shown.to(False, stage.now)
    stage.wait(2.6)
    cubes[0].shown.to(True, stage.now)
    before, without, after = rests(sightings(stage))
    assert (without.faces, without.time) == (ROLL[1:], pytest.approx(2.4, abs=0.2))
    assert (after.faces, ids(after)) == (ROLL, ids(before))


@pytest.mark.parametrize("start", [0.7, 0.8, 0.9, 1.0])
def test_a_die_that_is_left_lying_during_a_glitch_is_not_thrown_anew(start):
    stage, (_, taken) = stage_with(4, 5, at=(230 + 200j, 290 + 175j), surface="felt")
    stage.take(taken)
    stage.wait(0.3)
    stage.reach(500 + 380j)
    stage.withdraw()
    stage.wait(2)
    jitter = GLITCHES["jittering"]
    frames = (
        replace(frame, picture=jitter(frame.picture, number)) if start <= frame.time < start + 0.9 else frame
        for number, frame in enumerate(film(stage))
    )
    first, *_, last = rests(play(frames))
    assert last.faces == (4,) and ids(last) < ids(first)


def test_a_throw_straight_after_a_glitch_is_a_roll():
    stage, _ = stage_with(*ROLL, at=SPREAD, surface="felt")
    stage.wait(0.6)
    stage.throw(4, at=[420 + 130j])
    landed = stage.now
    stage.wait(REST)
    frames = (replace(f, picture=smeared(f.picture, 0)) if 0.55 < f.time < 1.1 else f for f in film(stage))
    before, after = rests(play(frames))
    assert (fresh(before, after), len(after.dice)) == ([4], 5)
    assert after.time <= landed + REST


@cache
def throw():
    stage, _ = stage_with()
    stage.throw(*ROLL, at=SPREAD)
    landed = stage.now
    stage.wait(0.8)
    return list(film(stage, Lens(rate=15))), landed


def upright(picture):
    return np.ascontiguousarray(picture.swapaxes(0, 1))


@pytest.mark.parametrize(
    "spoil",
    [
        pytest.param(lambda picture, time: banded(picture, 65 * time, 0.65), id="quick deep bands"),
        pytest.param(lambda picture, time: banded(picture, 6 * time, 0.6, bands=2), id="slow broad bands"),
        pytest.param(lambda picture, time: upright(banded(picture, 40 * time, 0.6)), id="upright phone"),
        pytest.param(lambda picture, time: banded(picture, 50 * time, 0.6, bands=0), id="pulsing"),
        pytest.param(lambda picture, _: compressed(picture, 10), id="compressed"),
    ],
)
def test_a_roll_is_reported_in_time_through_a_poor_picture(spoil):
    frames, landed = throw()
    seen = play(replace(frame, picture=spoil(frame.picture, frame.time)) for frame in frames)
    (roll,) = (sighting for sighting in rests(seen) if sighting.dice)
    assert roll.faces == ROLL
    assert landed - 0.1 <= roll.time <= landed + REST
