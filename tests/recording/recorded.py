"""A table that is recorded as `companion play` records it, on a clock that the test moves."""

import random
from contextlib import closing
from functools import cache
from pathlib import Path

from companion.devices.cameras.recent import RecentRecording
from companion.devices.cameras.recorder import Recorder
from companion.devices.cameras.replay import Pressed, Recording
from companion.games.catalogue import Setup
from companion.recording.replay import Replay
from companion.recording.witness import Witness, checkpoint
from companion.store.store import Store
from companion.table.actions import Press
from companion.table.loop import Loop
from companion.table.script import parse
from companion.table.table import Equipment, Table
from companion.vision.frame import Frame, Shot
from companion.vision.pictures import load_picture
from companion.vision.reader import Reader
from companion.vision.tracker import Tracker

PICTURES = Path(__file__).parents[1] / "fixtures/pictures"
ANN_AND_BO = Setup("thirty", ("Ann", "Bo"), "Ann")
reader = cache(Reader)


class Recorded:
    def __init__(self, folder, store, setup, **equipment):
        self.folder, self.now = folder, 0.0
        self.table = Table(store, Equipment(rng=random.Random(1), **equipment))
        if setup:
            self.table.start(setup)
        self.loop = Loop(self.table, self.clock)
        self.tracker = Tracker(reader())
        self.recent = RecentRecording(self.clock)
        self.recorder = Recorder(folder, checkpoint(self.table).to_json(), clock=self.clock)
        self.loop.actor = self.witness = Witness(self.table, self.recent, self.recorder, clock=self.clock)
        self.loop.watch(self.witness.look)

    def clock(self):
        return self.now

    @property
    def view(self):
        return self.loop.view

    def wait(self, seconds):
        for _ in range(seconds):
            self.now += 1
            self.loop.drain()

    def film(self, frame):
        self.now = frame.time
        if sighting := self.tracker.update(frame):
            self.loop.see(sighting)
        for sink in (self.recent, self.recorder):
            sink.frame(frame, self.tracker.idle, sighting)
        self.loop.drain()

    def follow(self, recording, until, presses=True):
        for event in recording.replay():
            if event.time > until:
                return
            if not isinstance(event, Pressed):
                self.film(event)
            elif presses:
                self.now = event.time
                self.loop.press(Press(event.press))
                self.loop.drain()

    def throw(self, name="six"):
        picture = load_picture(PICTURES / f"{name}.jpg")
        for shot in (Shot.CLEARED, Shot.PHOTO):
            self.film(Frame(picture, self.now + 1, shot))

    def do(self, *actions):
        """Each is an action, or a line of a script."""
        for action in actions:
            self.wait(1)
            action = parse(action, self.view.game.name) if isinstance(action, str) else action
            outcome = self.loop.request(action, self.view.revision)
            self.loop.drain()
            assert not outcome.result().refusal

    def pick(self, *labels):
        """With the one button."""
        for label in labels:
            for _ in self.view.listing.items:
                if not self.view.listing.items[self.view.listing.cursor].startswith(label):
                    self.do(Press.TAP)
            assert self.view.listing.items[self.view.listing.cursor].startswith(label), self.view.listing
            self.do(Press.HOLD)

    def clip(self):
        """The path of what the page offers."""
        path = self.folder / "clip.zip"
        path.write_bytes(self.recent.zipped(str(self.recent.offer()[0])))
        return path


def replayed(path, folder):
    """The last view, and all that the replay said."""
    remarks = []
    with closing(Store.open(folder)) as store:
        replay = Replay(store, reader(), remarks.append)
        for _ in replay.play(Recording.open(path)):
            pass
    return replay.loop.view, remarks
