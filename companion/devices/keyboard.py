"""A terminal's keyboard in place of the button, and for typed lines such as ``keep 6 6``."""

import atexit
import codecs
import os
import re
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import IO, Any

from companion.devices.buttons import Gesture
from companion.devices.terminal import KeyReader, in_background, is_terminal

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
        self._keys: KeyReader | None = None
        self._closed = False

    def start(self) -> None:
        try:
            descriptor = self._stream.fileno()
        except (AttributeError, OSError, ValueError):  # there is no standard input
            return
        if not is_terminal(descriptor):
            listen = partial(self._read_lines, descriptor)
        elif in_background(descriptor):
            return
        else:
            self._keys = KeyReader(descriptor)
            listen = partial(self._read_keys, self._keys)
            atexit.register(self.close)
            self._typing("")
        threading.Thread(target=listen, name="keyboard", daemon=True).start()

    def close(self) -> None:
        """Give the terminal back as it was found."""
        self._closed = True
        keys, self._keys = self._keys, None
        if keys:
            keys.restore()
            atexit.unregister(self.close)

    def _read_keys(self, keys: KeyReader) -> None:
        while (text := keys.read()) is not None and not self._closed:
            for key in ESCAPE_SEQUENCE.sub("", text):
                self._key(key)
        if not self._closed:
            self._leave()

    def _read_lines(self, descriptor: int) -> None:
        decoder = codecs.getincrementaldecoder("utf-8-sig")(errors="replace")
        with suppress(OSError):
            while (chunk := os.read(descriptor, READ_BYTES)) and not self._closed:
                self._piped(decoder.decode(chunk))
        if not self._closed:
            self._piped("\n")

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
