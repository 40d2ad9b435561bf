"""What a screen says, caught at the last step before the letters become pixels."""

import re
from dataclasses import dataclass
from unittest.mock import patch

from companion.screens.canvas import Rect
from companion.screens.lettering import Pixel, Smooth
from companion.screens.picture import OLED_SIZES, render


@dataclass
class Writing:
    text: str
    box: Rect  # from the baseline to the top of the capitals


def draw(view, size):
    return render(view, size, "1" if size in OLED_SIZES else "RGB")


def writings(view, size):
    found = []

    def record(font, _draw, x, baseline, text, _colour):
        found.append(Writing(text, Rect(x, baseline - font.cap, font.width(text), font.cap)))

    with patch.object(Pixel, "write", record), patch.object(Smooth, "write", record):
        draw(view, size)
    return found


def says(written, text):
    """Whether the text is there whole, on one line or several."""
    return _squeezed(text) in _squeezed("".join(writing.text for writing in written))


def _squeezed(text):
    return re.sub(r"\s", "", text)
