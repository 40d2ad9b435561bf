"""Joining, a new game, the roll area and the table's switches."""

import cv2
import numpy as np
from playwright.sync_api import expect
from pytest import approx

from companion.games.moves import Keep, Roll
from companion.games.thirty import Total
from companion.table.actions import Command


def test_names_seating_and_house_rules(serve, browse):
    table = serve()
    table.start(players=("Cy", "Di"))
    table.start()
    phone = browse(table.url + "#new")
    phone.press("Add Cy")
    phone.press("Add a player")
    phone.page.get_by_label("Name of player 4").fill("bo")
    phone.press("Start Thirty")
    phone.sees("Two players are called")
    phone.press("Remove player 2")
    phone.press("Move player 2 up")
    phone.page.get_by_label("Who starts").select_option(label="bo")
    phone.page.get_by_role("spinbutton").fill("12")
    phone.page.get_by_role("switch").check()
    phone.page.locator("select:has([value=right])").select_option("right")
    phone.check("House rules", "rules")
    phone.press("Start Thirty")
    phone.headline("bo: roll 6")
    game = table.game
    assert game.players == ("Cy", "Ann", "bo")
    assert (game.rules.limit, game.rules.play_on, game.rules.attack) == (12, True, "right")
    phone.go("Rules")
    phone.check("House rules in this game", "taught")
    phone.sees("more than 12")
    phone.sees("the player on your right")


def test_an_open_invitation_gets_the_new_code_after_a_restart(serve, browse):
    table = serve(coded=True)
    phone = browse(table.server.invitation.url)
    phone.press("Invite a phone")
    phone.sees(table.server.invitation.code)
    table.close()
    phone.sees(serve(coded=True, port=table.port).server.invitation.code)


def test_names_are_text_on_every_screen(serve, browse):
    name = "<img src=x onerror=alert(1)><b>&amp;"
    table = serve(coach=True)
    table.start(players=(name, "__proto__"))
    table.do(Roll(1, 1, 1, 1, 1, 6), Keep(1), Total(6), Total(30), Total(6))
    phone = browse(table.url, "desktop")
    for link, words in (("Play", "Costliest choice"), ("Sheet", "Luck and skill"), ("History", "0 of 1 won")):
        phone.go(link)
        phone.sees(words)
        phone.sees(name)
        expect(phone.page.locator("main img, main b")).to_have_count(0)


def test_the_roll_area_is_drawn_by_finger_or_arrow_keys(serve, browse):
    saved = []
    table = serve(camera=True, save_roll_area=saved.append)
    table.throw_rendered()
    phone = browse(table.url + "#camera", "desktop")
    phone.sees("Focus and light are good")
    phone.press("Square tray")
    picture = phone.page.locator(".picture")
    box = picture.bounding_box()
    to = {"x": 0.3 * box["width"], "y": 0.05 * box["height"]}
    phone.page.get_by_role("button", name="Corner 1").drag_to(picture, target_position=to)
    phone.page.get_by_role("button", name="Corner 3").press("ArrowRight")
    phone.page.get_by_role("button", name="The whole area").press("ArrowDown")
    phone.press("Save the roll area")
    phone.check("The roll area is saved", "saved")
    assert saved == [table.camera.roll_area]
    assert np.array(saved[0]) == approx(
        np.array([(0.3, 0.06), (0.85, 0.16), (0.86, 0.86), (0.15, 0.86)]), abs=0.005
    )
    table.camera.picture = table.camera.picture // 8
    phone.sees("Too dark")
    table.camera.picture = None
    phone.page.reload()
    phone.sees("No picture")
    phone.sees("Drag the corners")


def test_a_phone_joins_by_the_code_and_the_next_by_its_qr_code(serve, browse):
    table = serve(coded=True, camera=True)
    table.start()
    first = browse(table.url)
    first.check("Join the table", "join")
    first.page.get_by_label("Code").fill("WRONG1")
    first.press("Join")
    first.sees("That is not the code")
    expect(first.page.get_by_text("Ann")).to_have_count(0)
    first.page.get_by_label("Code").fill(table.server.invitation.code.lower())
    first.press("Join")
    first.headline("Ann: roll 6")
    assert first.page.get_by_text("That is not the code").count() == 0
    first.press("More")
    first.press("Invite a phone")
    first.check(table.server.invitation.code, "invite")
    square = first.page.get_by_role("img", name="QR code").screenshot()
    link = cv2.QRCodeDetector().detectAndDecode(cv2.imdecode(np.frombuffer(square, np.uint8), 0))[0]
    assert link == table.server.invitation.url
    second = browse(link)
    second.headline("Ann: roll 6")
    assert second.page.url == table.url
    table.do(Command.PHONE)
    second.press("Done")
    second.headline("Ann: roll 6")


def test_only_what_the_table_has_is_offered(serve, browse):
    laptop = serve()
    phone = browse(laptop.url + "#setup")
    phone.sees("Coach")
    expect(phone.page.get_by_text("Shut down").or_(phone.page.get_by_text("Beeps"))).to_have_count(0)
    laptop.close()
    asked = []
    table = serve(muted=False, shut_down=lambda: asked.append("off"))
    phone = browse(table.url + "#setup")
    phone.page.get_by_role("switch", name="Beeps").click()
    expect(phone.page.get_by_role("switch", name="Beeps")).not_to_be_checked()
    table.wait_for(lambda view: view.muted)
    phone.press("Shut down the table")
    phone.check("The game is kept", "confirm")
    assert not asked
    phone.confirm("Shut down")
    assert asked == ["off"]


def test_a_choice_of_colours_overrules_the_system_and_is_remembered(serve, browse):
    phone = browse(serve().url + "#setup", color_scheme="dark")
    expect(phone.page.locator("html")).to_have_css("color-scheme", "dark")
    phone.page.get_by_label("Colours").select_option("light")
    phone.page.reload()
    phone.sees("Colours")
    expect(phone.page.locator("html")).to_have_css("color-scheme", "light")
