"""Farkle and Yatzy on a phone, a laptop and the big screen."""

from playwright.sync_api import expect

PLAYERS = ("Ann", "Bo", "Cy")


def test_farkle(serve, browse):
    table = serve(camera=True)
    table.start("farkle", PLAYERS)
    phone, television = browse(table.url), browse(f"{table.url}#tv", "television")
    table.handle("throw 1 2 4 4 4 6")
    phone.check("Can bank 500", "rolled")
    television.check("Can bank 500", "rolled on the big screen")
    phone.touch(1, 4, 4, 4)
    phone.press("Set aside 1 4 4 4 for 500")
    phone.check("Ann: roll 2 or bank", "set aside")
    phone.press("Bank 500")
    expect(phone.page.locator(".score").first).to_have_text("500 points")
    phone.roll(2, 2, 3, 3, 4, 6)
    phone.sees("Bo farkled")


def test_farkle_with_no_camera_offers_all_that_scores(serve, browse):
    table = serve()
    table.start("farkle")
    phone = browse(table.url)
    phone.roll(1, 1, 1, 2, 3, 5)
    phone.press("Set aside 1 1 1 5 for 1050")
    phone.press("Bank 1050")
    phone.headline("Bo: roll 6")


def test_yatzy(serve, browse):
    table = serve(camera=True)
    table.start("yatzy", PLAYERS)
    phone, laptop = browse(table.url), browse(table.url, "desktop")
    television = browse(f"{table.url}#tv", "television")
    for line in ("throw 3 3 3 5 2", "take 5 2", "add 5 1"):
        table.handle(line)
    for page, name in ((phone, "phone"), (laptop, "laptop"), (television, "big screen")):
        page.check("rolled 1 5", f"rolled on the {name}")
    phone.press("Threes: 9")
    phone.sees("Ann: threes 9")
    for line in ("throw 6 6 5 1 2", "take 1 2", "add 6 3", "take 3", "add 6"):
        table.handle(line)
    phone.shows(table)
    phone.press("Lock")
    television.check("Which box for 5 6 6 6 6?", "boxes on the big screen")
    phone.check("Which box for 5 6 6 6 6?", "boxes")
    phone.press("Correct the 5")
    phone.confirm("6")
    phone.press("Yatzy 50")
    expect(phone.page.locator(".score")).to_have_text(["9 points", "50 points", "0 points"])


def test_yatzy_with_no_camera(serve, browse):
    table = serve()
    table.start("yatzy", ("Ann",))
    phone = browse(table.url)
    phone.roll(1, 2, 3, 4, 4)
    phone.touch(1, 2, 3, 4)
    phone.press("Keep 1 2 3 4")
    phone.check("Ann: 2nd roll", "kept")
    phone.roll(5)
    phone.check("Ann: 1 roll left", "rolled")
    phone.press("Small straight: 15")
    expect(phone.page.locator(".score")).to_have_text("15 points")
