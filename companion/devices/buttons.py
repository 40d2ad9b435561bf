"""Push buttons, each wired from its pin to ground."""

import logging
import math
import threading
import time
from collections.abc import Callable
from enum import StrEnum
from typing import Any

from companion.devices.pins import Pins
from companion.errors import CompanionError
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

    def __init__(self, post: Callable[[Gesture], None], short: Gesture, clock: Callable[[], float]) -> None:
        self._post = post
        self._short = short
        self._clock = clock
        self._lock = threading.Lock()
        self._unspent = False  # so a button that is down at start-up does nothing
        self._released_at = -math.inf

    def pressed(self) -> None:
        with self._lock:
            self._unspent = self._clock() - self._released_at >= REBOUND_SECONDS

    def held(self) -> None:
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
    ) -> None:
        self.problem = ""  # why a button that the settings name does not work
        self.presses = 0  # of any button so far, by which the doctor tells that one works
        self._post = post
        self._buttons: list[Any] = []  # gpiozero drops a button that nobody refers to
        wiring = {
            Gesture.TAP: settings.main_pin,
            Gesture.UNDO: settings.undo_pin,
            Gesture.NEXT: settings.next_pin,
        }
        for gesture, pin in wiring.items():
            if pin is None:
                continue
            try:
                button = pins.claim(
                    "Button", pin, bounce_time=SETTLE_SECONDS, hold_time=settings.hold_seconds
                )
            except CompanionError as error:
                self.problem = self.problem or str(error)
                continue
            if button is not None:
                self._listen(button, _Switch(self._count, gesture, clock), holds=gesture is Gesture.TAP)

    def close(self) -> None:
        while self._buttons:
            self._buttons.pop().close()

    def _count(self, gesture: Gesture) -> None:
        self.presses += 1
        self._post(gesture)

    def _listen(self, button: Any, switch: _Switch, holds: bool) -> None:
        button.when_released = switch.released
        if holds:
            button.when_held = switch.held
        button.when_pressed = switch.pressed
        self._buttons.append(button)
