"""What moves in the roll area: dice by themselves, or hands."""

import math
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from companion.vision.reading import Die
from companion.vision.tracker.background import FOOTPRINT, Foreground
from companion.vision.tracker.masks import Mask, at_side, blobs, blobs_at, count, grow, sides, without_specks
from companion.vision.tracker.outlines import Shift
from companion.vision.tracker.patch import SEARCH, Patch
from companion.vision.tracker.shake import between, carried, shifted
from companion.vision.tracker.small_frame import SmallFrame

SETTLE = 0.15  # seconds of stillness that make a roll: three frames at ten a second, and two at six
SETTLE_ON_REPEATS = 0.26  # seconds, when the frames are copies and the camera may only have stalled
SETTLE_BY_A_HAND = 0.33  # seconds, when the hand that threw is still in view and may hide a die
ADVANCE = 1.1  # times more of a hand in view than a frame before: it is coming for the dice, and hides none
BETWEEN_THROWS = 0.3  # seconds without a die moving, after which motion is another throw
RESTLESS_AFTER = 6.0  # seconds of motion in one place; no die spins so long, but a candle's glint does
HAND_MARGIN = 0.6  # edges around a hand that hold its blur, its rim of shadow and the die that it pushes
ENTRY_DEPTH = 1.5  # edges that a hand, or its shadow, is in the picture before it is large enough to be known
HAND_MOTION_AREA = 7.0  # faces; more than one die stirs from frame to frame
SHADOW_MOTION_FACTOR = 3  # times plainer than usual that motion must be in a soft shadow, which moves too
MOTION_FACTOR = 1.3  # times the least difference that counts: dice differ far more from their table
FURNITURE_AFTER = 10.0  # seconds after which a large thing that lies still is part of the table
RIM = 1.5  # edges from a die's centre that are looked at to tell whether it lies in a shadow
MOST_DRIFT = 0.07  # edges that a still die may seem to move against the others


@dataclass(frozen=True, eq=False)
class Snapshot:
    small: SmallFrame
    pose: Shift
    foreground: Foreground
    steady: bool = True  # the camera is on a stand


@dataclass(frozen=True, eq=False)
class FrameChange:
    """What happened between two frames."""

    before: Snapshot
    seconds: float
    repeated: bool  # the second is a copy of the first
    dice: Mask  # what moved by itself
    hands: Mask  # what moved in or beside a hand
    obscured: Mask  # by a hand or a shadow
    lying: Mask  # what is new, lies still and is in plain view


class Motion:
    def __init__(self, first: Snapshot) -> None:
        self._recent = deque([first])
        self._unrest = np.zeros(first.small.shape, np.float32)  # seconds
        self._moved_at = np.full(first.small.shape, -np.inf)
        self._dice_moved_at = self._anything_moved_at = first.small.time
        self._hand_stayed = False  # one has been in view, and not advancing, since a die last moved
        self._only_repeats = True
        self.cover_moved_at = first.small.time

    @property
    def now(self) -> Snapshot:
        return self._recent[-1]

    @property
    def restless(self) -> Mask:
        return self._unrest > RESTLESS_AFTER

    @property
    def dice_still(self) -> bool:
        wait = SETTLE_BY_A_HAND if self._hand_stayed else SETTLE_ON_REPEATS if self._only_repeats else SETTLE
        return self.now.small.time - self._dice_moved_at >= wait

    @property
    def still_for(self) -> float:
        """Seconds since anything moved, hands included."""
        return self.now.small.time - self._anything_moved_at

    @property
    def cover_still_for(self) -> float:
        return self.now.small.time - self.cover_moved_at

    def watch(self, now: Snapshot, area: Mask, lying: Sequence[Die], edge: float) -> FrameChange:
        before, small, cover = self.now, now.small, now.foreground.cover
        self._remember(now)
        earlier = small.in_this_light(before.small.colours)
        earlier = shifted(earlier, between(before.pose, now.pose), small.colours)
        differences, least = small.differences(earlier, edge, slack=1 if now.steady else 2)
        moved = without_specks((differences > MOTION_FACTOR * least) & ~small.around(lying, 0.8), edge)
        self._moved_at[moved] = small.time
        near_hands = grow(cover.hard | before.foreground.cover.hard, HAND_MARGIN * edge)
        in_shadow = grow(cover.large | before.foreground.cover.large, HAND_MARGIN * edge)
        loose = (
            moved & area & ~near_hands & (~in_shadow | (differences > min(254, SHADOW_MOTION_FACTOR * least)))
        )
        if loose.any():
            loose &= ~_reaching_in(moved, now.foreground.changed, edge)
        passed = min(small.time - before.small.time, SETTLE)
        self._note_unrest(loose, passed, edge)
        loose = without_specks(loose & ~self.restless, edge)
        hands, repeated = moved & area & near_hands, small.repeats(before.small)
        self._note_times(bool(loose.any()), bool(hands.any()), repeated)
        size, size_before = (count(hand & area) for hand in (cover.hands, before.foreground.cover.hands))
        coming_back = not loose.any() and size > ADVANCE * size_before
        self._hand_stayed &= size > 0 and not coming_back
        lies = (
            now.foreground.solid
            & area
            & ~grow(moved, edge / 2)
            & ~small.around(lying, FOOTPRINT)
            & ~in_shadow
        )
        return FrameChange(before, passed, repeated, loose, hands, in_shadow, lies)

    def _note_times(self, dice_moved: bool, hands_moved: bool, repeated: bool) -> None:
        time = self.now.small.time
        if hands_moved:
            self.cover_moved_at = self._anything_moved_at = time
        if dice_moved:
            self._dice_moved_at = self._anything_moved_at = time
            self._hand_stayed = self._only_repeats = True
        else:
            self._only_repeats &= repeated

    def last_moved(self, place: Mask) -> float:
        """Minus infinity if nothing has ever moved there."""
        return float(self._moved_at[place].max(initial=-np.inf))

    def moved_within(self, seconds: float) -> Mask:
        return self._moved_at > self.now.small.time - seconds

    def moved_near(self, die: Die) -> bool:
        return self.now.small.share(self.moved_within(BETWEEN_THROWS), die, FOOTPRINT) > 0

    def passing(self, cover: Mask) -> Mask:
        """Those large things that have moved of late. The others are furniture, or drifting light."""
        return blobs_at(cover, self.moved_within(FURNITURE_AFTER))

    def _remember(self, now: Snapshot) -> None:
        self._recent.append(now)
        while now.small.time - self._recent[1].small.time >= SETTLE:
            self._recent.popleft()

    def _note_unrest(self, loose: Mask, passed: float, edge: float) -> None:
        self._unrest -= passed / 4
        if loose.any():
            self._unrest[grow(loose, edge / 2)] += 1.25 * passed
        np.clip(self._unrest, 0, RESTLESS_AFTER + 1, out=self._unrest)

    def at_rest(self, dice: Sequence[Die]) -> bool:
        """A close look at each die, which finds a slow spin or a last rocking that a small frame misses."""
        # On a plain table a hand-held camera can be followed wrongly, and then is better not followed at all.
        astray = not self.now.steady and len(dice) > 1
        return all(
            self._lay_so(dice, then) or (astray and self._lay_so(dice, replace(then, pose=self.now.pose)))
            for then in list(self._recent)[:-1]
        )

    def _lay_so(self, dice: Sequence[Die], then: Snapshot) -> bool:
        offsets = [offset for die in dice if (offset := self.offset(die, then)) is not None]
        if len(offsets) < len(dice):
            return False
        # What they all share is the camera's shake.
        shake = np.median(offsets, axis=0).tolist() if offsets else (0, 0)
        return all(math.dist(offset, shake) <= MOST_DRIFT for offset in offsets)

    def only_shaken(self, dice: Sequence[Die]) -> bool:
        """Whether these are at rest, and nothing else that is new has moved."""
        stirring = self.moved_within(SETTLE) & self.now.foreground.solid
        others = stirring & ~self.now.small.around(dice, FOOTPRINT)
        return bool(dice) and not others.any() and self.at_rest(dice)

    def offset(self, die: Die, then: Snapshot) -> tuple[float, float] | None:
        """How far from here this die lay then, in edges. None if it was not near, or lay otherwise."""
        small = self.now.small
        there = carried(die, between(self.now.pose, then.pose), small.scale)
        patch = Patch.of(small.picture, die)
        # A hand-held camera is followed only roughly, so all dice may be some way off together.
        if offset := patch.find(then.small.picture, there, SEARCH if self.now.steady else 3 * SEARCH):
            return offset
        shaded = small.share(self.now.foreground.cover.large | then.foreground.cover.large, die, RIM) > 0.2
        return patch.find_in_shade(then.small.picture, there) if shaded else None


def _reaching_in(moved: Mask, changed: Mask, edge: float) -> Mask:
    """A hand on its way in, which is too small as yet or too like the table to be known for one."""
    found = blobs_at(changed, sides(moved, 1)) & sides(moved, ENTRY_DEPTH * edge)
    for blob in filter(at_side, blobs(grow(moved, edge / 3), HAND_MOTION_AREA * edge**2)):
        found |= blob
    return found
