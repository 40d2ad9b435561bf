import queue
import threading
from contextlib import closing

import pytest

from companion.devices.feedback import TUNES, Feedback
from companion.settings.schema import FeedbackSettings
from companion.table.view import Cue
from tests.devices.wired import PATIENCE

LED, BUZZER = 27, 12


class Ear:
    """Stands in for sleeping, and notes what the buzzer's pin does meanwhile."""

    def __init__(self, pin):
        self.pin = pin
        self.spells = queue.SimpleQueue()
        self.go_on = threading.Event()
        self.go_on.set()

    def __call__(self, seconds):
        self.spells.put((self.pin.state > 0, self.pin.frequency, seconds))
        self.go_on.wait(PATIENCE)

    def notes(self, count):
        spells = [self.spells.get(timeout=PATIENCE) for _ in range(2 * count)]
        assert [sounding for sounding, _, _ in spells] == [True, False] * count
        return [(hertz, seconds) for _, hertz, seconds in spells[::2]]


@pytest.fixture
def ear(pins):
    return Ear(pins[BUZZER])


@pytest.mark.parametrize(("active_low", "levels"), [(False, [0, 1, 0]), (True, [1, 0, 1])])
def test_the_led_is_lit_while_a_roll_is_ready(pins, active_low, levels):
    with closing(Feedback(FeedbackSettings(led_active_low=active_low), pins)) as feedback:
        seen = [pins[LED].state]
        for ready in (True, False):
            feedback.show(ready)
            seen.append(pins[LED].state)
    assert seen == levels


@pytest.mark.parametrize("cue", Cue)
def test_each_cue_has_its_tune(pins, ear, cue):
    with closing(Feedback(FeedbackSettings(), pins, ear)) as feedback:
        feedback.show(False, cue)
        assert ear.notes(len(TUNES[cue])) == list(TUNES[cue])


def test_an_active_buzzer_tells_the_cues_apart_by_rhythm(pins, ear):
    rhythms = set()
    with closing(Feedback(FeedbackSettings(buzzer="active"), pins, ear)) as feedback:
        for cue in Cue:
            feedback.show(False, cue)
            rhythms.add(tuple(ear.notes(len(TUNES[cue]))))
    assert len(rhythms) == len(Cue)


def test_muting_silences_the_buzzer_but_not_the_led(pins, ear):
    with closing(Feedback(FeedbackSettings(), pins, ear)) as feedback:
        feedback.show(True, Cue.WON, muted=True)
        assert pins[LED].state == 1
        feedback.show(False, Cue.LOCKED, muted=False)
        assert ear.notes(1) == list(TUNES[Cue.LOCKED])
    assert ear.spells.empty()


def test_a_tune_neither_holds_up_the_game_nor_delays_the_next_cue(pins, ear):
    with closing(Feedback(FeedbackSettings(), pins, ear)) as feedback:
        ear.go_on.clear()
        feedback.show(False, Cue.WON)
        ear.spells.get(timeout=PATIENCE)
        feedback.show(False, Cue.BUST)
        ear.go_on.set()
        ear.spells.get(timeout=PATIENCE)
        assert ear.notes(2) == list(TUNES[Cue.BUST])


def test_a_busy_pin_is_named_and_the_led_still_works(pins):
    pins.claim("Button", BUZZER)
    with closing(Feedback(FeedbackSettings(), pins)) as feedback:
        feedback.show(True, Cue.LOCKED)
        assert (feedback.problem[:18], pins[LED].state) == ("cannot use GPIO 12", 1)


def test_a_failing_led_is_reported_once(pins, caplog):
    with closing(Feedback(FeedbackSettings(), pins)) as feedback:
        pins[LED].function = "input"
        feedback.show(True)
        feedback.show(True)
    assert [record.message[:14] for record in caplog.records] == ["the LED failed"]
