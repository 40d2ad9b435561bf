"""Decides, frame by frame, which scene the roll area shows and whether the network must read it."""

from collections.abc import Iterator

from companion.vision.reading import Reading
from companion.vision.sighting import Scene
from companion.vision.tracker.area import RollArea
from companion.vision.tracker.area_model import RELEARN, AreaModel
from companion.vision.tracker.area_reader import AreaReader, DiceReader
from companion.vision.tracker.background import Foreground
from companion.vision.tracker.glitch import may_be_glitch
from companion.vision.tracker.identity import Fate
from companion.vision.tracker.motion import SETTLE
from companion.vision.tracker.obstacles import obstacle_to
from companion.vision.tracker.occlusion import is_covered
from companion.vision.tracker.reading_filter import ReadingFilter
from companion.vision.tracker.small_frame import SmallFrame
from companion.vision.tracker.vote import Vote

LONGEST_WOBBLE = 3.0  # seconds; dice that seem to tremble for longer do so through the light or the lens


class SceneTracker:
    """For one unbroken film of one size."""

    def __init__(self, small: SmallFrame, reader: DiceReader, area: RollArea, ids: Iterator[int]) -> None:
        self.model = AreaModel(small, area, ids)
        self.idle = False  # the last frame was like the one before, and nothing is left to decide
        self._reader = AreaReader(reader, self.model)
        self._scene = Scene.MOVING
        self._vote: tuple[Vote, ReadingFilter] | None = None
        self._wobbling_since: float | None = None

    def fits(self, small: SmallFrame) -> bool:
        return small.picture.shape[:2] == self.model.small.picture.shape[:2]

    def set_area(self, area: RollArea) -> None:
        self.model.set_area(area)
        self._reader.forget()
        self._scene, self._vote = Scene.MOVING, None

    def note_gap(self) -> None:
        """Frames have been missed."""
        self.model.known.note_gap()
        self._scene, self._vote = Scene.MOVING, None

    def see(self, small: SmallFrame) -> Scene:
        self.idle = self._is_idle(small)
        if self._vote:
            self._scene = self._count_vote(*self._vote, small)
        elif not self.idle:
            self.model.follow(small)
            self._scene = self._decide(small)
        return self._scene

    def _is_idle(self, small: SmallFrame) -> bool:
        settled = self._scene is Scene.AT_REST and self.model.motion.still_for > SETTLE
        recent = small.time - self.model.small.time < RELEARN
        return settled and recent and not small.changed_since(self.model.small)

    def _decide(self, small: SmallFrame) -> Scene:
        """Answers without the network wherever it can."""
        model, absent, calm = self.model, self.model.known.absent, self.model.motion.still_for >= SETTLE
        if is_covered(model, model.foreground, None):
            return Scene.COVERED
        if not model.shows_something_new():
            if absent and all(track.vacated and track.fate is Fate.HANDLED for track in absent):
                return self._accept_unless_glitch(model.known.as_it_lies(), model.foreground)
            if not absent and not ((calm or model.activity.dice_moved) and model.cover_is_unread()):
                return self._carry_on()
        still = model.motion.dice_still or self._wobble_is_over(small)
        return self._judge(small) if still else Scene.MOVING

    def _wobble_is_over(self, small: SmallFrame) -> bool:
        """A shaking camera makes still dice seem to stir, but a close look at them knows better."""
        if not self._wobbling_since or (recent := self._reader.recent(small)) is None or not recent.sure:
            return False
        return self.model.motion.only_shaken(self.model.known.newcomers(recent.dice))

    def _carry_on(self) -> Scene:
        """The same dice lie there."""
        if self.model.motion.dice_still:
            self.model.confirm()
        elif self._scene is Scene.MOVING:
            return Scene.MOVING
        return Scene.AT_REST

    def _judge(self, small: SmallFrame) -> Scene:
        """No die is seen to move, so read them, and see whether anything speaks against the reading."""
        model = self.model
        reading = None if self._wobbling_since else self._reader.unchanged(small)
        if reading is None and self._is_too_soon_to_read(small):
            return self._scene
        reading = reading or self._reader.read(small)
        reading_filter = ReadingFilter(model, reading, dice_seen=bool(self._reader.die_size))
        reading_filter.forget_blemishes(reading)
        whole = reading_filter.filter(reading)
        if obstacle := obstacle_to(whole, model, reading_filter.foreground):
            return obstacle
        model.activity.note_read(model.known.newcomers(whole.dice))
        if self._wobbles(whole):
            return Scene.MOVING
        if whole.sure or not model.known.newcomers([*whole.dice, *whole.doubts]):
            return self._accept_unless_glitch(whole, reading_filter.foreground)
        if not may_be_glitch(model, whole):
            self._vote = Vote(model.small.picture, reading), reading_filter
        return Scene.MOVING

    def _is_too_soon_to_read(self, small: SmallFrame) -> bool:
        """The last reading is recent, and the hand or the wobble that spoke against it may still be there."""
        if (recent := self._reader.recent(small)) is None:
            return False
        sure = [die for die in self.model.known.newcomers(recent.dice) if die.sure]
        return self._scene is Scene.COVERED or bool(
            self._wobbling_since and not self.model.motion.at_rest(sure)
        )

    def _wobbles(self, reading: Reading) -> bool:
        model = self.model
        if model.motion.at_rest(model.known.newcomers([*reading.dice, *reading.doubts])):
            self._wobbling_since = None
            return False
        self._wobbling_since = self._wobbling_since or model.small.time
        return model.small.time - self._wobbling_since < LONGEST_WOBBLE

    def _count_vote(self, vote: Vote, reading_filter: ReadingFilter, small: SmallFrame) -> Scene:
        """Read the same dice again. All else waits, so that the answer is about the first of the frames."""
        if vote.shows_same_dice(self.model.evenly_lit(small).picture):
            vote.add(self._reader.read_fully(small))
            if not vote.complete:
                return Scene.MOVING
        self._vote = None
        return self._accept_unless_glitch(reading_filter.filter(vote.result()), reading_filter.foreground)

    def _accept_unless_glitch(self, reading: Reading, foreground: Foreground) -> Scene:
        if may_be_glitch(self.model, reading):
            return Scene.MOVING
        if self.model.known.newcomers(reading.dice):
            self._reader.learn_size(reading)
        self.model.accept(reading, foreground)
        self._wobbling_since = None
        return Scene.AT_REST
