"""Opens the 40-pin header through lgpio. Left to choose, gpiozero takes drivers that fail on a Pi 5."""

from pathlib import Path
from typing import Any

from companion.errors import CompanionError

CHIP_NODES = Path("/dev")
HEADER_LABEL = "pinctrl-"  # then rp1, bcm2711 or bcm2835; the chip's number differs between kernels


def open_header(chip: int | None) -> Any:
    """A gpiozero pin factory on this GPIO chip, or else on the one with the header's label."""
    import lgpio
    from gpiozero.pins.lgpio import LGPIOFactory, LGPIOPin
    from gpiozero.pins.local import LocalPiFactory

    class ChipFactory(LGPIOFactory):  # type: ignore[misc]
        """gpiozero 2.0.1, which apt installs, opens chip 0 or 4 whichever it is asked for."""

        def __init__(self, number: int) -> None:
            LocalPiFactory.__init__(self)
            self._handle = lgpio.gpiochip_open(number)
            self._chip = number
            self.pin_class = LGPIOPin

    if chip is None:
        chip = _find_chip()
    elif chip not in _chips():
        raise CompanionError(f'there is no GPIO chip {chip}: set gpio_chip = "auto"')
    return ChipFactory(chip)


def _chips() -> list[int]:
    return sorted(int(node.name.removeprefix("gpiochip")) for node in CHIP_NODES.glob("gpiochip[0-9]*"))


def _find_chip() -> int:
    import lgpio

    refusal = None
    for number in _chips():
        try:
            handle = lgpio.gpiochip_open(number)
        except lgpio.error as error:
            refusal = error
            continue
        try:
            if lgpio.gpio_get_chip_info(handle)[-1].startswith(HEADER_LABEL):
                return number
        finally:
            lgpio.gpiochip_close(handle)
    raise refusal or CompanionError("no GPIO chip has the header's label: set gpio_chip")
