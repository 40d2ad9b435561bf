"""The real store, table, loop, button, panel and page, on one thread and a clock that the soak moves."""

import http.client
import json
import queue
import random
import select
import shutil
import socket
from collections import Counter
from contextlib import ExitStack, closing

from companion.cli import rig
from companion.devices.buttons import Buttons
from companion.devices.panels import Panel
from companion.screens.picture import render
from companion.settings.schema import Settings
from companion.store.store import Store
from companion.table.actions import Press
from companion.table.loop import Loop
from companion.table.table import Equipment, Table
from companion.table.view import View
from companion.web.address import LOOPBACK, Address
from companion.web.server import WebServer
from tests.devices.recording_bus import OLED_SIZE, RecordingBus
from tests.devices.wired import PATIENCE, Clock, Finger, MockPins

MOST_PHONES = 6
REFUSED = 422


class PageRefused(Exception):
    """The page says why it did nothing."""


class Appliance:
    """``happened`` counts each kind of mishap, so that a soak can show that it met them all."""

    def __init__(self, folder):
        self.folder, self.rng = folder, random.Random(0)
        self.clock, self.happened = Clock(), Counter()
        self.hands_free = False  # in its settings
        self._phones = []
        self.boot()

    def boot(self):
        settings, stack = Settings(), ExitStack()
        self._running, self.on = stack, True
        equipment = Equipment(hands_free=self.hands_free, rng=random.Random(0))
        self.table = Table(stack.enter_context(Store.open(self.folder)), equipment)
        self.table.resume()
        self.loop, self.bus = Loop(self.table, self.clock), RecordingBus()
        pins, heard = stack.enter_context(closing(MockPins())), queue.SimpleQueue()
        self.panel = stack.enter_context(closing(Panel(settings.panel, pins, lambda: self.bus, self.clock)))
        press = rig.pressing(self.loop, self.panel)
        buttons = Buttons(settings.buttons, pins, lambda g: (press(g), heard.put(g)), self.clock)
        stack.callback(buttons.close)
        self._finger = Finger(pins, self.clock, heard)
        self.loop.watch(rig.showing(self.panel))
        server = WebServer(self.loop, Address(LOOPBACK, 0), self.folder)
        server.start()
        stack.callback(server.stop)
        self._port = int(server.invitation.address.rpartition(":")[2])

    def close(self):
        self.hang_up()
        self._running.close()

    def cut_the_power(self):
        """Leaves the files as they are at this instant, without what closing would write."""
        left = shutil.copytree(self.folder, self.folder.with_suffix(".left"))
        self.close()
        shutil.rmtree(self.folder)
        left.rename(self.folder)
        self.on = False

    def chance(self, mishap, likelihood):
        happens = self.rng.random() < likelihood
        self.happened[mishap] += happens
        return happens

    @property
    def view(self):
        return self.loop.view if self.on else View(hands_free=self.hands_free)

    def tick(self, seconds):
        self.clock.now += seconds
        if self.on:
            self.loop.drain()

    def see(self, sighting):
        self.loop.see(sighting)
        self.loop.drain()

    def look_at_the_panel(self):
        if self.chance("bus error", 0.03):
            self.bus.failures = self.rng.choice([1, 1, 4])
        del self.bus.sent[:-20]
        for _ in range(20):
            self.clock.now += min(self.panel.step(), 1) * (self.panel.shown != self.view.revision)
            if self.panel.shown == self.view.revision and not self.bus.failures:
                return
            if self.panel.shown == self.view.revision:
                self.bus.failures = 0  # nothing new had to be written
        raise AssertionError("the panel does not catch up")

    def check_the_panel(self):
        self.look_at_the_panel()
        self.panel.step()
        assert self.bus.picture().tobytes() == render(self.view, OLED_SIZE, "1").tobytes()

    def press(self, press):
        self.look_at_the_panel()
        self._finger.pins[Settings().buttons.main_pin].clear_states()  # a mock pin remembers every edge
        in_a_list = self.view.listing is not None
        self._finger.hold() if press is Press.HOLD else self._finger.tap()
        if self.chance("bounce", 0.1):
            self._finger.tap(after=0.005)
        self.loop.drain()
        if press is Press.TAP and not in_a_list and self.chance("doubled tap", 0.1):
            self._finger.tap(after=0.15)
            self.loop.drain()

    def from_a_phone(self, **action):
        """Raises ``PageRefused``. Returns the page's answer."""
        self.tick(1)
        return self._request("POST", "/api/act", {"action": action, "revision": self.view.revision})

    def sheet_on_a_phone(self):
        return self._request("GET", "/api/sheet", None)

    def _request(self, method, path, body):
        with closing(http.client.HTTPConnection(LOOPBACK, self._port, timeout=PATIENCE)) as phone:
            phone.request(method, path, body and json.dumps(body), {"Content-Type": "application/json"})
            for _ in range(PATIENCE * 200):
                if self.loop.step(0.005) or select.select([phone.sock], [], [], 0)[0]:
                    break
            answer = phone.getresponse()
            said = json.load(answer)
        if answer.status == REFUSED:
            raise PageRefused(said)
        assert answer.status == 200, (body, said)
        return said

    def phones_come_and_go(self):
        """They watch the page and never read, like phones asleep in a pocket."""
        if not self.on:
            return
        if len(self._phones) < MOST_PHONES and self.chance("phone came", 0.3):
            phone = socket.create_connection((LOOPBACK, self._port), PATIENCE)
            phone.sendall(
                f"GET /api/live HTTP/1.1\r\nHost: {LOOPBACK}:{self._port}\r\nConnection: Upgrade\r\n"
                "Upgrade: websocket\r\nSec-WebSocket-Version: 13\r\n"
                f"Sec-WebSocket-Key: {'A' * 22}==\r\n\r\n".encode()
            )
            assert phone.recv(12) == b"HTTP/1.1 101"
            self._phones.append(phone)
        if self._phones and self.chance("phone went", 0.4):
            self._phones.pop(self.rng.randrange(len(self._phones))).close()

    def hang_up(self):
        while self._phones:
            self._phones.pop().close()
