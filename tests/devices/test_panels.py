import threading
from contextlib import ExitStack, closing
from functools import partial
from types import SimpleNamespace

import pytest

from companion.devices import panels
from companion.devices.panels import LOOK_SECONDS, MOST_FAILURES, Panel
from companion.screens.picture import render
from companion.settings.schema import PanelSettings
from tests.devices.recording_bus import OLED_SIZE, RecordingBus
from tests.devices.wired import PATIENCE
from tests.screens.gallery import TOLERANCE, difference, reference
from tests.screens.scenes import SCENES


@pytest.fixture
def bus():
    return RecordingBus()


@pytest.fixture
def fit(pins, bus, clock):
    with ExitStack() as stack:
        yield lambda **settings: stack.enter_context(
            closing(Panel(PanelSettings(**settings), pins, lambda: bus, clock))
        )


def show(panel, scene, tag=1):
    panel.show(partial(render, SCENES[scene]), tag)
    panel.step()


def shows(bus, scene, model="ssd1306"):
    picture = bus.picture(model)
    return difference(picture, reference(scene, picture.size)) <= TOLERANCE


def test_an_unchanged_picture_is_not_sent_again(fit, bus):
    panel = fit()
    show(panel, "lock", 1)
    sent = bus.data_bytes
    show(panel, "lock", 2)
    assert (bus.data_bytes, panel.shown) == (sent, 2)


@pytest.mark.parametrize("model", ["ssd1306", "sh1106", "st7789-240x240", "ili9341"])
def test_a_write_that_breaks_off_is_made_again(fit, bus, model):
    panel = fit(model=model)
    show(panel, "lock", 1)
    bus.failures = 1
    show(panel, "menu", 2)
    assert panel.shown == 1
    panel.step()
    assert shows(bus, "menu", model)
    assert (panel.shown, panel.problem) == (2, "")


def test_half_a_picture_is_mended_even_if_the_old_one_is_wanted_again(fit, bus):
    panel = fit()
    show(panel, "lock")
    bus.failures = 1
    show(panel, "menu")
    show(panel, "lock")
    assert shows(bus, "lock")


def test_an_oled_that_is_unplugged_while_idle_comes_back_by_itself(fit, bus, clock, caplog):
    panel = fit()
    show(panel, "lock")
    bus.unplug()
    clock.now += LOOK_SECONDS
    for _ in range(MOST_FAILURES):
        panel.step()
    assert panel.shown is None
    assert "check its wiring" in panel.problem
    for _ in range(50):
        clock.now += panel.step()
    assert len(caplog.records) <= 2
    bus.plugged_in = True
    panel.step()
    assert bus.lit and shows(bus, "lock")
    assert (panel.shown, panel.problem) == (1, "")


@pytest.mark.parametrize(("model", "missed"), [("auto", False), ("ssd1306", True)])
def test_a_panel_that_is_absent_at_first_is_found_later(fit, bus, clock, model, missed):
    bus.unplug()
    panel = fit(model=model)
    show(panel, "lock")
    assert bool(panel.problem) is missed
    bus.plugged_in = True
    clock.now += LOOK_SECONDS
    panel.step()
    assert shows(bus, "lock")


@pytest.mark.parametrize(("model", "header"), [("auto", False), ("none", True)])
def test_no_bus_is_touched_unasked(monkeypatch, model, header):
    monkeypatch.setattr(panels, "connect", lambda *_: pytest.fail("a bus was opened"))
    panel = Panel(PanelSettings(model=model), SimpleNamespace(present=header))
    show(panel, "lock")
    assert (panel.shown, panel.problem) == (None, "")


@pytest.mark.parametrize("rouse", [Panel.wake, lambda panel: show(panel, "menu")], ids=["press", "change"])
def test_an_idle_oled_dims_until_something_happens(fit, bus, clock, rouse):
    panel = fit()
    show(panel, "lock")
    bright = bus.contrast
    clock.now += 119
    show(panel, "lock")
    assert bus.contrast == bright
    clock.now += 1
    panel.step()
    assert 0 < bus.contrast < bright / 10
    rouse(panel)
    panel.step()
    assert bus.contrast == bright


def test_dimming_can_be_switched_off(fit, bus, clock):
    panel = fit(dim_after_seconds=0)
    show(panel, "lock")
    bright = bus.contrast
    clock.now += 86400
    panel.step()
    assert bus.contrast == bright


def test_a_screen_that_cannot_be_drawn_does_not_end_the_panel(fit, bus, caplog):
    panel = fit()
    panel.show(lambda size, mode: 1 / 0, 1)
    panel.step()
    show(panel, "lock")
    assert "could not be drawn" in caplog.text
    assert shows(bus, "lock")


def test_a_slow_panel_holds_nobody_up_and_skips_to_the_newest_view(fit, bus):
    drawn, begun, go_on = [], threading.Event(), threading.Event()

    def slowly(scene, size, mode):
        drawn.append(scene)
        begun.set()
        go_on.wait(PATIENCE)
        return render(SCENES[scene], size, mode)

    panel = fit()
    panel.start()
    panel.show(partial(slowly, "lock"), 1)
    assert begun.wait(PATIENCE)
    for scene in ("keep", "attack", "winner"):
        panel.show(partial(slowly, scene), 2)
    go_on.set()
    assert bus.wait_for(render(SCENES["winner"], OLED_SIZE, "1"))
    assert drawn == ["lock", "winner"]


def test_closing_switches_the_panel_off(fit, bus):
    panel = fit()
    show(panel, "lock")
    panel.close()
    assert not bus.lit
