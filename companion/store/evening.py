"""Where one games evening ends and the next begins, without the calendar: a Pi's may be days out."""

import secrets
import sys
import time
from dataclasses import dataclass
from functools import cache
from pathlib import Path

LONGEST_BREAK = 6 * 3600  # seconds: longer than any supper, shorter than a night's sleep


@dataclass(frozen=True)
class Moment:
    boot: str  # moments can be compared only within one boot
    uptime: float  # seconds


@cache
def _boot() -> str:
    try:
        return Path("/proc/sys/kernel/random/boot_id").read_text().strip()
    except OSError:
        return ""


def now() -> Moment:
    if sys.platform != "linux":
        return Moment("", time.time())  # a Mac or a Windows laptop has no boot id, but knows the date
    # Unlike the monotonic clock, Linux's boot clock runs on while a laptop sleeps.
    return Moment(_boot(), time.clock_gettime(time.CLOCK_BOOTTIME))


@dataclass(frozen=True)
class StoredEvening:
    number: int = 0  # drawn at random, so that none recurs even if the stored one is lost
    last_step: Moment = Moment("never", 0.0)

    def _rebooted(self, moment: Moment) -> bool:
        return moment.boot != self.last_step.boot or moment.uptime < self.last_step.uptime

    def has_lapsed(self, moment: Moment) -> bool:
        return not self._rebooted(moment) and moment.uptime - self.last_step.uptime >= LONGEST_BREAK

    def after_step(self, moment: Moment, in_game_of: int | None) -> "StoredEvening":
        """The evening of a step in a game that was last played on evening ``in_game_of``, or in a new one.

        After a reboot, going on with this evening's game means that the power failed; anything else, that the
        device was put away.
        """
        ended = in_game_of != self.number if self._rebooted(moment) else self.has_lapsed(moment)
        return StoredEvening(secrets.randbits(48) if ended else self.number, moment)
