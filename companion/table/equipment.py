"""What this device has besides camera and button, and the switches for it in the menu."""

import random
from collections.abc import Callable, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass, field

from companion.table.actions import Action, Command, Press, Refused
from companion.table.background import AtOnce
from companion.table.coach import Coach
from companion.table.computer import Computer
from companion.table.menus.pages import BACK, Item, Page, opens
from companion.table.view import Invitation, WifiInvitation
from companion.table.wifi import AccessPoint, OwnWifi

SWITCHES = (
    Command.COACH,
    Command.MUTE,
    Command.PHONE,
    Command.OPEN_WIFI,
    Command.CLOSE_WIFI,
    Command.SHUT_DOWN,
)


@dataclass(frozen=True)
class Equipment:
    """What this device has, and its owner's choices."""

    players: Sequence[str] = ()
    coach: bool = False
    hands_free: bool = False
    muted: bool | None = None  # None without a buzzer
    shut_down: Callable[[], None] | None = None
    access_point: AccessPoint | None = None
    mistake: str = ""  # in the settings
    computer: Computer | None = None  # in place of the usual computer player
    worker: Executor = field(default_factory=AtOnce)
    rng: random.Random = field(default_factory=random.SystemRandom)


class Switches:
    def __init__(self, equipment: Equipment) -> None:
        self.shut_down = equipment.shut_down
        self.coach = Coach(equipment.worker, equipment.coach)
        self.muted = equipment.muted
        self.invite: Callable[[], Invitation] | None = None
        self.invitation: Invitation | WifiInvitation | None = None  # while it is on the screen
        self.mistake = equipment.mistake and f"Settings: {equipment.mistake}"
        self._wifi = OwnWifi(equipment.access_point) if equipment.access_point else None
        self._touched = False

    def dismiss(self, action: Action) -> bool:
        """True if an invitation was up. A tap leads from the Wi-Fi's on to the page's."""
        invited, self.invitation, self._touched = self.invitation, None, True
        if isinstance(invited, WifiInvitation) and action is Press.TAP and self.invite:
            self.invitation = self.invite()
        return invited is not None

    def wifi_news(self, now: float, playing: bool) -> str:
        """Unless it was asked for, the Wi-Fi's QR code never gets in the way of a game or a press."""
        if self._wifi is None:
            return ""
        welcome = self._wifi.asked or not (playing or self._touched)
        news = self._wifi.news(now)
        if news and welcome:
            self.invitation = self._wifi.invitation
        return news

    def flip(self, command: Command) -> str:
        """Returns a message for the screen, or ""."""
        match command:
            case Command.COACH:
                self.coach.on = not self.coach.on
            case Command.MUTE:
                self.muted = not self.muted
            case Command.PHONE if self.invite:
                self.invitation = (self._wifi and self._wifi.invitation) or self.invite()
            case Command.OPEN_WIFI | Command.CLOSE_WIFI if self._wifi:
                return self._wifi.switch(command is Command.OPEN_WIFI)
            case Command.SHUT_DOWN if self.shut_down:
                self.shut_down()
                return "Shutting down. Unplug when the screen is dark and the green light stops"
            case _:
                raise Refused("This device cannot do that")
        return ""

    def items(self) -> list[Item]:
        items: list[Item] = [(f"Turn the coach {'off' if self.coach.on else 'on'}", Command.COACH)]
        if self.muted is not None:
            items.append((f"Turn the sound {'on' if self.muted else 'off'}", Command.MUTE))
        if self.invite:
            items.append(("Join by phone", Command.PHONE))
        if self._wifi:
            items.append(self._wifi.item())
        return [*items, *self.shut_down_item()]

    def shut_down_item(self) -> list[Item]:
        items: list[Item] = [("Shut down", Command.SHUT_DOWN), BACK]
        return [opens("Shut down", Page, "Shut down?", items)] if self.shut_down else []
