"""A strict stand-in for picamera2 0.3.36. It fails wherever the real one fails, crops, hangs or leaks."""

import os
import sys
import types
from dataclasses import dataclass, field

import numpy as np


def _mode(size, crop):
    return {"size": size, "bit_depth": 10, "crop_limits": crop}


SENSORS = {
    "ov5647": [
        _mode((640, 480), (16, 0, 2560, 1920)),
        _mode((1296, 972), (0, 0, 2592, 1944)),
        _mode((1920, 1080), (348, 434, 1928, 1080)),
        _mode((2592, 1944), (0, 0, 2592, 1944)),
    ],
    "imx219": [
        _mode((640, 480), (1000, 752, 1280, 960)),
        _mode((1640, 1232), (0, 0, 3280, 2464)),
        _mode((1920, 1080), (680, 692, 1920, 1080)),
        _mode((3280, 2464), (0, 0, 3280, 2464)),
    ],
    "imx708": [
        _mode((1536, 864), (768, 432, 3072, 1728)),
        _mode((2304, 1296), (0, 0, 4608, 2592)),
        _mode((4608, 2592), (0, 0, 4608, 2592)),
    ],
    "imx296": [_mode((1456, 1088), (0, 0, 1456, 1088))],  # mono
}
ALWAYS = {"ExposureTime", "AnalogueGain", "AeFlickerMode", "AeFlickerPeriod", "FrameDurationLimits"}
WHITE_BALANCE = {"AwbEnable", "ColourGains"}
LENS_MOTOR = {"AfMode", "AfTrigger", "LensPosition"}
MANUAL, AUTO = 0, 1


class Hang(BaseException):
    """The real call would never return. No handler in the adapter can hide this."""


@dataclass
class Board:
    """What is plugged in, and what lies under it."""

    sensor: str | None = "imx708"
    webcam: bool = False
    busy: bool = False
    loose: bool = False  # the cable
    finds_focus: bool = True
    colour: tuple = (200, 100, 30)  # blue, green, red
    devices: list = field(default_factory=list)

    def install(self, monkeypatch):
        module = types.ModuleType("picamera2")
        module.Picamera2 = type("Picamera2", (Picamera2,), {"board": self})
        monkeypatch.setitem(sys.modules, "picamera2", module)
        return self

    @property
    def device(self):
        return self.devices[-1]


class Picamera2:
    board: Board

    @classmethod
    def global_camera_info(cls):
        """Ribbon cameras come first, whatever libcamera's own numbers are."""
        found = [("/base/scb/pcie@7d500000/pci@0,0/usb@0,0-1.3:1.0-046d:0825", "C270")] * cls.board.webcam
        if sensor := cls.board.sensor:
            found.append((f"/base/soc/i2c0mux/i2c@1/{sensor}@1a", sensor))
        return [{"Id": name, "Model": model, "Num": n} for n, (name, model) in enumerate(found)][::-1]

    def __init__(self, camera_num=0):
        self.notifyme_r, self.notifyme_w = os.pipe()
        self.notifymeread = os.fdopen(self.notifyme_r, "rb")
        self.model = self.global_camera_info()[camera_num]["Model"]
        if self.board.busy or any(device.is_open for device in self.board.devices):
            cause = RuntimeError("Failed to acquire camera: Device or resource busy")
            raise RuntimeError("Camera __init__ sequence did not complete.") from cause
        self.board.devices.append(self)
        self.is_open, self.started, self.configuration, self.controls = True, False, None, {}
        self._dead_job = self._modes_read = False
        self._queued = None

    @property
    def camera_controls(self):
        names = ALWAYS | (WHITE_BALANCE if self.model != "imx296" else set())
        return dict.fromkeys(names | (LENS_MOTOR if self.model == "imx708" else set()))

    @property
    def sensor_modes(self):
        if not self._modes_read:
            self._modes_read = True
            self.configure(self.create_video_configuration({"size": (640, 480)}))
        return SENSORS.get(self.model, [{"format": "MJPEG"}])

    def create_video_configuration(self, main=(), *, sensor=(), controls=(), buffer_count=6, queue=True):
        main = {"format": "XBGR8888", "size": (1280, 720), **dict(main)}
        main["size"] = tuple(side // 2 * 2 for side in main["size"])
        return {"main": main, "sensor": dict(sensor), "controls": dict(controls), "queue": queue}

    def configure(self, configuration):
        if self.started:
            raise RuntimeError("Camera must be stopped before configuring")
        self.configuration, self.controls = configuration, {}
        self.set_controls(configuration["controls"])

    def set_controls(self, controls):
        for name, value in controls.items():
            if name == "FrameRate":
                name, value = "FrameDurationLimits", (int(1e6 / value),) * 2
            if name not in self.camera_controls:
                raise RuntimeError(f"Control {name} is not advertised by libcamera")
            if name in ("ExposureTime", "AeFlickerPeriod") and not isinstance(value, int):
                raise RuntimeError("Unable to cast Python instance to C++ type 'int'")
            self.controls[name] = value

    def start(self):
        if self.configuration is None:
            raise RuntimeError("Camera has not been configured")
        self.started = True

    @property
    def share_seen(self):
        """Of the sensor's area. Unasked, the mode is the nearest in size, and the stream's shape crops it."""
        width, height = self.configuration["main"]["size"]
        wanted = self.configuration["sensor"].get("output_size", (width, height))
        modes = SENSORS[self.model]
        mode = min(modes, key=lambda mode: np.abs(np.subtract(mode["size"], wanted)).sum())
        *_, across, down = mode["crop_limits"]
        *_, whole_across, whole_down = modes[-1]["crop_limits"]
        shape = width / height / (across / down)
        return across * down * min(shape, 1 / shape) / (whole_across * whole_down)

    @property
    def focus_cm(self):
        return (
            100 / self.controls.get("LensPosition", 1) if self.controls.get("AfMode", 0) == MANUAL else None
        )

    def autofocus_cycle(self, wait=None):
        self.set_controls({"AfMode": AUTO, "AfTrigger": 0})
        self._next_request(wait)
        return self.board.finds_focus

    def capture_metadata(self, wait=None):
        self._next_request(wait)
        gains = {} if self.model == "imx296" else {"ColourGains": (1.8, 1.6)}
        return {"ExposureTime": 27_000, "AnalogueGain": 2.0, **gains}

    def capture_array(self, name="main", wait=None):
        self._next_request(wait)
        colour = self._queued if self.configuration["queue"] and self._queued else self.board.colour
        self._queued = self.board.colour
        stream = self.configuration[name]
        pixel = {"RGB888": colour, "BGR888": colour[::-1], "XBGR8888": (*colour[::-1], 255)}[stream["format"]]
        width, height = stream["size"]
        padded = np.full((height, (width + 63) // 64 * 64, len(pixel)), pixel, np.uint8)
        return padded[:, :width]

    def _next_request(self, wait):
        if self.started and not self.board.loose and not self._dead_job:
            return
        if not wait or wait is True:
            raise Hang("a capture without a time limit")
        self._dead_job = True
        raise TimeoutError

    def cancel_all_and_flush(self):
        self._dead_job = False

    def stop(self):
        if self._dead_job:
            raise Hang("stop() behind a capture that timed out")
        self.started = False

    def close(self):
        if self.is_open:
            self.stop()
            self.is_open = False
            self.notifymeread.close()
            os.close(self.notifyme_w)
