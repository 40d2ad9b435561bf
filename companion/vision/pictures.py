"""Picture files as people have them, decoded to upright 8-bit BGR.

Pillow reads the header first, so a file that is too large is refused before any of it is decoded.
"""

from __future__ import annotations

import io
import math
import os
import stat
import warnings
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageOps, UnidentifiedImageError

from companion.errors import CompanionError

Picture = NDArray[np.uint8]
"""Rows, columns, and blue, green, red."""

MOST_BYTES = 100_000_000
MOST_PIXELS = 65_000_000  # a 64 megapixel phone photo fits
MOST_JPEG_PIXELS = 130_000_000  # a JPEG is reduced while it is decoded, so it needs far less memory
LONGEST_SIDE = 2560  # pixels; a die of a fiftieth of the picture still has twice the pixels that are read
FORMATS = ("JPEG", "PNG", "WEBP", "HEIF", "BMP", "TIFF", "GIF", "PPM")
SUFFIXES = frozenset(
    {".jpg", ".jpeg", ".png", ".webp", ".heic", ".heif", ".bmp", ".tif", ".tiff", ".gif", ".ppm", ".pgm"}
)
"""Lower-case endings by which the pictures in a folder are told from stray files."""

_SIGNATURES = (b"\xff\xd8\xff", b"\x89PNG", b"GIF8", b"II*\0", b"MM\0*")
_HEIF_BRANDS = (b"heic", b"heix", b"hevc", b"heim", b"heis", b"mif1", b"msf1")
_CHUNK = 1 << 20


class PictureError(CompanionError):
    """A file cannot be used as a picture."""


class NotAPicture(PictureError):
    """It is empty, or of another kind."""


class DamagedPicture(PictureError):
    """It starts as a picture but is cut short or corrupt."""


class OversizedPicture(PictureError):
    """It is beyond the limits above."""


@dataclass(frozen=True)
class Loaded:
    picture: Picture
    reduction: float
    """How many pixels of the upright original one pixel of `picture` spans: 1 unless it is very large."""


def load_picture(path: str | os.PathLike[str]) -> Picture:
    return load_with_scale(path).picture


def load_with_scale(path: str | os.PathLike[str]) -> Loaded:
    name = printable(path)
    try:
        mode = Path(path).stat().st_mode
        if not stat.S_ISREG(mode):
            raise NotAPicture(
                f"{name}: {'a folder' if stat.S_ISDIR(mode) else 'a device or pipe'}, not a picture"
            )
        with open(path, "rb") as file:
            return _decode(file, name)
    except OSError as error:
        raise PictureError(f"{name}: {(error.strerror or 'cannot be read').lower()}") from error


def decode_picture(data: bytes, name: str, most_pixels: int = MOST_PIXELS) -> Picture:
    """`name` is only for messages. `most_pixels` limits the formats that are decoded whole: all but JPEG."""
    return _decode(io.BytesIO(data), printable(name), most_pixels).picture


def printable(path: str | os.PathLike[str]) -> str:
    """A file's name on one line, even if it holds control characters or is not valid UTF-8."""
    text = os.fsencode(path).decode(errors="backslashreplace")
    return "".join(c if c.isprintable() else c.encode("unicode_escape").decode() for c in text)


def _decode(file: BinaryIO, name: str, most_pixels: int = MOST_PIXELS) -> Loaded:
    length = file.seek(0, os.SEEK_END)
    if length == 0:
        raise NotAPicture(f"{name}: the file is empty")
    if length > MOST_BYTES:
        raise OversizedPicture(
            f"{name}: too large at {length / 1e6:.0f} MB; the limit is {MOST_BYTES // 10**6} MB"
        )
    file.seek(0)
    head = file.read(16)
    damaged = DamagedPicture(f"{name}: the picture is cut short or damaged")
    try:
        # Pillow warns of odd metadata and of large sizes; neither is the user's concern.
        with warnings.catch_warnings(action="ignore"), _open(file, head) as image:
            _check_size(image, name, most_pixels)
            if not _is_complete(file, image.format):
                raise damaged
            return _upright_bgr(image)
    except UnidentifiedImageError as error:
        if head.startswith(_SIGNATURES) or head[8:12] in (b"WEBP", *_HEIF_BRANDS):
            raise damaged from error
        raise NotAPicture(f"{name}: not a picture (JPEG, PNG, WebP, HEIC, BMP, TIFF, GIF or PPM)") from error
    except Image.DecompressionBombError as error:
        raise OversizedPicture(
            f"{name}: too large; the limit is {MOST_PIXELS // 10**6} megapixels"
        ) from error
    except MemoryError as error:
        raise OversizedPicture(f"{name}: too large for this machine's memory") from error
    except (OSError, ValueError, SyntaxError, EOFError, RuntimeError) as error:
        raise damaged from error


def _open(file: BinaryIO, head: bytes) -> Image.Image:
    file.seek(0)
    if head[4:8] != b"ftyp":
        return Image.open(file, formats=[name for name in FORMATS if name != "HEIF"])
    # Imported only when needed, since it loads a large library.
    from pillow_heif import register_heif_opener

    register_heif_opener()
    return Image.open(file, formats=["HEIF"])


def _check_size(image: Image.Image, name: str, most_pixels: int) -> None:
    limit = MOST_JPEG_PIXELS if image.format in ("JPEG", "MPO") else most_pixels
    if image.width * image.height > limit:
        size = f"{image.width} x {image.height} pixels"
        raise OversizedPicture(f"{name}: too large at {size}; the limit is {limit // 10**6} megapixels")


def _is_complete(file: BinaryIO, kind: str | None) -> bool:
    """Whether the end marker follows the header, which finds a cut file without decoding it."""
    marker = {"JPEG": b"\xff\xd9", "MPO": b"\xff\xd9", "PNG": b"IEND"}.get(kind or "")
    if marker is None:
        return True
    start, tail = file.tell(), b""
    while marker not in tail and (chunk := file.read(_CHUNK)):
        tail = tail[-len(marker) :] + chunk
    file.seek(start)
    return marker in tail


def _upright_bgr(image: Image.Image) -> Loaded:
    original = max(image.size)
    reduction = 1 << max(0, math.ceil(math.log2(original / LONGEST_SIDE)))
    image.draft(None, (max(1, image.width // reduction), max(1, image.height // reduction)))
    small = _eight_bit(ImageOps.exif_transpose(image) or image)
    small = small.reduce(math.ceil(max(small.size) / LONGEST_SIDE))
    if small.mode == "RGBA":
        # Colours under a transparent pixel are not meant to be seen.
        small = Image.alpha_composite(Image.new("RGBA", small.size, "white"), small)
    picture = cv2.cvtColor(np.asarray(small.convert("RGB")), cv2.COLOR_RGB2BGR)
    return Loaded(np.asarray(picture, np.uint8), original / max(small.size))


def _eight_bit(image: Image.Image) -> Image.Image:
    if image.mode.startswith(("I", "F")):
        # Scaled by the bits in use, since cameras store 10 or 12 of them in 16.
        levels = np.asarray(image)
        top = float(levels.max())
        full = 1.0 if top <= 1 else 2.0 ** max(8, math.ceil(math.log2(top + 1))) - 1
        return Image.fromarray(cv2.convertScaleAbs(levels.astype(np.float32), alpha=255 / full))
    wanted = "RGBA" if image.mode in ("RGBA", "LA", "PA") or "transparency" in image.info else "RGB"
    return image if image.mode == wanted else image.convert(wanted)
