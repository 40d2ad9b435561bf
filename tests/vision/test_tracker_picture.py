"""Motion, light and the camera's own faults, on rendered films through the real reader."""

from dataclasses import replace

import cv2
import numpy as np
import pytest

from companion.vision.frame import Frame
from companion.vision.sighting import Scene
from companion.vision.tracker import Tracker
from models.stage.film import Lens, film
from models.stage.spoil import Clip, shaken
from models.stage.sprites import BO, RED, Pose
from tests.vision.filming import (
    REST,
    CountingReader,
    faces,
    fresh,
    gist,
    play,
    rests,
    scene_at,
    shared_reader,
    sightings,
    stage_with,
)

ROW = (200 + 200j, 320 + 240j, 440 + 200j)
LEFT_HALF = ((0, 0), (0.55, 0), (0.55, 1), (0, 1))


@pytest.mark.parametrize("degrees", [1000, 80], ids=["fast", "slow"])
def test_there_is_no_roll_while_one_die_spins(degrees):
    stage, _ = stage_with()
    spinner, *_ = stage.throw(5, 2, 3)
    spinner.turn.to(spinner.turn.last + degrees, stage.now, 1.0, lambda share: share)
    stage.wait(1.0)
    stopped = stage.now
    _, roll = rests(sightings(stage))
    assert roll.faces == (2, 3, 5)
    assert roll.time >= stopped


def hunt_exposure(stage):
    for step in range(6):
        stage.light.to((0.65, 1.1)[step % 2], step * 0.4, 0.3)


def hunt_focus(stage):
    for step in range(6):
        stage.blur.to((1, 0)[step % 2], step * 0.4, 0.2)


def pass_shadow(stage):
    stage.shadow.to(-100 + 150j, 0.5)
    stage.shadow.to(800 + 150j, 0.5, 2.2)


def bump_stand(stage):
    stage.view.to(22 - 15j, 2.0, 0.1)


@pytest.mark.parametrize(
    ("lens", "disturb"),
    [
        pytest.param(Lens(flicker=0.12), None, id="lamp flicker"),
        pytest.param(Lens(noise=10), None, id="sensor noise"),
        pytest.param(Lens(shake=7), None, id="hand-held"),
        pytest.param(Lens(), hunt_exposure, id="exposure hunting"),
        pytest.param(Lens(), hunt_focus, id="focus hunting"),
        pytest.param(Lens(), pass_shadow, id="soft shadow"),
        pytest.param(Lens(shadow_softness=3), pass_shadow, id="hard shadow"),
        pytest.param(Lens(), bump_stand, id="bumped stand"),
    ],
)
def test_a_disturbed_reading_neither_flickers_nor_waits(lens, disturb):
    stage, _ = stage_with()
    stage.throw(1, 4, 6, at=ROW)
    landed = stage.now
    stage.wait(0.9)
    if disturb:
        disturb(stage)
    seen = sightings(stage, lens)
    assert faces(seen) == [(), (1, 4, 6)]
    assert rests(seen)[-1].time <= landed + 2 * REST
    assert seen[-1].sure


def test_a_bumped_stand_slides_no_die():
    stage, _ = stage_with(1, 4, 6, at=ROW)
    stage.view.to(60 + 35j, stage.now, 0.15)
    stage.wait(0.6)
    seen = sightings(stage)
    assert faces(seen) == [(1, 4, 6)]
    assert seen[-1].sure


def finger_on_lens(picture):
    return np.full_like(picture, (70, 90, 170))


@pytest.mark.parametrize(
    ("spoil", "scene"),
    [
        pytest.param(lambda picture: picture // 20, Scene.DARK, id="lamp off"),
        pytest.param(
            lambda picture: cv2.blur(cv2.blur(picture, (19, 19)), (19, 19)), Scene.BLURRED, id="soft"
        ),
        pytest.param(lambda picture: cv2.blur(picture, (151, 151)), Scene.BLURRED, id="far out of focus"),
        pytest.param(finger_on_lens, Scene.BLURRED, id="finger on the lens"),
    ],
)
@pytest.mark.parametrize("surface", ["tray", "felt"])
def test_a_spoilt_picture_is_not_an_emptied_area(spoil, scene, surface):
    stage, _ = stage_with(1, 4, 6, at=ROW, surface=surface)
    stage.wait(1.4)
    seen = play(replace(f, picture=spoil(f.picture)) if 0.45 < f.time < 1.25 else f for f in film(stage))
    assert scene_at(seen, 1.2) in (scene, Scene.COVERED)
    assert faces(seen) == [(1, 4, 6)]
    assert seen[-1].sure


def test_a_stalled_camera_does_not_make_a_roll_of_dice_in_mid_slide():
    stage, _ = stage_with()
    first = stage.lay(3, 100 + 200j)
    first.place.to(400 + 200j, stage.now, 0.8, lambda share: share)
    stage.wait(0.8 + REST)
    frames = list(film(stage))
    frames[8:10] = [replace(frame, picture=frames[7].picture) for frame in frames[8:10]]
    _, roll = rests(play(frames))
    assert roll.time > 1.2


def test_one_old_buffered_frame_does_not_bring_back_the_last_roll():
    stage, cubes = stage_with(1, 4, at=ROW)
    stage.take(*cubes)
    stage.throw(6, 5, at=(250 + 330j, 420 + 300j))
    stage.wait(1.2)
    frames = list(film(stage))
    frames[-7] = replace(frames[-7], picture=frames[2].picture)
    seen = play(frames)
    assert faces(seen) == [(1, 4), (), (5, 6)]
    assert seen[-1].sure


def test_dice_and_hands_outside_the_roll_area_are_ignored():
    stage, (spinner,) = stage_with(3, at=[560 + 400j])
    spinner.turn.to(2000, 0, 3, lambda share: share)
    thrower = stage.hand
    stage.turn_to(BO)
    for step in range(6):
        stage.reach(540 + 150j + step % 2 * 60j, Pose.FIST, 0.3)
    stage.now, stage.hand = 0.4, thrower
    stage.throw(2, 5, at=(150 + 300j, 250 + 250j))
    assert faces(sightings(stage, roll_area=LEFT_HALF)) == [(), (2, 5)]


def test_a_new_roll_area_drops_the_dice_outside_and_keeps_the_rest():
    stage, _ = stage_with(1, 4, 6, at=ROW)
    stage.wait(0.4)
    frames, tracker = list(film(stage)), Tracker(shared_reader())
    before = play(frames[:5], tracker)[-1]
    tracker.set_roll_area(LEFT_HALF)
    after = play(frames[5:], tracker)[-1]
    assert (after.faces, fresh(before, after)) == ((1, 4), [])


def test_the_network_rests_while_nothing_changes():
    stage, _ = stage_with(1, 4, 6, at=ROW)
    stage.light.to(0.8, 0.5, 3)
    stage.wait(3)
    reader = CountingReader()
    assert len(sightings(stage, Lens(noise=4), reader=reader)) == 2
    assert reader.readings == 1


def test_a_glint_that_never_rests_is_given_up_on():
    stage, _ = stage_with(1, 4, 6, at=ROW)
    stage.wait(9)
    frames = list(film(stage, Lens(rate=5)))
    for frame in frames[::2]:
        cv2.circle(frame.picture, (100, 400), 9, (255, 255, 255), -1)
    seen = play(frames)
    assert faces(seen) == [(1, 4, 6)]
    assert seen[-1].sure


@pytest.mark.parametrize("moved", [False, True])
def test_after_a_lost_camera_only_dice_that_lie_as_they_lay_are_the_same(moved):
    stage, cubes = stage_with(1, 4, 6, at=ROW)
    cubes[1].place.to(cubes[1].place.last + 120j * moved, 0.5)
    stage.wait(1.2)
    frames, tracker = list(film(stage)), Tracker(shared_reader())
    before = play(frames[:5], tracker)[-1]
    lost = tracker.lose("unplugged")
    assert (lost.scene, lost.reason, tracker.lose("unplugged")) == (Scene.NO_CAMERA, "unplugged", None)
    after = play(frames[10:], tracker)[-1]
    assert (after.sure, after.reason, fresh(before, after)) == (True, "", [4] if moved else [])


def test_the_frame_rate_does_not_change_the_result():
    def result(rate):
        stage, cubes = stage_with(6, 2, at=ROW)
        stage.take(cubes[1])
        stage.wait(0.2)
        stage.throw(3)
        stage.wait(0.2)
        return [gist(sighting) for sighting in rests(sightings(stage, Lens(rate=rate)))]

    assert result(6) == result(30)
    assert len(result(6)) == 3


@pytest.mark.parametrize("size", [(1, 1), (2, 700), (700, 3), (33, 17)])
def test_frames_of_any_size_may_follow_each_other(size):
    rng = np.random.default_rng(0)
    shapes = [(48, 64)] * 3 + [size] * 8
    pictures = [np.full((*shape, 3), rng.integers(90, 200, 3), np.uint8) for shape in shapes]
    assert all(not s.dice for s in play(Frame(picture, n / 10) for n, picture in enumerate(pictures)))


def test_a_hand_held_camera_is_followed_over_a_table_that_has_edges_but_no_corners():
    stage, _ = stage_with(surface="felt")
    stage.throw(3, at=ROW)
    landed = stage.now
    stage.wait(1.5)
    pictures = [frame.picture for frame in film(stage, Lens(rate=15))]
    for picture in pictures:
        cv2.circle(picture, (320, 240), 290, (90, 130, 170), 40)  # the wall of a round tray
    shaky = shaken(Clip(pictures, 15, ()), 0.03).pictures
    seen = play(Frame(picture, n / 15) for n, picture in enumerate(shaky))
    assert faces(seen) == [(), (3,)]
    assert rests(seen)[-1].time <= landed + REST


def test_a_video_that_cuts_to_another_table_is_read_afresh():
    first, _ = stage_with(1, 4, at=ROW)
    second, _ = stage_with(6, 6, 2, surface="wood", paint=RED)
    frames = [*film(first), *(replace(frame, time=frame.time + 0.5) for frame in film(second))]
    assert faces(play(frames)) == [(1, 4), (2, 6, 6)]


@pytest.mark.parametrize("surface", ["black mat", "red mat"])
def test_an_emptied_smooth_mat_is_not_a_covered_lens(surface):
    stage, cubes = stage_with(1, 4, at=ROW, surface=surface)
    stage.take(*cubes)
    stage.wait(0.3)
    stage.reach(ROW[1], Pose.FIST)
    stage.withdraw()
    stage.wait(0.3)
    cubes = stage.throw(5, 6)
    stage.wait(REST)
    for cube in cubes:  # tipped off the mat, with no hand in view
        cube.place.to(900 + 240j, stage.now, 0.4)
    stage.wait(0.4)
    seen = sightings(stage)
    assert faces(seen) == [(1, 4), (), (5, 6), ()]
    assert not {sighting.scene for sighting in seen} & {Scene.DARK, Scene.BLURRED}
