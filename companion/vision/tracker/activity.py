"""What has happened in the roll area since the dice last lay at rest."""

from __future__ import annotations

import math
from collections.abc import Sequence

import numpy as np

from companion.vision.reading import Die
from companion.vision.sighting import Arrival
from companion.vision.tracker.background import FOOTPRINT
from companion.vision.tracker.identity import History
from companion.vision.tracker.masks import Mask, count, grow, shrink, sides
from companion.vision.tracker.motion import BETWEEN_THROWS, FrameChange, Motion, Snapshot

TUMBLE = 0.15  # seconds of motion near a die's resting place that show it rolled there
THROW = 0.19  # seconds of unbroken motion that make a throw; a glitch comes and goes in one frame
LONGEST_STEP = 0.1  # seconds of motion that one change between two frames can prove
CORE = 0.3  # edges from a die's centre that are surely a part of it


class Activity:
    def __init__(self, motion: Motion) -> None:
        self._motion = motion
        small = motion.now.small
        self._began = math.inf
        self._before_throw: Snapshot | None = None
        self._tumbled_at = -math.inf
        self._unbroken = 0.0  # seconds for which dice have moved in every frame
        self._tumbling = np.zeros(small.shape, np.float32)  # seconds
        self._rolled_at = np.full(small.shape, -np.inf)  # when a die last moved at each place
        self._handled = small.nowhere()  # where a hand has been
        self._unread = small.nowhere()  # where something new lay still when it was last in sight
        self._most_read = 0  # new dice that the network has been sure of at once
        self.throw_seen = False
        self.hand_seen = False  # something large has moved on from where it was, as no still glitch does

    def restarted(self) -> Activity:
        """The dice lie at rest, so all is accounted for but a hand that is still at work."""
        fresh = Activity(self._motion)
        if self._motion.cover_still_for < BETWEEN_THROWS:
            fresh.hand_seen, fresh._handled = self.hand_seen, self._handled
        return fresh

    @property
    def seconds(self) -> float:
        return self._motion.now.small.time - self._began

    @property
    def dice_moved(self) -> bool:
        return self._before_throw is not None

    def note(self, step: FrameChange, edge: float) -> None:
        now, seconds = self._motion.now, min(step.seconds, LONGEST_STEP)
        self._began = min(self._began, now.small.time)
        if step.dice.any():
            if now.small.time - self._tumbled_at > BETWEEN_THROWS:
                self._before_throw, self._most_read = step.before, 0
            self._tumbled_at = now.small.time
            self._rolled_at[step.dice] = now.small.time
            self._tumbling[grow(step.dice, edge)] += seconds
            # Dice that merely vanish start no throw.
            if self._unbroken or (step.dice & now.foreground.solid).any():
                self._unbroken += seconds
        elif not step.repeated:
            self._unbroken = 0
        self.throw_seen |= self._unbroken >= THROW
        self.hand_seen |= bool(step.before.foreground.cover.hard.any()) and count(step.hands) > edge**2 / 4
        self._handled |= now.foreground.cover.hands
        self._unread = np.where(step.obscured, self._unread & ~grow(step.dice, edge / 2), step.lying)

    def note_read(self, new: Sequence[Die]) -> None:
        self._most_read = max(self._most_read, sum(die.sure for die in new))

    def tumbled(self, die: Die) -> bool:
        return self._covers(self._tumbling >= TUMBLE, die) and not self._lay_before_throw(die)

    def handled(self, die: Die) -> bool:
        """Whether a hand has been over its place."""
        return self.hand_seen and self._covers(self._handled, die)

    def lay_free(self, die: Die) -> bool:
        """Whether it lay still and by itself before any hand came near."""
        return self._motion.now.small.share(self._unread, die, CORE) > 0.5

    def history(self, die: Die) -> History:
        """Of a die that lies still now."""
        before_throw, rolled = self._lay_before_throw(die), self._covers(self._tumbling > 0, die)
        arrival = Arrival.UNKNOWN
        if self.tumbled(die):
            arrival = Arrival.TUMBLED
        elif self.handled(die) and (before_throw or not (self.throw_seen or rolled)):
            arrival = Arrival.PLACED
        disturbed = self.hand_seen or (self.throw_seen and rolled)
        return History(arrival, self._still_since(die, arrival), before_throw, disturbed)

    def buried(self, hands: Mask, dice: Sequence[Die], new: Sequence[Die], edge: float) -> bool:
        """Whether a hand has come down on a die that had not been reported yet, and is not among these."""
        fewer = len(new) < self._most_read and hands.any()
        unseen = self._unread & ~self._motion.now.small.around(dice, FOOTPRINT)
        unseen &= ~sides(unseen, edge / 2)  # fingertips on their way in
        return bool(fewer or (shrink(unseen, edge / 4) & hands).any())

    def _still_since(self, die: Die, arrival: Arrival) -> float | None:
        """A hand or a shadow that passes a thrown die afterwards does not count."""
        place = self._motion.now.small.around([die], 0.7)
        rolled = float(self._rolled_at[place].max(initial=-np.inf))
        tumbled = arrival is Arrival.TUMBLED and math.isfinite(rolled)
        time = rolled if tumbled else self._motion.last_moved(place)
        return time if math.isfinite(time) else None

    def _covers(self, mask: Mask, die: Die) -> bool:
        return self._motion.now.small.share(mask, die, CORE) > 0

    def _lay_before_throw(self, die: Die) -> bool:
        return bool(self._before_throw and self._motion.offset(die, self._before_throw) is not None)
