"""A Raspberry Pi camera on its ribbon cable, through picamera2."""

import contextlib
import importlib
import os
import time
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np

from companion.devices.cameras.camera import CameraAbsent, CameraLost
from companion.devices.cameras.pi_exposure import Exposure
from companion.settings.schema import CameraSettings
from companion.vision.frame import Frame

CAPTURE_WAIT = 2.0  # seconds; with a loose cable a capture never ends by itself
# libcamera counts frames, not seconds, so the camera starts at its own pace whatever the settings ask for.
STARTING_RATE = 30.0  # frames a second; libcamera's algorithms run no faster
DROPPED_FRAMES = 8  # at the start, while exposure and white balance settle
SWEEP_FRAMES = 120  # for the longest sweep of the lens, which is over a plain surface
FRAME_MARGIN = 2  # a busy Pi misses frames
USUAL_FOCUS_CM = 30.0  # for when autofocus finds nothing to hold on to, as over plain cloth
MANUAL_FOCUS = 0  # libcamera's AfModeManual
BUFFERS = 3  # a frame is 3.7 MB of the little memory that a Zero 2 W sets aside for its camera


def _picamera2() -> Any:
    os.environ.setdefault("LIBCAMERA_LOG_LEVELS", "*:ERROR")
    try:
        return importlib.import_module("picamera2").Picamera2
    except ImportError as error:
        if error.name != "picamera2":
            raise CameraLost(f"picamera2 cannot be loaded: {error}") from error
        raise CameraAbsent("picamera2 is not installed: sudo apt install python3-picamera2") from error
    except ValueError as error:
        raise CameraLost("picamera2 does not fit this numpy: use the numpy that apt installs") from error


def _ribbon_camera(picamera2: Any) -> tuple[int, str]:
    """Its place in the list, and its sensor. USB webcams are listed too, but cannot be driven as we need."""
    try:
        cameras = picamera2.global_camera_info()
    except RuntimeError as error:
        raise CameraLost(f"libcamera does not start: {error}") from error
    for place, found in enumerate(cameras):
        if "usb" not in found["Id"].lower():
            return place, found["Model"]
    raise CameraAbsent("no Pi camera found: check its cable, and that you are in the group 'video'")


def _explain(error: BaseException) -> str:
    while error.__cause__:  # picamera2 wraps the reason in errors that say nothing
        error = error.__cause__
    if isinstance(error, TimeoutError):
        return "no pictures come, so check its cable"
    if isinstance(error, PermissionError):
        return f"join the group 'video' to use {error.filename}"
    if "busy" in str(error):
        return "it is busy in another program"
    return str(error) if isinstance(error, RuntimeError | OSError) else repr(error)


def _wait_for(frames: int, rate: float) -> float:
    return CAPTURE_WAIT + FRAME_MARGIN * frames / rate


def _full_view(modes: Sequence[Mapping[str, Any]], width: int) -> Mapping[str, Any]:
    """The smallest mode that sees the whole sensor and is wide enough. Left to itself, picamera2 crops."""

    def view(mode: Mapping[str, Any]) -> int:
        return mode["crop_limits"][2] * mode["crop_limits"][3]

    widest = max(map(view, modes))
    whole = sorted((mode for mode in modes if view(mode) >= 0.99 * widest), key=lambda mode: mode["size"])
    return next((mode for mode in whole if mode["size"][0] >= width), whole[-1])


class PiCamera:
    def __init__(self, settings: CameraSettings, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        picamera2 = _picamera2()
        number, sensor = _ribbon_camera(picamera2)
        self.name = f"Pi camera ({sensor})"
        # In two steps, because a Picamera2 that fails half way keeps the camera until it is closed.
        self._device = picamera2.__new__(picamera2)
        try:
            self._device.__init__(number)
            self._start(settings)
            self._exposure = Exposure(self._device, settings.mains_hz, CAPTURE_WAIT)
        except Exception as error:  # libcamera's bindings can raise anything
            self.close()
            raise CameraLost(f"the Pi camera does not start: {_explain(error)}") from error

    def _start(self, settings: CameraSettings) -> None:
        mode = _full_view(self._device.sensor_modes, settings.width)
        rate = min(STARTING_RATE, mode["fps"])
        across, down = mode["size"]
        width = min(settings.width, across)
        configuration = self._device.create_video_configuration(
            # picamera2's names read backwards: "RGB888" gives the blue, green, red that OpenCV wants.
            main={"size": (width, round(width * down / across)), "format": "RGB888"},
            sensor={"output_size": mode["size"], "bit_depth": mode["bit_depth"]},
            controls={"FrameRate": rate},
            buffer_count=BUFFERS,
            queue=False,  # a frame kept from earlier would show what lay there then
        )
        self._device.configure(configuration)
        self._device.start()
        self._device.capture_metadata(wait=_wait_for(DROPPED_FRAMES, rate))
        self._focus(settings.focus_cm, rate)
        self._device.set_controls({"FrameRate": settings.frames_per_second})

    def _focus(self, centimetres: float, rate: float) -> None:
        if "LensPosition" not in self._device.camera_controls:
            return
        if centimetres or not self._autofocus(rate):
            dioptres = 100 / (centimetres or USUAL_FOCUS_CM)
            self._device.set_controls({"AfMode": MANUAL_FOCUS, "LensPosition": dioptres})

    def _autofocus(self, rate: float) -> bool:
        try:
            return self._device.autofocus_cycle(wait=_wait_for(SWEEP_FRAMES, rate))
        except (TimeoutError, KeyError):  # KeyError: the sensor's tuning file has no autofocus
            self._device.cancel_all_and_flush()
            return False

    def read(self) -> Frame:
        try:
            picture = np.ascontiguousarray(self._device.capture_array("main", wait=CAPTURE_WAIT))
            frame = Frame(picture, self._clock())
            self._exposure.follow(frame)
        except Exception as error:  # as at the start
            raise CameraLost(f"the Pi camera has stopped: {_explain(error)}") from error
        return frame

    def close(self) -> None:
        # A capture that timed out stays first in the queue, and stop() would wait behind it for ever.
        for step in ("cancel_all_and_flush", "stop", "close"):
            with contextlib.suppress(Exception):
                getattr(self._device, step)()
        # A Picamera2 that never got the camera leaves a pipe open, and retrying would use up files.
        if (pipe := getattr(self._device, "notifymeread", None)) and not pipe.closed:
            pipe.close()
            os.close(self._device.notifyme_w)
