"""Turns the frames that a film's file stores into those that a camera would have given.

Frames that follow too closely are skipped. Screen recorders, GIFs and some phones store no frame while
nothing moves, so there the last picture is shown again. But where frames were lost in the middle of a throw
it is not, or dice in the air would seem to lie still.
"""

import math
from collections.abc import Generator, Iterable, Iterator
from itertools import chain, pairwise

import cv2
import numpy as np

from companion.devices.cameras.camera import tidy
from companion.vision.frame import FRAME_GAP, Frame
from companion.vision.pictures import Picture

LONGEST_SIDE = 1280  # pixels; larger frames are reduced, as they read no better
PAUSE = 0.28  # seconds without a frame, in which a roll could have been reported
LONG_PAUSE = 0.95  # seconds; frames are seldom lost for so long, so the picture stood still
REPEAT_EVERY = 0.09  # seconds
REPEAT_FOR = 1.5  # seconds, by when the tracker has decided all that it can

SAMPLE_SIDE = 160  # pixels along the copies in which two pictures are compared
CHANGED = 30  # grey levels
FEW_PIXELS = 12  # of such a copy: fewer than a small die changes when it moves by half its width


def paced(stored: Iterable[Frame]) -> Generator[Frame, None, None]:
    due, pauses = -math.inf, False
    before: Frame | None = None
    for frame, after in pairwise(chain(stored, [None])):
        assert frame
        times = [frame.time] if frame.time >= due else []
        # A film that has paused before may also end in a pause, which leaves no trace in the file.
        gap = after.time - frame.time if after else REPEAT_FOR if pauses else 0
        if gap >= PAUSE and ((after and gap >= LONG_PAUSE) or _is_like_any(frame, before, after)):
            times += _repeats(frame.time, gap)
            pauses = True
        if times:
            picture, due = tidy(frame.picture, LONGEST_SIDE), times[-1] + FRAME_GAP
            yield from (Frame(picture, time) for time in times)
        before = frame


def _repeats(start: float, gap: float) -> Iterator[float]:
    count = int(min(gap, REPEAT_FOR) / REPEAT_EVERY)
    return (start + number * REPEAT_EVERY for number in range(1, count + 1) if number * REPEAT_EVERY < gap)


def _is_like_any(frame: Frame, *neighbours: Frame | None) -> bool:
    sample = _sample(frame.picture)
    changes = (cv2.absdiff(sample, _sample(other.picture)) > CHANGED for other in neighbours if other)
    return any(np.count_nonzero(changed.any(axis=2)) < FEW_PIXELS for changed in changes)


def _sample(picture: Picture) -> Picture:
    size = SAMPLE_SIDE, SAMPLE_SIDE
    return np.asarray(cv2.resize(tidy(picture, LONGEST_SIDE), size, interpolation=cv2.INTER_AREA), np.uint8)
