"""From a file to a picture, or to an error that names the cause.

A file that is too large is refused by its header, before any of it is decoded.
"""

import io
import math
import os
import stat
import struct
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

from PIL import Image

from companion.vision.pictures.decoders import Decoder, open_decoder
from companion.vision.pictures.errors import DamagedPicture, NotAPicture, OversizedPicture, PictureError
from companion.vision.pictures.formats import FORMATS_IN_WORDS, format_of
from companion.vision.pictures.pixels import Picture

MOST_BYTES = 100_000_000
MOST_PIXELS = 65_000_000  # a 64 megapixel phone photo fits
MOST_JPEG_PIXELS = 130_000_000  # a JPEG is reduced while it is decoded, so it needs far less memory
MOST_SIDE = 65_535  # pixels, as in a JPEG; decoders keep whole rows, so one endless row would be dear


@dataclass(frozen=True)
class Loaded:
    picture: Picture
    reduction: float
    """How many pixels of the upright original one pixel of `picture` spans: 1 unless it is very large."""
    animated: bool = False
    """The file is a film, and this is its first frame."""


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
            return decode_with_scale(file, name)
    except OSError as error:
        raise PictureError(f"{name}: {(error.strerror or 'cannot be read').lower()}") from error


def decode_picture(data: bytes, name: str, *, most_memory: float = math.inf) -> Picture:
    """`name` is only for messages. A picture whose decoding would take more bytes than allowed is refused."""
    return decode_with_scale(io.BytesIO(data), printable(name), most_memory).picture


def printable(path: str | os.PathLike[str]) -> str:
    """A file's name on one line, even if it holds control characters or is not valid UTF-8."""
    text = os.fsencode(path).decode(errors="backslashreplace")
    return "".join(c if c.isprintable() else c.encode("unicode_escape").decode() for c in text)


@contextmanager
def decoding(name: str) -> Iterator[None]:
    """Turns the many errors of the decoding libraries into ours."""
    try:
        # Pillow warns of odd metadata and of large sizes; neither is the user's concern.
        with warnings.catch_warnings(action="ignore"):
            yield
    except Image.DecompressionBombError as error:
        limits = f"{MOST_PIXELS // 10**6} megapixels, or {MOST_JPEG_PIXELS // 10**6} for a JPEG"
        raise OversizedPicture(f"{name}: too large; the limit is {limits}") from error
    except MemoryError as error:
        raise OversizedPicture(f"{name}: too large for this machine's memory") from error
    except (OSError, ValueError, SyntaxError, EOFError, RuntimeError, IndexError, struct.error) as error:
        raise DamagedPicture(name) from error


def decode_with_scale(file: BinaryIO, name: str, most_memory: float = math.inf) -> Loaded:
    length = file.seek(0, os.SEEK_END)
    if length == 0:
        raise NotAPicture(f"{name}: the file is empty")
    if length > MOST_BYTES:
        raise OversizedPicture(
            f"{name}: too large at {length / 1e6:.0f} MB; the limit is {MOST_BYTES // 10**6} MB"
        )
    if (kind := format_of(file)) is None:
        raise NotAPicture(f"{name}: not a picture ({FORMATS_IN_WORDS})")
    with decoding(name):
        decoder = open_decoder(file, kind, length)
        if limit := _limit_exceeded(decoder, kind, most_memory):
            width, height = decoder.size
            raise OversizedPicture(f"{name}: too large at {width} x {height} pixels; the limit is {limit}")
        picture = decoder.decode()
    return Loaded(picture, max(decoder.size) / max(picture.shape[:2]), decoder.animated)


def _limit_exceeded(decoder: Decoder, kind: str, most_memory: float) -> str:
    """The limit in words, or "" if the picture is within all of them."""
    pixels, most_pixels = math.prod(decoder.size), MOST_JPEG_PIXELS if kind == "JPEG" else MOST_PIXELS
    if decoder.memory > most_memory and (affordable := pixels * most_memory / decoder.memory) < most_pixels:
        megapixels = max(1, int(affordable / 10**6))
        return f"about {megapixels} megapixels for this kind of file: send a smaller copy"
    if pixels > most_pixels:
        return f"{most_pixels // 10**6} megapixels"
    return f"{MOST_SIDE} pixels a side" if max(decoder.size) > MOST_SIDE else ""
