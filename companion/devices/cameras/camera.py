"""What every source of frames has in common."""

from typing import Protocol

import cv2
import numpy as np

from companion.errors import CompanionError
from companion.vision.frame import Frame
from companion.vision.pictures import Picture


class CameraLost(CompanionError):
    """The camera is absent, busy or has stopped. Opening it again later may work."""


class CameraAbsent(CameraLost):
    """There is no such camera here, as opposed to one that is here and fails."""


class Camera(Protocol):
    @property
    def name(self) -> str:
        """As a person would call it: "Pi camera (imx708)"."""

    def read(self) -> Frame | None:
        """Wait for the next frame. None at the end of a file. Raises ``CameraLost``."""

    def close(self) -> None:
        """Never raises."""


def tidy(picture: Picture, longest: int) -> Picture:
    """Three channels, and no side longer than ``longest`` pixels."""
    if picture.ndim == 2 or picture.shape[2] == 1:
        picture = np.asarray(cv2.cvtColor(picture, cv2.COLOR_GRAY2BGR), np.uint8)
    elif picture.shape[2] == 4:
        picture = np.ascontiguousarray(picture[..., :3])
    height, width = picture.shape[:2]
    scale = longest / max(height, width)
    if scale >= 1:
        return picture
    size = max(1, round(width * scale)), max(1, round(height * scale))
    return np.asarray(cv2.resize(picture, size, interpolation=cv2.INTER_AREA), np.uint8)


def silence_opencv() -> None:
    """OpenCV logs each failed attempt to standard error, where we give one clear line instead."""
    # The function moved between OpenCV's versions.
    getattr(cv2.utils, "logging", cv2).setLogLevel(0)
