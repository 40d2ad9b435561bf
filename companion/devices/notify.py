"""Tells systemd that the game is ready, alive or stopping. Outside systemd it does nothing."""

import os
import socket
import time
from collections.abc import Callable, Mapping
from contextlib import suppress

BEATS_PER_PERIOD = 4  # systemd asks for two; four leave room for one that is lost or late


class Notifier:
    def __init__(
        self, environ: Mapping[str, str] = os.environ, clock: Callable[[], float] = time.monotonic
    ) -> None:
        address = environ.get("NOTIFY_SOCKET", "")
        self._address = f"\0{address[1:]}" if address.startswith("@") else address
        self._seconds_between_beats = _watchdog_seconds(environ) / BEATS_PER_PERIOD
        self._clock = clock
        self._next_beat = clock()

    def ready(self) -> None:
        """Call this once play can begin, with or without a camera."""
        self._send("READY=1")

    def heartbeat(self) -> None:
        """Call this from the game's own loop, as often as it turns: a timer thread would hide a hang."""
        if self._seconds_between_beats and (now := self._clock()) >= self._next_beat:
            self._next_beat = now + self._seconds_between_beats
            self._send("WATCHDOG=1")

    def stopping(self) -> None:
        self._send("STOPPING=1")

    def _send(self, message: str) -> None:
        if not self._address:
            return
        # A busy or absent listener must neither stall nor end a game.
        with suppress(OSError), socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as link:
            link.setblocking(False)
            link.sendto(message.encode(), self._address)


def _watchdog_seconds(environ: Mapping[str, str]) -> float:
    """0 when there is no watchdog, or when it watches another process."""
    microseconds = environ.get("WATCHDOG_USEC", "")
    ours = environ.get("WATCHDOG_PID", str(os.getpid())) == str(os.getpid())
    return int(microseconds) / 1e6 if ours and microseconds.isdecimal() else 0
