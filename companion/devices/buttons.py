"""Push buttons, each wired from its pin to ground."""

import logging
import math
import threading
import time
from collections.abc import Callable
from enum import StrEnum
from typing import Any

from companion.devices.claims import Claim, Claims
from companion.devices.pins import Pins
from companion.settings.schema import ButtonSettings

# Seconds for which lgpio wants a level to hold. Contacts ring for a few milliseconds, and a tap shorter than
# this is lost.
SETTLE_SECONDS = 0.02
# A press this soon after a release is the same press, on drivers without that filter. No finger is as quick.
REBOUND_SECONDS = 0.03

_log = logging.getLogger(__name__)


class Gesture(StrEnum):
    TAP = "tap"
    HOLD = "hold"
    UNDO = "undo"
    NEXT = "next"


class _Switch:
    """Makes at most one gesture of each press. gpiozero reports edges and holds on different threads."""

    def __init__(
        self,
        post: Callable[[Gesture], None],
        short: Gesture,
        clock: Callable[[], float],
        down: Callable[[], None],
    ) -> None:
        self._post = post
        self._down = down
        self._short = short
        self._clock = clock
        self._lock = threading.Lock()
        self._unspent = False  # so a button that is down at start-up does nothing
        self._released_at = -math.inf

    def listen(self, button: Any) -> None:
        button.when_released = self.released
        button.when_held = self.held
        button.when_pressed = self.pressed

    def pressed(self) -> None:
        with self._lock:
            self._unspent = self._clock() - self._released_at >= REBOUND_SECONDS
        if self._unspent and self._short is Gesture.TAP:
            self._down()

    def held(self, button: Any) -> None:
        # gpiozero goes by edges alone. Told the pin's level, it makes up for a release that was lost.
        button.pin.when_changed(button.pin_factory.ticks(), button.pin.state)
        if self._short is Gesture.TAP:
            self._spend(Gesture.HOLD)

    def released(self) -> None:
        self._released_at = self._clock()
        self._spend(self._short)

    def _spend(self, gesture: Gesture) -> None:
        with self._lock:
            unspent, self._unspent = self._unspent, False
        if not unspent:
            return
        try:
            self._post(gesture)
        except Exception:
            # All buttons share lgpio's one thread, which an exception would end.
            _log.exception("A press was lost")


class Buttons:
    """Calls ``post``, which must not block, on gpiozero's threads. Off a Pi there are simply no buttons.

    A hold is posted while the button is still down, and is never also a tap.
    """

    def __init__(
        self,
        settings: ButtonSettings,
        pins: Pins,
        post: Callable[[Gesture], None],
        clock: Callable[[], float] = time.monotonic,
        down: Callable[[], None] = lambda: None,  # the main button has gone down
    ) -> None:
        self.presses = 0  # of any button so far, by which the doctor tells that one works
        self._post = post
        wiring = {
            Gesture.TAP: settings.main_pin,
            Gesture.UNDO: settings.undo_pin,
            Gesture.NEXT: settings.next_pin,
        }
        # The hold repeats so that a release that is lost after it is noticed too.
        options = {"bounce_time": SETTLE_SECONDS, "hold_time": settings.hold_seconds, "hold_repeat": True}
        self._claims = Claims(
            pins,
            (
                Claim("Button", pin, _Switch(self._count, gesture, clock, down).listen, options)
                for gesture, pin in wiring.items()
            ),
        )

    @property
    def problem(self) -> str:
        """Why a button that the settings name does not work."""
        return self._claims.problem

    def close(self) -> None:
        self._claims.close()

    def _count(self, gesture: Gesture) -> None:
        self.presses += 1
        self._post(gesture)
