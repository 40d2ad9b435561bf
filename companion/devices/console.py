"""A terminal as the display."""

import os
import threading
from typing import TextIO

from companion.devices.terminal import enable_escape_codes

PLAIN_SIZE = os.terminal_size((80, 24))  # of anything that is not a terminal
PROMPT = "> "
KEYS_HELP = "space: tap   Enter: hold   Ctrl-C: leave   or type a line, such as: keep 6 6"
# A line that wrapped would upset the count of lines to go back over.
WRAP_OFF, WRAP_ON = "\x1b[?7l", "\x1b[?7h"
ERASE_LINE, ERASE_BELOW = "\x1b[2K", "\x1b[J"


class Console:
    """Redraws in place on a terminal, above the line being typed, and prints each new text anywhere else.

    Safe on any thread.
    """

    def __init__(self, stream: TextIO) -> None:
        self._stream = stream
        self._in_place = stream.isatty() and enable_escape_codes(stream.fileno())
        self._lock = threading.Lock()
        self._text = ""
        self._typed: str | None = None  # None while there is no keyboard
        self._lines_above = 0  # of the last drawing, above the cursor

    @property
    def width(self) -> int:
        return self._size().columns

    def show(self, text: str) -> None:
        with self._lock:
            if text == self._text:
                return
            self._text = text
            self._write(self._redrawn() if self._in_place else f"{text}\n\n")

    def typing(self, typed: str) -> None:
        with self._lock:
            self._typed = typed
            if self._in_place:
                self._write(self._redrawn())

    def note(self, text: str) -> None:
        """Print a line that stays, such as the answer to a mistyped one."""
        text = "\n".join("".join(filter(str.isprintable, line)) for line in text.splitlines())
        with self._lock:
            if self._in_place:
                self._write(f"{self._back()}{ERASE_BELOW}{text}\n{self._redrawn()}")
            else:
                self._write(f"{text}\n")

    def close(self) -> None:
        """Leave the last text standing, with the cursor below it."""
        with self._lock:
            if self._in_place:
                self._typed = None
                self._write(self._redrawn())
                self._in_place = False

    def _size(self) -> os.terminal_size:
        try:
            size = os.get_terminal_size(self._stream.fileno())
        except (OSError, ValueError):
            return PLAIN_SIZE
        return size if size.columns and size.lines else PLAIN_SIZE

    def _back(self) -> str:
        above, self._lines_above = self._lines_above, 0
        return f"\r\x1b[{above}A" if above else "\r"

    def _redrawn(self) -> str:
        size = self._size()
        lines = self._text.splitlines()
        if self._typed is None:
            lines.append("")
        else:
            lines += [KEYS_HELP[: size.columns], PROMPT + self._typed[len(PROMPT) + 1 - size.columns :]]
        lines = lines[-size.lines :]  # the cursor cannot go back to lines that have scrolled away
        back, self._lines_above = self._back(), len(lines) - 1
        drawing = "\n".join(ERASE_LINE + line for line in lines)
        return f"{back}{WRAP_OFF}{drawing}{ERASE_BELOW}{WRAP_ON}"

    def _write(self, text: str) -> None:
        self._stream.write(text)
        self._stream.flush()
