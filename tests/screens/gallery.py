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
from companion.table.actions import Command
from companion.table.view import View
from companion.vision.frame import Frame, Shot
from companion.vision.pictures import load_picture
from companion.vision.reader import Reader
from companion.vision.tracker import Tracker
from tests.screens.lettered import draw
from tests.screens.scenes import SCENES
from tests.table.helpers import Players

IMAGES = Path(__file__).parents[2] / "docs" / "images"
HANDFUL = Path(__file__).parents[1] / "fixtures" / "pictures" / "thirty-dice.jpg"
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


def _lcd(view: View) -> Image.Image:
    return draw(view, (320, 240))


def _oled(view: View) -> Image.Image:
    return draw(view, (128, 64)).resize((256, 128), Image.Resampling.NEAREST)


def _counted() -> View:
    """The counter, on a rendered handful that the real reader and tracker have seen."""
    table = Players().table
    table.act(Command.COUNT)
    sighting = Tracker(Reader()).update(Frame(load_picture(HANDFUL), 0.0, Shot.PHOTO))
    assert sighting
    table.see(sighting)
    return table.view


def _examples() -> dict[str, list[Image.Image]]:
    """The pictures that open the manual's pages."""
    players, counted = Players("thirty", "Ann,Bo"), _counted()
    steps = ("throw 6 6 5 2 3 4; take 6 6", "throw 6 5 4 1; take 6 5; throw 3 2", "tap; tap")
    return {
        "playing": [_lcd(players.play(step).view) for step in steps],
        "games": [_lcd(SCENES[name]) for name in ("scouting", "farkle", "yatzy")],
        "counting": [_lcd(counted), _oled(counted)],
        "display": [_lcd(SCENES["lock"]), _oled(SCENES["lock"])],
    }


def _strip(panels: list[Image.Image]) -> Image.Image:
    """Each in a bezel, on a clear ground that suits a light or a dark page."""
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
    pictures = {_path(size): _sheet(size) for size in LAYOUTS}
    pictures |= {IMAGES / f"{name}.png": _strip(panels) for name, panels in _examples().items()}
    for path, picture in pictures.items():
        picture.save(path, optimize=True)
        print(path)


if __name__ == "__main__":
    main()
