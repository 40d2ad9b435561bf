"""All that is kept up from frame to frame without the network: the bare table, the dice, motion and hands."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace

from companion.vision.frame import FRAME_GAP
from companion.vision.reading import Die, Reading
from companion.vision.tracker.activity import Activity
from companion.vision.tracker.area import RollArea
from companion.vision.tracker.background import FOOTPRINT, Background, Foreground
from companion.vision.tracker.contact import HandContact
from companion.vision.tracker.flicker import without_bands
from companion.vision.tracker.identity import identify
from companion.vision.tracker.known_dice import KnownDice
from companion.vision.tracker.masks import grow, without_specks
from companion.vision.tracker.motion import HAND_MARGIN, Motion, Snapshot
from companion.vision.tracker.shake import NO_SHIFT, Landmarks
from companion.vision.tracker.small_frame import SmallFrame

USUAL_DIE = 1 / 18  # of the picture's long side, until dice have been seen
SHORTEST_RETHROW = 1.0  # seconds to pick dice up and throw them; jittering frames can look quicker
RELEARN = 1.0  # seconds between updates of the bare table, which follow drifting light
MOST_SWAY = 0.25  # edges a frame that all in view may move together, unknown to the bare table


class AreaModel:
    def __init__(self, small: SmallFrame, area: RollArea, ids: Iterator[int]) -> None:
        self._ids = ids
        self.area, self.inside = area, area.mask(small)
        self.edge = USUAL_DIE * max(small.shape)  # of a die, in the small frame's pixels
        self.background = Background(small)
        self.motion = Motion(Snapshot(small, NO_SHIFT, self.background.compare(small, (), self.edge)))
        self.activity = Activity(self.motion)
        self.contact = HandContact(small)
        self.known = KnownDice(small)
        self.count_sure = True
        self.accepted_at: float | None = None  # when a reading was last accepted

    @property
    def small(self) -> SmallFrame:
        """The frame that was followed last."""
        return self.motion.now.small

    @property
    def foreground(self) -> Foreground:
        return self.motion.now.foreground

    def set_area(self, area: RollArea) -> None:
        self.area, self.inside, self.accepted_at = area, area.mask(self.small), None
        self.known.keep_only(lambda die: bool(area.keep(Reading.of((die,)), self.small.picture).dice))

    def evenly_lit(self, small: SmallFrame) -> SmallFrame:
        return without_bands(small.with_grey_picture(), self.background.table_behind(small))

    def follow(self, small: SmallFrame) -> None:
        small, before, edge = self.evenly_lit(small), self.motion.now, self.edge
        covered = before.foreground.cover
        shift = self.background.follow(small, before.small, grow(covered.large, edge))
        rethrown = self.activity.throw_seen and self.activity.seconds > SHORTEST_RETHROW
        lying = self.known.find(small, shift, rethrown)
        foreground = self.background.compare(small, lying, edge)
        self.known.explain(small, lying, foreground, foreground.cover.hard | covered.hard)
        if not (steady := self.background.steady_at(small.time)):
            # The bare table lines up only to a pixel or two, and still dice would seem to tremble.
            landmarks = Landmarks(before.small, grow(covered.hands, edge), spread=0)
            shift = landmarks.improved(small, shift, MOST_SWAY * edge)
        step = self.motion.watch(
            Snapshot(small, shift @ before.pose, foreground, steady), self.inside, lying, edge
        )
        self.activity.note(step, edge)
        self.contact.follow(small, foreground, self.inside, self.known.absent, edge)

    def shows_something_new(self) -> bool:
        """Whether anything is in the area that is neither the table, a known die nor a hand."""
        foreground, cover, margin = self.foreground, self.foreground.cover, HAND_MARGIN * self.edge
        if self.accepted_at is None or foreground.unfamiliar:
            return True
        new = foreground.marks & (foreground.solid | ~grow(cover.large, margin)) & ~grow(cover.hands, margin)
        new &= self.inside & ~self.motion.restless & ~self.small.around(self.known.lying, FOOTPRINT)
        return bool(without_specks(new, self.edge).any())

    def cover_is_unread(self) -> bool:
        """What looks like a hand may be a heap of dice, or have dice in its shadow."""
        moved = self.accepted_at is None or self.motion.cover_moved_at > self.accepted_at
        return (moved or self.activity.dice_moved) and bool((self.foreground.cover.large & self.inside).any())

    def foreground_beside(self, dice: Sequence[Die]) -> Foreground:
        """Made anew, knowing that these too are dice and no part of a hand."""
        return self.background.compare(self.small, [*dice, *self.known.lying], self.edge)

    def accept(self, reading: Reading, foreground: Foreground) -> None:
        """These are the dice at rest."""
        small, known = self.small, self.known
        unread = [replace(die, sure=False) for die in known.blurred_dice(small, reading)]
        doubts = [
            d for d in reading.doubts if all(math.dist(d.centre, die.centre) > d.size / 2 for die in unread)
        ]
        # Trouble with the picture does not speak against dice that were counted before it began.
        counted = all(die.sure for die in reading.dice) and not known.newcomers(reading.dice)
        self.count_sure = not doubts and (reading.trouble is None or counted)
        new = known.newcomers(reading.dice)
        back = [] if any(map(self.activity.tumbled, new)) else known.returned(small, new)
        old = {track.id: track for track in (*known.tracks, *(back or known.left_behind(small, new)))}
        tracks = identify([*old.values()], [*reading.dice, *unread], self.activity.history, self._ids)
        self.known = known.followed_by(small, tracks, doubts)
        self.accepted_at = small.time
        self.activity = self.activity.restarted()
        self._learn(foreground)

    def confirm(self) -> None:
        """The same dice lie still as before."""
        self.activity = self.activity.restarted()
        if self.small.time - self.background.learnt_at >= RELEARN:
            self._learn(self.foreground)

    def _learn(self, foreground: Foreground) -> None:
        motion, hands = self.motion, self.small.nowhere()
        if not foreground.unfamiliar:
            hands = motion.passing(foreground.cover.hard) | (
                motion.moved_within(FRAME_GAP) & foreground.changed
            )
        self.background.learn(self.small, foreground, self.known.lying, grow(hands, HAND_MARGIN * self.edge))
