"""One unbroken view of a table: decides, frame by frame, what scene it shows and when to read it."""

from __future__ import annotations

import math
import statistics
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Protocol

from companion.vision.pictures import Picture
from companion.vision.reading import Die, Reading, Trouble
from companion.vision.sighting import Scene
from companion.vision.tracker.area import RollArea
from companion.vision.tracker.backdrop import FOOTPRINT, Backdrop, Survey
from companion.vision.tracker.glance import Glance
from companion.vision.tracker.hands import PATIENCE, RING, Grip, held, hidden
from companion.vision.tracker.identity import Arrival, Fate, identify
from companion.vision.tracker.known import Known
from companion.vision.tracker.masks import grow, without_specks
from companion.vision.tracker.motion import FURNITURE, HAND_MARGIN, SETTLE, Moment, Motion
from companion.vision.tracker.patch import Patch
from companion.vision.tracker.vote import VOTES, tally

USUAL_DIE = 1 / 18  # of the picture's long side, until dice have been seen
REREAD = 0.25  # seconds between readings while a hand keeps the answer open
RELEARN = 1.0  # seconds between updates of the bare table, which follow drifting light
NEW_VIEW = 1.0  # seconds of stillness before dice are believed in a view that has wholly changed
WOBBLE = 3.0  # seconds; dice that seem to tremble for longer do so through the light or the lens


class Reads(Protocol):
    def read(self, picture: Picture, die_size: float | None = None) -> Reading: ...


def trouble_in(reading: Reading) -> Scene | None:
    """A bad picture in which some dice read well is only an unsure one."""
    if reading.trouble is None or any(die.sure for die in reading.dice):
        return None
    return Scene.DARK if reading.trouble is Trouble.DARK else Scene.BLURRED


@dataclass
class _Ballot:
    survey: Survey
    readings: list[Reading] = field(default_factory=list)


class View:
    def __init__(self, glance: Glance, reader: Reads, area: RollArea, ids: Iterator[int]) -> None:
        self._reader, self._area, self._ids = reader, area, ids
        self._inside = area.mask(glance)
        self._die_size: float | None = None
        self._backdrop = Backdrop(glance)
        survey = self._backdrop.survey(glance, (), self._edge(glance))
        self._motion = Motion(Moment(glance, self._backdrop.pose, survey))
        self._grip = Grip(glance)
        self._ballot: _Ballot | None = None
        self._last_read: tuple[Glance, Reading] | None = None
        self._wobbling_since: float | None = None
        self._judged: Glance | None = None  # the last glance that was found to be at rest by reading it
        self._scene = Scene.MOVING
        self.known = Known(glance)
        self.count_sure = True
        self.idle = False  # the last glance was like the one before, and nothing is left to decide

    def fits(self, glance: Glance) -> bool:
        return glance.frame.picture.shape == self._glance.frame.picture.shape

    def set_area(self, area: RollArea) -> None:
        self._area, self._inside = area, area.mask(self._glance)
        picture = self._glance.frame.picture
        tracks = [t for t in self.known.tracks if area.keep(Reading.of((t.die,)), picture).dice]
        self.known.keep_only(tracks)
        self._ballot = self._last_read = self._judged = None
        self._scene = Scene.MOVING

    def lapse(self) -> None:
        """Frames have been missed."""
        self.known.lapse()
        self._ballot = None
        self._scene = Scene.MOVING

    def see(self, glance: Glance) -> Scene:
        self.idle = self._is_idle(glance)
        if self._ballot:
            self._scene = self._vote(self._ballot, glance)
        elif not self.idle:
            self._follow(glance)
            self._scene = self._decide()
        return self._scene

    @property
    def _glance(self) -> Glance:
        return self._motion.now.glance

    def _edge(self, glance: Glance) -> float:
        """Of a die, in the glance's pixels."""
        return self._die_size * glance.scale if self._die_size else USUAL_DIE * max(glance.shape)

    def _is_idle(self, glance: Glance) -> bool:
        settled = self._scene is Scene.AT_REST and self._motion.still_for > SETTLE and not self._ballot
        recent = glance.time - self._glance.time < RELEARN
        return settled and recent and not glance.stirred_since(self._glance)

    def _follow(self, glance: Glance) -> None:
        before, edge = self._motion.now, self._edge(glance)
        shift = self._backdrop.follow(glance, before.glance, grow(before.survey.cover.haze, edge))
        lying = self.known.find(glance, shift)
        survey = self._backdrop.survey(glance, lying, edge)
        self.known.explain(glance, lying, survey, survey.cover.hard | before.survey.cover.hard)
        self._motion.watch(Moment(glance, self._backdrop.pose, survey), self._inside, lying, edge)
        self._grip.follow(glance, survey, self._inside, self.known.absent, edge)

    def _decide(self) -> Scene:
        """Answers without the network wherever it can."""
        motion, survey, absent = self._motion, self._motion.now.survey, self.known.absent
        calm = motion.still_for >= SETTLE
        if hidden(self._glance, survey.cover.hands, absent, 0.5) and not calm:
            return Scene.COVERED
        if self._judged and not survey.strange and not self._shows_news():
            if absent and self._waits_for_hand():
                return Scene.COVERED
            if absent and all(track.vacated and track.fate is Fate.HANDLED for track in absent):
                return self._accept(self.known.as_it_lies(), survey)
            if not absent and not (calm and self._cover_is_unread()):
                return self._carry_on()
        return self._judge() if motion.dice_still else Scene.MOVING

    def _shows_news(self) -> bool:
        """Whether anything is in the area that is neither the table, a known die nor a hand."""
        glance, survey = self._glance, self._motion.now.survey
        margin = HAND_MARGIN * self._edge(glance)
        news = (survey.marks & ~grow(survey.cover.haze, margin)) | (survey.solid & survey.marks)
        news &= self._inside & ~self._motion.restless & ~glance.around(self.known.lying, FOOTPRINT)
        return bool(without_specks(news & ~grow(survey.cover.hands, margin), self._edge(glance)).any())

    def _cover_is_unread(self) -> bool:
        """What looks like a hand may be a heap of dice, or have dice in its shadow."""
        moved = self._judged is None or self._motion.cover_moved_at > self._judged.time
        return (moved or self._motion.thrown) and bool(
            (self._motion.now.survey.cover.haze & self._inside).any()
        )

    def _resting_for(self) -> float:
        return self._glance.time - self._motion.cover_moved_at

    def _waits_for_hand(self) -> bool:
        return self._grip.holds and self._resting_for() < PATIENCE

    def _carry_on(self) -> Scene:
        """The same dice lie there."""
        if self._motion.dice_still:
            self._motion.forget()
            if self._glance.time - self._backdrop.learnt_at >= RELEARN:
                self._learn(self._motion.now.survey)
        elif self._scene is Scene.MOVING:
            return Scene.MOVING
        return Scene.AT_REST

    def _judge(self) -> Scene:
        """No die is seen to move, so read them, and see whether anything speaks against the reading."""
        glance = self._glance
        if self._last_read is None or glance.stirred_since(self._last_read[0]) or self._wobbling_since:
            if (
                self._last_read
                and glance.time - self._last_read[0].time < REREAD
                and self._scene is Scene.COVERED
            ):
                return self._scene
            self._last_read = glance, self._read(glance, self._die_size)
        reading = self._last_read[1]
        things = [*reading.dice, *reading.doubts, *self.known.lying]
        survey = self._backdrop.survey(glance, things, self._edge(glance))
        whole = self._weeded(reading, survey)
        if obstacle := self._obstacle(whole, survey):
            return obstacle
        if self._wobbles(whole):
            return Scene.MOVING
        if whole.sure or not self.known.newcomers([*whole.dice, *whole.doubts]):
            return self._accept(whole, survey)
        self._ballot = _Ballot(survey, [reading])
        return Scene.MOVING

    def _read(self, glance: Glance, die_size: float | None) -> Reading:
        picture = glance.frame.picture
        return self._area.keep(self._reader.read(picture, die_size), picture)

    def _weeded(self, reading: Reading, survey: Survey) -> Reading:
        """Without doubts about parts of the table or of a hand, and with the dice known to lie there."""
        glance = self._glance
        # In the first picture, dice are as unchanged as the table.
        trusts_table = not survey.strange and (self._judged is not None or not reading.dice)

        def real(die: Die) -> bool:
            return die.sure or not trusts_table or glance.share(survey.marks, die, 0.7) > 0

        dice, doubts = (tuple(filter(real, found)) for found in (reading.dice, reading.doubts))
        doubts = tuple(doubt for doubt in doubts if not held(glance, survey, [doubt], [doubt], resting=True))
        return self.known.completed(Reading.of(dice, doubts, reading.trouble))

    def _obstacle(self, reading: Reading, survey: Survey) -> Scene | None:
        glance, missing = self._glance, self.known.missing(reading.dice)
        newcomers = self.known.newcomers(reading.dice)
        if trouble := trouble_in(reading):
            return trouble
        if survey.strange:
            return self._obstacle_in_new_view(reading, survey)
        thrown = any(self._motion.arrival(die) is Arrival.TUMBLED for die in newcomers)
        resting = self._resting_for() >= PATIENCE
        # A mat or a tray that is put down looks like a hand, until dice have lain on it for long.
        if newcomers and self._resting_for() >= FURNITURE and not self.known.lying:
            return None
        if held(glance, survey, newcomers, reading.dice, resting or thrown):
            return Scene.COVERED
        if newcomers and not resting and self._motion.buried(survey.cover.hands, self._edge(glance)):
            return Scene.COVERED
        if len(missing) > len(newcomers) or thrown:
            if hidden(
                glance,
                survey.cover.hands if resting else survey.cover.hard,
                missing,
                RING if newcomers else 0.8,
            ):
                return Scene.COVERED
            if not thrown and self._waits_for_hand():
                return Scene.COVERED
        return Scene.BLURRED if not reading.dice and self.known.looming(glance, reading) else None

    def _obstacle_in_new_view(self, reading: Reading, survey: Survey) -> Scene | None:
        """The light or the camera has changed, or something is close to the lens."""
        if survey.faded and not any(die.sure for die in reading.dice):
            return Scene.BLURRED
        if not self.known.missing(reading.dice):
            return None
        if any(die.sure for die in self.known.newcomers(reading.dice)):
            return None if self._motion.still_for >= NEW_VIEW else Scene.MOVING
        return Scene.COVERED

    def _wobbles(self, reading: Reading) -> bool:
        if self._motion.at_rest(self.known.newcomers([*reading.dice, *reading.doubts])):
            self._wobbling_since = None
            return False
        self._wobbling_since = self._wobbling_since or self._glance.time
        return self._glance.time - self._wobbling_since < WOBBLE

    def _vote(self, ballot: _Ballot, glance: Glance) -> Scene:
        """Read the same dice again. All else waits, so that the answer is about the first of the frames."""
        first, then = ballot.readings[0], self._glance.frame.picture
        things = (*first.dice, *first.doubts)
        if all(Patch.of(then, die).find(glance.frame.picture, die) is not None for die in things):
            # Every other reading searches all sizes, in case these are other dice.
            ballot.readings.append(self._read(glance, None if len(ballot.readings) % 2 else self._die_size))
            if len(ballot.readings) < VOTES:
                return Scene.MOVING
        self._ballot = None
        return self._accept(self._weeded(tally(ballot.readings), ballot.survey), ballot.survey)

    def _accept(self, reading: Reading, survey: Survey) -> Scene:
        glance = self._glance
        unread = [replace(die, sure=False) for die in self.known.looming(glance, reading)]
        tracks = identify(self.known.tracks, [*reading.dice, *unread], self._motion.arrival, self._ids)
        doubts = [
            d for d in reading.doubts if all(math.dist(d.centre, die.centre) > d.size / 2 for die in unread)
        ]
        self.known = Known(glance, tracks, doubts)
        self.count_sure = not doubts and (reading.trouble is None or all(die.sure for die in reading.dice))
        if sure := [die.size for die in reading.dice if die.sure]:
            self._die_size = statistics.median(sure)
        self._judged, self._wobbling_since = glance, None
        self._motion.forget()
        self._learn(survey)
        return Scene.AT_REST

    def _learn(self, survey: Survey) -> None:
        glance = self._glance
        hands = glance.nowhere() if survey.strange else self._motion.passing(survey.cover.hard)
        hands = grow(hands, HAND_MARGIN * self._edge(glance))
        self._backdrop.learn(glance, survey, self.known.lying, hands)
