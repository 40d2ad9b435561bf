"""A stand-in for lgpio 0.2.2 on a Pi 5, under gpiozero's real driver."""

import sys
from collections import defaultdict
from types import SimpleNamespace

from gpiozero.pins import local

from companion.devices import header, pins

PI_5 = 0xC04170  # its revision code
HEADER_CHIP = 15  # as on kernel 6.12.96
IS_OUTPUT = 1 << 1


class Lgpio:
    SET_PULL_UP, SET_PULL_DOWN, SET_PULL_NONE = 32, 64, 128
    RISING_EDGE, FALLING_EDGE, BOTH_EDGES = 1, 2, 3

    class error(Exception):
        pass

    def __init__(self):
        self.labels = {0: "gpio-brcmstb@107d508500", 4: "gpio-brcmstb@107d517c00", HEADER_CHIP: "pinctrl-rp1"}
        self.barred = set()  # chips that this user may not open
        self.busy = set()  # pins that another program holds
        self.levels, self.modes, self._listeners = defaultdict(int), defaultdict(int), {}

    def install(self, monkeypatch, folder):
        (folder / "model").write_bytes(b"Raspberry Pi 5 Model B Rev 1.0\0")
        for chip in self.labels:
            (folder / f"gpiochip{chip}").touch()
        monkeypatch.delenv(pins.FACTORY_VARIABLE, raising=False)
        monkeypatch.setattr(pins, "BOARD_MODEL", folder / "model")
        monkeypatch.setattr(header, "CHIP_NODES", folder)
        monkeypatch.setattr(local, "get_pi_revision", lambda: PI_5)
        monkeypatch.setitem(sys.modules, "lgpio", self)
        monkeypatch.delitem(sys.modules, "gpiozero.pins.lgpio", raising=False)  # it keeps the lgpio it found
        return self

    def drive(self, pin, level, reported=True):
        self.levels[pin] = level
        if reported:
            self._listeners[pin](HEADER_CHIP, pin, level, 0)

    def gpiochip_open(self, chip):
        if chip in self.barred or chip not in self.labels:
            raise self.error("can not open gpiochip")
        return chip

    def gpiochip_close(self, handle):
        pass

    def gpio_get_chip_info(self, handle):
        return [0, 54, f"gpiochip{handle}", self.labels[handle]]

    def gpio_claim_input(self, handle, pin, flags=0):
        if pin in self.busy:
            raise self.error("GPIO busy")
        self.modes[pin] = flags
        self.levels[pin] = int(flags == self.SET_PULL_UP)

    def gpio_claim_output(self, handle, pin):
        self.modes[pin], self.levels[pin] = IS_OUTPUT, 0

    def gpio_claim_alert(self, handle, pin, edges, flags):
        pass

    def gpio_set_debounce_micros(self, handle, pin, micros):
        pass

    def gpio_free(self, handle, pin):
        self.modes[pin] = 0

    def gpio_get_mode(self, handle, pin):
        return self.modes[pin]

    def gpio_read(self, handle, pin):
        return self.levels[pin]

    def gpio_write(self, handle, pin, level):
        self.levels[pin] = int(level)

    def tx_pwm(self, handle, pin, hertz, duty):
        """0 Hz stops the pulses and leaves the pin as it is, which here is always in mid-pulse."""
        if hertz:
            self.levels[pin] = int(duty > 0)

    def callback(self, handle, pin, edges, listener):
        self._listeners[pin] = listener
        return SimpleNamespace(cancel=lambda: self._listeners.pop(pin))
