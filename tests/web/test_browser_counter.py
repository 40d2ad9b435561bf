"""Count any roll, on the page and the big screen."""

import json
import re
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from companion.games.moves import Roll
from companion.table.actions import Command, Press
from companion.vision.pictures import load_picture
from companion.vision.sighting import SeenDie, Sighting
from tests.web.phone import SIZES
from tests.web.serving import PICTURES, moves

SCENES = {
    scene["file"]: scene for scene in map(json.loads, (PICTURES / "rendered.jsonl").read_text().splitlines())
}
HANDFUL = "thirty-dice.jpg"
FACES = [die["face"] for die in SCENES[HANDFUL]["dice"]]
HALF_DIE = 20  # pixels


def reaching(target):
    return sum(face >= target for face in FACES)


def handful(table, first_id=1):
    """The camera shows a rendered handful, with each die where the renderer put it."""
    table.camera.picture = load_picture(PICTURES / HANDFUL)
    height, width = table.camera.picture.shape[:2]
    dice = []
    for number, die in enumerate(SCENES[HANDFUL]["dice"], first_id):
        x, y = die["centre"]
        box = (x - HALF_DIE) / width, (y - HALF_DIE) / height, (x + HALF_DIE) / width, (y + HALF_DIE) / height
        dice.append(SeenDie(number, die["face"], box=box))
    return dice


def successes(phone):
    return phone.page.locator(".picture .outline.success")


@pytest.fixture
def table(serve):
    table = serve(camera=True)
    table.start()
    return table


def test_one_touch_counts_and_another_leaves_the_game_as_it_was(table, browse):
    table.do(Roll(1, 2, 3, 4, 5, 6))
    phone, television = browse(table.url), browse(f"{table.url}#tv", "television")
    phone.press("Count")
    phone.check("Roll for 4+", "waiting")
    dice = handful(table)
    table.see(Sighting(dice=tuple(dice)))
    phone.press("3+")
    for screen in (phone, television):
        screen.headline(f"{reaching(3)} of 30 on 3+")
        expect(successes(screen)).to_have_count(reaching(3))
        expect(screen.page.locator(".by-face strong")).to_have_text(
            [str(FACES.count(n)) for n in range(1, 7)]
        )
        screen.sees(f"Total {sum(FACES)}")
    table.see(Sighting(dice=tuple(die for die in dice if die.face >= 3)))
    table.do(Press.TAP)
    table.see(Sighting(dice=tuple(handful(table, 100)[:2])))
    expect(television.page.get_by_role("list", name="Earlier rolls")).to_have_text(
        f"{reaching(3)} of 30 on 3+"
    )
    phone.press("Back to the game")
    television.headline("Ann: set aside")
    assert moves(table) == [Roll(1, 2, 3, 4, 5, 6)]


@pytest.mark.parametrize("size", SIZES)
def test_everything_fits_and_a_die_in_doubt_is_put_right_in_the_picture(table, browse, size):
    table.do(Command.COUNT)
    for first_id in range(100, 500, 100):
        table.see(Sighting(dice=tuple(handful(table, first_id))))
    first, *others = handful(table)
    table.see(Sighting(dice=(replace(first, face=1, sure=False, second=6), *others)))
    phone = browse(table.url + ("#tv" if size == "television" else ""), size)
    phone.check("Not sure of 1 die", "doubt")
    expect(phone.page.get_by_role("list", name="Earlier rolls")).to_be_in_viewport(ratio=1)
    if size != "television":
        phone.press("Fix")
        phone.check("Which die is wrong?", "fix")
        phone.press("Close")
        phone.press(re.compile("not sure"))
        phone.confirm("6")
        phone.headline(f"{1 + sum(face >= 4 for face in FACES[1:])} of 30 on 4+")


def test_a_fix_is_not_applied_to_the_next_roll(table, browse):
    table.do(Command.COUNT)
    table.handle("throw 1 2 6")
    phone = browse(table.url)
    phone.press("Fix")
    phone.press("Add a missing die")
    table.handle("throw 1 1")
    phone.press("5")
    phone.sees("nothing was done")
    assert table.settle().headline == "0 of 2 on 4+"


def test_with_no_game_and_no_camera_a_photo_is_counted_on_every_screen(serve, browse):
    table = serve()
    phone, television = browse(table.url, "small"), browse(f"{table.url}#tv", "television")
    phone.press("Count any roll")
    television.check("Take a photo", "waiting")
    phone.photograph(PICTURES / "empty-felt.jpg")
    phone.sees("no dice in the photo")
    phone.photograph(PICTURES / "six.jpg")
    for name, screen in (("phone", phone), ("television", television)):
        screen.headline("3 of 6 on 4+")
        expect(successes(screen)).to_have_count(3)
        screen.page.get_by_role("img", name="The photo").evaluate("picture => picture.decode()")
        screen.check("Total 21", name)
    phone.photograph(PICTURES / HANDFUL)
    television.headline(re.compile(rf"{reaching(4)}\?? of 30 on 4\+"))
    phone.press("Fix")
    phone.confirm("Discard this roll")
    television.headline("3 of 6 on 4+")
    television.page.get_by_role("img", name="The photo").evaluate("picture => picture.decode()")


def test_a_logo_is_asked_about_and_the_keys_work(table, browse):
    laptop = browse(table.url, "desktop")
    laptop.shows(table)
    laptop.page.keyboard.press("c")
    laptop.sees("Roll for 4+")
    table.handle("throw 2 3 5", face=None)
    laptop.check("Which face is the logo?", "logo")
    laptop.press("It is the 1")
    laptop.headline("0 of 3 on 4+")
    laptop.page.keyboard.press("2")
    laptop.headline("2 of 3 on 2+")
    laptop.page.keyboard.press(" ")
    laptop.headline("1 of 3 on 3+")


def test_a_photo_that_comes_after_counting_has_stopped_is_refused_with_a_word(table):
    answer = table.ask("/api/count", (PICTURES / "six.jpg").read_bytes())
    assert (answer.status, answer.json["error"]) == (422, "Counting has stopped: start it again first")
    assert table.ask("/api/count/7").status == 404
