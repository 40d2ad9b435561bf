"""Frames to sightings. It has no clock of its own, so a file gives the same result as live play."""

import itertools
import math
from collections.abc import Iterable, Sequence
from dataclasses import replace

from companion.vision.frame import FRAME_GAP, Frame, Shot
from companion.vision.reading import Point
from companion.vision.sighting import Scene, SeenDie, Sighting, scene_of
from companion.vision.tracker.area import RollArea
from companion.vision.tracker.area_reader import DiceReader
from companion.vision.tracker.identity import History, Track, identify
from companion.vision.tracker.known_dice import KnownDice
from companion.vision.tracker.scene_tracker import SceneTracker
from companion.vision.tracker.shake import NO_SHIFT
from companion.vision.tracker.small_frame import SmallFrame


class Tracker:
    """Use it from one thread. ``roll_area`` is a polygon in shares of the frame; empty is all of it."""

    def __init__(self, reader: DiceReader, roll_area: Sequence[Point] = ()) -> None:
        self._reader = reader
        self._area = RollArea(tuple(roll_area))
        self._ids = itertools.count(1)
        self._scene_tracker: SceneTracker | None = None
        self._seen_at = -math.inf
        self._photographed: KnownDice | None = None  # the dice of the last photo
        self.sighting = Sighting(Scene.NO_CAMERA)
        self.idle = False  # the last frame showed nothing new

    def update(self, frame: Frame) -> Sighting | None:
        """What is now known of the area, or None if that has not changed."""
        self.idle = frame.shot is Shot.FILMED and 0 <= frame.time - self._seen_at < FRAME_GAP
        if self.idle:
            return None
        if frame.shot is not Shot.FILMED or frame.time < self._seen_at:
            self._scene_tracker = None
        self._seen_at = frame.time
        if frame.shot is Shot.CLEARED:
            return self._report(Sighting(time=frame.time))
        return self._report(self._photo(frame) if frame.shot is Shot.PHOTO else self._film(frame))

    def lose(self, reason: str) -> Sighting | None:
        """The camera has gone. When it is back, dice that lie as they lay are still the same dice."""
        if self._scene_tracker:
            self._scene_tracker.note_gap()
        return self._report(replace(self.sighting, scene=Scene.NO_CAMERA, reason=reason))

    def set_roll_area(self, corners: Sequence[Point]) -> None:
        self._area = RollArea(tuple(corners))
        if self._scene_tracker:
            self._scene_tracker.set_area(self._area)

    def _film(self, frame: Frame) -> Sighting:
        small = SmallFrame.of(frame)
        if small.dark:
            if self._scene_tracker:
                self._scene_tracker.note_gap()
            return self._unsettled(Scene.DARK, frame)
        if self._scene_tracker is None or not self._scene_tracker.fits(small):
            self._scene_tracker = SceneTracker(small, self._reader, self._area, self._ids)
            return self._unsettled(Scene.MOVING, frame)
        scene = self._scene_tracker.see(small)
        self.idle = self._scene_tracker.idle
        if scene is not Scene.AT_REST:
            return self._unsettled(scene, frame)
        model = self._scene_tracker.model
        return Sighting(scene, _seen(model.known.tracks, frame), model.count_sure, frame.time)

    def _photo(self, frame: Frame) -> Sighting:
        reading = self._area.keep(self._reader.read(frame.picture), frame.picture)
        if (scene := scene_of(reading)) is not Scene.AT_REST:
            return self._unsettled(scene, frame)
        small, before = SmallFrame.of(frame), self._photographed
        same = before and len(before.tracks) == len(before.find(small, NO_SHIFT)) == len(reading.dice)
        earlier = before.tracks if before and same else ()  # this is another picture of the same roll
        tracks = identify(earlier, reading.dice, lambda _: History(), self._ids)
        self._photographed = KnownDice(small, tracks)
        return Sighting(
            Scene.AT_REST, _seen(tracks, frame), not reading.doubts and not reading.trouble, frame.time
        )

    def _unsettled(self, scene: Scene, frame: Frame) -> Sighting:
        return replace(self.sighting, scene=scene, time=frame.time, reason="")

    def _report(self, sighting: Sighting) -> Sighting | None:
        if _comparable(sighting) == _comparable(self.sighting):
            return None
        self.sighting = sighting
        return sighting


def _seen(tracks: Iterable[Track], frame: Frame) -> tuple[SeenDie, ...]:
    height, width = frame.picture.shape[:2]

    def seen(track: Track) -> SeenDie:
        die = track.die
        x0, y0, x1, y1 = die.box
        box = x0 / width, y0 / height, x1 / width, y1 / height
        return SeenDie(
            track.id, die.face, die.sure, die.second, track.slid, box, track.arrival, track.arrived_at
        )

    return tuple(map(seen, tracks))


def _comparable(sighting: Sighting) -> Sighting:
    """Without the time and the exact places, which change while nothing happens."""
    return replace(sighting, time=0, dice=tuple(replace(die, box=None) for die in sighting.dice))
