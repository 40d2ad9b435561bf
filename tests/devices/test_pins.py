"""The header of a Pi 5, through gpiozero's real lgpio driver."""

import importlib
import queue
import sys
import time
from contextlib import closing

import pytest

from companion.devices import claims
from companion.devices import pins as module
from companion.devices.buttons import Buttons, Gesture
from companion.devices.feedback import REST_SECONDS, Feedback
from companion.devices.pins import Pins
from companion.errors import CompanionError
from companion.settings.schema import ButtonSettings, FeedbackSettings
from tests.devices.fake_lgpio import HEADER_CHIP, Lgpio
from tests.devices.wired import NEVER, PATIENCE

BUTTON, UNDO, LED, BUZZER = 17, 5, 27, 12
DOWN, UP = 0, 1


@pytest.fixture
def lgpio(tmp_path, monkeypatch):
    monkeypatch.setattr(claims, "RETRY_SECONDS", 0.01)
    return Lgpio().install(monkeypatch, tmp_path)


@pytest.fixture
def pins(lgpio):
    with closing(Pins()) as pins:
        yield pins


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.005)


def test_a_laptop_has_no_pins_and_needs_no_library(lgpio, monkeypatch):
    module.BOARD_MODEL.unlink()
    monkeypatch.setitem(sys.modules, "gpiozero", None)
    assert (Pins().present, Pins().claim("Button", BUTTON)) == (False, None)


@pytest.mark.parametrize(("asked", "opened"), [(None, HEADER_CHIP), (0, 0)])
def test_the_chip_is_found_by_its_label_or_set_even_with_apts_gpiozero(lgpio, monkeypatch, asked, opened):
    factory = importlib.import_module("gpiozero.pins.lgpio").LGPIOFactory
    init = factory.__init__
    monkeypatch.setattr(factory, "__init__", lambda self, chip=None: init(self, 4))  # as in 2.0.1
    with closing(Pins(asked)) as pins:
        assert pins.factory().chip == opened


def test_a_chip_that_may_not_be_opened_does_not_hide_the_header(lgpio, pins):
    lgpio.barred = {0}
    assert pins.factory().chip == HEADER_CHIP


def test_each_reason_for_having_no_header_is_named(lgpio, pins):
    with pytest.raises(CompanionError, match="there is no GPIO chip 2"):
        Pins(chip=2).claim("Button", BUTTON)
    lgpio.labels[HEADER_CHIP] = "renamed"
    with pytest.raises(CompanionError, match="set gpio_chip"):
        pins.claim("Button", BUTTON)
    lgpio.barred = set(lgpio.labels)
    with pytest.raises(CompanionError, match="in the group gpio"):
        pins.claim("Button", BUTTON)


def test_a_missing_library_is_named(pins, monkeypatch):
    monkeypatch.setitem(sys.modules, "lgpio", None)
    with pytest.raises(CompanionError, match="python3-lgpio"):
        pins.claim("Button", BUTTON)


def test_a_pin_that_was_busy_is_not_left_reserved(lgpio, pins):
    lgpio.busy = {BUTTON}
    with pytest.raises(CompanionError) as failure:  # which keeps the half-made device alive, as a log may
        pins.claim("Button", BUTTON)
    lgpio.busy = set()
    with closing(pins.claim("Button", BUTTON)) as button:
        assert (str(failure.value), button.is_pressed) == ("cannot use GPIO 17: GPIO busy", False)


@pytest.mark.parametrize(("fault", "spoilt"), [("busy", {BUTTON}), ("barred", {HEADER_CHIP})])
def test_a_button_works_as_soon_as_its_pin_can_be_had(lgpio, pins, fault, spoilt):
    heard = []
    setattr(lgpio, fault, spoilt)
    with closing(Buttons(ButtonSettings(hold_seconds=NEVER), pins, heard.append)) as buttons:
        assert buttons.problem
        setattr(lgpio, fault, set())
        wait_until(lambda: not buttons.problem)
        lgpio.drive(BUTTON, DOWN)
        lgpio.drive(BUTTON, UP)
    assert heard == [Gesture.TAP]


def test_an_led_that_comes_late_shows_the_present_state(lgpio, pins):
    lgpio.busy = {LED}
    with closing(Feedback(FeedbackSettings(), pins)) as feedback:
        feedback.show(ready=True)
        lgpio.busy = set()
        wait_until(lambda: not feedback.problem)
        assert lgpio.levels[LED] == 1


@pytest.mark.parametrize(("pin", "gesture"), [(BUTTON, Gesture.TAP), (UNDO, Gesture.UNDO)])
def test_a_tap_whose_release_is_lost_is_still_a_tap_and_so_is_the_next(lgpio, pins, clock, pin, gesture):
    heard = queue.SimpleQueue()
    with closing(Buttons(ButtonSettings(undo_pin=UNDO, hold_seconds=0.3), pins, heard.put, clock)):
        for _ in range(2):
            clock.now += 1
            lgpio.drive(pin, DOWN)
            lgpio.drive(pin, UP, reported=False)
            assert heard.get(timeout=PATIENCE) is gesture


def test_a_release_that_is_lost_after_a_hold_is_noticed_too(lgpio, pins):
    heard = queue.SimpleQueue()
    with closing(Buttons(ButtonSettings(hold_seconds=0.05), pins, heard.put)):
        button = pins.factory().pin(BUTTON).when_changed.__self__
        lgpio.drive(BUTTON, DOWN)
        assert heard.get(timeout=PATIENCE) is Gesture.HOLD
        lgpio.drive(BUTTON, UP, reported=False)
        assert button.wait_for_release(PATIENCE)  # until then gpiozero would ignore a press
    assert heard.empty()


def test_the_buzzers_pin_is_low_after_each_note(lgpio, pins):
    spells = queue.SimpleQueue()

    def sleep(seconds):
        spells.put((seconds == REST_SECONDS, lgpio.levels[BUZZER]))

    with closing(Feedback(FeedbackSettings(), pins, sleep)) as feedback:
        feedback.show(False, "refused")
        assert [spells.get(timeout=PATIENCE) for _ in range(4)] == [(False, 1), (True, 0)] * 2
