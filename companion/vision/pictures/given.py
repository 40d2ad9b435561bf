"""A picture in whichever form another program has it."""

import io
import os
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image

from companion.vision.pictures.errors import NotAPicture
from companion.vision.pictures.loading import Loaded, decode_with_scale, load_with_scale
from companion.vision.pictures.pixels import to_bgr

_TO_RGB = {1: cv2.COLOR_GRAY2RGB, 3: cv2.COLOR_BGR2RGB, 4: cv2.COLOR_BGRA2RGBA}  # by channels


def load_given(given: object) -> Loaded:
    if isinstance(given, str | os.PathLike):
        if "\0" in os.fsdecode(given):
            raise NotAPicture("a file's name cannot hold a null character")
        return load_with_scale(given)
    if isinstance(given, bytes | bytearray | memoryview):
        return decode_with_scale(io.BytesIO(given), "the bytes given")
    if isinstance(given, np.ndarray):
        return _from_array(given)
    if given is None:
        raise NotAPicture("the picture is None, which is what OpenCV gives when it cannot read one")
    raise NotAPicture(f"a picture is a path, bytes or an OpenCV array, not {type(given).__name__}")


def _from_array(array: NDArray[Any]) -> Loaded:
    """It is reduced as a file is, so that both give the same reading."""
    channels = array.shape[2] if array.ndim == 3 else 1
    if array.dtype != np.uint8 or array.ndim not in (2, 3) or channels not in _TO_RGB or not array.size:
        raise NotAPicture(
            f"an array must be a uint8 picture in BGR, BGRA or grey, not {array.dtype} of shape {array.shape}"
        )

    def rows(top: int, bottom: int) -> Image.Image:
        return Image.fromarray(cv2.cvtColor(np.ascontiguousarray(array[top:bottom]), _TO_RGB[channels]))

    picture = to_bgr(rows, (array.shape[1], array.shape[0]))
    return Loaded(picture, max(array.shape[:2]) / max(picture.shape[:2]))
