"""Corrections, questions, photos, and phones that act at once."""

import re
from functools import partial

from playwright.sync_api import expect

from companion.games.moves import Keep, Roll
from companion.games.scouting import Advance, Wild
from companion.games.thirty import Hits, Total
from companion.table.actions import Command, Press
from tests.web.serving import moves


def test_an_unsure_die_is_corrected_on_the_picture_likeliest_face_first(serve, browse):
    table = serve(camera=True)
    table.start()
    table.throw_rendered(sure=False, second=4)
    phone = browse(table.url)
    phone.press("Check the dice")
    expect(phone.page.get_by_role("alert").filter(has_text="Not sure")).to_be_visible()
    phone.page.locator(".picture").get_by_role("button", name="Correct the 6, not sure").click()
    offered = phone.page.locator(".keypad button")
    assert [face.get_attribute("aria-label") for face in offered.all()] == list("641235")
    phone.confirm("4")
    phone.press("Lock")
    phone.sees("Keep all")
    assert moves(table) == [Roll(1, 2, 3, 4, 5, 4)]


def test_a_locked_die_is_corrected_in_the_hand(serve, browse):
    table = serve()
    table.start()
    table.do(Roll(1, 2, 3, 4, 5, 6))
    phone = browse(table.url)
    phone.press("Fix a die")
    phone.press("Correct the 1")
    phone.confirm("6")
    assert moves(table) == [Roll(2, 3, 4, 5, 6, 6)]


def test_dice_can_be_set_aside_without_locking_first_and_undone(serve, browse):
    table = serve(camera=True)
    table.start()
    table.handle("throw 6 6 5 2 3 4")
    phone = browse(table.url)
    phone.touch(6, 6)
    phone.press("Set aside 6 6")
    phone.headline("Ann: roll 4")
    phone.sees("Aside: 12")
    phone.press("Undo")
    phone.sees("Undone")
    assert table.game.aside == ()
    phone.press("More")
    phone.confirm("Redo")
    assert table.game.aside == (6, 6)


def test_in_scouting_any_die_can_be_rolled_again_and_a_choice_taken_back(serve, browse):
    table = serve()
    table.start("scouting")
    table.do(Roll(1, 1, 3, 3, 6), Keep(6), Roll(1, 2, 3, 3))
    phone = browse(table.url)
    phone.sees("Stand")
    expect(phone.page.get_by_role("button", pressed=True)).to_have_count(0)
    phone.touch(1, 2, 3)
    phone.check("Keep 1 2 3, roll 2", "chosen")
    phone.press("Cancel")
    phone.sees("Stand")
    phone.press("More")
    phone.confirm("Roll all five again")
    assert table.game.dice_due == 5


def test_the_tables_question_is_answered_on_the_page(serve, browse):
    table = serve(camera=True)
    table.start()
    for line in ("throw 6 6 1 1 2 4", "take 6 6", "throw 5?3 5 4 4", "take all"):
        table.handle(line)
    table.do(Press.TAP)
    question = table.settle().listing
    assert question.asking
    phone = browse(table.url)
    phone.check(question.title, "question")
    phone.press(re.compile("^Ann 28"))
    phone.check("Ann made 28", "answered")
    assert (table.game.scores, table.settle().unconfirmed) == ((2, 0), ())


def test_a_past_turn_is_corrected_on_the_sheet_and_the_rest_worked_out_again(serve, browse):
    table = serve()
    table.start()
    table.do(Roll(6, 6, 5, 2, 3, 4), Keep(6, 6, 5, 2, 3, 4), Total(32), Hits(3), Total(29))
    assert table.game.scores == (11, 0)
    phone = browse(table.url + "#sheet")
    phone.press(re.compile("^Turn 1"))
    phone.check("Everything after it", "turn")
    phone.press(re.compile("^Rolled"))
    phone.enter([5])
    phone.check("What was rolled?", "roll")
    phone.confirm("Correct it")
    assert table.game.scores == (8, 0)
    phone.sees("total 29: Ann +1")
    expect(phone.page.get_by_role("button", name="Turn 1")).to_contain_text("total 29")
    phone.press(re.compile("^Turn 2"))
    phone.press("Enter the whole turn's result")
    phone.page.get_by_label("Total of the six dice").select_option("33")
    phone.page.get_by_label("Hits in the attack").select_option("1")
    phone.confirm("Correct it")
    assert table.game.scores == (5, 0)


def test_a_correction_that_later_moves_do_not_fit_asks_first(serve, browse):
    table = serve()
    table.start()
    table.do(Total(6), Total(30), Total(29), Total(28), Total(30))
    phone = browse(table.url + "#sheet")
    phone.press(re.compile("^Turn 3"))
    phone.press("Enter the whole turn's result")
    phone.page.get_by_label("Total of the six dice").select_option("20")
    phone.press("Correct it")
    phone.check("Leave it as it was", "question")
    table.do(Command.HINT)
    phone.sees("Go ahead?")
    assert table.game.scores == (25, 2)
    phone.confirm("Go ahead")
    table.wait_for(lambda view: view.log.game.over)


def test_a_past_keep_and_a_past_wild_move_are_corrected(serve, browse):
    table = serve()
    table.start("scouting")
    table.do(Advance((), 1), Wild(2), Roll(1, 1, 3, 3, 6), Keep(6))
    phone = browse(table.url + "#sheet")
    phone.press(re.compile("^Turn 1"))
    phone.press(re.compile("^Wild"))
    phone.check("Which move", "wild")
    expect(phone.page.locator("dialog [aria-current=true]")).to_have_text("Wild 2")
    phone.confirm("Wild 5")
    expect(phone.page.get_by_role("button", name="Turn 1")).to_contain_text("advance 5")
    phone.press(re.compile("^Turn 2"))
    phone.press(re.compile("^Kept"))
    phone.press("3")
    phone.check("Which dice were kept", "keep")
    phone.confirm("Correct it")
    assert (table.game.advance[0], table.game.aside) == ((0, 0, 0, 0, 1), (3, 6))


def test_the_rest_of_the_menu(serve, browse):
    table = serve()
    table.start()
    phone = browse(table.url)

    menu = partial(phone.menu, table)

    menu("Join or leave")
    phone.page.get_by_label("Name").fill("ann")
    phone.press("Join")
    phone.sees("Ann is already playing")
    phone.page.get_by_label("Name").fill("Cy")
    phone.confirm("Join")
    menu("Skip Ann's turn")
    phone.headline("Bo: roll 6")
    menu("Join or leave")
    phone.press("Bo leaves")
    phone.confirm("Bo leaves")
    menu("The button's menu")
    expect(phone.page.get_by_role("dialog")).to_have_count(0)
    phone.press("Back")
    expect(phone.page.locator(".listing")).to_have_count(0)
    table.do(Total(6), Total(30))
    menu("Enter the turn's result")
    phone.page.get_by_label("Total of the six dice").select_option("23")
    phone.confirm("Score it")
    phone.headline("Ann wins")
    expect(phone.page.get_by_role("button", name="Play on")).to_have_count(0)
