"""The device's own Wi-Fi in the menu and on the panel."""

import cv2
import numpy as np
import pytest

from companion.devices.hotspot import Hotspot, find_hotspot
from companion.screens.picture import LAYOUTS
from companion.screens.terminal import render_text
from companion.table.view import Invitation, View, WifiInvitation
from tests.screens.lettered import draw, says, writings
from tests.table.helpers import Players

WIFI = WifiInvitation("Dice-2345", "abcdefgh23")
PAGE = Invitation("http://10.42.0.1:8030/#123456", "10.42.0.1:8030", "123456")
OPEN = f"\n{WIFI.name}\n{WIFI.password}\n"


class Device(Players):
    def __init__(self, folder, game="thirty"):
        self.folder = folder
        super().__init__(game, access_point=Hotspot(folder, folder / "status"))
        self.table.invite = lambda: PAGE

    def answer(self, status):
        """As the script does. Returns the requests that it found."""
        (self.folder / "status").write_text(status)
        requests = list(self.folder.glob("hotspot-*"))
        for request in requests:
            request.unlink()
        self.play("wait")
        return [request.name for request in requests]


def test_from_the_menu_it_asks_first_then_shows_both_codes_and_closes(tmp_path):
    device = Device(tmp_path).play("hold").pick("More", "Open own Wi-Fi")
    assert device.answer("\n") == []
    device.pick("Open it").play("wait")
    assert device.view.message == "Opening the Wi-Fi…"
    assert device.answer(OPEN) == ["hotspot-open"]
    assert (device.view.invitation, device.view.tap) == (WIFI, "next")
    assert device.play("tap").view.invitation == PAGE
    assert device.play("tap").view.invitation is None
    device.play("hold").pick("More", "Close own Wi-Fi", "Close it")
    assert device.answer("\n") == ["hotspot-close"]
    assert device.view.message == "Own Wi-Fi is closed"
    assert device.play("hold").pick("More", "Join by phone").view.invitation == PAGE


def test_a_failure_says_why(tmp_path):
    device = Device(tmp_path).play("hold").pick("More", "Open own Wi-Fi", "Open it")
    device.answer("this Pi has no Wi-Fi\n")
    assert (device.view.message, device.view.invitation) == ("Own Wi-Fi: this Pi has no Wi-Fi", None)


def test_a_failure_to_open_by_itself_is_told_once(tmp_path):
    device = Device(tmp_path)
    device.answer("Wi-Fi is off\n")
    assert device.view.message == "Own Wi-Fi: Wi-Fi is off"
    device.play("throw 6 6 5 2 3 4; tap").answer("Wi-Fi is off\n")
    assert "Wi-Fi" not in device.view.message
    device.answer(OPEN)
    assert "Join by phone" in device.view.message


def test_opening_by_itself_shows_its_code_on_an_idle_device_once(tmp_path):
    device = Device(tmp_path, game=None)
    device.answer(OPEN)
    assert device.view.invitation == WIFI
    device.play("hold").answer("\n")
    device.answer(OPEN)
    assert device.view.invitation is None


def test_opening_by_itself_takes_no_tap_from_a_game(tmp_path):
    device = Device(tmp_path).play("throw 6 6 5 2 3 4")
    device.answer(OPEN)
    assert "Join by phone" in device.view.message
    assert device.play("tap").scored == "roll 2 3 4 5 6 6"
    assert device.play("hold").pick("More", "Join by phone").view.invitation == WIFI


def test_only_the_service_has_one():
    assert find_hotspot({"RUNTIME_DIRECTORY": "/run/another"}) is None
    assert not any("Wi-Fi" in item for item in Players(None).items)


@pytest.mark.parametrize("size", LAYOUTS)
def test_every_panel_gives_a_code_to_scan_and_a_password_to_type(size):
    view = View(invitation=WIFI, tap="next", hold="back")
    picture = np.asarray(draw(view, size).convert("L"))
    if min(size) == 64:
        picture = np.pad(picture[:64, :64], 8, constant_values=255)
    found = cv2.QRCodeDetector().detectAndDecode(picture.repeat(4, 0).repeat(4, 1))[0]
    assert found == "WIFI:T:WPA;S:Dice-2345;P:abcdefgh23;;"
    assert says(writings(view, size), WIFI.name) and says(writings(view, size), WIFI.password)
    assert WIFI.password in render_text(view, 80)
