"""Names in scripts that need the system's fonts."""

from dataclasses import replace

import numpy as np
import pytest
from PIL import Image, ImageDraw

from companion.screens import scripts
from companion.screens.fitting import clip
from companion.screens.lettering import Pixel, Smooth
from companion.screens.picture import LAYOUTS
from tests.screens.lettered import draw, says, writings
from tests.screens.scenes import LOCK, RACE, SCENES, SCOUT, scouting, thirty

NAMES = ("王小明", "さくら", "김민준", "प्रिया", "فاطمة", "שרה")
FONTS = (Pixel(), Smooth(20))
pytestmark = pytest.mark.skipif(
    any(map(scripts.is_plain, NAMES)), reason="needs fonts-noto-core, fonts-wqy-zenhei and libfribidi0"
)


def ink(font, text):
    picture = Image.new("1" if isinstance(font, Pixel) else "L", (200, 60))
    font.write(ImageDraw.Draw(picture), 20, 40, text, "white")
    picture = picture.convert("1", dither=Image.Dither.NONE)
    return np.asarray(picture.crop(picture.getbbox()))


@pytest.mark.parametrize("font", FONTS)
def test_no_two_letters_are_the_same_box(font):
    letters = "王明さく김민पयفطשר"
    assert len({ink(font, letter).tobytes() for letter in letters}) == len(letters)


@pytest.mark.parametrize("font", FONTS)
def test_hebrew_begins_at_the_right(font):
    """Only the lamed rises above the other letters."""
    name = ink(font, "לאה רון")
    assert name[0].argmax() > 0.7 * name.shape[1]


@pytest.mark.parametrize("font", FONTS)
def test_arabic_letters_join(font):
    assert ink(font, "محمد").any(axis=0).all()


@pytest.mark.parametrize("font", FONTS)
def test_hindi_letters_form_their_ligatures(font):
    assert font.width("क्ष") < 0.7 * (font.width("क") + font.width("ष"))


@pytest.mark.parametrize(
    ("text", "left_to_right"),
    [
        ("שרה, דן 12", ["שרה", ", ", "דן", " 12"]),
        ("שרה לוי: roll 4", ["שרה לוי", ": roll 4"]),
        ("בן-גוריון", ["גוריון", "-", "בן"]),
        ("to فاط… now", ["to ", "…", "فاط", " now"]),
    ],
)
def test_only_a_names_own_letters_run_from_the_right(text, left_to_right):
    assert [run.text for run in scripts.runs(text)] == left_to_right


def test_a_name_is_never_cut_between_a_letter_and_its_vowel():
    assert clip("सीता", 3, len, mark="") == "सी"


@pytest.mark.parametrize("size", LAYOUTS)
@pytest.mark.parametrize("name", NAMES)
def test_the_name_and_the_scores_are_on_every_panel(name, size):
    view = replace(LOCK, game=thirty((17, 28), (name, "Bo")), headline=f"{name}: roll 4")
    assert all(says(writings(view, size), text) for text in (name, "17", "28"))
    view = replace(SCOUT, game=scouting(RACE, players=(name, "Bo")), headline=f"{name}: roll 5")
    assert says(writings(view, size), "Bo")


def test_no_such_font_is_opened_for_other_names(monkeypatch):
    opened = []
    monkeypatch.setattr(scripts, "_font", lambda *font: opened.append(font))
    for size in ((128, 64), (320, 240)):
        for view in SCENES.values():
            draw(view, size)
    assert opened == []
