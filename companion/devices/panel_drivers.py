"""luma's drivers for the panels that we support, set up from the settings."""

from collections.abc import Callable
from contextlib import ExitStack, suppress
from types import SimpleNamespace
from typing import Any, Protocol

from PIL import Image

from companion.devices.pins import Pins
from companion.errors import CompanionError
from companion.settings.schema import PanelSettings

# By model: luma's class, and for an OLED the contrast that it starts with.
OLEDS = {"auto": ("ssd1306", 0xCF), "ssd1306": ("ssd1306", 0xCF), "sh1106": ("sh1106", 0x7F)}
LCDS = {"st7789-240x240": ("st7789", 240), "st7789-320x240": ("st7789", 320), "ili9341": ("ili9341", 320)}
LCD_HEIGHT = 240
DIM_CONTRAST = 1  # 0 turns some OLEDs off altogether
NO_OPERATION = 0xE3  # on both OLED controllers
RESET_SECONDS = 0.12  # the ST7789 ignores commands for this long after a reset, and luma does not wait


class Bus(Protocol):
    """What luma calls a serial interface."""

    def command(self, *command: int) -> None: ...
    def data(self, data: Any) -> None: ...
    def cleanup(self) -> None: ...


class _ControlLines:
    """The corner of RPi.GPIO that luma uses, on gpiozero: RPi.GPIO itself does not work on a Pi 5."""

    LOW, HIGH, OUT = 0, 1, "out"

    def __init__(self, pins: Pins) -> None:
        self._pins = pins
        self._lines: dict[int, Any] = {}

    def setup(self, pin: int, _direction: str) -> None:
        line = self._pins.claim("OutputDevice", pin)
        if line is None:
            raise CompanionError("an SPI panel needs the GPIO pins of a Raspberry Pi")
        self._lines[pin] = line

    def output(self, pin: int, level: int) -> None:
        self._lines[pin].value = level

    def cleanup(self, _pin: int | None = None) -> None:
        """luma's backlight lets go before the panel is blanked, which still needs the other lines."""

    def close(self) -> None:
        while self._lines:
            self._lines.popitem()[1].close()


class Connection:
    """A panel that has been set up. Its methods block, and raise whatever the bus raises."""

    def __init__(self, device: Any, bus: Bus, held: ExitStack, contrast: int | None) -> None:
        self.size: tuple[int, int] = device.size
        self.mode: str = device.mode
        self.is_oled = contrast is not None
        self._device = device
        self._bus = bus
        self._held = held
        self._contrast = contrast

    def display(self, picture: Image.Image) -> None:
        if (picture.size, picture.mode) != (self.size, self.mode):  # luma's ST7789 would send it as it is
            raise ValueError(f"a {self.size} {self.mode} panel was given {picture.size} {picture.mode}")
        self._device.display(picture)

    def dim(self, dimmed: bool) -> None:
        self._device.contrast(DIM_CONTRAST if dimmed else self._contrast)

    def ping(self) -> None:
        """Raise if an OLED has gone. SPI has no acknowledgement, so an LCD cannot be asked."""
        if self.is_oled:
            self._bus.command(NO_OPERATION)

    def close(self, blank: bool = True) -> None:
        """Let go of the bus and the pins. Never raises, since a panel is often closed for being dead."""
        self._device.persist = not blank
        with suppress(Exception):
            self._device.cleanup()
        with suppress(Exception):
            self._held.close()
        vars(self._device).clear()  # so that it cannot write again


def connect(settings: PanelSettings, pins: Pins, bus: Callable[[], Bus] | None = None) -> Connection:
    """Set the panel up, or raise ``CompanionError``. ``bus`` stands in for I2C or SPI."""
    try:
        with ExitStack() as held:
            opener = _connect_oled if settings.model in OLEDS else _connect_lcd
            return opener(settings, pins, bus, held)
    except CompanionError:
        raise
    except Exception as error:  # luma's errors, OSError, and bare asserts
        raise CompanionError(_explain(settings, error)) from error


def _start(driver: Any, bus: Bus, **options: Any) -> Any:
    """Without luma's exit hook, which would keep every driver for good, even one that fails to start."""
    from luma.core import device

    vars(device)["atexit"] = SimpleNamespace(register=lambda _hook: None)
    return driver(bus, **options)


def _connect_oled(
    settings: PanelSettings, _pins: Pins, stand_in: Callable[[], Bus] | None, held: ExitStack
) -> Connection:
    from luma.core.interface.serial import i2c
    from luma.oled import device as drivers

    bus = stand_in() if stand_in else i2c(port=settings.i2c_port, address=settings.i2c_address)
    held.callback(bus.cleanup)
    bus.command(NO_OPERATION)  # a missing panel fails here, before the driver builds its tables
    driver, contrast = OLEDS[settings.model]
    device = _start(getattr(drivers, driver), bus, rotate=settings.rotate // 90)
    return Connection(device, bus, held.pop_all(), contrast)


def _connect_lcd(
    settings: PanelSettings, pins: Pins, stand_in: Callable[[], Bus] | None, held: ExitStack
) -> Connection:
    from luma.core.framebuffer import full_frame
    from luma.core.interface.serial import noop
    from luma.lcd import device as drivers

    lines = _ControlLines(pins)
    held.callback(lines.close)
    bus = stand_in() if stand_in else _open_spi(settings, lines)
    held.callback(bus.cleanup)
    driver, width = LCDS[settings.model]
    # luma's record of what it has sent is wrong after a write that fails half way, so it sends everything.
    options = {"framebuffer": full_frame()} if driver == "ili9341" else {}
    device = _start(
        getattr(drivers, driver),
        bus,
        width=width,
        height=LCD_HEIGHT,
        rotate=settings.rotate // 90,
        gpio=noop() if settings.light_pin is None else lines,
        gpio_LIGHT=settings.light_pin,
        active_low=settings.light_active_low,
        **options,
    )
    return Connection(device, bus, held.pop_all(), None)


def _open_spi(settings: PanelSettings, lines: _ControlLines) -> Bus:
    from luma.core.interface.serial import spi

    return spi(
        gpio=lines,
        port=settings.spi_port,
        device=settings.spi_device,
        bus_speed_hz=int(settings.spi_mhz * 1_000_000),
        gpio_DC=settings.dc_pin,
        gpio_RST=settings.reset_pin,
        reset_hold_time=RESET_SECONDS,
        reset_release_time=RESET_SECONDS,
    )


def _explain(settings: PanelSettings, error: Exception) -> str:
    bus = "I2C" if settings.model in OLEDS else "SPI"
    if isinstance(error, ImportError):
        cure = "install luma.oled" if bus == "I2C" else "install luma.lcd and spidev"
    elif isinstance(error, PermissionError) or "permission" in str(error):
        cure = f"add this user to the group {bus.lower()}"
    else:
        cure = f"check its wiring and settings, and that {bus} is switched on"
    return f"cannot reach the panel ({str(error) or type(error).__name__}): {cure}"
