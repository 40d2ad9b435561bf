"""Which pauses in a film are filled with its last picture."""

import numpy as np
import pytest

from companion.devices.cameras.pacing import paced
from companion.vision.frame import Frame


def shown(*stored):
    """Each frame is a time and the place of a white square. So is each one that is shown."""
    frames = []
    for time, place in stored:
        frames.append(Frame(np.zeros((480, 640, 3), np.uint8), time))
        frames[-1].picture[200:230, place : place + 30] = 255
    return [(round(frame.time, 2), frame.picture[215, :, 0].argmax()) for frame in paced(frames)]


@pytest.mark.parametrize(
    "stored",
    [
        pytest.param([(0, 10), (0.1, 100), (3, 400)], id="long"),
        pytest.param([(0, 100), (0.1, 100), (0.6, 400)], id="still before"),
        pytest.param([(0, 10), (0.1, 100), (0.6, 100)], id="still after"),
        pytest.param([(0.07, 10), (0.1, 100), (3, 400)], id="after a frame that came too soon"),
    ],
)
def test_a_still_picture_is_shown_through_a_pause(stored):
    assert {(0.19, 100), (0.28, 100), (0.37, 100)} < set(shown(*stored))


def test_frames_lost_in_the_middle_of_a_throw_are_not_filled_in():
    stored = [(0, 10), (0.1, 100), (0.7, 400), (0.8, 420)]
    assert shown(*stored) == stored


def test_only_a_film_that_pauses_may_end_in_a_pause():
    assert shown((0, 10), (0.1, 100), (0.2, 100))[-1] == (0.2, 100)
    assert (2.37, 100) in shown((0, 10), (2, 100), (2.1, 100))


def test_a_pause_of_an_hour_costs_only_a_few_frames():
    assert len(shown((0, 10), (3600, 100))) < 20
