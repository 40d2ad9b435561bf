"""When hotspot.sh opens and closes, with stand-ins for nmcli and iw. The simulated Pi runs the real ones."""

import os
import re
from pathlib import Path

import pytest

from companion.devices.hotspot import Hotspot, HotspotStatus
from tests.programs import run_program

SCRIPT = Path(__file__).parents[2] / "systemd/hotspot.sh"
ALONE = "wifi:disconnected::wlan0\nethernet:unavailable::eth0\nloopback:connected (externally):lo:lo"
NMCLI = """case $* in
*device) cat devices ;;
*' up '*) test ! -e broken && echo wifi:connected:dice-companion:wlan0 >devices ;;
*' down '*) echo wifi:disconnected::wlan0 >devices ;;
*' show '*) sed -En 's/^(ssid|psk)=//p' dice-companion.nmconnection ;;
esac"""


class Pi:
    def __init__(self, folder):
        self.folder, self.hotspot = folder, Hotspot(folder, folder / "status")
        for name, text in {"nmcli": NMCLI, "iw": "cat phones"}.items():
            (folder / name).write_text(f"#!/bin/sh\n{text}\n")
            (folder / name).chmod(0o755)
        (folder / "phones").touch()
        self.hotspot.want()

    def look(self, times=1, devices=None):
        if devices is not None:
            (self.folder / "devices").write_text(devices)
        folders = dict.fromkeys(("PROFILE_FOLDER", "REQUEST_FOLDER", "RUNTIME_DIRECTORY"), str(self.folder))
        environment = folders | {"PATH": f"{self.folder}:{os.environ['PATH']}"}
        for _ in range(times):
            result = run_program("bash", SCRIPT, env=environment, cwd=self.folder)
            assert result.returncode == 0, result.stderr
        return self.hotspot.status()


@pytest.fixture
def pi(tmp_path):
    return Pi(tmp_path)


def test_alone_it_opens_at_the_second_look_with_a_password_of_its_own(pi, tmp_path_factory):
    assert pi.look(devices=ALONE) == HotspotStatus()
    status = pi.look()
    assert re.fullmatch(r"Dice-\d{4} \w{10}", f"{status.name} {status.password}")
    assert (pi.folder / "dice-companion.nmconnection").stat().st_mode & 0o077 == 0
    assert "\nchannel=6\n" in (pi.folder / "dice-companion.nmconnection").read_text()
    assert Pi(tmp_path_factory.mktemp("other")).look(2, ALONE).password != status.password


@pytest.mark.parametrize(
    "devices",
    [
        "wifi:connected:Home:wlan0",
        "wifi:connected (externally):Home:wlan0",
        "wifi:connecting (getting IP configuration):Home:wlan0",
        "wifi:disconnected::wlan0\nethernet:connected:Wired:eth0",
    ],
)
def test_it_leaves_a_connection_only_when_asked(pi, devices):
    assert not pi.look(3, devices).name
    pi.hotspot.switch(True)
    assert pi.hotspot.status().busy
    opened = pi.look()
    assert opened.name and not opened.busy
    pi.hotspot.switch(False)
    assert pi.look() == HotspotStatus()


def test_it_stays_closed_if_no_phone_could_use_the_page(pi):
    (pi.folder / "hotspot-wanted").unlink()
    assert not pi.look(3, ALONE).name


@pytest.mark.parametrize("reason", ["none", "phone", "asked"])
def test_it_looks_for_known_networks_again_only_while_nobody_needs_it(pi, reason):
    opened = pi.look(2, ALONE)
    (pi.folder / "unused").write_text("\n" * 18)
    if reason == "phone":
        (pi.folder / "phones").write_text("Station 02:00:00:00:02:00")
    if reason == "asked":
        pi.hotspot.switch(True)
        pi.look()
    assert pi.look() == opened
    assert pi.look() == (HotspotStatus() if reason == "none" else opened)
    assert pi.look(2) == opened


@pytest.mark.parametrize(
    ("devices", "cause"),
    [
        ("", "not running"),
        ("ethernet:connected:Wired:eth0", "no Wi-Fi"),
        ("wifi:unavailable::wlan0", "country"),
        (ALONE, "could not start"),
    ],
)
def test_a_failure_names_its_cause_and_ends_the_request(pi, devices, cause):
    (pi.folder / "broken").touch()
    pi.hotspot.switch(True)
    status = pi.look(devices=devices)
    assert cause in status.problem and not status.busy
