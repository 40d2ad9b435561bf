"""Makes docs/images/page.png from the real page and rendered dice: python -m tests.web.picture"""

import io
import tempfile
from contextlib import closing
from pathlib import Path

from PIL import Image, ImageDraw

from companion.games.moves import Keep, Roll
from companion.games.scouting import Advance, Wild
from companion.games.thirty import Hits, Total
from tests.web.phone import Phone, launch_chromium
from tests.web.serving import Served

PICTURE = Path(__file__).parents[2] / "docs" / "images" / "page.png"
HEIGHT, LAPTOP, PHONE, GAP, CORNER = 720, 960, 375, 24, 16  # pixels


def thirty(table):
    table.start(players=("Ann", "Bo", "Cy"))
    table.do(Total(28), Total(33), Hits(2), Roll(6, 6, 5, 2, 3, 4), Keep(6, 6), Roll(6, 4, 1, 1), Keep(6))
    table.do(Roll(6, 5, 2), Keep(6, 5), Roll(3), Roll(2, 2, 4, 5, 1, 1), Roll(3, 6, 2, 4), Roll(5, 1, 5))
    table.throw_rendered()


def scouting(table):
    table.start("scouting")
    table.do(Advance((2, 3, 4), 2), Wild(3), Wild(3), Advance((1, 2, 3, 4), 1), Wild(2))
    table.do(Advance((1, 2, 3)), Advance((3, 4, 5)), Roll(1, 3, 4, 5, 6))


def shoot(browser, play, width, scheme):
    with (
        tempfile.TemporaryDirectory() as folder,
        closing(Served(Path(folder), camera=play is thirty, coach=True)) as table,
    ):
        play(table)
        context = browser.new_context(viewport={"width": width, "height": HEIGHT}, color_scheme=scheme)
        phone = Phone(context, "picture")
        phone.page.goto(table.url)
        phone.check("Touch dice", scheme)
        phone.sees("Latest turns" if width == LAPTOP else "Stand")
        phone.page.evaluate("scrollTo(0, 0)")
        return Image.open(io.BytesIO(phone.page.screenshot()))


def main():
    with launch_chromium() as browser:
        shots = {
            0: shoot(browser, thirty, LAPTOP, "light"),
            LAPTOP + GAP: shoot(browser, scouting, PHONE, "dark"),
        }
    both = Image.new("RGB", (LAPTOP + GAP + PHONE, HEIGHT), "white")
    for left, shot in shots.items():
        rounded = Image.new("L", shot.size)
        ImageDraw.Draw(rounded).rounded_rectangle((0, 0, *shot.size), CORNER, fill=255)
        both.paste(shot, (left, 0), rounded)
    PICTURE.parent.mkdir(exist_ok=True)
    both.quantize(256, Image.Quantize.MAXCOVERAGE, kmeans=1, dither=Image.Dither.NONE).save(
        PICTURE, optimize=True
    )


if __name__ == "__main__":
    main()
