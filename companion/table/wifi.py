"""The device's own Wi-Fi: its items in the menu, and the news of its opening."""

from typing import Protocol

from companion.table.actions import Command
from companion.table.menus.pages import BACK, Item, Page, opens
from companion.table.view import WifiInvitation

LOOK_SECONDS = 1.0


class WifiStatus(Protocol):
    @property
    def problem(self) -> str: ...
    @property
    def name(self) -> str: ...
    @property
    def password(self) -> str: ...
    @property
    def busy(self) -> bool: ...


class AccessPoint(Protocol):
    """Neither method waits."""

    def status(self) -> WifiStatus: ...
    def switch(self, on: bool) -> None: ...


class OwnWifi:
    def __init__(self, access_point: AccessPoint) -> None:
        self._access_point = access_point
        self.invitation: WifiInvitation | None = None  # while it is open
        self.asked = False  # and the answer is still to come
        self._told: set[str] = set()  # of what came about unasked: each problem, and "" for the opening
        self._look_at = 0.0

    def switch(self, on: bool) -> str:
        self._access_point.switch(on)
        self.asked = True
        return f"{'Opening' if on else 'Closing'} the Wi-Fi…"

    def news(self, now: float) -> str:
        """The answer to a request, or word of the first time that it opens or fails by itself. Mostly ""."""
        if now < self._look_at:
            return ""
        self._look_at = now + LOOK_SECONDS
        status = self._access_point.status()
        if status.busy:
            return ""
        self.invitation = WifiInvitation(status.name, status.password) if status.name else None
        asked, self.asked = self.asked, False
        happened = bool(status.name or status.problem)
        if not asked and (not happened or status.problem in self._told):
            return ""
        if happened:
            self._told.add(status.problem)
        if status.problem:
            return f"Own Wi-Fi: {status.problem}"
        return f"Own Wi-Fi is {'open: see Join by phone' if status.name else 'closed'}"

    def item(self) -> Item:
        """Either way someone loses a connection, so it asks first."""
        if self.invitation:
            closing: list[Item] = [("Close it", Command.CLOSE_WIFI), BACK]
            return opens("Close own Wi-Fi", Page, "Phones will drop off", closing)
        opening: list[Item] = [("Open it", Command.OPEN_WIFI), BACK]
        return opens("Open own Wi-Fi", Page, "This leaves other Wi-Fi", opening)
