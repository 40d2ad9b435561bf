"""Writing that cannot be drawn letter by letter from DejaVu: Chinese, Arabic, Hindi and the like.

Its fonts come from the system, and none is opened until a name needs it.
"""

import re
import unicodedata
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont, features

from companion.screens.fitting import ELLIPSIS

SYSTEM_FONTS = Path("/usr/share/fonts/truetype")
EAST_ASIAN_FONT = "wqy/wqy-zenhei.ttc"
BITMAP_FACE = 2  # of that file: the one with letters drawn for small screens
FIRST_SHAPED = "\u0590"  # Latin, Greek, Cyrillic and Armenian come before it
PLAIN_SCRIPTS = ("LATIN", "GREEK", "CYRILLIC", "GEORGIAN", "MODIFIER", "COMBINING")
EAST_ASIAN = "East Asian"


@dataclass(frozen=True)
class Run:
    """Letters of one script, in the order in which they are read."""

    text: str
    script: str = ""  # empty for what DejaVu or the pixel font draws

    @property
    def right_to_left(self) -> bool:
        return unicodedata.bidirectional(self.text[0]) in ("R", "AL")


@lru_cache(maxsize=1024)
def script_of(letter: str) -> str:
    """Such as "Devanagari", if the system has a font for it. Else ""."""
    if letter < FIRST_SHAPED:
        return ""
    first_word, kind = unicodedata.name(letter, "").partition(" ")[0], unicodedata.category(letter)[0]
    if unicodedata.east_asian_width(letter) in "WFH" and kind != "S":
        script = EAST_ASIAN
    elif kind in "LM" and first_word not in PLAIN_SCRIPTS:
        script = first_word.title()
    else:
        return ""
    return script if _font_file(script, sharp=False).is_file() else ""


def is_plain(text: str) -> bool:
    return text.isascii() or not any(map(script_of, text))


def runs(text: str) -> list[Run]:
    """From left to right. The line is English, so only a name's own letters run the other way."""
    found: list[Run] = []
    for place, letter in enumerate(text):
        script, last = script_of(letter), found[-1] if found else None
        following = text[place + 1 : place + 2]
        if last and letter in " -'" and following and script_of(following) == last.script:
            script = last.script
        if last and letter == ELLIPSIS and last.script and last.right_to_left:
            found.insert(-1, Run(letter))
        elif last and last.script == script:
            found[-1] = Run(last.text + letter, script)
        else:
            found.append(Run(letter, script))
    # The fonts of other scripts have no hyphen or apostrophe.
    return [part for run in found for part in _split_at_signs(run)]


def _split_at_signs(run: Run) -> list[Run]:
    parts = re.split(r"([-'])", run.text) if run.script else [run.text]
    split = [Run(part, run.script * (part not in "-'")) for part in parts if part]
    return split[::-1] if run.script and run.right_to_left else split


@lru_cache(maxsize=1024)
def run_width(run: Run, size: int, sharp: bool) -> int:
    if run.script == EAST_ASIAN:  # its letters are square, so its large font need not be opened
        return sum(size if unicodedata.east_asian_width(sign) in "WF" else size // 2 for sign in run.text)
    return round(_font(run.script, size, sharp).getlength(_ordered(run), "1" if sharp else "L"))


def write_run(draw: ImageDraw.ImageDraw, x: int, baseline: int, run: Run, size: int, colour: str) -> None:
    draw.bitmap((x - size, baseline - 2 * size), _shape(run, size, draw.mode == "1"), fill=colour)


@lru_cache(maxsize=48)
def _shape(run: Run, size: int, sharp: bool) -> Image.Image:
    shape = Image.new("1" if sharp else "L", (run_width(run, size, sharp) + 2 * size, 3 * size))
    font = _font(run.script, size, sharp)
    ImageDraw.Draw(shape).text((size, 2 * size), _ordered(run), font=font, fill="white", anchor="ls")
    return shape


@cache
def _can_shape() -> bool:
    """Pillow joins letters and finds their direction only where the system has FriBiDi."""
    return bool(features.check_feature("raqm"))


def _ordered(run: Run) -> str:
    return run.text[::-1] if run.right_to_left and not _can_shape() else run.text


def _font_file(script: str, sharp: bool) -> Path:
    noto = f"noto/NotoSans{script}-{'Regular' if sharp else 'Bold'}.ttf"
    return SYSTEM_FONTS / (EAST_ASIAN_FONT if script == EAST_ASIAN else noto)


def _font(script: str, size: int, sharp: bool) -> ImageFont.FreeTypeFont:
    """Never kept open: each size maps the file anew, and a few of them would take 15 MB."""
    shaped = script != EAST_ASIAN and _can_shape()
    return ImageFont.truetype(
        str(_font_file(script, sharp)),
        size,
        index=BITMAP_FACE if script == EAST_ASIAN and sharp else 0,
        layout_engine=ImageFont.Layout.RAQM if shaped else ImageFont.Layout.BASIC,
    )
