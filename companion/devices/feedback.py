"""The LED that says "ready to lock", and the buzzer. Each is wired from its pin to ground."""

import logging
import queue
import threading
import time
from collections.abc import Callable
from typing import Any, NamedTuple

from companion.devices.claims import Claim, Claims
from companion.devices.pins import Pins
from companion.settings.schema import FeedbackSettings


class Note(NamedTuple):
    hertz: float
    seconds: float


# An active buzzer has one pitch, so the cues differ in rhythm too.
TUNES = {
    "locked": (Note(1319, 0.05),),
    "refused": (Note(262, 0.14), Note(262, 0.14)),
    "hit": (Note(1047, 0.04), Note(1319, 0.04), Note(1568, 0.04)),
    "bust": (Note(523, 0.1), Note(262, 0.45)),
    "won": (Note(784, 0.1), Note(1047, 0.1), Note(1319, 0.1), Note(1568, 0.2), Note(1568, 0.4)),
}
REST_SECONDS = 0.04  # after each note, so that two of one pitch are heard as two
OCTAVES = 2  # either side of 440 Hz, which takes in every note above

_log = logging.getLogger(__name__)


class Feedback:
    """``show`` never blocks: tunes play on a thread of their own. Off a Pi nothing happens."""

    def __init__(
        self, settings: FeedbackSettings, pins: Pins, sleep: Callable[[float], None] = time.sleep
    ) -> None:
        self._failure = ""
        self._sleep = sleep
        self._ready = self._muted = False
        self._passive = settings.buzzer == "passive"
        self._led: Any = None
        self._buzzer: Any = None
        self._tunes: queue.SimpleQueue[tuple[Note, ...] | None] = queue.SimpleQueue()
        self._player = threading.Thread(target=self._play_tunes, name="buzzer", daemon=True)
        led = Claim("LED", settings.led_pin, self._use_led, {"active_high": not settings.led_active_low})
        kind, options = ("TonalBuzzer", {"octaves": OCTAVES}) if self._passive else ("Buzzer", {})
        self._claims = Claims(pins, (led, Claim(kind, settings.buzzer_pin, self._use_buzzer, options)))

    @property
    def problem(self) -> str:
        """Why the LED or the buzzer does not work."""
        return self._claims.problem or self._failure

    def show(self, ready: bool, cue: str | None = None, muted: bool = False) -> None:
        """Set the LED, and sound a cue by its name in ``TUNES``, which cuts short the one before."""
        self._ready, self._muted = ready, muted
        self._set_led()
        if cue in TUNES and self._player.is_alive() and not self._muted:
            self._tunes.put(TUNES[cue])

    def close(self) -> None:
        self._tunes.put(None)
        if self._player.is_alive():
            self._player.join()
        self._claims.close()
        self._led = None

    def _use_led(self, led: Any) -> None:
        self._led = led
        self._set_led()

    def _use_buzzer(self, buzzer: Any) -> None:
        self._buzzer = buzzer
        self._player.start()

    def _set_led(self) -> None:
        if self._led is not None:
            try:
                self._led.value = self._ready
            except Exception as error:  # lgpio's errors have no narrower base
                self._fail("LED", error)

    def _play_tunes(self) -> None:
        while (tune := self._tunes.get()) is not None:
            for note in tune:
                if self._muted or not self._tunes.empty():
                    break
                try:
                    self._sound(note)
                except Exception as error:  # as for the LED
                    self._fail("buzzer", error)

    def _sound(self, note: Note) -> None:
        if self._passive:
            self._buzzer.play(float(note.hertz))  # gpiozero takes a small int for a MIDI note
        else:
            self._buzzer.on()
        self._sleep(note.seconds)
        if self._passive:
            self._buzzer.stop()
            self._buzzer.pwm_device.off()  # lgpio leaves the pin as the last pulse had it
        else:
            self._buzzer.off()
        self._sleep(REST_SECONDS)

    def _fail(self, part: str, error: Exception) -> None:
        problem = f"the {part} failed: {error}"
        if problem != self._failure:
            _log.warning("%s", problem)
        self._failure = problem
