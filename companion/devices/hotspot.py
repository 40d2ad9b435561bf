"""The Pi's own Wi-Fi, as the game sees it.

The service has no privileges. It leaves empty files as requests for systemd/hotspot.sh, which drives
NetworkManager, and reads the status that the script writes. Only the service's unit names that status file.
"""

import os
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from companion.errors import CompanionError

STATUS_VARIABLE = "COMPANION_HOTSPOT_STATUS"
REQUESTS = ("open", "close")


@dataclass(frozen=True)
class HotspotStatus:
    problem: str = ""  # why it did not open or close
    name: str = ""  # empty while it is closed
    password: str = ""
    busy: bool = False  # with a request


@dataclass(frozen=True)
class Hotspot:
    requests: Path
    status_file: Path

    def status(self) -> HotspotStatus:
        # In this order, because the script writes the status before it takes a request away.
        busy = any(self._request(name).exists() for name in REQUESTS)
        lines = []
        with suppress(OSError):
            lines = self.status_file.read_text("utf-8", "replace").splitlines()
        problem, name, password = [*lines, "", "", ""][:3]
        return HotspotStatus(problem, name, password, busy)

    def want(self) -> None:
        """Let it open by itself when there is no known network."""
        self._ask("wanted")

    def switch(self, on: bool) -> None:
        """Returns at once. The status is busy until it is done."""
        self._ask("open" if on else "close")

    def _request(self, name: str) -> Path:
        return self.requests / f"hotspot-{name}"

    def _ask(self, name: str) -> None:
        try:
            self._request(name).touch()
        except OSError as error:
            raise CompanionError(f"cannot ask for the Wi-Fi: {error.strerror}") from None


def find_hotspot(environ: Mapping[str, str] = os.environ) -> Hotspot | None:
    """None anywhere but in the installed service."""
    requests, status = environ.get("RUNTIME_DIRECTORY"), environ.get(STATUS_VARIABLE)
    return Hotspot(Path(requests), Path(status)) if requests and status else None
