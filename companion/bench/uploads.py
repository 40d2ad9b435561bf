"""For each kind of picture file, the one that costs most memory among those that a phone may send."""

import io
import math
from pathlib import Path
from typing import Any

from PIL import Image
from pillow_heif import register_heif_opener

from companion.vision.pictures.decoders import open_decoder
from companion.web.photos import PHOTO_MEMORY, UPLOAD_MEGABYTES

PHOTO = Path(__file__).with_name("six-dice.jpg")
LARGEST_JPEG = (5120, 5120)  # pixels; it is halved, and no JPEG in one scan gives a larger picture
FIRST_WIDTH = 3200  # pixels, where the search for the dearest size starts
NEAR = 0.96  # share of the limit that is near enough to it
TRIES = 6

_QUICK_HEIF = {"enc_params": {"preset": "ultrafast"}, "tile_size": 512}
KINDS: dict[str, tuple[str, str, dict[str, Any]]] = {
    "progressive.jpg": ("JPEG", "RGB", {"progressive": True, "subsampling": "4:4:4"}),
    "transparent.png": ("PNG", "RGBA", {"compress_level": 1}),
    "phone.heic": ("HEIF", "RGB", _QUICK_HEIF),
    "lossless.webp": ("WEBP", "RGBA", {"lossless": True, "method": 0, "quality": 0}),
    "full-colour.avif": ("AVIF", "RGBA", {"speed": 10, "subsampling": "4:4:4"}),
    "one-strip.tif": ("TIFF", "RGBA", {"compression": "tiff_lzw", "strip_size": 2**30}),
}


def save_dearest_uploads(folder: Path) -> list[Path]:
    register_heif_opener()
    longest = _encoded(LARGEST_JPEG, "JPEG", "RGB", {}).ljust(UPLOAD_MEGABYTES * 2**20, b"\0")
    (folder / "longest.jpg").write_bytes(longest)
    for name, kind in KINDS.items():
        (folder / name).write_bytes(_dearest(*kind))
    return [folder / name for name in ("longest.jpg", *KINDS)]


def _encoded(size: tuple[int, int], kind: str, mode: str, options: dict[str, Any]) -> bytes:
    file = io.BytesIO()
    with Image.open(PHOTO) as photo:
        small = photo.convert(mode)
    if mode == "RGBA":
        small.putalpha(254)  # encoders leave out a channel that is wholly opaque
    small.resize(size, Image.Resampling.NEAREST).save(file, kind, **options)
    return file.getvalue()


def _dearest(kind: str, mode: str, options: dict[str, Any]) -> bytes:
    width, best = FIRST_WIDTH, (0.0, b"")
    for _ in range(TRIES):
        data = _encoded((width, width * 3 // 4), kind, mode, options)
        share = (open_decoder(io.BytesIO(data), kind, len(data)).memory + len(data)) / PHOTO_MEMORY
        if share <= 1:
            best = max(best, (share, data))
        if best[0] >= NEAR:
            break
        width = 8 * int(width / math.sqrt(share) * 0.995 / 8)
    return best[1]
