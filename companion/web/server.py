"""The page's server, on a thread of its own."""

from pathlib import Path

from companion.table.loop import Loop
from companion.table.view import Invitation
from companion.web.access import Door
from companion.web.address import Address, reachable
from companion.web.camera import Camera, SaveRollArea


class WebServer:
    def __init__(
        self,
        loop: Loop,
        address: Address,
        data_folder: Path,
        camera: Camera | None = None,
        save_roll_area: SaveRollArea | None = None,
    ) -> None:
        self._address = address
        self._door = None if address.loopback else Door(data_folder)

    def start(self) -> None:
        """Return once the page can be opened. Raises ``CompanionError`` if the port is busy."""

    def stop(self) -> None:
        """Close every connection and end the thread."""

    @property
    def invitation(self) -> Invitation:
        """Ask again for each showing: the address can change. On loopback the code is empty."""
        address = reachable(self._address)
        code = self._door.code if self._door else ""
        return Invitation(f"http://{address}/" + (f"#{code}" if code else ""), str(address), code)
