"""Tells a picture's format from its first bytes. A file's name plays no part."""

import re
from typing import BinaryIO

FORMATS = ("JPEG", "PNG", "WEBP", "HEIF", "AVIF", "BMP", "TIFF", "GIF", "PPM")  # as Pillow names them
FORMATS_IN_WORDS = "JPEG, PNG, WebP, HEIC, AVIF, BMP, TIFF, GIF or PPM"

_HEAD = 256  # bytes
_SIGNATURES = {
    "JPEG": rb"\xff\xd8\xff",
    "PNG": rb"\x89PNG",
    "WEBP": rb"RIFF....WEBP",
    "BMP": rb"BM.{12}[\x0c-\x7c]\0\0\0",
    "TIFF": rb"II[*+]\0|MM\0[*+]",
    "GIF": rb"GIF8[79]a",
    "PPM": rb"P[1-6f]\s+(#|\d+\s+\d)",
}
# These share their container with MP4 films. AVIF comes first, as it also lists HEIF's general brands.
_BRANDS = {
    "AVIF": {b"avif", b"avis"},
    "HEIF": {b"heic", b"heix", b"hevc", b"hevx", b"heim", b"heis", b"mif1", b"msf1"},
}


def format_of(file: BinaryIO) -> str | None:
    """One of ``FORMATS``, or None for any other file. Leaves the file at its start."""
    file.seek(0)
    head = file.read(_HEAD)
    file.seek(0)
    if head[4:8] == b"ftyp":
        box = head[: int.from_bytes(head[:4])]
        brands = {box[start : start + 4] for start in range(8, len(box), 4)}
        return next((name for name, known in _BRANDS.items() if brands & known), None)
    return next((name for name, start in _SIGNATURES.items() if re.match(start, head, re.DOTALL)), None)


def holds_marker(file: BinaryIO, marker: bytes) -> bool:
    """Whether the rest of the file has this end marker, which finds a cut file without decoding it."""
    start, tail = file.tell(), b""
    while marker not in tail and (chunk := file.read(1 << 20)):
        tail = tail[-len(marker) :] + chunk
    file.seek(start)
    return marker in tail
