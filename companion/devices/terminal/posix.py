"""A terminal on Linux or macOS."""

import codecs
import os
import select
import signal
import termios
from contextlib import suppress
from typing import Any

READ_BYTES = 4096


def is_terminal(descriptor: int) -> bool:
    return os.isatty(descriptor)


def enable_escape_codes(descriptor: int) -> bool:
    """Whether this output obeys the codes that move the cursor."""
    return os.isatty(descriptor) and os.environ.get("TERM") != "dumb"


def in_background(descriptor: int) -> bool:
    """A background job that touches its terminal is stopped by the shell, game and all."""
    try:
        return os.tcgetpgrp(descriptor) not in (0, os.getpgrp())
    except OSError:  # not this process's controlling terminal, so job control does not apply
        return False


class KeyReader:
    """Has the terminal hand over each key at once, without echo, until it is restored."""

    def __init__(self, descriptor: int) -> None:
        self._descriptor = descriptor
        self._found = termios.tcgetattr(descriptor)
        self._decoder = codecs.getincrementaldecoder("utf-8")(errors="replace")
        self._alarm, self._ring = os.pipe()
        self._restored = False
        self._take()
        # After Ctrl-Z and fg the shell has put its own modes back. Only the main thread may set handlers.
        with suppress(ValueError):
            signal.signal(signal.SIGCONT, lambda *_: self._take())

    def read(self) -> str | None:
        """The next keys. None if the terminal has hung up or is restored: later keys belong to the shell."""
        try:
            ready, _, _ = select.select([self._descriptor, self._alarm], [], [])
            if self._alarm in ready:
                os.close(self._alarm)
                return None
            chunk = os.read(self._descriptor, READ_BYTES)
        except OSError:
            return None
        return self._decoder.decode(chunk) if chunk else None

    def restore(self) -> None:
        self._restored = True
        os.close(self._ring)
        self._set(self._found)

    def _take(self) -> None:
        if self._restored:
            return
        inputs, outputs, control, local, *speeds, keys = self._found
        keys = list(keys)
        keys[termios.VMIN], keys[termios.VTIME] = 1, 0
        # Without IXON a stray Ctrl-S cannot freeze the output, and the game behind it.
        inputs &= ~termios.IXON
        local &= ~(termios.ICANON | termios.ECHO)
        self._set([inputs, outputs, control, local, *speeds, keys])

    def _set(self, modes: list[Any]) -> None:
        if not in_background(self._descriptor):
            with suppress(termios.error):  # the terminal has hung up
                termios.tcsetattr(self._descriptor, termios.TCSANOW, modes)
