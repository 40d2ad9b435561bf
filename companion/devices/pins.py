"""The Pi's GPIO header, shared by the buttons, the LED, the buzzer and an SPI panel's control lines."""

import os
import threading
from pathlib import Path
from typing import Any

from companion.errors import CompanionError

BOARD_MODEL = Path("/proc/device-tree/model")
FACTORY_VARIABLE = "GPIOZERO_PIN_FACTORY"
CHIP_NODES = Path("/dev")
HEADER_LABEL = "pinctrl-"  # then rp1, bcm2711 or bcm2835; the chip's number differs between kernels


class Pins:
    """Opens gpiozero's pin factory on first use. Tests pass a ``MockFactory``."""

    def __init__(self, chip: int | None = None, factory: Any = None) -> None:
        self._chip = chip
        self._factory = factory
        self._opened_here = False
        self._lock = threading.Lock()

    @property
    def present(self) -> bool:
        """Whether this computer has a header, be it usable or not. Asking opens nothing."""
        return self._factory is not None or bool(os.environ.get(FACTORY_VARIABLE)) or _on_a_pi()

    def factory(self) -> Any:
        """None off a Pi. Raises ``CompanionError`` on a Pi whose header cannot be opened."""
        with self._lock:
            if self._factory is None:
                try:
                    self._open()
                except ImportError as error:
                    cure = "install python3-gpiozero and python3-lgpio"
                    raise CompanionError(f"cannot use the GPIO pins ({error}): {cure}") from error
                except Exception as error:  # lgpio's errors have no narrower base
                    cure = "check gpio_chip, and that this user is in the group gpio"
                    raise CompanionError(f"cannot open the GPIO pins ({error}): {cure}") from error
            return self._factory

    def claim(self, kind: str, pin: int, **options: object) -> Any:
        """The gpiozero device of this class name on a pin, or None off a Pi. Raises ``CompanionError``."""
        factory = self.factory()
        if factory is None:
            return None
        import gpiozero

        try:
            return getattr(gpiozero, kind)(pin, pin_factory=factory, **options)
        except Exception as error:  # lgpio's "GPIO busy" has no narrower base
            raise CompanionError(f"cannot use GPIO {pin}: {str(error) or type(error).__name__}") from error

    def close(self) -> None:
        with self._lock:
            if self._opened_here:
                self._factory.close()
                self._factory, self._opened_here = None, False

    def _open(self) -> None:
        if os.environ.get(FACTORY_VARIABLE):
            from gpiozero import Device

            Device.ensure_pin_factory()
            self._factory = Device.pin_factory
        elif _on_a_pi():
            # Left to choose, gpiozero falls back to drivers that fail on a Pi 5, and hides the cause.
            from gpiozero.pins.lgpio import LGPIOFactory

            self._factory = LGPIOFactory(chip=_header_chip() if self._chip is None else self._chip)
            self._opened_here = True


def _on_a_pi() -> bool:
    try:
        return b"Raspberry Pi" in BOARD_MODEL.read_bytes()
    except OSError:
        return False


def _header_chip() -> int | None:
    """The number of the chip that serves the 40-pin header. None leaves the choice to gpiozero."""
    import lgpio

    for number in sorted(int(node.name.removeprefix("gpiochip")) for node in CHIP_NODES.glob("gpiochip*")):
        try:
            handle = lgpio.gpiochip_open(number)
        except lgpio.error:
            continue
        try:
            if lgpio.gpio_get_chip_info(handle)[-1].startswith(HEADER_LABEL):
                return number
        finally:
            lgpio.gpiochip_close(handle)
    return None
