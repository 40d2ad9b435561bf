"""One decoder for each kind of file. Each reads the header first, and knows from it what decoding will cost.

The costs are measured: `companion bench web` uploads the dearest accepted picture of each kind.
"""

import io
import math
import zlib
from typing import BinaryIO, Protocol

import numpy as np
from PIL import ExifTags, Image, PngImagePlugin

from companion.vision.pictures import jpeg
from companion.vision.pictures.formats import holds_marker
from companion.vision.pictures.pixels import LONGEST_SIDE, Picture, reduced_size, rows_of, to_bgr, upright

# A PNG's notes are unpacked with its header, and by default a small file may hold 64 MB of them.
PngImagePlugin.MAX_TEXT_MEMORY = 2_000_000

# Bytes a pixel that a format's library holds beside Pillow's own picture.
_LIBRARY_BYTES = {"WEBP": 13, "AVIF": 12, "TIFF": 9, "PPM": 8, "GIF": 1, "BMP": 2}
# Bytes a pixel for a HEIC: as phones make them, with full colour or transparency, and with over 8 bits.
_PLAIN_HEIF_BYTES, _RICH_HEIF_BYTES, _DEEP_HEIF_BYTES = 5.2, 13, 21


class Decoder(Protocol):
    """Raises Pillow's errors, and ``EOFError`` for a file that is cut short."""

    size: tuple[int, int]  # pixels across and down
    memory: float  # bytes that decoding takes at its peak
    animated: bool

    def decode(self) -> Picture: ...


def open_decoder(file: BinaryIO, kind: str, length: int) -> Decoder:
    """``kind`` is one of ``FORMATS``, and ``length`` is the file's, in bytes."""
    if kind == "JPEG":
        return _Jpeg(file, length)
    return _Heif(file) if kind == "HEIF" else _Whole(file, kind, length)


def _result_bytes(size: tuple[int, int]) -> int:
    return 3 * math.prod(reduced_size(size))


def _image_bytes(image: Image.Image) -> int:
    """Pillow keeps three channels in four bytes, and a pointer to each row."""
    depth = 1 if image.mode in ("1", "L", "P") else 2 if image.mode.startswith("I;16") else 4
    return (depth * image.width + 8) * image.height


def _pixels_of(image: Image.Image) -> Picture:
    """Closes the image."""
    image.load()
    picture = to_bgr(rows_of(image), image.size)
    orientation = image.getexif().get(ExifTags.Base.Orientation)
    image.close()
    return upright(picture, orientation)


class _Whole:
    """A format that Pillow decodes at full size."""

    def __init__(self, file: BinaryIO, kind: str, length: int) -> None:
        self._image = image = Image.open(file, formats=[kind])
        self._whole = kind != "PNG" or holds_marker(file, b"IEND")
        self.size = image.size
        self.animated = kind != "TIFF" and getattr(image, "is_animated", False)
        library = _LIBRARY_BYTES.get(kind, 0) * math.prod(self.size) + (0 if kind == "PNG" else 2 * length)
        self.memory = float(_image_bytes(image) + library + _result_bytes(self.size))

    def decode(self) -> Picture:
        if not self._whole:
            raise EOFError("there is no end marker")
        return _pixels_of(self._image)


class _Jpeg:
    """A JPEG is reduced while it is decoded."""

    animated = False

    def __init__(self, file: BinaryIO, length: int) -> None:
        layout = jpeg.layout_of(file)
        if layout.header > jpeg.MOST_HEADER:
            raise ValueError("the header is too long")
        self._file, self._image = file, Image.open(file, formats=["JPEG"])
        self._ends = holds_marker(file, jpeg.END_MARKER)
        self.size = self._image.size
        buffer = layout.buffered * math.prod(self.size)
        self._shrink(self._image)
        copies = 3 * layout.header + (0 if self._ends else length)
        self.memory = _image_bytes(self._image) + buffer + _result_bytes(self._image.size) + copies

    def decode(self) -> Picture:
        if self._ends:
            return _pixels_of(self._image)
        # If only the marker is missing, it makes no difference what comes before the one that we add.
        checksum = zlib.crc32(self._ended_by(jpeg.FILLER + jpeg.END_MARKER).data)
        picture = self._ended_by(jpeg.END_MARKER)
        if zlib.crc32(picture.data) != checksum:
            raise EOFError("pixels are missing")
        return picture

    def _ended_by(self, ending: bytes) -> Picture:
        self._file.seek(0)
        # The marker's first byte may still be there.
        data = self._file.read().removesuffix(jpeg.END_MARKER[:1]) + ending
        return _pixels_of(self._shrink(Image.open(io.BytesIO(data), formats=["JPEG"])))

    @staticmethod
    def _shrink(image: Image.Image) -> Image.Image:
        reduction = 1 << max(0, math.ceil(math.log2(max(image.size) / LONGEST_SIDE)))
        image.draft(None, (max(1, image.width // reduction), max(1, image.height // reduction)))
        return image


class _Heif:
    """Read without Pillow, whose copy of the pixels would not fit beside the library's own on a Pi Zero."""

    animated = False

    def __init__(self, file: BinaryIO) -> None:
        # Imported only when needed, since it loads a large library.
        import pillow_heif

        self._heif = pillow_heif.open_heif(file, remove_stride=False)
        self.size = self._heif.size
        info = self._heif.info
        plain = info.get("chroma") == 420 and not self._heif.has_alpha
        cost = _DEEP_HEIF_BYTES if info["bit_depth"] > 8 else _PLAIN_HEIF_BYTES if plain else _RICH_HEIF_BYTES
        self.memory = float(cost * math.prod(self.size))

    def decode(self) -> Picture:
        """The library applies the rotation."""
        pixels = np.asarray(self._heif)
        width, height = self._heif.size
        return to_bgr(lambda top, bottom: Image.fromarray(pixels[top:bottom, :width]), (width, height))
