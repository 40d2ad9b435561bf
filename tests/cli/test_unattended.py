"""As a service, ``play`` shows on the panel and the page what it would refuse in a terminal."""

import signal

import pytest

from companion.cli import live, rig, unattended
from companion.cli.main import main
from companion.devices.panels import Panel
from companion.screens.picture import render
from companion.store.store import Store
from companion.table.actions import Press
from companion.table.menus.pages import notice_page
from companion.table.view import View
from companion.vision.sighting import Scene, Sighting
from companion.web.view_json import show
from tests.devices.recording_bus import OLED_SIZE, RecordingBus
from tests.screens.lettered import says, writings
from tests.table.helpers import Players


@pytest.fixture
def bus(monkeypatch, tmp_path):
    bus = RecordingBus()
    monkeypatch.setenv("NOTIFY_SOCKET", str(tmp_path / "nobody"))
    monkeypatch.setattr(signal, "signal", lambda *_: None)
    monkeypatch.setattr(rig, "attach_keyboard", lambda *_: None)
    for module in (rig, unattended):
        monkeypatch.setattr(module, "Panel", lambda settings, pins: Panel(settings, pins, bus=lambda: bus))
    return bus


def play(folder, settings):
    (folder / "settings.toml").write_text(settings)
    return main(["play", "thirty", "--web", "off", "--data", str(folder)])


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ("[camera]\nsource = none", 'put text in "quotes"'),
        ('[camera]\nsource = "none"\n[buttons]\nmain_pin = 40', "buttons.main_pin is 40"),
        ('[camera]\nsource = "/no/film.mp4"', "no file or folder"),
    ],
)
def test_a_mistake_shows_and_play_goes_on(bus, monkeypatch, tmp_path, settings, words):
    views = []

    def run(loop):
        views.append(loop.view)
        assert bus.wait_for(render(loop.view, OLED_SIZE, "1"))
        loop.press(Press.HOLD)
        loop.drain()
        views.append(loop.view)

    monkeypatch.setattr(live, "_run", run)
    monkeypatch.setattr(live.CameraThread, "start", lambda _: None)
    assert play(tmp_path, settings) == 0
    told, playing = views
    assert says(writings(told, OLED_SIZE), words)
    assert (playing.listing, playing.game.name) == (None, "thirty")
    assert words in show(playing)["warning"]


def test_the_page_shows_a_mistake_beside_a_graver_warning():
    table = Players(mistake="line 2").table
    assert show(table.view)["warning"] == "Settings: line 2"
    table.see(Sighting(Scene.NO_CAMERA, reason="No camera"))
    assert show(table.view)["warning"] == "No camera · Settings: line 2"


def test_in_a_terminal_a_mistake_is_refused(tmp_path, capsys):
    assert play(tmp_path, "[camera]\nsource = none") == 1
    assert "line 2" in capsys.readouterr().err


def test_what_keeps_it_from_starting_is_on_the_panel(bus, monkeypatch, tmp_path, capsys):
    drawn = []
    monkeypatch.setattr(unattended, "NOTICE_SECONDS", unattended.LINE_SECONDS)
    monkeypatch.setattr(unattended.Notifier, "heartbeat", lambda _: drawn.append(bus.wait_for(expected)))
    with Store.open(tmp_path):
        with pytest.raises(Exception, match="another copy") as refusal:
            Store.open(tmp_path)
        listing = notice_page("Cannot start", str(refusal.value)).listing(0)
        expected = render(View(headline=listing.title, listing=listing, hold=""), OLED_SIZE, "1")
        assert play(tmp_path, 'camera.source = "none"') == 1
    assert drawn == [True]
    assert "another copy" in capsys.readouterr().err
