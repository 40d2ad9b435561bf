"""What each setting may be. A kind turns a value, as people type it, into the schema's own."""

import difflib
import re
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress

from companion.games.game import BadSetup, take_seats
from companion.settings.boards import BOARDS
from companion.settings.pins import HEADER, I2C_MODELS, SPI_MODELS, USABLE_PINS
from companion.settings.schema import Polygon

Kind = Callable[[object], object]

MODELS = ("auto", "none", *I2C_MODELS, *SPI_MODELS, *BOARDS)
SPI_MHZ = (1, 2, 4, 8, 16, 20, 24, 28, 32, 36, 40, 44, 48, 50, 52)  # the speeds that luma accepts
I2C_ADDRESSES = range(0x08, 0x78)
SMALLEST_AREA = 0.01  # share of the frame: less cannot hold a roll, so it is a slip of the finger
MOST_CORNERS = 64  # far more than a round tray needs
_TRUTH = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


class Unfit(ValueError):
    """A value is not of its kind. The message says what it must be."""


def nearest(word: str, known: Iterable[str]) -> str | None:
    known = list(known)
    close = difflib.get_close_matches(word, known, n=1)
    if close:
        return close[0]
    return next((name for name in known if len(word) > 2 and (word in name or name in word)), None)


def word(value: object) -> str:
    return str(value).strip().lower()


def _number(value: object) -> float | None:
    """TOML's own numbers, and the same in quotes."""
    with suppress(ValueError, OverflowError):
        text = word(value)
        return float(int(text, 16) if text.startswith("0x") else text)
    return None


def _between(low: float, high: float, *, whole: bool = True) -> Kind:
    def read(value: object) -> float:
        number = _number(value)
        if number is None or not low <= number <= high or (whole and not number.is_integer()):
            raise Unfit(f"a {'whole ' * whole}number from {low} to {high}")
        return int(number) if whole else number

    return read


def _one_of_numbers(*legal: int) -> Kind:
    def read(value: object) -> int:
        number = _number(value)
        if number is not None and number in legal:
            return int(number)
        hint = "" if number is None else f" (the nearest is {min(legal, key=lambda n: abs(n - number))})"
        raise Unfit(f"one of {', '.join(map(str, legal))}{hint}")

    return read


def _one_of_words(*legal: str) -> Kind:
    def read(value: object) -> str:
        text = re.sub(r"[\s_]+", "-", word(value))
        if text in legal:
            return text
        close = nearest(text, legal)
        raise Unfit(f"one of {', '.join(legal)}" + (f' (did you mean "{close}"?)' if close else ""))

    return read


def _truth(value: object) -> bool:
    if word(value) not in _TRUTH:
        raise Unfit("true or false")
    return _TRUTH[word(value)]


def _pin(value: object) -> int:
    number = _number(re.sub(r"^(gpio|bcm)", "", word(value)))
    if number is not None and number in USABLE_PINS:
        return int(number)
    wanted = f"a GPIO number from {USABLE_PINS[0]} to {USABLE_PINS[-1]}"
    meant = [(place, gpio) for place, gpio in enumerate(HEADER, 1) if place == number and gpio in USABLE_PINS]
    raise Unfit(wanted + "".join(f" (header pin {place} is GPIO {gpio})" for place, gpio in meant))


def _optional_pin(value: object) -> int | None:
    if word(value) in ("none", "off", "false"):
        return None
    try:
        return _pin(value)
    except Unfit as unfit:
        raise Unfit(f'"none" or {unfit}') from None


def _i2c_address(value: object) -> int:
    number = _number(value)
    if number is not None and number in I2C_ADDRESSES:
        return int(number)
    # Many OLEDs have the address printed on their back as it goes on the wire, doubled.
    printed = (
        f" (a board marked {int(number):#x} is at {int(number) // 2:#x})" if number in (0x78, 0x7A) else ""
    )
    raise Unfit(f"an address such as 0x3C{printed}")


def _source(value: object) -> str:
    if type(value) not in (str, int) or not word(value) or "\0" in word(value):
        raise Unfit('"auto", "pi", "none", a webcam\'s number or a path')
    # A path keeps its letter case.
    return word(value) if word(value) in ("pi", "none") else str(value).strip()


def _address(value: object) -> str:
    if word(value) in ("off", "none", "false"):
        return "off"
    match = re.fullmatch(r"(?:([\w.-]+|\[[0-9a-f:]+\]):)?([0-9]{1,5})", word(value))
    if match is None or int(match[2]) >= 2**16:
        raise Unfit('"off", a port, or a host and port such as "0.0.0.0:8030"')
    return f"{match[1] or '127.0.0.1'}:{int(match[2])}"


def _players(value: object) -> tuple[str, ...]:
    names = [name for name in value.split(",") if name.strip()] if isinstance(value, str) else value
    if not isinstance(names, list) or not all(isinstance(name, str) for name in names):
        raise Unfit('a list of names such as ["Ann", "Bo"]')
    try:
        return take_seats(names, None)[0]
    except BadSetup as error:
        raise Unfit(f"a list of players' names ({error})") from None


def _corner(value: object) -> tuple[float, float]:
    if isinstance(value, list | tuple) and len(value) == 2:
        x, y = map(_number, value)
        if x is not None and y is not None and 0 <= x <= 1 and 0 <= y <= 1:
            return x, y
    raise Unfit("a list of [x, y] corners, each number from 0 to 1")


def polygon(value: object) -> Polygon:
    if not isinstance(value, list | tuple):
        raise Unfit("a list of [x, y] corners")
    corners = tuple(map(_corner, value))
    if not corners:
        return ()
    if not 3 <= len(corners) <= MOST_CORNERS:
        raise Unfit(f"empty or 3 to {MOST_CORNERS} corners")
    edges = zip(corners, corners[1:] + corners[:1], strict=True)
    if abs(sum(x0 * y1 - x1 * y0 for (x0, y0), (x1, y1) in edges)) / 2 < SMALLEST_AREA:
        raise Unfit(f"corners, in order around the edge, that enclose {SMALLEST_AREA:.0%} of the picture")
    return corners


KINDS: Mapping[str, Mapping[str, Kind]] = {
    "camera": {
        "source": _source,
        "width": _between(320, 4608),
        "frames_per_second": _between(2, 60),
        "mains_hz": _one_of_numbers(50, 60),
        "focus_cm": _between(0, 500, whole=False),
        "roll_area": polygon,
    },
    "panel": {
        "model": _one_of_words(*MODELS),
        "rotate": _one_of_numbers(0, 90, 180, 270),
        "i2c_port": _between(0, 99),
        "i2c_address": _i2c_address,
        "spi_port": _between(0, 6),
        "spi_device": _between(0, 2),
        "spi_mhz": _one_of_numbers(*SPI_MHZ),
        "dc_pin": _pin,
        "reset_pin": _optional_pin,
        "light_pin": _optional_pin,
        "light_active_low": _truth,
        "dim_after_seconds": _between(0, 86400, whole=False),
    },
    "buttons": {
        "main_pin": _optional_pin,
        "undo_pin": _optional_pin,
        "next_pin": _optional_pin,
        "hold_seconds": _between(0.3, 5, whole=False),
        "gpio_chip": _between(0, 99),
    },
    "feedback": {
        "led_pin": _optional_pin,
        "led_active_low": _truth,
        "buzzer_pin": _optional_pin,
        "buzzer": _one_of_words("passive", "active"),
        "muted": _truth,
    },
    "web": {"address": _address},
    "play": {"players": _players, "coach": _truth, "hands_free": _truth},
}
