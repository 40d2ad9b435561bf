import gc
import queue
from contextlib import ExitStack, closing

import pytest

from companion.devices.buttons import Buttons, Gesture
from companion.settings.boards import BOARDS
from companion.settings.schema import ButtonSettings
from tests.devices.wired import NEVER, Finger

THREE = ButtonSettings(undo_pin=5, next_pin=6, hold_seconds=NEVER)


@pytest.fixture
def finger(pins, clock):
    return Finger(pins, clock, queue.SimpleQueue())


@pytest.fixture
def wire(pins, clock, finger):
    with ExitStack() as stack:
        yield lambda settings=THREE, post=finger.heard.put: stack.enter_context(
            closing(Buttons(settings, pins, post, clock))
        )


def heard(finger):
    return [finger.heard.get() for _ in range(finger.heard.qsize())]


def test_a_tap_comes_on_release(wire, pins, finger):
    wire()
    pins[17].drive_low()
    assert heard(finger) == []
    pins[17].drive_high()
    assert heard(finger) == [Gesture.TAP]


def test_a_hold_comes_while_the_button_is_down_and_is_never_also_a_tap(wire, finger):
    wire()
    assert finger.hold() is Gesture.HOLD
    assert heard(finger) == []
    finger.tap()
    assert heard(finger) == [Gesture.TAP]


def test_the_driver_is_asked_for_a_filter_that_no_tap_is_lost_in(wire, pins):
    wire(ButtonSettings(hold_seconds=1.5))
    assert (pins[17].pull, pins.devices[17].hold_time) == ("up", 1.5)
    assert 0.01 <= pins[17].bounce <= 0.03


def chatter(pins, clock):
    for _ in range(4):
        for drive in (pins[17].drive_low, pins[17].drive_high):
            clock.now += 0.002
            drive()


def test_contacts_that_chatter_make_one_tap_even_without_that_filter(wire, pins, clock, finger):
    wire()
    chatter(pins, clock)
    pins[17].drive_low()
    clock.now += 0.1
    pins[17].drive_high()
    chatter(pins, clock)
    assert heard(finger) == [Gesture.TAP]


def test_chatter_on_letting_go_of_a_hold_is_no_tap(wire, pins, clock, finger):
    wire()
    finger.hold()
    chatter(pins, clock)
    assert heard(finger) == []


def test_ten_taps_a_second_all_arrive(wire, finger):
    buttons = wire()
    for _ in range(10):
        finger.tap(after=0.05)
    assert heard(finger) == [Gesture.TAP] * 10
    assert buttons.presses == 10


@pytest.mark.parametrize("settings", [THREE, *(board.defaults.buttons for board in BOARDS.values())])
def test_each_button_has_its_own_gesture(wire, finger, settings):
    wire(settings)
    for pin in (settings.undo_pin, settings.next_pin, settings.main_pin):
        finger.tap(pin)
    assert heard(finger) == [Gesture.UNDO, Gesture.NEXT, Gesture.TAP]


def test_a_button_that_is_down_at_start_up_does_nothing(wire, pins, finger, monkeypatch):
    monkeypatch.setattr(pins[17], "drive_high", pins[17].drive_low)  # the finger beats the pull-up
    wire()
    monkeypatch.undo()
    assert pins.devices[17].is_pressed
    pins[17].drive_high()
    assert heard(finger) == []


def test_the_buttons_outlive_a_garbage_collection(wire, pins, finger):
    wire()
    pins.devices.clear()
    gc.collect()
    pins[17].drive_low()
    pins[17].drive_high()
    assert heard(finger) == [Gesture.TAP]


def test_an_error_in_the_game_does_not_reach_the_drivers_thread(wire, finger, caplog):
    wire(post=lambda gesture: 1 / 0)
    finger.tap()
    assert "A press was lost" in caplog.text


def test_a_busy_pin_is_named_and_the_other_buttons_work(wire, pins, finger):
    pins.claim("LED", 5)
    assert wire().problem.startswith("cannot use GPIO 5")
    finger.tap()
    assert heard(finger) == [Gesture.TAP]


def test_closing_frees_the_pins(wire):
    wire().close()
    assert wire().problem == ""
