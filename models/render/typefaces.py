"""Text and icons as masks, drawn with the fonts that Debian packages."""

from __future__ import annotations

from functools import cache, lru_cache
from pathlib import Path

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont

Mask = NDArray[np.uint8]

FONTS = Path("/usr/share/fonts")
HEIGHT = 72  # pixels at which text is drawn, before it is fitted to its place
# Each Debian package, less its "fonts-", and its files. Dice mostly have plain numerals, so those come twice.
PLAIN = {
    "urw-base35": "opentype/urw-base35/[NUCP][iR05][mW05]*.otf",
    "liberation2": "truetype/liberation2/*.ttf",
    "dejavu-core": "truetype/dejavu/DejaVuS*[sfd].ttf",
    "freefont-ttf": "truetype/freefont/*.ttf",
    "roboto-unhinted": "truetype/roboto/unhinted/*/*.ttf",
    "routed-gothic": "truetype/routed-gothic/*.ttf",
    "open-sans": "truetype/open-sans/*.ttf",
    "league-spartan": "opentype/league-spartan/*.otf",
}
FANCY = {
    "b612": "opentype/b612/*.otf",
    "blankenburg": "truetype/blankenburg/*.ttf",
    "cabin": "opentype/cabin/*.otf",
    "comfortaa": "truetype/comfortaa/*.ttf",
    "comic-neue": "opentype/comic-neue/*.otf",
    "dosis": "opentype/dosis/*.otf",
    "jura": "opentype/jura/*.otf",
    "linuxlibertine": "opentype/linux-libertine/Lin*_R*.otf",
    "ocr-b": "opentype/ocr-b/OCRB.otf",
    "play": "truetype/play/*.ttf",
    "quicksand": "truetype/quicksand/*.ttf",
    "uralic": "truetype/uralic/*.ttf",
    "vollkorn": "truetype/vollkorn/*.ttf",
}
ICONS = {"font-awesome": "truetype/font-awesome/*.ttf", "symbola": "truetype/ancient-scripts/Symbola*.ttf"}
# Ranges of pictures in those fonts that hold no dice, digits or lone dots.
ICON_RANGES = {
    "font-awesome": ((0xF000, 0xF0FF), (0xF113, 0xF140), (0xF150, 0xF2E0)),
    "symbola": ((0x2600, 0x267F), (0x2690, 0x26A9), (0x2720, 0x2767), (0x1F330, 0x1F3AF), (0x1F400, 0x1F4AE)),
}
PACKAGES = PLAIN | FANCY | ICONS


class MissingFontError(Exception):
    pass


@cache
def _files(package: str) -> list[Path]:
    if files := sorted(FONTS.glob(PACKAGES[package])):
        return files
    names = " ".join(f"fonts-{name}" for name in PACKAGES)
    raise MissingFontError(f"rendering needs fonts-{package}. On Debian: apt-get install {names}")


def check_fonts() -> None:
    for package in PACKAGES:
        _files(package)


def random_typeface(rng: Generator) -> Path:
    files = _files(str(rng.choice([*PLAIN, *PLAIN, *FANCY])))
    upright = [file for file in files if not any(word in file.name.lower() for word in ("ital", "obliq"))]
    files = upright if upright and rng.random() < 0.85 else files
    return files[int(rng.integers(len(files)))]


@cache
def _font(typeface: Path) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(typeface, HEIGHT, layout_engine=ImageFont.Layout.BASIC)


@lru_cache(maxsize=8192)
def lettering(text: str, typeface: Path) -> Mask:
    """The text, cut to its ink. It is a single blank pixel if the typeface draws nothing."""
    sheet = Image.new("L", (HEIGHT * (len(text) + 2), HEIGHT * 2))
    ImageDraw.Draw(sheet).text((HEIGHT // 3, HEIGHT // 4), text, 255, _font(typeface))
    return np.asarray(sheet.crop(sheet.getbbox() or (0, 0, 1, 1)))


def random_icon(rng: Generator) -> Mask:
    """A small picture that is about as high as it is wide."""
    while True:
        package = str(rng.choice(list(ICONS)))
        first, last = ICON_RANGES[package][int(rng.integers(len(ICON_RANGES[package])))]
        icon = lettering(chr(rng.integers(first, last + 1)), _files(package)[0])
        # A full disc or square would pass for the pip of a 1.
        if min(icon.shape) > max(0.55 * max(icon.shape), HEIGHT / 3) and 30 < icon.mean() < 175:
            return icon


def suit(number: int) -> Mask:
    """The mark of one of the four suits of playing cards."""
    return lettering("♠♣♥♦"[number], _files("symbola")[0])
