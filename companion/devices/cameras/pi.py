"""A Raspberry Pi camera on its ribbon cable, through picamera2."""

import contextlib
import importlib
import os
import time
import traceback
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np

from companion.devices.cameras.camera import CameraAbsent, CameraLost
from companion.devices.cameras.pi_exposure import Exposure
from companion.settings.schema import CameraSettings
from companion.vision.frame import Frame

CAPTURE_WAIT = 2.0  # seconds; with a loose cable a capture never ends by itself
FOCUS_WAIT = 5.0  # seconds for one sweep of the lens
USUAL_FOCUS_CM = 30.0  # for when autofocus finds nothing to hold on to, as over plain cloth
MANUAL_FOCUS = 0  # libcamera's AfModeManual
BUFFERS = 3  # a frame is 3.7 MB of the little memory that a Zero 2 W sets aside for its camera


def _picamera2() -> Any:
    os.environ.setdefault("LIBCAMERA_LOG_LEVELS", "*:ERROR")
    try:
        return importlib.import_module("picamera2").Picamera2
    except ImportError as error:
        raise CameraAbsent("picamera2 is not installed: sudo apt install python3-picamera2") from error
    except ValueError as error:
        raise CameraLost("picamera2 does not fit this numpy: use the numpy that apt installs") from error


def _ribbon_camera(picamera2: Any) -> tuple[int, str]:
    """Its place in the list, and its sensor. USB webcams are listed too, but cannot be driven as we need."""
    for place, found in enumerate(picamera2.global_camera_info()):
        if "usb" not in found["Id"].lower():
            return place, found["Model"]
    raise CameraAbsent("no Pi camera found: check its cable, and that you are in the group 'video'")


def _close_leaked_pipe(error: Exception) -> None:
    """picamera2 leaves a pipe open when it fails to start. Waiting out a busy camera would use up files."""
    for frame, _ in traceback.walk_tb(error.__traceback__):
        unfinished = frame.f_locals.get("self")
        if (pipe := getattr(unfinished, "notifymeread", None)) and not pipe.closed:
            pipe.close()
            os.close(unfinished.notifyme_w)  # type: ignore[union-attr]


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
        try:
            number, sensor = _ribbon_camera(picamera2)
            self._device = picamera2(number)
        except (IndexError, RuntimeError, OSError) as error:
            _close_leaked_pipe(error)
            cause = error.__cause__ or error
            raise CameraLost(f"the Pi camera is busy or cannot be opened: {cause}") from error
        self.name = f"Pi camera ({sensor})"
        try:
            self._start(settings)
            self._focus(settings.focus_cm)
            self._exposure = Exposure(self._device, settings.mains_hz, CAPTURE_WAIT)
        except (RuntimeError, OSError) as error:
            self.close()
            raise CameraLost(f"the Pi camera does not start: {str(error) or 'check its cable'}") from error

    def _start(self, settings: CameraSettings) -> None:
        mode = _full_view(self._device.sensor_modes, settings.width)
        across, down = mode["size"]
        width = min(settings.width, across)
        configuration = self._device.create_video_configuration(
            # picamera2's names read backwards: "RGB888" gives the blue, green, red that OpenCV wants.
            main={"size": (width, round(width * down / across)), "format": "RGB888"},
            sensor={"output_size": mode["size"], "bit_depth": mode["bit_depth"]},
            controls={"FrameRate": settings.frames_per_second},
            buffer_count=BUFFERS,
            queue=False,  # a frame kept from earlier would show what lay there then
        )
        self._device.configure(configuration)
        self._device.start()

    def _focus(self, centimetres: float) -> None:
        if "LensPosition" not in self._device.camera_controls:
            return
        if centimetres or not self._device.autofocus_cycle(wait=FOCUS_WAIT):
            dioptres = 100 / (centimetres or USUAL_FOCUS_CM)
            self._device.set_controls({"AfMode": MANUAL_FOCUS, "LensPosition": dioptres})

    def read(self) -> Frame:
        try:
            picture = np.ascontiguousarray(self._device.capture_array("main", wait=CAPTURE_WAIT))
            frame = Frame(picture, self._clock())
            self._exposure.follow(frame)
        except (RuntimeError, OSError) as error:
            raise CameraLost(f"the Pi camera has stopped: {str(error) or 'check its cable'}") from error
        return frame

    def close(self) -> None:
        # A capture that timed out stays first in the queue, and stop() would wait behind it for ever.
        for step in ("cancel_all_and_flush", "stop", "close"):
            with contextlib.suppress(RuntimeError, OSError, AttributeError):
                getattr(self._device, step)()
