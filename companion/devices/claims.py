"""Claims pins, and keeps trying those that fail: at boot a pin can be busy, or not yet ours to open."""

import threading
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from companion.devices.pins import Pins
from companion.errors import CompanionError

RETRY_SECONDS = 2.0


@dataclass(frozen=True)
class Claim:
    kind: str  # the name of a gpiozero class
    pin: int | None  # None if the part is not fitted
    use: Callable[[Any], None]  # is given the device once the pin is ours, on any thread
    options: Mapping[str, object] = field(default_factory=dict)


class Claims:
    """Holds the devices until it is closed. Off a Pi there are none."""

    def __init__(self, pins: Pins, claims: Iterable[Claim]) -> None:
        self.problem = ""  # why a pin is not ours yet
        self._pins = pins
        self._waiting = list(claims)
        self._devices: list[Any] = []  # gpiozero drops a device that nobody refers to
        self._closing = threading.Event()
        self._thread = threading.Thread(target=self._retry, name="pins", daemon=True)
        self._try_waiting()
        if self._waiting:
            self._thread.start()

    def close(self) -> None:
        self._closing.set()
        if self._thread.is_alive():
            self._thread.join()
        while self._devices:
            self._devices.pop().close()

    def _retry(self) -> None:
        while self._waiting and not self._closing.wait(RETRY_SECONDS):
            self._try_waiting()

    def _try_waiting(self) -> None:
        failed = [(claim, problem) for claim in self._waiting if (problem := self._try(claim))]
        self._waiting = [claim for claim, _ in failed]
        self.problem = failed[0][1] if failed else ""

    def _try(self, claim: Claim) -> str:
        """What went wrong, if anything did."""
        if claim.pin is None:
            return ""
        try:
            device = self._pins.claim(claim.kind, claim.pin, **claim.options)
        except CompanionError as error:
            return str(error)
        if device is not None:
            self._devices.append(device)
            claim.use(device)
        return ""
