"""What Pillow does not tell of a JPEG: how it is laid out, and whether it is whole."""

import math
import os
from dataclasses import dataclass
from typing import BinaryIO

END_MARKER = b"\xff\xd9"
MOST_HEADER = 4_000_000  # bytes; Pillow keeps them all, and a phone's depth map and previews take under 2 MB

_MOST_SEGMENTS = 1000
_START_OF_SCAN = 0xDA
_START_OF_FRAME = set(range(0xC0, 0xD0)) - {0xC4, 0xC8, 0xCC}
_SEQUENTIAL = {0xC0, 0xC1, 0xC9}
_LOSSLESS = {0xC3, 0xC7, 0xCB, 0xCF}
_WITHOUT_LENGTH = {0x00, 0x01, *range(0xD0, 0xDA)}
_NOISE = bytes(range(219, 0, -7)) * 8
FILLER = _NOISE + b"".join(bytes([0xFF, 0xD0 + restart]) + _NOISE for restart in range(8))
"""Changes the picture if a decoder reads on into it, wherever the real data stopped."""


@dataclass(frozen=True)
class JpegLayout:
    header: int  # bytes before the pixels
    buffered: float  # bytes a pixel that the decoder holds at full size, however small a picture is asked for


def layout_of(file: BinaryIO) -> JpegLayout:
    """Raises ``ValueError`` if the header is damaged. Leaves the file at its start."""
    file.seek(2)
    kind, frame = 0, b""
    for _ in range(_MOST_SEGMENTS):
        marker = _next_marker(file)
        length = int.from_bytes(file.read(2)) - 2
        if length < 0 or marker in _LOSSLESS:
            break
        if marker in _START_OF_FRAME:
            kind, frame = marker, file.read(length)
        elif marker == _START_OF_SCAN and len(frame) > 7:
            # Only a picture that comes in one scan can be decoded row by row.
            one_scan = kind in _SEQUENTIAL and file.read(1) == frame[5:6]
            layout = JpegLayout(file.tell(), 0 if one_scan else 2 * _samples_a_pixel(frame[7::3]))
            file.seek(0)
            return layout
        else:
            file.seek(length, os.SEEK_CUR)
    raise ValueError("the header is damaged")


def _next_marker(file: BinaryIO) -> int:
    """Decoders pass over stray bytes between segments, and some cameras write them."""
    last = b""
    for _ in range(1 << 12):
        if not (byte := file.read(1)):
            break
        if last == b"\xff" and byte != b"\xff" and byte[0] not in _WITHOUT_LENGTH:
            return byte[0]
        last = byte
    raise ValueError("the header is damaged")


def _samples_a_pixel(sampling: bytes) -> float:
    """Each byte holds one channel's sampling factors, across and down."""
    factors = [divmod(byte, 16) for byte in sampling]
    finest = math.prod(max(way) for way in zip(*factors, strict=True))
    return sum(across * down for across, down in factors) / max(1, finest)
