"""The page plays games that it has never heard of."""

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.usefixtures("rough_games")


def test_a_move_that_is_due_beside_a_roll(serve, browse):
    table = serve()
    table.start("greed")
    phone = browse(table.url)
    phone.roll(1, 1, 2, 3, 4, 6)
    phone.touch(1, 1)
    phone.press("Keep 1 1")
    phone.check("Bank", "offered")
    phone.press("Bank")
    expect(phone.page.locator(".score")).to_have_text(["200 points", "0 points"])


def test_a_score_sheet(serve, browse):
    table = serve()
    table.start("boxes")
    phone = browse(table.url)
    phone.roll(2, 3, 6)
    phone.check("Highest", "offered")
    phone.press("Sum: 11")
    phone.headline("Bo: roll 3")
    expect(phone.page.get_by_role("row", name="Sum")).to_have_text("Sum11")
