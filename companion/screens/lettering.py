"""The two typefaces: DejaVu at any size, and a pixel font for the OLED's small text."""

import unicodedata
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path
from typing import Protocol

from PIL import Image, ImageChops, ImageDraw, ImageFont

from companion.screens.scripts import is_plain, run_width, runs, write_run

FONTS = Path(__file__).parent / "fonts"
CAP_SHARE = 0.73  # of DejaVu's size
LINE_SHARE = 1.17
PIXEL_ROWS = 8
PIXEL_SPACE = 2  # pixels, besides the one that follows every letter
ACCENTED_CAPITAL_ROWS = (0, 2, 3, 4, 6, 7)  # a capital gives up two rows to its accent
CROWDED_LETTERS = "MNWmw"  # only their outer strokes can be made bold
STAND_IN_SIZE = 9  # DejaVu at this size has capitals as tall as the pixel font's
SCRIPT_SIZE = 12  # pixels: the least at which Chinese or Hindi can be read in one bit


class Font(Protocol):
    @property
    def cap(self) -> int:
        """The height of a capital or a digit."""

    @property
    def line(self) -> int:
        """From one line to the next."""

    def width(self, text: str) -> int: ...

    def write(self, draw: ImageDraw.ImageDraw, x: int, baseline: int, text: str, colour: str) -> None: ...


@cache
def _dejavu(size: int) -> ImageFont.FreeTypeFont:
    # The basic engine is in every build of Pillow, so a screen is the same everywhere.
    path = FONTS / "DejaVuSansCondensed-Bold.ttf"
    return ImageFont.truetype(str(path), size, layout_engine=ImageFont.Layout.BASIC)


@dataclass(frozen=True)
class Smooth:
    size: int

    @property
    def cap(self) -> int:
        return round(self.size * CAP_SHARE)

    @property
    def line(self) -> int:
        return round(self.size * LINE_SHARE)

    def width(self, text: str) -> int:
        if not is_plain(text):
            return _mixed_width(self, text, self.size, sharp=False)
        return sum(_advance(letter, self.size) for letter in text)

    def write(self, draw: ImageDraw.ImageDraw, x: int, baseline: int, text: str, colour: str) -> None:
        if not is_plain(text):
            _write_mixed(self, draw, x, baseline, text, colour, self.size)
            return
        for letter in text:
            shape = _smooth_glyph(letter, self.size, sharp=draw.mode == "1")
            draw.bitmap((x - self.size, baseline - 2 * self.size), shape, fill=colour)
            x += _advance(letter, self.size)


@lru_cache(maxsize=4096)
def _advance(letter: str, size: int) -> int:
    """Scaled from a large size, because hinted widths differ between versions of FreeType."""
    large = 512
    return round(round(_dejavu(large).getlength(letter)) * size / large + 0.1)


@lru_cache(maxsize=512)
def _smooth_glyph(letter: str, size: int, sharp: bool) -> Image.Image:
    shape = Image.new("L", (3 * size, 5 * size // 2))
    ImageDraw.Draw(shape).text((size, 2 * size), letter, font=_dejavu(size), fill="white", anchor="ls")
    # Pillow's own one-bit text puts some letters a row too low.
    return shape.convert("1", dither=Image.Dither.NONE) if sharp else shape


@dataclass(frozen=True)
class Pixel:
    bold: bool = False
    line: int = PIXEL_ROWS + 1
    cap = PIXEL_ROWS - 1

    def width(self, text: str) -> int:
        if not is_plain(text):
            return _mixed_width(self, text, SCRIPT_SIZE, sharp=True)
        return max(0, sum(_pixel_glyph(letter, self.bold).width + 1 for letter in text) - 1)

    def write(self, draw: ImageDraw.ImageDraw, x: int, baseline: int, text: str, colour: str) -> None:
        if not is_plain(text):
            _write_mixed(self, draw, x, baseline, text, colour, SCRIPT_SIZE)
            return
        for letter in text:
            shape = _pixel_glyph(letter, self.bold)
            draw.bitmap((x, baseline - self.cap), shape, fill=colour)
            x += shape.width + 1


def _mixed_width(font: Font, text: str, size: int, sharp: bool) -> int:
    widths = [run_width(run, size, sharp) if run.script else font.width(run.text) for run in runs(text)]
    return sum(widths) + len(widths) - 1


def _write_mixed(
    font: Font, draw: ImageDraw.ImageDraw, x: int, baseline: int, text: str, colour: str, size: int
) -> None:
    for run in runs(text):
        if run.script:  # in one bit a row lower, which centres it on the pixel font's short capitals
            write_run(draw, x, baseline + (draw.mode == "1"), run, size, colour)
            x += run_width(run, size, draw.mode == "1") + 1
        else:
            font.write(draw, x, baseline, run.text, colour)
            x += font.width(run.text) + 1


def bitmap(rows: list[str]) -> Image.Image:
    """A one-bit picture from rows in which ``#`` is lit."""
    levels = bytes(255 * (dot == "#") for row in rows for dot in row)
    return Image.frombytes("L", (len(rows[0]), len(rows)), levels).convert("1")


@cache
def _pixel_rows() -> dict[str, list[str]]:
    """By character. An accent is filed under its combining mark."""
    _, *blocks = (FONTS / "pixel.txt").read_text(encoding="utf-8").strip().split("\n\n")
    glyphs = {" ": ["." * PIXEL_SPACE] * PIXEL_ROWS}
    for block in blocks:
        for letter, *rows in zip(*(line.split() for line in block.splitlines()), strict=True):
            glyphs[unicodedata.normalize("NFD", letter)[-1]] = rows
    return glyphs


@lru_cache(maxsize=1024)
def _pixel_glyph(letter: str, bold: bool) -> Image.Image:
    glyphs = _pixel_rows()
    base, *accents = list(unicodedata.normalize("NFD", letter))
    if base not in glyphs:
        return _stand_in(letter)
    accents = [accent for accent in accents if accent in glyphs]
    rows = glyphs[base]
    if any("#" in glyphs[accent][0] for accent in accents):
        if base == "i":
            rows = glyphs["ı"]
        elif "#" in rows[0]:
            rows = ["." * len(rows[0])] * 2 + [rows[n] for n in ACCENTED_CAPITAL_ROWS]
    if bold and base in CROWDED_LETTERS:
        rows = [row[0] + row + row[-1] for row in rows]
    elif bold and base != " ":
        rows = [_thicken(row) for row in rows]
    shape = bitmap(rows)
    for accent in accents:
        shape = _overlay(shape, bitmap(glyphs[accent]))
    return shape


def _thicken(row: str) -> str:
    """One pixel wider, with each stroke doubled unless that would close the gap to the next."""
    padded = f".{row}.."
    return "".join(
        "#" if padded[n + 1] == "#" or (padded[n] == "#" and padded[n + 2] == ".") else "."
        for n in range(len(row) + 1)
    )


def _overlay(letter: Image.Image, accent: Image.Image) -> Image.Image:
    width = max(letter.width, accent.width)
    left = [(part.width - width) // 2 for part in (letter, accent)]
    layers = (
        part.crop((x, 0, x + width, PIXEL_ROWS)) for part, x in zip((letter, accent), left, strict=True)
    )
    return ImageChops.logical_or(*layers)


def _stand_in(letter: str) -> Image.Image:
    """Greek, Cyrillic and the rest come from DejaVu."""
    shape = _smooth_glyph(letter, STAND_IN_SIZE, sharp=True)
    left, _, right, _ = shape.getbbox() or (0, 0, 1, 0)
    top = 2 * STAND_IN_SIZE - Pixel.cap
    return shape.crop((left, top, right, top + PIXEL_ROWS + 1))
