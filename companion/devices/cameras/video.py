"""A video file."""

import os
from collections.abc import Iterator
from pathlib import Path

import cv2
import numpy as np

from companion.devices.cameras import containers
from companion.devices.cameras.camera import silence_opencv
from companion.devices.cameras.pacing import paced
from companion.errors import CompanionError
from companion.vision.frame import Frame

MOST_PIXELS = 4096 * 2304  # a decoder keeps a dozen frames, and larger ones would fill a Pi's memory
USUAL_RATE = 30.0  # frames a second, for a stream that states none


class Video:
    def __init__(self, path: Path) -> None:
        self.name = str(path)
        self._capture = _open(path)
        self._frames = paced(self._stored_frames())

    def read(self) -> Frame | None:
        return next(self._frames, None)

    def close(self) -> None:
        self._frames.close()
        self._capture.release()

    def _stored_frames(self) -> Iterator[Frame]:
        capture = self._capture
        rate = capture.get(cv2.CAP_PROP_FPS)
        period = 1 / (rate if 0 < rate < 1000 else USUAL_RATE)
        # OpenCV 4.6 gives a phone's video its quarter turn the wrong way.
        turned = capture.get(cv2.CAP_PROP_ORIENTATION_META) % 180 == 90
        upside_down = turned and cv2.__version__.startswith("4.6.")
        time: float | None = None
        while capture.grab():
            if (picture := capture.retrieve()[1]) is not None:
                # Phones vary their frame rate, so the stamps count; a raw stream has none.
                stamp = capture.get(cv2.CAP_PROP_POS_MSEC) / 1000
                time = 0.0 if time is None else stamp if stamp > time else time + period
                yield Frame(np.asarray(cv2.flip(picture, -1) if upside_down else picture, np.uint8), time)
        if time is None:
            raise CompanionError(f"{self.name} has no frame that can be decoded: convert it to H.264")


def _open(path: Path) -> cv2.VideoCapture:
    silence_opencv()
    os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")  # quiet
    try:
        with path.open("rb") as file:
            if fault := containers.fault(file):
                raise CompanionError(f"{path} {fault}")
            file.seek(0)
            name = str(path.absolute())
            # A name that is not valid UTF-8 crashes OpenCV.
            capture = cv2.VideoCapture(
                name if name.isprintable() else f"/dev/fd/{file.fileno()}", cv2.CAP_FFMPEG
            )
    except OSError as error:
        raise CompanionError(f"cannot read {path}: {error.strerror}") from error
    if not capture.isOpened():
        raise CompanionError(f"{path} is not a video, or is damaged")
    width, height = (int(capture.get(side)) for side in (cv2.CAP_PROP_FRAME_WIDTH, cv2.CAP_PROP_FRAME_HEIGHT))
    if width * height > MOST_PIXELS:
        capture.release()
        raise CompanionError(f"{path} is too large at {width}x{height}: the limit is 4K")
    capture.set(cv2.CAP_PROP_ORIENTATION_AUTO, 1)
    return capture
