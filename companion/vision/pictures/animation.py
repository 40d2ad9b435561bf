"""A picture file that is a film: an animated GIF, PNG, WebP or AVIF."""

from collections.abc import Iterator
from itertools import count
from pathlib import Path

from PIL import Image

from companion.vision.pictures.loading import decoding, printable
from companion.vision.pictures.pixels import Picture, rows_of, to_bgr

UNSTATED_DELAY = 0.1  # seconds; browsers show a frame this long when its file says 0 or 0.01


def animation_frames(path: Path) -> Iterator[tuple[Picture, float]]:
    """Each picture, and for how many seconds it is shown. ``load_with_scale`` must have accepted the file."""
    name = printable(path)
    with decoding(name):
        image = Image.open(path)
    with image:
        for number in count():
            with decoding(name):
                try:
                    image.seek(number)
                except EOFError:
                    return
                picture = to_bgr(rows_of(image), image.size)
            seconds = image.info.get("duration", 0) / 1000
            yield picture, seconds if seconds > 0.01 else UNSTATED_DELAY
