"""A USB or laptop webcam, through OpenCV."""

import os
import sys
import time
from collections.abc import Callable
from pathlib import Path

import cv2
import numpy as np

from companion.devices.cameras.camera import CameraAbsent, CameraLost, silence_opencv, tidy
from companion.settings.schema import CameraSettings
from companion.vision.frame import Frame
from companion.vision.pictures import Picture

STABLE_NAMES = Path("/dev/v4l/by-id")  # lists real cameras only, unlike a Pi's many /dev/video nodes
MOST_DAMAGED = 10  # frames in a row; USB garbles the odd one, above all just after starting
EARLY = 0.8  # share of the frame period after which a frame is taken, as webcams keep no exact beat
PAUSE = 0.005  # seconds after a frame that came too soon: DirectShow's grab does not wait for a new one
# By platform. Left to choose, OpenCV tries others too, which write their complaints over the game.
BACKENDS = {"linux": cv2.CAP_V4L2, "darwin": cv2.CAP_AVFOUNDATION, "win32": cv2.CAP_DSHOW}


def find_webcams() -> list[int | str]:
    named: list[int | str] = [str(path) for path in sorted(STABLE_NAMES.glob("*-video-index0"))]
    return named or [0]


def ask_permission() -> None:
    """Have macOS ask the user for the camera, which OpenCV can do only on the main thread."""
    if sys.platform == "darwin":
        silence_opencv()
        cv2.VideoCapture(0, cv2.CAP_AVFOUNDATION).release()
        os.environ["OPENCV_AVFOUNDATION_SKIP_AUTH"] = "1"  # so that it does not ask again on other threads


def _why_not(device: int | str) -> CameraLost:
    if sys.platform != "linux":
        return CameraLost(f"webcam {device} is unplugged, in use, or barred by the privacy settings")
    path = f"/dev/video{device}" if isinstance(device, int) else device
    if not os.path.exists(path):
        return CameraAbsent(f"webcam {device} is not plugged in")
    if not os.access(path, os.R_OK | os.W_OK):
        return CameraLost(f"webcam {device} may not be opened: join the group 'video'")
    return CameraLost(f"webcam {device} is in use, or is not a camera")


class Webcam:
    """Call ``read`` without pause: a webcam queues four frames, and a late caller gets the oldest."""

    def __init__(
        self, device: int | str, settings: CameraSettings, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self.name = f"webcam {device}"
        self._clock = clock
        self._width = settings.width
        self._period = EARLY / settings.frames_per_second
        self._due = -np.inf
        silence_opencv()
        self._capture = cv2.VideoCapture(device, BACKENDS.get(sys.platform, cv2.CAP_ANY))
        if self._capture.isOpened():
            self._capture.set(cv2.CAP_PROP_FRAME_WIDTH, settings.width)
            self._capture.set(cv2.CAP_PROP_FRAME_HEIGHT, settings.width * 3 // 4)
            # Uncompressed frames of this size crawl over USB 2. DirectShow forgets this if the size follows.
            self._capture.set(cv2.CAP_PROP_FOURCC, int.from_bytes(b"MJPG", "little"))
            self._capture.set(cv2.CAP_PROP_BUFFERSIZE, 2)
        # A camera that another program holds opens well enough, and fails only here.
        if not self._capture.grab():
            self.close()
            raise _why_not(device)

    def read(self) -> Frame:
        """Frames that come too soon are taken off the queue without being decoded."""
        damaged = 0
        while self._capture.grab():
            now = self._clock()
            if now < self._due:
                time.sleep(PAUSE)
                continue
            if (picture := self._decode()) is not None:
                self._due = now + self._period
                return Frame(tidy(picture, self._width), now)
            damaged += 1
            if damaged == MOST_DAMAGED:
                raise CameraLost(f"{self.name} sends pictures that cannot be decoded: try another width")
        raise CameraLost(f"{self.name} has stopped: check its cable")

    def _decode(self) -> Picture | None:
        try:
            _, decoded = self._capture.retrieve()
        except cv2.error:
            return None
        if decoded is None:
            return None
        picture = np.asarray(decoded, np.uint8)
        return self._cut_into_rows(picture) if len(picture) == 1 else picture

    def _cut_into_rows(self, raw: Picture) -> Picture | None:
        """OpenCV 4.11 hands over a BGR24 frame as one row of bytes. The driver may have padded each line."""
        width = int(self._capture.get(cv2.CAP_PROP_FRAME_WIDTH))
        height = int(self._capture.get(cv2.CAP_PROP_FRAME_HEIGHT))
        if not 0 < 3 * width * height <= raw.size or raw.size % height:
            return None
        return np.ascontiguousarray(raw.reshape(height, -1)[:, : 3 * width]).reshape(height, width, 3)

    def close(self) -> None:
        self._capture.release()
