"""A console on Windows."""

import codecs
import ctypes
import msvcrt
import sys
from ctypes import wintypes

assert sys.platform == "win32"  # which also tells mypy to pass over the rest elsewhere

LINE_INPUT, ECHO_INPUT = 0x2, 0x4  # modes of a console's input
ESCAPE_CODES = 0x4  # of its output: ENABLE_VIRTUAL_TERMINAL_PROCESSING
READ_UNITS = 1024  # of UTF-16

_kernel = ctypes.WinDLL("kernel32")


def _handle(descriptor: int) -> wintypes.HANDLE:
    return wintypes.HANDLE(msvcrt.get_osfhandle(descriptor))


def _mode(descriptor: int) -> int | None:
    mode = wintypes.DWORD()
    return mode.value if _kernel.GetConsoleMode(_handle(descriptor), ctypes.byref(mode)) else None


def _set_mode(descriptor: int, mode: int) -> bool:
    return bool(_kernel.SetConsoleMode(_handle(descriptor), mode))


def is_terminal(descriptor: int) -> bool:
    """``os.isatty`` says yes to NUL too."""
    return _mode(descriptor) is not None


def enable_escape_codes(descriptor: int) -> bool:
    """Whether this output now obeys the codes that move the cursor."""
    mode = _mode(descriptor)
    return mode is not None and _set_mode(descriptor, mode | ESCAPE_CODES)


def in_background(descriptor: int) -> bool:
    """Windows has no job control."""
    return False


class KeyReader:
    """Has the console hand over each key at once, without echo, until it is restored."""

    def __init__(self, descriptor: int) -> None:
        self._descriptor = descriptor
        self._found = _mode(descriptor) or 0
        self._decoder = codecs.getincrementaldecoder("utf-16-le")(errors="replace")
        _set_mode(descriptor, self._found & ~(LINE_INPUT | ECHO_INPUT))

    def read(self) -> str | None:
        """The next keys. None if the console has gone."""
        units, count = ctypes.create_string_buffer(2 * READ_UNITS), wintypes.DWORD()
        if not _kernel.ReadConsoleW(_handle(self._descriptor), units, READ_UNITS, ctypes.byref(count), None):
            return None
        return self._decoder.decode(units.raw[: 2 * count.value])

    def restore(self) -> None:
        _set_mode(self._descriptor, self._found)
