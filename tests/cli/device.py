"""`companion play` with all its threads, a mock pin and a recording bus, in step with a recording."""

import queue
import signal
import time
import types
from functools import partial

from companion.cli import live, rig
from companion.cli.main import main
from companion.devices.buttons import Buttons
from companion.devices.cameras import thread
from companion.devices.cameras.recorder import Recorder
from companion.devices.cameras.replay import Pressed
from companion.devices.panels import Panel
from companion.screens.picture import render
from companion.table.actions import Press
from companion.table.loop import Loop
from companion.vision.frame import Frame
from tests.devices.recording_bus import OLED_SIZE, RecordingBus
from tests.devices.wired import PATIENCE, Clock, Finger, MockPins


class Device:
    """It stands in for the camera's file, and so runs on the tracker's thread between two frames.

    ``pressed`` holds the view and the panel's picture after each press.
    """

    def __init__(self, monkeypatch, recording):
        self.recording, self.events = recording, recording.replay()
        self.clock, self.bus, self.pins = Clock(), RecordingBus(), MockPins()
        self.finger = Finger(self.pins, Clock(), queue.SimpleQueue())
        self.pressed, self.failure = [], None
        self.clock.now = 0
        monkeypatch.setattr(live, "Loop", self._loop)
        monkeypatch.setattr(live, "Recorder", partial(Recorder, clock=self.clock))
        monkeypatch.setattr(rig, "Pins", lambda chip: self.pins)
        monkeypatch.setattr(rig, "Panel", self._panel)
        monkeypatch.setattr(rig, "Buttons", self._buttons)
        monkeypatch.setattr(signal, "signal", lambda *_: None)
        monkeypatch.setattr(thread, "open_camera", lambda *_: self)
        # By this clock every frame is overdue, so the film is not played at its own pace.
        monkeypatch.setattr(thread, "time", types.SimpleNamespace(monotonic=lambda: 1e9 * time.monotonic()))

    def play(self, *arguments):
        status = main(["play", "--web", "off", "--camera", *map(str, (self.recording.folder, *arguments))])
        if self.failure:
            raise self.failure
        return status

    def _loop(self, table):
        self.loop = Loop(table, self.clock)
        return self.loop

    def _panel(self, settings, pins):
        self.panel = Panel(settings, pins, bus=lambda: self.bus)
        return self.panel

    def _buttons(self, settings, pins, post, down):
        def hear(gesture):
            post(gesture)
            self.finger.heard.put(gesture)

        return Buttons(settings, pins, hear, self.finger.clock)

    def read(self):
        try:
            for event in self.events:
                self._let_the_game_catch_up()
                self.clock.now = event.time
                if isinstance(event, Frame):
                    return event
                if isinstance(event, Pressed):
                    self._look_at_the_panel()
                    getattr(self.finger, event.press)()
                    self._let_the_game_catch_up()
                    self.pressed.append((self.loop.view, self._look_at_the_panel()))
        except Exception as failure:
            self.failure = failure
        self.loop.stop()
        return None

    def close(self):
        self.events.close()

    def _let_the_game_catch_up(self):
        """A request on a view that never was changes nothing, and is answered after all before it."""
        self.loop.request(Press.TAP, seen=-1).result(PATIENCE)

    def _look_at_the_panel(self):
        view, give_up = self.loop.view, time.monotonic() + PATIENCE
        assert self.bus.wait_for(render(view, OLED_SIZE, "1")), f"the panel does not show: {view.prompt}"
        while self.panel.shown != view.revision:
            assert time.monotonic() < give_up
            time.sleep(0.001)
        return self.bus.picture()
