"""What runs by the clock: the countdown of hands-free play, and a press on its way to a hold."""

from math import ceil

COUNTDOWN_SECONDS = 5.0  # long enough to read the result and to speak up
HOLD_SHOWN_AFTER = 0.25  # of a hold's length, so that a tap does not flicker


class Countdown:
    def __init__(self) -> None:
        self._subject: object = None
        self._ends = 0.0

    def follow(self, subject: object, now: float) -> None:
        """It starts afresh with each new subject, and stops at None."""
        if subject is not self._subject:
            self._subject, self._ends = subject, now + COUNTDOWN_SECONDS

    def restart(self, now: float) -> None:
        self._ends = now + COUNTDOWN_SECONDS

    def seconds_left(self, now: float) -> int:
        return 0 if self._subject is None else max(1, ceil(self._ends - now))

    def has_run_out(self, now: float) -> bool:
        return self._subject is not None and now >= self._ends


class Hold:
    def __init__(self) -> None:
        self._began = self._seconds = 0.0

    def begin(self, now: float, seconds: float) -> None:
        self._began, self._seconds = now, seconds

    def end(self) -> None:
        self._seconds = 0.0

    def progress(self, now: float) -> float:
        """0 again if the button was let go without a press being reported."""
        share = (now - self._began) / self._seconds if self._seconds else 0.0
        return min(round(share, 1), 1.0) if HOLD_SHOWN_AFTER <= share < 2 else 0.0
