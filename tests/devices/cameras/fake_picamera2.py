"""A strict stand-in for picamera2 0.3.36. It fails wherever the real one fails, crops, hangs or leaks.

It is as slow too, on a clock of its own. Like libcamera it counts frames: those dropped at the start
(ipa_base.cpp), those before a control takes effect, and those of a sweep of the lens (af.cpp).
"""

import math
import os
import sys
import types
from dataclasses import dataclass, field

import numpy as np


def _mode(size, fps, crop):
    return {"size": size, "fps": fps, "bit_depth": 10, "crop_limits": crop}


SENSORS = {
    "ov5647": [
        _mode((640, 480), 58.92, (16, 0, 2560, 1920)),
        _mode((1296, 972), 43.25, (0, 0, 2592, 1944)),
        _mode((1920, 1080), 30.62, (348, 434, 1928, 1080)),
        _mode((2592, 1944), 15.63, (0, 0, 2592, 1944)),
    ],
    "imx219": [
        _mode((640, 480), 206.65, (1000, 752, 1280, 960)),
        _mode((1640, 1232), 41.85, (0, 0, 3280, 2464)),
        _mode((1920, 1080), 47.57, (680, 692, 1920, 1080)),
        _mode((3280, 2464), 21.19, (0, 0, 3280, 2464)),
    ],
    "imx708": [
        _mode((1536, 864), 120.13, (768, 432, 3072, 1728)),
        _mode((2304, 1296), 56.03, (0, 0, 4608, 2592)),
        _mode((4608, 2592), 14.35, (0, 0, 4608, 2592)),
    ],
    "imx296": [_mode((1456, 1088), 60.38, (0, 0, 1456, 1088))],  # mono
}
ALWAYS = {"ExposureTime", "AnalogueGain", "AeFlickerMode", "AeFlickerPeriod", "FrameDurationLimits"}
WHITE_BALANCE = {"AwbEnable", "ColourGains"}
LENS_MOTOR = {"AfMode", "AfTrigger", "LensPosition"}
MANUAL, AUTO = 0, 1
DROPPED_FRAMES = 8
CONTROL_DELAY = 3  # frames: a control rides on a request, which queues behind the other buffers
# By what lies under the lens: the frames of one sweep, and whether it ends in focus.
SWEEPS = {"dice": (17, True), "faint pattern": (71, True), "plain": (119, False), "stuck": (math.inf, False)}


class Hang(BaseException):
    """The real call would never return. No handler in the adapter can hide this."""


@dataclass
class Board:
    """What is plugged in, and what lies under it."""

    sensor: str | None = "imx708"
    webcam: bool = False
    busy: bool = False
    loose: bool = False  # the cable
    subject: str = "dice"  # a key of SWEEPS
    tuned_for_focus: bool = True  # some makers' tuning files have no autofocus
    errors: dict = field(default_factory=dict)  # to raise, by the name of a step
    now: float = 0.0  # seconds, which pass only while a frame is waited for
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

    def step(self, name):
        if name in self.errors:
            raise self.errors[name]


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
        self.is_open = False
        self.model = self.global_camera_info()[camera_num]["Model"]
        self.started, self.configuration, self.controls = False, None, {}
        self._dead_job = self._modes_read = False
        self._queued, self._frames, self._pending = None, 0, []
        try:
            if self.board.busy or any(device.is_open for device in self.board.devices):
                raise RuntimeError("Failed to acquire camera: Device or resource busy")
            self.is_open = True
            self.board.devices.append(self)  # as the camera manager does, so it is never collected
            self.board.step("default configurations")
        except Exception as error:
            raise RuntimeError("Camera __init__ sequence did not complete.") from error
        self.board.step("allocator")
        self.allocator = object()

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

    def configure(self, camera_config):
        if self.started:
            raise RuntimeError("Camera must be stopped before configuring")
        self.board.step("configure")
        self.configuration, self.controls = camera_config, {}
        self.set_controls(camera_config["controls"])

    def set_controls(self, controls):
        for name, value in controls.items():
            if name == "FrameRate":
                name, value = "FrameDurationLimits", (int(1e6 / value),) * 2
            if name not in self.camera_controls:
                raise RuntimeError(f"Control {name} is not advertised by libcamera")
            if name in ("ExposureTime", "AeFlickerPeriod") and not isinstance(value, int):
                raise RuntimeError("Unable to cast Python instance to C++ type 'int'")
            if self.started:
                self._pending.append((self._frames + CONTROL_DELAY, name, value))
            else:
                self.controls[name] = value

    def start(self):
        if self.configuration is None:
            self.configure(self.create_video_configuration({"size": (640, 480)}))
        self.started = True

    @property
    def _mode(self):
        """Unasked, it is the nearest in size."""
        wanted = self.configuration["sensor"].get("output_size", self.configuration["main"]["size"])
        return min(SENSORS[self.model], key=lambda mode: np.abs(np.subtract(mode["size"], wanted)).sum())

    @property
    def share_seen(self):
        """Of the sensor's area. The stream's shape crops the mode."""
        width, height = self.configuration["main"]["size"]
        *_, across, down = self._mode["crop_limits"]
        *_, whole_across, whole_down = SENSORS[self.model][-1]["crop_limits"]
        shape = width / height / (across / down)
        return across * down * min(shape, 1 / shape) / (whole_across * whole_down)

    @property
    def focus_cm(self):
        return (
            100 / self.controls.get("LensPosition", 1) if self.controls.get("AfMode", 0) == MANUAL else None
        )

    def autofocus_cycle(self, wait=None):
        self.set_controls({"AfMode": AUTO, "AfTrigger": 0})
        if not self.board.tuned_for_focus:
            self._await_frames(1, wait)
            raise KeyError("AfState")
        frames, focused = SWEEPS[self.board.subject]
        self._await_frames(CONTROL_DELAY + frames, wait)
        return focused

    def capture_metadata(self, wait=None):
        self._await_frames(1, wait)
        gains = {} if self.model == "imx296" else {"ColourGains": (1.8, 1.6)}
        return {"ExposureTime": 27_000, "AnalogueGain": 2.0, **gains}

    def capture_array(self, name="main", wait=None):
        self._await_frames(1, wait)
        self.board.step("capture")
        colour = self._queued if self.configuration["queue"] and self._queued else self.board.colour
        self._queued = self.board.colour
        stream = self.configuration[name]
        pixel = {"RGB888": colour, "BGR888": colour[::-1], "XBGR8888": (*colour[::-1], 255)}[stream["format"]]
        width, height = stream["size"]
        padded = np.full((height, (width + 63) // 64 * 64, len(pixel)), pixel, np.uint8)
        return padded[:, :width]

    def _await_frames(self, count, wait):
        """One job. If it times out it stays in the queue, and those behind it wait too."""
        deadline = math.inf if wait in (None, False) or wait is True else self.board.now + wait
        flowing = self.started and not self.board.loose and not self._dead_job
        if deadline == math.inf and (count == math.inf or not flowing):
            raise Hang("a job without a time limit")
        last = max(self._frames, DROPPED_FRAMES) + count
        while self._frames < last:
            if not flowing or self.board.now + self._frame_seconds > deadline:
                self.board.now, self._dead_job = deadline, True
                raise TimeoutError
            self._next_frame()

    @property
    def _frame_seconds(self):
        shortest, _ = self.controls.get("FrameDurationLimits", (33_333, 33_333))
        return max(shortest / 1e6, 1 / self._mode["fps"])

    def _next_frame(self):
        self.board.now += self._frame_seconds
        self._frames += 1
        while self._pending and self._pending[0][0] <= self._frames:
            _, name, value = self._pending.pop(0)
            self.controls[name] = value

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
            del self.allocator  # an AttributeError if the start got no further
