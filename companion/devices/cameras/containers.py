"""Tells from a few bytes whether a file can be a whole video, before a decoder is let loose on it."""

import os
from typing import BinaryIO

_MATROSKA = b"\x1a\x45\xdf\xa3"
_SEGMENT = b"\x18\x53\x80\x67"
_FIRST_BOXES = (b"ftyp", b"moov", b"mdat", b"wide", b"free")
_MOST_BOXES = 10_000  # a bound on the time spent; only a fragmented MP4 has more than a handful


def fault(file: BinaryIO) -> str:
    """What is wrong, as the end of a sentence about the file, or ""."""
    size = os.fstat(file.fileno()).st_size
    head = file.read(256)
    if not head:
        return "is empty"
    if head.isascii() and b"\0" not in head:
        # FFmpeg would draw a text file as a film, and follow a playlist wherever it points.
        return "is not a video"
    return "is cut short: copy it again" if _promised_size(file, head, size) > size else ""


def _promised_size(file: BinaryIO, head: bytes, size: int) -> int:
    if head[4:8] in _FIRST_BOXES:
        return _end_of_boxes(file, size)
    if head.startswith(b"RIFF"):
        length = int.from_bytes(head[4:8], "little")
        return 0 if length == 0xFFFFFFFF else 8 + length
    if head.startswith(_MATROSKA) and _SEGMENT in head[:-12]:
        start = head.index(_SEGMENT) + len(_SEGMENT)
        width = 9 - max(1, head[start].bit_length())
        unknown = (1 << 7 * width) - 1  # written by browsers and other live recorders
        length = int.from_bytes(head[start : start + width]) & unknown
        return 0 if length == unknown else start + width + length
    return 0


def _end_of_boxes(file: BinaryIO, size: int) -> int:
    """Where the last box of an MP4 or QuickTime file says that it ends."""
    end = 0
    for _ in range(_MOST_BOXES):
        file.seek(min(end, size))
        box = file.read(16)
        length = int.from_bytes(box[:4])
        if length == 1:
            length = int.from_bytes(box[8:16])
        # Some phones append notes of their own, which are not boxes.
        if length < 8 or box[4:8] not in (*_FIRST_BOXES, b"moof", b"uuid", b"skip"):
            break
        end += length
    return end
