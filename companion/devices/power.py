"""Switching the Pi off from the menu.

The service has no privileges. It leaves a file where dice-companion-shutdown.path watches for one, and
systemd does the rest. Only the service's unit names that file, so no other computer is ever switched off.
"""

import os
from collections.abc import Mapping
from pathlib import Path

from companion.errors import CompanionError

REQUEST_VARIABLE = "COMPANION_SHUTDOWN_FILE"


def can_shut_down(environ: Mapping[str, str] = os.environ) -> bool:
    return bool(environ.get(REQUEST_VARIABLE))


def shut_down(environ: Mapping[str, str] = os.environ) -> None:
    """Ask for the power to go, and return at once. SIGTERM follows."""
    if not can_shut_down(environ):
        raise CompanionError("only the installed service can switch the computer off")
    try:
        Path(environ[REQUEST_VARIABLE]).touch()
    except OSError as error:
        raise CompanionError(f"cannot ask for a shutdown: {error.strerror}") from None
