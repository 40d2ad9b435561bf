"""The Pi's GPIO header, shared by the buttons, the LED, the buzzer and an SPI panel's control lines."""

import os
import threading
from pathlib import Path
from typing import Any

from companion.devices.header import open_header
from companion.errors import CompanionError

BOARD_MODEL = Path("/proc/device-tree/model")
FACTORY_VARIABLE = "GPIOZERO_PIN_FACTORY"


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
                except CompanionError:
                    raise
                except ImportError as error:
                    cure = "install python3-gpiozero and python3-lgpio"
                    raise CompanionError(f"cannot use the GPIO pins ({error}): {cure}") from error
                except Exception as error:  # lgpio's errors have no narrower base
                    cure = "check that this user is in the group gpio, and may write in the current folder"
                    raise CompanionError(f"cannot open the GPIO pins ({error}): {cure}") from error
            return self._factory

    def claim(self, kind: str, pin: int, **options: object) -> Any:
        """The gpiozero device of this class name on a pin, or None off a Pi. Raises ``CompanionError``."""
        factory = self.factory()
        if factory is None:
            return None
        import gpiozero

        try:
            factory.pin(pin)  # first, since a device that fails on a busy pin goes on reserving it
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
            self._factory = open_header(self._chip)
            self._opened_here = True


def _on_a_pi() -> bool:
    try:
        return b"Raspberry Pi" in BOARD_MODEL.read_bytes()
    except OSError:
        return False
