"""Keeping up with the table: by eye, by ear and after a break."""

import re

from playwright.sync_api import expect

from companion.games.moves import Keep, Roll, Skip
from companion.games.scouting import Advance, Wild
from companion.games.thirty import Hits, Total
from companion.odds.advice import advise, win_chances
from companion.store.history import PAGE
from companion.table.actions import Press
from companion.vision.sighting import Scene, Sighting

LISTEN = "() => { window.said = []; speechSynthesis.speak = (words) => said.push(words.text); }"


def test_each_die_is_outlined_where_it_lies(serve, browse):
    table = serve(camera=True)
    table.start()
    table.throw_rendered()
    phone = browse(table.url, "desktop")
    expect(phone.page.locator(".outline")).to_have_text(list("123456"))
    frame = phone.page.get_by_role("img", name="The camera's picture").bounding_box()
    for outline, die in zip(phone.page.locator(".outline").all(), table.camera.sighting.dice, strict=True):
        box = outline.bounding_box()
        for axis, (start, length) in enumerate((("x", "width"), ("y", "height"))):
            centre = (box[start] + box[length] / 2 - frame[start]) / frame[length]
            assert abs(centre - (die.box[axis] + die.box[axis + 2]) / 2) < 0.01
    table.camera.picture = None
    table.see(Sighting(Scene.NO_CAMERA, reason="The camera is unplugged"))
    phone.sees("No picture from the camera")
    phone.sees("The camera is unplugged")


def test_figures_move_and_the_big_screen_follows_the_button(serve, browse):
    table = serve()
    table.start("scouting")
    television = browse(table.url + "#tv", "television")
    figure = television.page.locator(".lane .figure:not(.far)").nth(2).element_handle()
    start = figure.bounding_box()
    table.do(Advance((), 2), Wild(3), Press.TAP, Press.TAP)
    expect(television.page.locator(".lane.pointed")).to_have_text("2")
    assert abs(start["y"] - figure.bounding_box()["y"] - start["height"]) < 1


def test_a_page_comes_back_after_the_table_restarts(serve, browse):
    table = serve()
    table.start()
    table.do(Skip())
    phone = browse(table.url)
    phone.headline("Bo: roll 6")
    table.close()
    phone.check("Out of touch", "offline")
    table = serve(port=table.port)
    table.do(Skip())
    phone.headline("Ann: roll 6")
    phone.roll(1, 2, 3, 4, 5, 6)
    assert table.game.rolled == (1, 2, 3, 4, 5, 6)


def test_a_sheet_that_was_lost_on_the_way_is_fetched_again(serve, browse):
    table = serve()
    table.start()
    table.do(Total(28))
    phone = browse(table.url)
    phone.page.route("**/api/sheet", lambda route: route.abort(), times=1)
    phone.go("Sheet")
    phone.sees("total 28: Ann +2")


def test_a_phone_that_wakes_does_not_trust_its_old_socket(serve, browse):
    table = serve()
    table.start()
    phone = browse(table.url)
    phone.page.clock.install(time=0)
    phone.page.reload()
    phone.shows(table)
    phone.page.clock.pause_at(1000)
    table.server._push._pages.clear()  # the socket looks open, and nothing comes
    table.do(Skip())
    phone.headline("Ann: roll 6")
    phone.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    phone.headline("Bo: roll 6")
    table.server._push._pages.clear()
    table.do(Skip())
    phone.page.clock.run_for(15_000)
    phone.page.clock.resume()
    phone.headline("Ann: roll 6")


def test_calls_are_spoken_only_when_asked_for_and_a_screen_reader_is_told(serve, browse):
    table = serve()
    table.start()
    phone = browse(table.url)
    phone.page.evaluate(LISTEN)
    phone.shows(table)
    table.do(Total(28))
    expect(phone.page.locator("#announcer")).to_have_text("Ann made 28: +2, now 2. Bo: roll 6")
    phone.go("Set up")
    phone.page.get_by_role("switch", name="Spoken calls").check()
    table.do(Total(32))
    expect(phone.page.locator("#announcer")).to_have_text("Bo attacks Ann with 2s")
    assert phone.page.evaluate("said") == ["Calls are on", "Thirty-two. Attack with twos"]


def test_the_coach_is_off_until_asked_and_a_hint_picks_out_the_dice(serve, browse):
    table = serve()
    table.start()
    table.do(Roll(6, 6, 5, 2, 3, 4))
    phone = browse(table.url)
    phone.shows(table)
    bar = phone.page.get_by_role("group", name="Chance to win")
    expect(bar).to_have_count(0)
    phone.press("More")
    phone.page.get_by_role("switch", name="Coach").click()
    phone.press("Close")
    ann, bo = win_chances(table.game).win
    expect(bar).to_have_text(f"Chance to winAnn {ann:.0%}Bo {bo:.0%}")
    phone.press("Hint")
    phone.sees(advise(table.game).detail)
    phone.press("Set aside 6 6")
    phone.headline("Ann: roll 4")


def test_history_pages_back_to_a_game_that_can_be_taken_up(serve, browse):
    table = serve()
    table.start(players=("Cy", "Di"))
    table.do(Roll(6, 6, 6, 6, 6, 1), Keep(6, 6, 6, 6, 6, 1), Hits(2))
    for _ in range(PAGE):
        table.start(rules={"limit": 5})
        table.do(Total(6))
    phone = browse(table.url + "#history")
    expect(phone.page.locator(".wins li").first).to_have_text(f"Bo{PAGE} of {PAGE} won")
    expect(phone.page.locator(".faces small")).to_have_text(list("100005"))
    phone.press("Older")
    phone.page.get_by_role("link", name=re.compile("unfinished")).click()
    expect(phone.page.get_by_role("img", name="Points by turn, ending at Cy 0, Di 2")).to_be_visible()
    phone.check("Take up this game", "stored")
    phone.press("Take up this game")
    phone.headline("Di: roll 6")
