"""A terminal's keyboard in place of the button, and for typed lines such as ``keep 6 6``."""

import atexit
import codecs
import os
import re
import select
import signal
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import IO, Any

from companion.devices.buttons import Gesture

END_OF_INPUT, ERASE_LINE, ERASE_WORD = "\x04", "\x15", "\x17"  # Ctrl-D, Ctrl-U, Ctrl-W
BACKSPACES = "\x7f\b"
ESCAPE_SEQUENCE = re.compile(r"\x1b(\[[0-?]*[ -/]*[@-~]|O.)?")  # arrow and function keys
READ_BYTES = 4096


class Keyboard:
    """On an empty line space is a tap and Enter is a hold. Any other line goes to ``line`` on Enter.

    From a pipe or a file, every line that is not blank goes to ``line``. ``leave`` is called only when a
    person closes a terminal's input: a service's input ends at once, and its game must go on.
    The callbacks run on the keyboard's thread.
    """

    def __init__(
        self,
        press: Callable[[Gesture], None],
        line: Callable[[str], None],
        typing: Callable[[str], None] = lambda typed: None,
        leave: Callable[[], None] = lambda: None,
        stream: IO[Any] | None = None,
    ) -> None:
        self._press = press
        self._line = line
        self._typing = typing
        self._leave = leave
        self._stream = stream or sys.stdin
        self._typed = ""
        self._terminal: _Terminal | None = None
        self._closed = False

    def start(self) -> None:
        try:
            descriptor = self._stream.fileno()
        except (AttributeError, OSError, ValueError):  # there is no standard input
            return
        if os.isatty(descriptor) and sys.platform != "win32":
            if _in_background(descriptor):
                return
            self._terminal = _Terminal(descriptor)
            atexit.register(self.close)
            self._typing("")
        threading.Thread(target=self._listen, args=(descriptor,), name="keyboard", daemon=True).start()

    def close(self) -> None:
        """Give the terminal back as it was found."""
        if self._terminal and not self._closed:
            self._closed = True
            self._terminal.restore()
            atexit.unregister(self.close)
        self._closed = True

    def _listen(self, descriptor: int) -> None:
        decoder = codecs.getincrementaldecoder("utf-8-sig")(errors="replace")
        while chunk := self._read(descriptor):
            text = decoder.decode(chunk)
            if self._terminal:
                for key in ESCAPE_SEQUENCE.sub("", text):
                    self._key(key)
            else:
                self._piped(text)
        if self._closed:
            return
        if self._terminal:
            self._leave()
        else:
            self._piped("\n")

    def _read(self, descriptor: int) -> bytes:
        try:
            chunk = self._terminal.read() if self._terminal else os.read(descriptor, READ_BYTES)
        except OSError:  # the terminal has hung up
            return b""
        return b"" if self._closed else chunk

    def _piped(self, text: str) -> None:
        *lines, self._typed = (self._typed + text).split("\n")
        for line in filter(None, map(str.strip, lines)):
            self._line(line)

    def _key(self, key: str) -> None:
        typed = self._typed
        if key in "\r\n" and typed:
            self._edit("")
            self._line(typed.strip())
        elif key in "\r\n":
            self._press(Gesture.HOLD)
        elif key == " " and not typed:
            self._press(Gesture.TAP)
        elif key == END_OF_INPUT and not typed:
            self._leave()
        elif key in BACKSPACES:
            self._edit(typed[:-1])
        elif key == ERASE_WORD:
            self._edit(re.sub(r"\S*\s*$", "", typed))
        elif key == ERASE_LINE:
            self._edit("")
        elif key.isprintable():
            self._edit(typed + key)

    def _edit(self, typed: str) -> None:
        self._typed = typed
        self._typing(typed)


def _in_background(descriptor: int) -> bool:
    """A background job that touches its terminal is stopped by the shell, game and all."""
    try:
        return os.tcgetpgrp(descriptor) not in (0, os.getpgrp())
    except OSError:  # not this process's controlling terminal, so job control does not apply
        return False


class _Terminal:
    """A terminal that hands over each key at once, without echo, until it is restored."""

    def __init__(self, descriptor: int) -> None:
        import termios

        self._descriptor = descriptor
        self._found = termios.tcgetattr(descriptor)
        self._alarm, self._ring = os.pipe()
        self._restored = False
        self._take()
        # After Ctrl-Z and fg the shell has put its own modes back. Only the main thread may set handlers.
        with suppress(ValueError):
            signal.signal(signal.SIGCONT, lambda *_: self._take())

    def read(self) -> bytes:
        """The next keys, or nothing once restored: later keys belong to the shell."""
        ready, _, _ = select.select([self._descriptor, self._alarm], [], [])
        if self._alarm in ready:
            os.close(self._alarm)
            return b""
        return os.read(self._descriptor, READ_BYTES)

    def restore(self) -> None:
        self._restored = True
        os.close(self._ring)
        self._set(self._found)

    def _take(self) -> None:
        import termios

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
        import termios

        if not _in_background(self._descriptor):
            with suppress(termios.error):  # the terminal has hung up
                termios.tcsetattr(self._descriptor, termios.TCSANOW, modes)
