"""luma's real drivers, from a view to the bytes on the bus and back to a picture."""

import atexit
import errno
import sys
import tracemalloc
from contextlib import closing
from types import SimpleNamespace

import pytest
import smbus2
from PIL import Image

from companion.devices import panel_drivers
from companion.devices.panel_drivers import connect
from companion.errors import CompanionError
from companion.screens.picture import render
from companion.settings.boards import BOARDS
from companion.settings.pins import I2C_MODELS, SPI_MODELS
from companion.settings.schema import PanelSettings
from tests.devices.recording_bus import RecordingBus
from tests.screens.gallery import TOLERANCE, difference, reference
from tests.screens.scenes import SCENES


def shows(connection, bus, settings, scene):
    connection.display(render(SCENES[scene], connection.size, connection.mode))
    upright = bus.picture(settings.model).rotate(settings.rotate, expand=True)
    bus.sent.clear()
    return difference(upright, reference(scene, connection.size)) <= TOLERANCE


@pytest.mark.parametrize("model", [*I2C_MODELS, *SPI_MODELS])
def test_every_scene_reaches_the_glass_as_in_the_gallery(pins, model):
    bus, settings = RecordingBus(), PanelSettings(model=model)
    with closing(connect(settings, pins, lambda: bus)) as connection:
        assert [scene for scene in SCENES if not shows(connection, bus, settings, scene)] == []


@pytest.mark.parametrize("model", [*I2C_MODELS, *SPI_MODELS])
@pytest.mark.parametrize("rotate", [90, 180, 270])
def test_the_picture_is_turned_clockwise(pins, model, rotate):
    bus, settings = RecordingBus(), PanelSettings(model=model, rotate=rotate)
    with closing(connect(settings, pins, lambda: bus)) as connection:
        assert shows(connection, bus, settings, "scouting")


def test_a_picture_of_the_wrong_size_is_not_sent(pins):
    connection = connect(PanelSettings(model="st7789-240x240"), pins, RecordingBus)
    with closing(connection), pytest.raises(ValueError, match="320, 240"):
        connection.display(Image.new("RGB", (320, 240)))


@pytest.mark.parametrize("active_low", [False, True])
def test_the_backlight_is_lit(pins, active_low):
    with closing(connect(PanelSettings(model="ili9341", light_active_low=active_low), pins, RecordingBus)):
        assert pins[18].state != active_low


class SpiDev:
    """The kernel's end of SPI, behind which a panel tells commands from data by its DC pin."""

    def __init__(self, dc):
        self.dc, self.panel, self.node = dc, RecordingBus(), None

    def open(self, port, device):
        self.node = (port, device)

    def writebytes(self, data):
        assert len(data) <= 4096
        self.panel.data(data) if self.dc.state else self.panel.command(*data)

    def close(self):
        self.node = None


@pytest.mark.parametrize(
    ("settings", "node", "dc", "reset", "light"),
    [
        (PanelSettings(model="ili9341"), (0, 0), 25, 24, 18),
        (BOARDS["display-hat-mini"].defaults.panel, (0, 1), 9, None, 13),
        (BOARDS["waveshare-1.3"].defaults.panel, (0, 0), 25, 27, 24),
    ],
    ids=["loose", *BOARDS],
)
def test_an_lcd_through_spi_and_its_control_pins(pins, monkeypatch, settings, node, dc, reset, light):
    spi = SpiDev(pins[dc])
    monkeypatch.setitem(sys.modules, "spidev", SimpleNamespace(SpiDev=lambda: spi))
    monkeypatch.setattr(panel_drivers, "RESET_SECONDS", 0)
    with closing(connect(settings, pins)) as connection:
        assert (spi.node, spi.max_speed_hz) == (node, 32_000_000)
        assert set(pins.devices) == {dc, reset, light} - {None}
        assert all(pins[pin].state for pin in (reset, light) if pin)
        assert shows(connection, spi.panel, settings, "attack")
    assert spi.node is None
    assert all(device.closed for device in pins.devices.values())


class SMBus:
    """The kernel's end of I2C, with an OLED at 0x3D."""

    def __init__(self):
        self.panel = RecordingBus()

    def write_i2c_block_data(self, address, control, data):
        if address != 0x3D:
            raise OSError(errno.EIO, "Input/output error")
        self.panel.data(data) if control == 0x40 else self.panel.command(*data)

    def i2c_rdwr(self, message):
        control, *data = message
        self.write_i2c_block_data(message.addr, control, data)

    def close(self):
        pass


@pytest.mark.parametrize("model", I2C_MODELS)
def test_an_oled_through_i2c_claims_no_pin(pins, monkeypatch, model):
    i2c, settings = SMBus(), PanelSettings(model=model, i2c_address=0x3D)
    monkeypatch.setattr(smbus2, "SMBus", lambda port: i2c)
    with closing(connect(settings, pins)) as connection:
        assert shows(connection, i2c.panel, settings, "attack")
    assert pins.devices == {}
    with pytest.raises(CompanionError, match=r"0x3C.*check its wiring"):
        connect(PanelSettings(model=model), pins)


@pytest.mark.parametrize(
    ("number", "cure"), [(errno.ENOENT, "I2C is switched on"), (errno.EACCES, "group i2c")]
)
def test_a_bus_that_will_not_open_is_explained(pins, monkeypatch, number, cure):
    def refuse(port):
        raise OSError(number, "no")

    monkeypatch.setattr(smbus2, "SMBus", refuse)
    with pytest.raises(CompanionError, match=cure):
        connect(PanelSettings(), pins)


def test_a_closed_panel_leaves_no_exit_hook_behind(pins):
    connect(PanelSettings(model="ssd1306"), pins, RecordingBus).close()
    hooks = atexit._ncallbacks()
    connect(PanelSettings(model="ssd1306"), pins, RecordingBus).close()
    assert atexit._ncallbacks() == hooks


def test_starts_that_fail_on_a_loose_wire_hold_no_memory(pins):
    def start():
        bus = RecordingBus()
        bus.failures = 1
        with pytest.raises(CompanionError):
            connect(PanelSettings(model="ssd1306"), pins, lambda: bus)

    start()
    tracemalloc.start()
    for _ in range(5):
        start()
    held, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert held < 300_000


def test_a_failed_start_frees_the_pins_for_the_next_try(pins, monkeypatch):
    monkeypatch.setitem(sys.modules, "spidev", None)
    monkeypatch.setattr(panel_drivers, "RESET_SECONDS", 0)
    for _ in range(2):
        with pytest.raises(CompanionError, match=r"install luma\.lcd and spidev"):
            connect(PanelSettings(model="ili9341"), pins)
