"""The manual's pictures of the screens, which are also the tests' reference pictures.

After a change to a screen, run ``python -m tests.screens.gallery`` and look at what it writes.
"""

import math
from functools import cache
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFilter

from companion.screens.lettering import Smooth
from companion.screens.picture import LAYOUTS, OLED_SIZES
from tests.screens.lettered import draw
from tests.screens.scenes import SCENES

IMAGES = Path(__file__).parents[2] / "docs" / "images"
SHEET_WIDTH, MARGIN, CAPTION = 1100, 12, 22  # pixels
BACKGROUND = "#4a515b"
# Of 255, after a slight blur. It leaves room for another FreeType's smoothing, and none for a wrong pip.
TOLERANCE = 40


def _scale(size):
    return 2 if size in OLED_SIZES else 1


def _places(size):
    """Each scene's box on the sheet."""
    width, height = (side * _scale(size) for side in size)
    columns = SHEET_WIDTH // (width + MARGIN)
    for number, name in enumerate(SCENES):
        row, column = divmod(number, columns)
        x, y = MARGIN + column * (width + MARGIN), CAPTION + row * (height + CAPTION)
        yield name, (x, y, x + width, y + height)


def _path(size):
    return IMAGES / f"screens-{size[0]}x{size[1]}.png"


@cache
def _stored_sheet(size):
    with Image.open(_path(size)) as sheet:
        return sheet.convert("RGB")


def reference(scene, size):
    return _stored_sheet(size).crop(dict(_places(size))[scene]).resize(size, Image.Resampling.NEAREST)


def difference(one, other):
    """The largest anywhere, so that a small fault is not lost in a large picture."""
    if one.size != other.size:
        return math.inf
    blurred = [np.asarray(p.convert("RGB").filter(ImageFilter.BoxBlur(1)), int) for p in (one, other)]
    return np.abs(blurred[0] - blurred[1]).max()


def _sheet(size):
    places = dict(_places(size))
    corner = [max(box[edge] for box in places.values()) + MARGIN for edge in (2, 3)]
    sheet = Image.new("RGB", corner, BACKGROUND)
    for name, (x, y, right, bottom) in places.items():
        Smooth(14).write(ImageDraw.Draw(sheet), x, y - 5, name, "white")
        sheet.paste(
            draw(SCENES[name], size).resize((right - x, bottom - y), Image.Resampling.NEAREST), (x, y)
        )
    return sheet


def _front_picture():
    """An OLED between two LCDs, each in a bezel, on a clear ground that suits a light or a dark page."""
    panels = [
        draw(SCENES["keep"], (320, 240)),
        draw(SCENES["attack"], (128, 64)).resize((256, 128), Image.Resampling.NEAREST),
        draw(SCENES["scouting"], (320, 240)),
    ]
    picture = Image.new("RGBA", (sum(p.width + 3 * MARGIN for p in panels) - MARGIN, 240 + 2 * MARGIN))
    x = MARGIN
    for panel in panels:
        y = (picture.height - panel.height) // 2
        bezel = (x - MARGIN, y - MARGIN, x + panel.width + MARGIN - 1, y + panel.height + MARGIN - 1)
        ImageDraw.Draw(picture).rounded_rectangle(bezel, MARGIN, "black", BACKGROUND, 3)
        picture.paste(panel.convert("RGB"), (x, y))
        x += panel.width + 3 * MARGIN
    return picture


def main():
    IMAGES.mkdir(exist_ok=True)
    pictures = {_path(size): _sheet(size) for size in LAYOUTS} | {IMAGES / "display.png": _front_picture()}
    for path, picture in pictures.items():
        picture.save(path, optimize=True)
        print(path)


if __name__ == "__main__":
    main()
