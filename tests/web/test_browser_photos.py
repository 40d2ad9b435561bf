"""A photo is one roll, and waits on its phone until it is used or discarded."""

import re

import pytest
from playwright.sync_api import expect

from companion.games.moves import Keep, Roll, Skip
from companion.games.scouting import Advance, Wild
from companion.games.thirty import Total
from tests.web.serving import PICTURES, moves

SIX = PICTURES / "six.jpg"
STRAIGHT = Roll(1, 2, 3, 4, 5, 6)


@pytest.fixture
def table(serve):
    table = serve()
    table.start()
    return table


@pytest.mark.parametrize("size", ["small", "phone", "desktop"])
def test_a_photo_is_shown_with_its_roll_and_locked(table, browse, size):
    phone = browse(table.url, size)
    phone.photograph({"name": "notes.jpg", "mimeType": "image/jpeg", "buffer": b"hello"})
    phone.sees("not a picture")
    phone.photograph(SIX)
    phone.check("Photo of Ann's roll of 6", "photo")
    phone.confirm("Lock as Ann's roll")
    (line,) = table.settle().log.lines
    assert (line.move, line.source, line.read) == (STRAIGHT, "camera", STRAIGHT.faces)


def test_a_photo_loses_and_gains_a_die(table, browse):
    table.do(Roll(*[6] * 6), Keep(6, 6))
    phone = browse(table.url, "small")
    phone.photograph(SIX)
    phone.check("4 dice are due, not 6", "count")
    for face in (1, 2, 3):
        phone.page.get_by_role("button", name=f": {face}").click()
        phone.press("Remove die")
    phone.press("Add a die")
    phone.enter([5])
    phone.confirm("Lock as Ann's roll")
    assert moves(table)[-1] == Roll(4, 5, 5, 6)


def test_keepers_in_the_photo_are_left_out(table, browse):
    table.do(Roll(*[6] * 6), Keep(6))
    phone = browse(table.url)
    phone.photograph(SIX)
    phone.confirm("Lock as Ann's roll")
    assert moves(table)[-1] == Roll(1, 2, 3, 4, 5)


def test_a_second_photo_of_a_locked_roll_is_a_retake(table, browse):
    table.do(Roll(1, 2, 3, 4, 5, 5))
    phone = browse(table.url)
    phone.photograph(SIX)
    phone.confirm(re.compile("Replace Ann's last roll"))
    assert moves(table) == [STRAIGHT]
    phone.shows(table)
    phone.photograph(SIX)
    phone.sees("the same dice as Ann's last roll")
    phone.confirm("Discard")
    assert moves(table) == [STRAIGHT]


def test_a_photo_that_waits_is_shown_before_another_is_taken_and_undo_takes_only_it(table, browse):
    table.do(Total(28))
    phone = browse(table.url)
    phone.photograph(SIX)
    phone.sees("Photo of Bo's roll")
    phone.confirm("Close")
    phone.check("A photo is waiting", "waiting")
    phone.press("Photo")
    phone.photograph(SIX, "Retake")
    expect(phone.page.locator(".tools")).not_to_contain_text("Reading")
    phone.confirm("Close")
    phone.press("Undo")
    phone.sees("The photo is discarded")
    expect(phone.page.get_by_text("A photo is waiting")).to_have_count(0)
    assert moves(table) == [Total(28)]


def test_a_photo_is_no_other_players_roll_unless_someone_says_so(table, browse):
    phone = browse(table.url)
    phone.photograph(SIX)
    phone.sees("Photo of Ann's roll")
    table.do(Skip())
    phone.press("Lock as Ann's roll")
    phone.press("Use it for Bo's roll of 6 in turn 2")
    assert moves(table) == [Skip()]
    phone.confirm("Lock as Bo's roll")
    assert moves(table) == [Skip(), STRAIGHT]


def test_a_photo_waits_while_wild_moves_are_due(table, browse):
    table.start("scouting")
    table.do(Advance((), 1))
    phone = browse(table.url)
    phone.photograph(SIX)
    phone.check("this photo must wait", "wild")
    phone.confirm("Close")
    table.do(Wild(1))
    phone.headline("Bo: roll 5")
    phone.press("Show it")
    phone.sees("Use it for Bo's roll of 5")
    assert moves(table) == [Advance((), 1), Wild(1)]
