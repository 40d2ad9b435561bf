"""gpiozero's mock pins, a finger to press them, and a clock that moves only when told."""

import queue

from gpiozero.pins.mock import MockFactory, MockPWMPin

from companion.devices.pins import Pins

PATIENCE = 30  # seconds to wait for another thread; only a failing test waits that long
NEVER = 3600.0  # seconds: no tap is taken for a hold, however loaded the machine
PROD = 0.5  # seconds after which a hold that has not come is looked into


class Clock:
    def __init__(self):
        self.now = 100.0

    def __call__(self):
        return self.now


class MockPins(Pins):
    """``devices`` are the real gpiozero devices that were claimed, by pin."""

    def __init__(self):
        super().__init__(factory=MockFactory(pin_class=MockPWMPin))
        self.devices = {}

    def claim(self, kind, pin, **options):
        self.devices[pin] = super().claim(kind, pin, **options)
        return self.devices[pin]

    def __getitem__(self, pin):
        return self.factory().pin(pin)

    def close(self):
        self.factory().reset()


class Finger:
    """``heard`` is a queue on which the buttons' gestures arrive."""

    def __init__(self, pins, clock, heard):
        self.pins, self.clock, self.heard = pins, clock, heard

    def tap(self, pin=17, after=1.0):
        self.clock.now += after
        self.pins.devices[pin].hold_time = NEVER
        self.pins[pin].drive_low()
        self.clock.now += 0.05
        self.pins[pin].drive_high()

    def hold(self, pin=17):
        """Returns the gesture that came while the button was down."""
        self.clock.now += 1.0
        while not self.heard.empty():
            self.heard.get()
        self.pins.devices[pin].hold_time = 0.01
        self.pins.devices[pin].hold_repeat = False  # at this pace a repeat could land in the next tap
        self.pins[pin].drive_low()
        gesture = self._await_hold(self.pins.devices[pin])
        self.pins[pin].drive_high()
        return gesture

    def _await_hold(self, button):
        for _ in range(int(PATIENCE / PROD)):
            try:
                return self.heard.get(timeout=PROD)
            except queue.Empty:
                # gpiozero's thread can lag so far that it starts on the last tap's NEVER during this press.
                button._inactive_event.set()
                button._inactive_event.clear()
                button._hold_thread.holding.set()
        raise AssertionError("no hold came")
