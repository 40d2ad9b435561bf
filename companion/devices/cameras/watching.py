"""A source as a stream of sightings, for whoever only wants to look on."""

import contextlib
import queue
from collections.abc import Callable, Generator, Iterable, Iterator
from dataclasses import replace

from companion.devices.cameras.camera import Camera, CameraLost
from companion.devices.cameras.folder import BadPicture
from companion.devices.cameras.sources import is_live, open_camera
from companion.devices.cameras.thread import CameraThread
from companion.errors import CompanionError
from companion.settings.schema import CameraSettings
from companion.vision.reader import Reader
from companion.vision.rolls import RollFilter
from companion.vision.sighting import Scene, Sighting
from companion.vision.tracker import Tracker

Complain = Callable[[CompanionError], None]


def watch(settings: CameraSettings, complain: Complain) -> Generator[Sighting, None, None]:
    """A file runs as fast as it can. ``complain`` hears of each bad picture in a folder."""
    if is_live(settings.source):
        yield from _live(settings)
        return
    with contextlib.closing(open_camera(settings.source, settings)) as file:
        yield from _flat_out(file, Tracker(Reader(), settings.roll_area), complain)


def _flat_out(file: Camera, tracker: Tracker, complain: Complain) -> Iterator[Sighting]:
    while True:
        try:
            frame = file.read()
        except BadPicture as error:
            complain(error)
            continue
        if frame is None:
            return
        if sighting := tracker.update(frame):
            yield sighting


def _live(settings: CameraSettings) -> Iterator[Sighting]:
    """A camera that is absent at the start is an error. One that is lost later is waited for."""
    sightings: queue.SimpleQueue[Sighting] = queue.SimpleQueue()
    camera = CameraThread(settings, Tracker(Reader()), sightings.put)
    camera.start()
    try:
        sighting = sightings.get()
        if sighting.scene is Scene.NO_CAMERA:
            raise CameraLost(sighting.reason)
        began = sighting.time
        while True:
            yield replace(sighting, time=sighting.time - began)
            sighting = sightings.get()
    finally:
        camera.stop()


def rolls(sightings: Iterable[Sighting]) -> Iterator[Sighting]:
    """Those in which different dice have come to rest, and those that tell why none can be seen."""
    news = RollFilter()
    for sighting in sightings:
        if sighting.scene in (Scene.DARK, Scene.BLURRED, Scene.NO_CAMERA) or news.is_new(sighting):
            yield sighting
