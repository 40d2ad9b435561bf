"""One unbroken view of a table: decides, frame by frame, what scene it shows and when to read it."""

from __future__ import annotations

import math
import statistics
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Protocol

from companion.vision.frame import FRAME_GAP
from companion.vision.pictures import Picture
from companion.vision.reading import Reading
from companion.vision.sighting import Scene
from companion.vision.tracker.area import RollArea
from companion.vision.tracker.backdrop import FOOTPRINT, Backdrop, Survey
from companion.vision.tracker.glance import Glance
from companion.vision.tracker.hands import PATIENCE, Grip, hidden
from companion.vision.tracker.identity import Fate, identify
from companion.vision.tracker.known import Known
from companion.vision.tracker.masks import grow, without_specks
from companion.vision.tracker.motion import HAND_MARGIN, SETTLE, Moment, Motion
from companion.vision.tracker.patch import Patch
from companion.vision.tracker.scrutiny import Scrutiny
from companion.vision.tracker.shake import NO_SHIFT, Landmarks
from companion.vision.tracker.vote import VOTES, tally

USUAL_DIE = 1 / 18  # of the picture's long side, until dice have been seen
OTHER_SIZE = 0.15  # share; smaller changes are not followed, as each size costs the reader memory and time
REREAD = 0.25  # seconds between readings while a hand keeps the answer open
RELEARN = 1.0  # seconds between updates of the bare table, which follow drifting light
SWAY = 0.25  # edges a frame that all in view may move together, unknown to the bare table
WOBBLE = 3.0  # seconds; dice that seem to tremble for longer do so through the light or the lens


class Reads(Protocol):
    def read(self, picture: Picture, die_size: float | None = None) -> Reading: ...


@dataclass
class _Ballot:
    scrutiny: Scrutiny
    readings: list[Reading] = field(default_factory=list)


class View:
    def __init__(self, glance: Glance, reader: Reads, area: RollArea, ids: Iterator[int]) -> None:
        self._reader, self._area, self._ids = reader, area, ids
        self._inside = area.mask(glance)
        self._die_size: float | None = None
        self._backdrop = Backdrop(glance)
        survey = self._backdrop.survey(glance, (), self._edge(glance))
        self._motion = Motion(Moment(glance, NO_SHIFT, survey))
        self._grip = Grip(glance)
        self._ballot: _Ballot | None = None
        self._last_read: tuple[Glance, Reading] | None = None
        self._wobbling_since: float | None = None
        self._judged_at: float | None = None  # when a reading was last accepted
        self._scene = Scene.MOVING
        self.known = Known(glance)
        self.count_sure = True
        self.idle = False  # the last glance was like the one before, and nothing is left to decide

    def fits(self, glance: Glance) -> bool:
        return glance.frame.picture.shape == self._glance.frame.picture.shape

    def set_area(self, area: RollArea) -> None:
        self._area, self._inside = area, area.mask(self._glance)
        picture = self._glance.frame.picture
        self.known.keep_only(lambda die: bool(area.keep(Reading.of((die,)), picture).dice))
        self._ballot = self._last_read = self._judged_at = None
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
        if not (steady := self._backdrop.steady_at(glance.time)):
            # The bare table lines up only to a pixel or two, and still dice would seem to tremble.
            landmarks = Landmarks(before.glance, grow(before.survey.cover.hands, edge), spread=0)
            shift = landmarks.improved(glance, shift, SWAY * edge)
        self._motion.watch(Moment(glance, shift @ before.pose, survey, steady), self._inside, lying, edge)
        self._grip.follow(glance, survey, self._inside, self.known.absent, edge)

    def _decide(self) -> Scene:
        """Answers without the network wherever it can."""
        motion, survey, absent = self._motion, self._motion.now.survey, self.known.absent
        calm = motion.still_for >= SETTLE
        if hidden(self._glance, survey.cover.hands, absent, 0.5) and not calm:
            return Scene.COVERED
        if self._judged_at is not None and not survey.strange and not self._shows_news():
            if absent and self._waits_for_hand():
                return Scene.COVERED
            if absent and all(track.vacated and track.fate is Fate.HANDLED for track in absent):
                return self._accept(self.known.as_it_lies(), survey)
            if not absent and not ((calm or motion.thrown) and self._cover_is_unread()):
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
        moved = self._judged_at is None or self._motion.cover_moved_at > self._judged_at
        haze = self._motion.now.survey.cover.haze & self._inside
        return (moved or self._motion.thrown) and bool(haze.any())

    def _waits_for_hand(self) -> bool:
        return self._grip.holds and self._motion.cover_still_for < PATIENCE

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
            just_read = self._last_read and glance.time - self._last_read[0].time < REREAD
            if just_read and self._scene is Scene.COVERED:
                return self._scene
            reading = self._read(glance, any_size=self._motion.now.survey.strange)
            self._last_read = glance.without_frame(), reading
        reading = self._last_read[1]
        scrutiny = self._scrutinise(reading)
        survey, whole = scrutiny.survey, scrutiny.weeded(reading)
        if obstacle := scrutiny.obstacle(whole, self._waits_for_hand()):
            return obstacle
        self._motion.note_read(self.known.newcomers(whole.dice))
        if self._wobbles(whole):
            return Scene.MOVING
        if whole.sure or not self.known.newcomers([*whole.dice, *whole.doubts]):
            return self._accept(whole, survey)
        self._ballot = _Ballot(scrutiny, [reading])
        return Scene.MOVING

    def _read(self, glance: Glance, any_size: bool) -> Reading:
        picture = glance.frame.picture
        reading = self._area.keep(self._reader.read(picture, None if any_size else self._die_size), picture)
        if sure := [die.size for die in reading.dice if die.sure]:
            size = statistics.median(sure)
            if not self._die_size or abs(math.log(size / self._die_size)) > OTHER_SIZE:
                self._die_size = size
        return reading

    def _scrutinise(self, reading: Reading) -> Scrutiny:
        glance, known, edge = self._glance, self.known, self._edge(self._glance)
        survey = self._backdrop.survey(glance, [*reading.dice, *reading.doubts, *known.lying], edge)
        if any(die.sure for die in known.newcomers(reading.dice)) and not any(d.sure for d in known.lying):
            # What was in doubt from the first picture on, and has outlasted all dice, is a knot or a stain.
            known.keep_only(lambda die: die.sure or not survey.is_table(glance, die))
        first, elsewhere = self._judged_at is None, self._backdrop.lost
        return Scrutiny(glance, survey, known, self._motion, self._inside, edge, first, elsewhere)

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
            ballot.readings.append(self._read(glance, any_size=len(ballot.readings) % 2 == 1))
            if len(ballot.readings) < VOTES:
                return Scene.MOVING
        self._ballot = None
        return self._accept(ballot.scrutiny.weeded(tally(ballot.readings)), ballot.scrutiny.survey)

    def _accept(self, reading: Reading, survey: Survey) -> Scene:
        glance = self._glance
        unread = [replace(die, sure=False) for die in self.known.looming(glance, reading)]
        tracks = identify(self.known.tracks, [*reading.dice, *unread], self._motion.arrival, self._ids)
        doubts = [
            d for d in reading.doubts if all(math.dist(d.centre, die.centre) > d.size / 2 for die in unread)
        ]
        self.known = Known(glance, tracks, doubts)
        self.count_sure = not doubts and (reading.trouble is None or all(die.sure for die in reading.dice))
        self._judged_at, self._wobbling_since = glance.time, None
        self._motion.forget()
        self._learn(survey)
        return Scene.AT_REST

    def _learn(self, survey: Survey) -> None:
        glance, motion = self._glance, self._motion
        hands = glance.nowhere()
        if not survey.strange:
            hands = motion.passing(survey.cover.hard) | (motion.stirred(FRAME_GAP) & survey.changed)
        hands = grow(hands, HAND_MARGIN * self._edge(glance))
        self._backdrop.learn(glance, survey, self.known.lying, hands)
