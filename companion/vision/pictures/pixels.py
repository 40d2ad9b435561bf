"""Turns decoded pixels of any kind into the one kind that the reader takes."""

import math
from collections.abc import Callable, Iterator

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image

Picture = NDArray[np.uint8]
"""Rows, columns, and blue, green, red."""

Rows = Callable[[int, int], Image.Image]
"""Gives a decoded picture's rows from the first number up to the second."""

LONGEST_SIDE = 2560  # pixels; a die of a fiftieth of the picture still has twice the pixels that are read
STRIP = 100_000  # pixels converted at a time, so that a large picture is never in memory twice

# For each value of the orientation tag: whether to swap rows and columns, and OpenCV's code for a flip.
_ORIENTATIONS = {2: (False, 1), 3: (False, -1), 4: (False, 0), 5: (True, None)}
_ORIENTATIONS |= {6: (True, 1), 7: (True, -1), 8: (True, 0)}


def reduced_size(size: tuple[int, int]) -> tuple[int, int]:
    step = math.ceil(max(size) / LONGEST_SIDE)
    return math.ceil(size[0] / step), math.ceil(size[1] / step)


def rows_of(image: Image.Image) -> Rows:
    return lambda top, bottom: image.crop((0, top, image.width, bottom))


def to_bgr(rows: Rows, size: tuple[int, int]) -> Picture:
    """Reduced by a whole number until it fits ``LONGEST_SIDE``."""
    width, height = size
    step = math.ceil(max(size) / LONGEST_SIDE)
    tall = step * max(1, STRIP // (width * step))

    def strips() -> Iterator[Image.Image]:
        return (rows(top, min(top + tall, height)) for top in range(0, height, tall))

    white = _white_level(strips()) if rows(0, 1).mode.startswith(("I", "F")) else None
    picture = np.empty((*reduced_size(size)[::-1], 3), np.uint8)
    for number, strip in enumerate(strips()):
        rgb = np.asarray(_on_white(_eight_bit(strip, white).reduce(step)))
        top = number * tall // step
        picture[top : top + len(rgb)] = cv2.cvtColor(rgb, cv2.COLOR_RGB2BGR)
    return picture


def upright(picture: Picture, orientation: object) -> Picture:
    """``orientation`` is the value of the file's tag, which may be anything."""
    swap, flip = _ORIENTATIONS.get(orientation if isinstance(orientation, int) else 1, (False, None))
    if swap:
        picture = np.asarray(cv2.transpose(picture), np.uint8)
    if flip is not None:
        cv2.flip(picture, flip, picture)
    return picture


def _white_level(strips: Iterator[Image.Image]) -> float:
    """By the bits in use, since cameras store 10 or 12 of them in 16."""
    top = max(float(np.nan_to_num(np.asarray(strip), posinf=0).max()) for strip in strips)
    return 1.0 if top <= 1 else 2.0 ** max(8, math.ceil(math.log2(top + 1))) - 1


def _eight_bit(image: Image.Image, white: float | None) -> Image.Image:
    if white:
        image = Image.fromarray(cv2.convertScaleAbs(np.asarray(image).astype(np.float32), alpha=255 / white))
    wanted = "RGBA" if image.mode in ("RGBA", "LA", "PA") or "transparency" in image.info else "RGB"
    return image if image.mode == wanted else image.convert(wanted)


def _on_white(image: Image.Image) -> Image.Image:
    """Colours under a transparent pixel are not meant to be seen."""
    if image.mode == "RGB":
        return image
    return Image.alpha_composite(Image.new("RGBA", image.size, "white"), image).convert("RGB")
