"""What moves in the roll area: dice by themselves, or hands."""

import math
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from companion.vision.reading import Die
from companion.vision.tracker.backdrop import FOOTPRINT, Survey
from companion.vision.tracker.glance import Glance
from companion.vision.tracker.identity import Approach
from companion.vision.tracker.masks import Mask, at_side, blobs, blobs_at, grow, shrink, sides, without_specks
from companion.vision.tracker.outlines import Shift
from companion.vision.tracker.patch import Patch
from companion.vision.tracker.shake import between, carried, shifted

SETTLE = 0.15  # seconds of stillness that make a roll: three frames at ten a second, and two at six
SETTLE_ON_REPEATS = 0.26  # seconds, when the frames are copies and the camera may only have stalled
SETTLE_BY_A_HAND = 0.33  # seconds, when the hand that threw is still in view and may hide a die
TUMBLE = 0.15  # seconds of motion near a die's resting place that show it rolled there
BETWEEN_THROWS = 0.3  # seconds without a die moving, after which motion is another throw
RESTLESS = 6.0  # seconds of motion in one place; no die spins so long, but a candle's glint does
HAND_MARGIN = 0.6  # edges around a hand that hold its blur, its rim of shadow and the die that it pushes
FINGERTIPS = 1.5  # edges that a hand, or its shadow, is in the picture before it is large enough to be known
KNUCKLES = 7.0  # faces; more than one die stirs from frame to frame
IN_SHADOW = 3  # times plainer than usual that motion must be in a soft shadow, which moves too
PLAINER = 1.3  # times plainer than the least difference that counts: dice differ far more from their table
FURNITURE = 10.0  # seconds after which a large thing that lies still is part of the table
CREEP = 0.07  # edges that a still die may seem to move against the others


@dataclass(frozen=True, eq=False)
class Moment:
    glance: Glance
    pose: Shift
    survey: Survey
    steady: bool = True  # the camera is on a stand


class Motion:
    def __init__(self, first: Moment) -> None:
        self._recent = deque([first])
        self._before_throw: Moment | None = None
        self._unrest = np.zeros(first.glance.shape, np.float32)  # seconds
        self._tumbling = np.zeros_like(self._unrest)  # seconds
        self._stirred_at = np.full(first.glance.shape, -np.inf)
        self._unread = first.glance.nowhere()  # where something new lay still when it was last in sight
        self._read = 0  # the most new dice that the network has been sure of at once
        self._dice_moved_at = self._anything_moved_at = first.glance.time
        self._hand_stayed = False  # one has been in view ever since a die last moved
        self._only_repeats = True
        self.cover_moved_at = first.glance.time
        self.thrown = False  # a die has moved by itself since ``forget``

    @property
    def now(self) -> Moment:
        return self._recent[-1]

    @property
    def restless(self) -> Mask:
        return self._unrest > RESTLESS

    @property
    def dice_still(self) -> bool:
        wait = SETTLE_BY_A_HAND if self._hand_stayed else SETTLE_ON_REPEATS if self._only_repeats else SETTLE
        return self.now.glance.time - self._dice_moved_at >= wait

    @property
    def still_for(self) -> float:
        """Seconds since anything moved, hands included."""
        return self.now.glance.time - self._anything_moved_at

    @property
    def cover_still_for(self) -> float:
        return self.now.glance.time - self.cover_moved_at

    def watch(self, now: Moment, area: Mask, lying: Sequence[Die], edge: float) -> None:
        before, glance, cover = self.now, now.glance, now.survey.cover
        self._remember(now)
        earlier = glance.in_this_light(before.glance.colours)
        earlier = shifted(earlier, between(before.pose, now.pose), glance.colours)
        differences, least = glance.differences(earlier, edge, slack=1 if now.steady else 2)
        moved = without_specks((differences > PLAINER * least) & ~glance.around(lying, 0.8), edge)
        self._stirred_at[moved] = glance.time
        near_hands = grow(cover.hard | before.survey.cover.hard, HAND_MARGIN * edge)
        in_shadow = grow(cover.haze | before.survey.cover.haze, HAND_MARGIN * edge)
        loose = moved & area & ~near_hands & (~in_shadow | (differences > min(254, IN_SHADOW * least)))
        if loose.any():
            loose &= ~_reaching_in(moved, now.survey.changed, edge)
        passed = min(glance.time - before.glance.time, SETTLE)
        self._note_unrest(loose, passed, edge)
        loose = without_specks(loose & ~self.restless, edge)
        if (moved & area & near_hands).any():
            self.cover_moved_at = self._anything_moved_at = glance.time
        if loose.any():
            self._note_tumble(loose, before, passed, edge)
        else:
            self._only_repeats &= glance.repeats(before.glance)
        self._hand_stayed &= bool((cover.hands & area).any())
        lies = now.survey.solid & area & ~grow(moved, edge / 2) & ~glance.around(lying, FOOTPRINT)
        self._unread = np.where(near_hands, self._unread, lies & ~in_shadow)

    def stirred(self, seconds: float) -> Mask:
        return self._stirred_at > self.now.glance.time - seconds

    def stirred_near(self, die: Die) -> bool:
        return self.now.glance.share(self.stirred(BETWEEN_THROWS), die, FOOTPRINT) > 0

    def passing(self, cover: Mask) -> Mask:
        """Those large things that have moved of late. The others are furniture, or drifting light."""
        return blobs_at(cover, self.stirred(FURNITURE))

    def note_read(self, newcomers: Sequence[Die]) -> None:
        self._read = max(self._read, sum(die.sure for die in newcomers))

    def buried(self, hands: Mask, newcomers: Sequence[Die], edge: float) -> bool:
        """Whether a hand has come down on a die that had not been reported yet."""
        fewer = len(newcomers) < self._read and hands.any()
        return bool(fewer or (shrink(self._unread, edge / 4) & hands).any())

    def _remember(self, now: Moment) -> None:
        self._recent.append(now)
        while now.glance.time - self._recent[1].glance.time >= SETTLE:
            self._recent.popleft()

    def _note_unrest(self, loose: Mask, passed: float, edge: float) -> None:
        self._unrest -= passed / 4
        if loose.any():
            self._unrest[grow(loose, edge / 2)] += 1.25 * passed
        np.clip(self._unrest, 0, RESTLESS + 1, out=self._unrest)

    def _note_tumble(self, loose: Mask, before: Moment, passed: float, edge: float) -> None:
        time = self.now.glance.time
        if time - self._dice_moved_at > BETWEEN_THROWS:
            self._before_throw, self._read = before, 0
        self._tumbling[grow(loose, edge)] += passed
        self._dice_moved_at = self._anything_moved_at = time
        self.thrown = self._hand_stayed = self._only_repeats = True

    def forget(self) -> None:
        """The dice lie at rest, so what moved before is accounted for."""
        self._tumbling[:] = 0
        self._unread[:] = False
        self._before_throw, self._read = None, 0
        self.thrown = False

    def arrival(self, die: Die) -> Approach:
        """How this die, which lies still now, came there."""
        if self._before_throw and self._offset(die, self._before_throw) is not None:
            return Approach.WAITING
        return (
            Approach.TUMBLED if self.now.glance.share(self._tumbling >= TUMBLE, die, 0.3) else Approach.UNSEEN
        )

    def at_rest(self, dice: Sequence[Die]) -> bool:
        """A close look at each die, which finds a slow spin or a last rocking that a glance misses."""
        for then in list(self._recent)[:-1]:
            offsets = [offset for die in dice if (offset := self._offset(die, then)) is not None]
            if len(offsets) < len(dice):
                return False
            # What they all share is the camera's shake.
            shake = np.median(offsets, axis=0).tolist() if offsets else (0, 0)
            if any(math.dist(offset, shake) > CREEP for offset in offsets):
                return False
        return True

    def _offset(self, die: Die, then: Moment) -> tuple[float, float] | None:
        glance = self.now.glance
        there = carried(die, between(self.now.pose, then.pose), glance.scale)
        return Patch.of(glance.frame.picture, die).find(then.glance.frame.picture, there)


def _reaching_in(moved: Mask, changed: Mask, edge: float) -> Mask:
    """A hand on its way in, which is too small as yet or too like the table to be known for one."""
    found = blobs_at(changed, sides(moved, 1)) & sides(moved, FINGERTIPS * edge)
    for blob in filter(at_side, blobs(grow(moved, edge / 3), KNUCKLES * edge**2)):
        found |= blob
    return found
