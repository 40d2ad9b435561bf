"""The display, on a thread of its own, since a write can block for a fifth of a second."""

import logging
import math
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from PIL import Image

from companion.devices.panel_drivers import Bus, Connection, connect
from companion.devices.pins import Pins
from companion.errors import CompanionError
from companion.settings.schema import PanelSettings

Draw = Callable[[tuple[int, int], str], Image.Image]  # from the panel's size and image mode

RETRY_SECONDS = 0.05  # after a failed write: a glitch on the bus is over long before
MOST_FAILURES = 3  # in a row; then the panel may have lost power, and is set up afresh
LOOK_SECONDS = 2.0  # between looks for a panel that is missing, or has been unplugged
CLOSE_SECONDS = 2.0  # the longest wait for a hung bus at exit

_log = logging.getLogger(__name__)


@dataclass(frozen=True, eq=False)
class _Request:
    draw: Draw
    tag: int | None


class Panel:
    """Shows the newest picture asked for, whenever there is a panel to show it on.

    ``show``, ``wake``, ``shown`` and ``problem`` are safe on any thread, and never block.
    """

    def __init__(
        self,
        settings: PanelSettings,
        pins: Pins,
        bus: Callable[[], Bus] | None = None,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self.shown: int | None = None  # the tag of what players can see; None without a working panel
        self.problem = ""  # why a panel that should be there is not working
        self._settings = settings
        self._connect = partial(connect, settings, pins, bus)
        self._clock = clock
        self._connection: Connection | None = None
        self._expected = settings.model != "auto"
        # A PC's I2C buses lead to its monitors and memory, where nothing is to be sent on a guess.
        self._sought = settings.model != "none" and (self._expected or bus is not None or pins.present)
        self._wanted: _Request | None = None
        self._served: _Request | None = None
        self._picture: Image.Image | None = None  # on the glass; None if that is not known
        self._dimmed = False
        self._failures = 0
        self._active_at = clock()
        self._look_at = -math.inf
        self._closing = False
        self._stirred = threading.Event()
        self._thread = threading.Thread(target=self._run, name="panel", daemon=True)

    def start(self) -> None:
        if self._sought:
            self._thread.start()

    def show(self, draw: Draw, tag: int | None = None) -> None:
        self._wanted = _Request(draw, tag)
        self._stirred.set()

    def wake(self) -> None:
        """Someone is there: undo the dimming."""
        self._active_at = self._clock()
        self._stirred.set()

    def close(self) -> None:
        """Blanks the panel."""
        self._closing = True
        self._stirred.set()
        if self._thread.is_alive():
            self._thread.join(CLOSE_SECONDS)
        else:
            self._finish()

    def step(self) -> float:
        """Do what is due, and return the seconds until more may be. The thread does nothing else."""
        connection = self._connection or self._look()
        if connection is None:
            return LOOK_SECONDS
        try:
            self._refresh(connection)
            self._tend(connection)
        except Exception as error:  # OSError, and luma's and lgpio's own
            return self._stumble(connection, error)
        self._failures = 0
        return LOOK_SECONDS

    def _run(self) -> None:
        while not self._closing:
            self._stirred.wait(self.step())
            self._stirred.clear()
        self._finish()

    def _finish(self) -> None:
        if self._connection:
            self._connection.close()
        self._connection = self.shown = None

    def _look(self) -> Connection | None:
        if not self._sought or self._clock() < self._look_at:
            return None
        self._look_at = self._clock() + LOOK_SECONDS
        try:
            self._connection = self._connect()
        except CompanionError as error:
            self._report(str(error) if self._expected else "")
            return None
        self._expected, self._dimmed, self._failures = True, False, 0
        self._served = self._picture = None
        self._report("")
        return self._connection

    def _refresh(self, connection: Connection) -> None:
        request = self._wanted
        if request is None or request is self._served:
            return
        try:
            picture = request.draw(connection.size, connection.mode)
        except Exception:
            _log.exception("A screen could not be drawn")
            self._served, self.shown = request, None
            return
        if picture != self._picture:
            self._picture = None
            connection.display(picture)
            self._picture, self._active_at = picture, self._clock()
        self._served, self.shown = request, request.tag

    def _tend(self, connection: Connection) -> None:
        now = self._clock()
        idle = 0 < self._settings.dim_after_seconds <= now - self._active_at
        if connection.is_oled and idle != self._dimmed:
            connection.dim(idle)
            self._dimmed = idle
        if now >= self._look_at:
            # An OLED that is plugged in again stays dark until it is set up, so its absence must be noticed.
            connection.ping()
            self._look_at = now + LOOK_SECONDS

    def _stumble(self, connection: Connection, error: Exception) -> float:
        self._failures += 1
        if self._failures >= MOST_FAILURES:
            connection.close(blank=False)
            self._connection = self.shown = None
            self._report(f"the panel does not answer ({error}): check its wiring")
        return RETRY_SECONDS

    def _report(self, problem: str) -> None:
        if problem and problem != self.problem:
            _log.warning("%s", problem)
        self.problem = problem
