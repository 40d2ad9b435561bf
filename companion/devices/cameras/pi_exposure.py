"""Holds a Pi camera's exposure still, so that hands do not change it, yet follows the evening's light."""

from typing import Any

from companion.vision.frame import Frame

METERING = 2.0  # seconds that automatic exposure and white balance get to settle
DRIFT = 1.4  # a picture this many times lighter or darker than when it was metered has other light
DRIFT_PATIENCE = 5.0  # seconds; a hand or a shadow is gone sooner
MANUAL_FLICKER = 1  # libcamera's FlickerManual; the Pi has no automatic mode


class Exposure:
    def __init__(self, device: Any, mains_hz: int, wait: float) -> None:
        self._device = device
        self._wait = wait
        # Microseconds. Lamps pulse twice a cycle.
        self._flicker = round(1e6 / (2 * mains_hz)) if mains_hz else 0
        self._level: float | None = None  # the brightness when locked; None while metering
        self._since: float | None = None  # when metering began, or when the brightness was last right
        if self._flicker:
            self._set(AeFlickerMode=MANUAL_FLICKER, AeFlickerPeriod=self._flicker)

    def follow(self, frame: Frame) -> None:
        level = float(frame.picture[::16, ::16].mean()) + 1
        if self._since is None:
            self._since = frame.time
        if self._level is None:
            if frame.time - self._since >= METERING:
                self._lock()
                self._level, self._since = level, frame.time
        elif 1 / DRIFT < level / self._level < DRIFT:
            self._since = frame.time
        elif frame.time - self._since >= DRIFT_PATIENCE:
            self._set(ExposureTime=0, AnalogueGain=0, AwbEnable=True)  # 0 means automatic
            self._level, self._since = None, frame.time

    def _lock(self) -> None:
        metered = self._device.capture_metadata(wait=self._wait)
        exposure, gain = metered["ExposureTime"], metered["AnalogueGain"]
        if 0 < self._flicker <= exposure:
            # Whole pulses of the lamp give every frame the same light.
            whole = exposure // self._flicker * self._flicker
            exposure, gain = whole, gain * exposure / whole
        self._set(ExposureTime=exposure, AnalogueGain=gain)
        if "ColourGains" in metered:
            self._set(AwbEnable=False, ColourGains=metered["ColourGains"])

    def _set(self, **controls: object) -> None:
        """Only what this sensor has: picamera2 raises on the rest."""
        listed = self._device.camera_controls
        self._device.set_controls({name: value for name, value in controls.items() if name in listed})
