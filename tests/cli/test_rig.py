"""The one button, from gpiozero's mock pin through the game's loop to the bytes that reach an OLED."""

import queue
from contextlib import ExitStack, closing

import pytest

from companion.cli import rig
from companion.devices.buttons import Buttons
from companion.devices.panels import Panel
from companion.screens.picture import render
from companion.settings.schema import ButtonSettings, PanelSettings
from companion.table.loop import Loop
from companion.table.script import Tray, parse
from companion.table.table import Equipment, Table
from tests.devices.recording_bus import OLED_SIZE, RecordingBus
from tests.devices.wired import Clock, Finger, MockPins
from tests.table.helpers import MemoryLedger

UNDO, NEXT = 5, 6


class Device:
    def __init__(self, stack):
        self.clock, self.bus, self.tray, self.switched_off = Clock(), RecordingBus(), Tray(None), []
        pins = stack.enter_context(closing(MockPins()))
        has = Equipment(players=("Ann", "Bo", "Cy"), shut_down=lambda: self.switched_off.append(True))
        self.loop = Loop(Table(MemoryLedger(), has), self.clock)
        self.panel = stack.enter_context(closing(Panel(PanelSettings(), pins, lambda: self.bus, self.clock)))
        self.finger = Finger(pins, self.clock, queue.SimpleQueue())
        press = rig.pressing(self.loop, self.panel)

        def post(gesture):
            press(gesture)
            self.finger.heard.put(gesture)

        stack.enter_context(closing(Buttons(ButtonSettings(17, UNDO, NEXT), pins, post, self.clock)))
        self.loop.watch(rig.showing(self.panel))
        self.loop.see(self.tray.sighting)
        self.settle()

    @property
    def view(self):
        return self.loop.view

    @property
    def game(self):
        return self.view.log.game

    def settle(self):
        self.loop.drain()
        self.panel.step()

    def tap(self, pin=17, after=1.0):
        self.finger.tap(pin, after)
        self.settle()

    def hold(self):
        self.finger.hold()
        self.settle()

    def pick(self, *labels):
        """Tapping five times a second."""
        for label in labels:
            listing = self.view.listing
            wanted = next(n for n, item in enumerate(listing.items) if label.lower() in item.lower())
            self.clock.now += 1
            for _ in range((wanted - listing.cursor) % len(listing.items)):
                self.tap(after=0.15)
            assert self.view.listing.cursor == wanted
            self.hold()

    def handle(self, line):
        """The panel has yet to show the outcome."""
        for sighting in self.tray.handle(parse(line)):
            self.loop.see(sighting)
        self.loop.drain()

    def is_up_to_date(self):
        return self.bus.picture().tobytes() == render(self.view, OLED_SIZE, "1").tobytes()


@pytest.fixture
def device():
    with ExitStack() as stack:
        yield Device(stack)


@pytest.fixture
def rolled(device):
    device.pick("Thirty", "Start")
    device.handle("throw 6 6 5 2 3 4")
    device.settle()
    return device


def test_one_button_chooses_the_players_and_house_rules_and_switches_off(device):
    device.pick("Thirty", "Players", "Cy", "Done", "House rules", "attack", "right", "Done", "Start")
    assert (device.game.players, device.game.rules.attack) == (("Ann", "Bo", "Cy"), "right")
    assert device.is_up_to_date()
    device.hold()
    device.pick("More", "Shut down")
    assert device.switched_off == []
    device.pick("Shut down")
    assert device.switched_off == [True]


def test_a_nervous_double_tap_locks_the_roll_and_keeps_nothing(rolled):
    rolled.tap()
    rolled.tap(after=0.15)
    assert (len(rolled.view.log.lines), rolled.game.to_play) == (1, "Ann")
    rolled.tap()
    assert rolled.game.to_play == "Bo"


def test_a_hold_opens_the_menu_and_locks_nothing(rolled):
    rolled.hold()
    assert (rolled.view.listing.cursor, len(rolled.view.log.lines)) == (0, 0)


def test_the_undo_and_next_buttons(rolled):
    rolled.tap()
    rolled.tap(NEXT)
    rolled.tap(NEXT)
    assert rolled.view.listing.cursor == 1
    rolled.tap(UNDO)
    assert len(rolled.view.log.lines) == 0


def test_a_tap_does_not_lock_dice_that_the_panel_has_yet_to_show(rolled):
    rolled.handle("throw 1 1 1 2 2 2")
    rolled.tap()
    assert len(rolled.view.log.lines) == 0
    assert "look again" in rolled.view.message


def test_the_game_goes_on_through_bus_errors_and_without_its_panel(rolled):
    rolled.bus.failures = 1
    rolled.tap()
    assert not rolled.is_up_to_date()
    rolled.settle()
    assert rolled.is_up_to_date()

    rolled.bus.unplug()
    rolled.tap()
    rolled.handle("throw 6 6 6 6 2 2")
    for _ in range(3):
        rolled.settle()
    rolled.tap()
    rolled.tap()
    assert rolled.game.scores == (4, 2)

    rolled.bus.plugged_in = True
    rolled.clock.now += 5
    rolled.settle()
    assert rolled.is_up_to_date()
