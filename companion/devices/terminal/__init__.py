"""What differs between a terminal on Windows and one on any other system."""

import sys

if sys.platform == "win32":
    from companion.devices.terminal.windows import KeyReader, enable_escape_codes, in_background, is_terminal
else:
    from companion.devices.terminal.posix import KeyReader, enable_escape_codes, in_background, is_terminal

__all__ = ["KeyReader", "enable_escape_codes", "in_background", "is_terminal"]
