"""A table on this computer that gets the same presses as the guest, and so says what its panel must show."""

import tempfile
from contextlib import contextmanager
from types import SimpleNamespace

from companion.devices.hotspot import HotspotStatus
from companion.screens.picture import render
from companion.store.store import Store
from companion.table.actions import Press
from companion.table.table import Equipment, Table
from companion.table.view import Invitation
from tests.devices.recording_bus import LCD_SIZES, OLED_SIZE

BUTTON, LED, BUZZER = 17, 27, 12
MILLISECONDS = {Press.TAP: 100, Press.HOLD: 1300}
SETTINGS = 'web.address = "0.0.0.0:8030"\n'
NO_CAMERA = SETTINGS + 'camera.source = "none"\n'


class Twin:
    def __init__(self, pi, store, model="ssd1306", mistake="", wifi=()):
        self.pi, self.model, self._now = pi, model, 0
        self._drawn = None, b""
        equipment = Equipment(
            muted=None if mistake else False,  # a mistake in the settings switches the buzzer off
            shut_down=lambda: None,
            access_point=SimpleNamespace(status=lambda: HotspotStatus("", *wifi)),
            mistake=mistake,
        )
        self.table = Table(store, equipment)
        self.table.invite = lambda: Invitation("", "", "")
        self.table.resume()
        if mistake:
            self.table.tell("Mistake in settings", mistake)
        self.table.tick(self._now)

    def is_shown(self):
        size, mode = (LCD_SIZES[self.model], "RGB") if self.model in LCD_SIZES else (OLED_SIZE, "1")
        if self._drawn[0] is not self.table.view:
            self._drawn = self.table.view, render(self.table.view, size, mode).tobytes()
        return self.pi.picture(self.model).tobytes() == self._drawn[1]

    def wait_until_shown(self):
        self.pi.wait_for(f"the panel to show: {self.table.view.prompt}", self.is_shown, pause=0.1)

    def press(self, press, wait=True):
        self._now += 10
        self.table.tick(self._now)
        self.table.act(press)
        self.pi.press(BUTTON, MILLISECONDS[press], wait)
        if wait:
            self.wait_until_shown()

    def go_to(self, label):
        for _ in self.table.view.listing.items:
            listing = self.table.view.listing
            if listing.items[listing.cursor].startswith(label):
                return
            self.press(Press.TAP)
        raise AssertionError(f"{label!r} is not among {listing.items}")

    def pick(self, *labels):
        for label in labels:
            self.go_to(label)
            self.press(Press.HOLD)


@contextmanager
def stored_games(pi):
    with tempfile.TemporaryDirectory() as folder:
        pi.copy_games(folder)
        with Store.open(folder) as store:
            assert not store.warning, store.warning
            yield store


@contextmanager
def twin_of(pi, **set_up):
    """For a guest whose game has just started."""
    with stored_games(pi) as store:
        yield Twin(pi, store, **set_up)
