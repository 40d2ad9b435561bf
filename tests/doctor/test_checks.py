import errno
import os
import shutil
from dataclasses import replace

import pytest

from companion.doctor import machine, wiring
from companion.doctor.picture import check_camera
from companion.doctor.report import Report, Seen
from companion.doctor.result import Result, Status
from companion.games.log import Log, Setup
from companion.settings.schema import PanelSettings, Settings
from companion.store.files import DATABASE
from companion.store.store import Store
from companion.vision.picture_check import PictureCheck
from companion.vision.sighting import Scene

GOOD = PictureCheck(light=0.5, burnt=0, focus=0.9, die_size=60)
BLIND = replace(GOOD, focus=None, die_size=None)
PI = Report(has_pins=True)


def seeing(quality=GOOD, scene=Scene.AT_REST, faces=(2, 6), sure=True):
    return Report(seen=Seen((1280, 720), scene, faces, sure, quality))


@pytest.mark.parametrize(
    ("report", "expected"),
    [
        (seeing(), "ok ok ok ok ok"),
        (Report(), "skip skip skip skip skip"),
        (Report(camera_problem="no camera found"), "fail skip skip skip skip"),
        (seeing(replace(BLIND, light=0.02), Scene.DARK, sure=False), "ok fail skip skip skip"),
        (seeing(replace(GOOD, light=0.1)), "ok warn ok ok ok"),
        (seeing(replace(GOOD, burnt=0.6)), "ok warn ok ok ok"),
        (seeing(replace(GOOD, focus=0.1)), "ok ok fail ok ok"),
        (seeing(replace(BLIND, focus=0), Scene.BLURRED), "ok ok fail skip skip"),
        (seeing(replace(GOOD, die_size=28)), "ok ok ok warn ok"),
        (seeing(replace(GOOD, die_size=15)), "ok ok ok fail ok"),
        (seeing(BLIND, faces=()), "ok ok skip skip warn"),
        (seeing(BLIND, Scene.MOVING), "ok ok skip skip warn"),
        (seeing(sure=False), "ok ok ok ok warn"),
    ],
)
def test_each_fault_of_the_picture_is_blamed_on_its_own_check_with_a_cure(report, expected):
    results = list(check_camera(report))
    assert [result.check for result in results] == ["camera", "light", "focus", "die size", "dice"]
    assert " ".join(result.status for result in results) == expected
    assert all(bool(result.cure) == (result.status in ("warn", "fail")) for result in results)


def test_a_missing_oled_is_a_fault_on_a_pi_but_not_on_a_laptop():
    result = wiring.check_panel(Settings(), PI)
    assert result.status is Status.FAIL
    assert "SDA on GPIO 2 (header pin 3)" in result.cure
    assert wiring.check_panel(Settings(), Report()).status is Status.SKIP
    assert wiring.check_panel(Settings(panel=PanelSettings(model="none")), PI).status is Status.SKIP


def test_an_lcd_is_not_claimed_to_have_answered():
    result = wiring.check_panel(Settings(panel=PanelSettings(model="ili9341")), replace(PI, panel_works=True))
    assert "look at it" in result.found


def test_the_devices_own_problems_are_passed_on():
    report = replace(PI, panel_problem="p", button_problem="b", feedback_problem="f")
    results = [
        check(Settings(), report)
        for check in (wiring.check_panel, wiring.check_button, wiring.check_feedback)
    ]
    assert [(result.status, result.found) for result in results] == [
        ("fail", "p"),
        ("fail", "b"),
        ("warn", "f"),
    ]


def test_permissions_name_the_missing_groups(tmp_path):
    for name in ("video0", "gpiochip0", "i2c-1", "spidev0.0"):
        (tmp_path / name).touch()
    assert machine.check_permissions(PanelSettings(), True, tmp_path).status is Status.OK
    result = machine.check_permissions(PanelSettings(), True, tmp_path, lambda node: node.name == "video0")
    assert result.status is Status.FAIL
    assert "usermod -aG gpio,i2c " in result.cure


@pytest.mark.parametrize(("model", "command"), [("auto", "do_i2c 0"), ("ili9341", "do_spi 0")])
def test_a_bus_that_is_off_is_named(tmp_path, model, command):
    assert command in machine.check_permissions(PanelSettings(model=model), True, tmp_path).cure


def test_storage_is_checked_beside_a_game_and_leaves_no_trace(tmp_path):
    assert machine.check_storage(tmp_path / "new").status is Status.OK
    assert list(tmp_path.iterdir()) == []
    with Store.open(tmp_path) as store:
        store.begin(Log.start(Setup("thirty", ("Ann", "Bo"))))
        assert machine.check_storage(tmp_path).found.startswith("1 game in ")


def test_damage_is_reported_before_and_after_a_game_sets_it_aside(tmp_path):
    (tmp_path / DATABASE).write_bytes(b"rubbish" * 1000)
    assert machine.check_storage(tmp_path).status is Status.FAIL
    assert (tmp_path / DATABASE).read_bytes() == b"rubbish" * 1000
    Store.open(tmp_path).close()
    result = machine.check_storage(tmp_path)
    assert result.status is Status.WARN
    assert "damaged-1" in result.found


def test_a_card_that_is_nearly_full_or_read_only(tmp_path, monkeypatch):
    def read_only(_):
        raise OSError(errno.EROFS, os.strerror(errno.EROFS))

    usage = shutil.disk_usage(tmp_path)._replace(free=1_000_000)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: usage)
    assert machine.check_storage(tmp_path).status is Status.WARN
    monkeypatch.setattr(os, "fsync", read_only)
    assert "Read-only" in machine.check_storage(tmp_path).found


@pytest.mark.parametrize(("seconds", "status"), [(0.3, "ok"), (1, "warn"), (3, "fail")])
def test_slow_reading(seconds, status):
    assert machine.check_speed(lambda: seconds).status == status


def test_a_long_cure_wraps_under_its_finding():
    assert Result("light", Status.FAIL, "too dark", "Add a soft lamp to one side.").text(40).splitlines() == [
        "FAIL  light        too dark",
        "                   -> Add a soft lamp to",
        "                      one side.",
    ]
