"""The 40-pin header, and who uses which of its pins."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from companion.settings.schema import PanelSettings, Settings

I2C_MODELS = ("ssd1306", "sh1106")
SPI_MODELS = ("st7789-240x240", "st7789-320x240", "ili9341")

# fmt: off
HEADER: tuple[int | str, ...] = (
    "3V3", "5V", 2, "5V", 3, "GND", 4, 14, "GND", 15, 17, 18, 27, "GND", 22, 23, "3V3", 24, 10, "GND",
    9, 25, 11, 8, "GND", 7, 0, 1, 5, "GND", 6, 12, 13, "GND", 19, 16, 26, 20, "GND", 21,
)
"""The GPIO number or the supply on header pins 1 to 40."""
# fmt: on
USABLE_PINS = range(2, 28)  # GPIO 0 and 1 belong to a HAT's identity chip

_I2C_LINES = {1: {"SDA": 2, "SCL": 3}}
_SPI_LINES = {0: {"MOSI": 10, "SCLK": 11}, 1: {"MOSI": 20, "SCLK": 21}}
_SPI_SELECTS = {0: (8, 7), 1: (18, 17, 16)}


@dataclass(frozen=True)
class Use:
    pin: int
    user: str  # a setting such as "buttons.main_pin", or a line such as "the panel's SDA"


def header_pin(gpio: int) -> int:
    return HEADER.index(gpio) + 1


def name_pin(gpio: int) -> str:
    return f"GPIO {gpio} (header pin {header_pin(gpio)})"


def _bus_lines(panel: PanelSettings) -> Mapping[str, int]:
    if panel.model in ("auto", *I2C_MODELS):
        return _I2C_LINES.get(panel.i2c_port, {})
    if panel.model not in SPI_MODELS or panel.spi_port not in _SPI_LINES:
        return {}
    selects = _SPI_SELECTS[panel.spi_port]
    # The kernel holds both chip selects of SPI 0, whichever the panel is on.
    held = range(len(selects)) if panel.spi_port == 0 else (panel.spi_device,)
    return _SPI_LINES[panel.spi_port] | {f"CE{device}": selects[device] for device in held}


def uses(settings: Settings) -> Iterator[Use]:
    """Every pin that these settings put to work."""
    for line, pin in _bus_lines(settings.panel).items():
        yield Use(pin, f"the panel's {line}")
    sections = ("panel",) if settings.panel.model in SPI_MODELS else ()
    for section in (*sections, "buttons", "feedback"):
        for key, value in vars(getattr(settings, section)).items():
            if key.endswith("_pin") and value is not None:
                yield Use(value, f"{section}.{key}")


def clash(settings: Settings, board_keys: Mapping[int, str]) -> tuple[Use, Use] | None:
    """The first two uses of one pin. Only a button may sit on one of a board's keys."""
    taken: dict[int, Use] = {}
    for use in uses(settings):
        if use.pin in board_keys and not use.user.startswith("buttons."):
            return Use(use.pin, f"the board's {board_keys[use.pin]}"), use
        if use.pin in taken:
            return taken[use.pin], use
        taken[use.pin] = use
    return None
