"""Every touch acts once, on what its user saw, and nothing that was entered is lost."""

import re

import pytest
from playwright.sync_api import expect

from companion.games.moves import Join, Keep, Roll, Skip
from companion.games.scouting import Advance, Wild
from companion.games.thirty import Hits, Total
from companion.table.actions import Command, Correct, Pick, Press
from tests.web.serving import moves

THREE = ("Ann", "Bo", "Cy")


def place_of(phone, name):
    control = phone.front.get_by_role("button", name=name).first
    control.click(trial=True)
    box = control.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def stop_clock(phone):
    """So that whatever follows is within half a second, however busy the machine is."""
    # A real timer cannot be cancelled once the clock is false, and would lower the next shield.
    expect(phone.page.locator(".shield:visible")).to_have_count(0)
    phone.page.clock.install(time=0)
    phone.page.clock.pause_at(10_000)


def touch_made_no_request(phone, place):
    sent = []
    phone.page.on("request", lambda request: request.method == "POST" and sent.append(request))
    phone.page.touchscreen.tap(*place)
    phone.page.evaluate("fetch('/api/setup').then(() => null)")
    return not sent


MOVES = {  # each control's game, the moves before, and the moves after one touch
    "Column 2": ("scouting", [Advance((), 2)], [Advance((), 2), Wild(2)]),
    "Undo": ("thirty", [Total(29), Total(28)], [Total(29)]),
    "Keep all": ("thirty", [Roll(*[5] * 6)], [Roll(*[5] * 6), Keep(*[5] * 6)]),
}


@pytest.mark.parametrize("phones", [1, 2])
@pytest.mark.parametrize("control", MOVES)
def test_two_touches_within_half_a_second_make_one_move(serve, browse, control, phones):
    game, before, after = MOVES[control]
    table = serve()
    table.start(game)
    table.do(*before)
    both = [browse(table.url) for _ in range(phones)]
    places = [place_of(phone, control) for phone in both]
    stop_clock(both[-1])
    both[0].page.touchscreen.tap(*places[0])
    table.wait_for(lambda view: [line.move for line in view.log.lines] == after)
    both[-1].shows(table)
    assert touch_made_no_request(both[-1], places[-1])
    expect(both[-1].page.get_by_role("dialog")).to_have_count(0)
    assert moves(table) == after


def test_a_second_phone_that_leaves_the_counter_does_not_hit_undo(serve, browse):
    table = serve()
    table.start()
    table.do(Total(29))
    phone = browse(table.url)
    undo = place_of(phone, "Undo")
    table.do(Command.COUNT)
    phone.sees("Roll for 4+")
    stop_clock(phone)
    table.do(Command.STOP_COUNTING)
    phone.headline("Bo: roll 6")
    assert touch_made_no_request(phone, undo)


@pytest.mark.parametrize("control", ["Enter the roll", "Lock this roll", "Skip Ann's turn"])
def test_a_double_tap_does_not_fall_on_what_appears_under_it(serve, browse, control):
    table = serve()
    table.start()
    phone = browse(table.url)
    if control == "Lock this roll":
        phone.press("Enter")
        phone.enter([1, 2, 3, 4, 5, 6])
    elif control != "Enter the roll":
        phone.press("More")
    place, was_open = place_of(phone, control), control != "Enter the roll"
    stop_clock(phone)
    phone.page.touchscreen.tap(*place)
    expect(phone.page.get_by_role("dialog")).to_have_count(int(not was_open))
    expect(phone.page.locator(".shield:visible")).to_have_count(1)
    assert phone.page.evaluate("([x, y]) => document.elementFromPoint(x, y).className", place) == "shield"
    assert touch_made_no_request(phone, place)
    assert (phone.page.url, len(moves(table))) == (table.url, was_open)
    expect(phone.page.locator("dialog[open] .slot svg")).to_have_count(0)


def hold_back_answers(phone):
    """The table gets each action and pushes its view, but the answer to the request never comes."""
    phone.page.evaluate("""() => {
      const send = fetch;
      window.actionsSent = 0;
      window.fetch = (path, options) => {
        const answer = send(path, options);
        if (path !== "/api/act") return answer;
        window.actionsSent += 1;
        return new Promise(() => {});
      };
    }""")
    return lambda: phone.page.evaluate("actionsSent")


def test_an_action_counts_while_the_last_one_is_unanswered(serve, browse):
    table = serve(camera=True)
    table.do(Command.COUNT)
    table.handle("throw 2 3 5")
    laptop = browse(table.url, "desktop")
    laptop.headline("1 of 3 on 4+")
    hold_back_answers(laptop)
    for key, headline in (("2", "3 of 3 on 2+"), (" ", "2 of 3 on 3+"), (" ", "1 of 3 on 4+")):
        laptop.page.keyboard.press(key)
        laptop.headline(headline)


def test_the_same_action_on_the_same_view_is_sent_once(serve, browse):
    table = serve(camera=True)
    table.do(Command.COUNT)
    laptop = browse(table.url, "desktop")
    laptop.headline("Roll for 4+")
    actions_sent = hold_back_answers(laptop)
    laptop.page.evaluate("""() => {
      const space = { key: " ", bubbles: true };
      document.body.dispatchEvent(new KeyboardEvent("keydown", space));
      document.body.dispatchEvent(new KeyboardEvent("keydown", space));
    }""")
    laptop.headline("Roll for 5+")
    assert actions_sent() == 1


def test_a_dialog_does_one_thing_however_slow_the_answer(serve, browse):
    table = serve(camera=True)
    table.do(Command.COUNT)
    table.handle("throw 2 3 5")
    phone = browse(table.url)
    phone.press("Fix")
    phone.press("Add a missing die")
    actions_sent = hold_back_answers(phone)
    phone.press("5")
    phone.press("6")
    table.wait_for(lambda view: view.headline == "2 of 4 on 4+")
    assert actions_sent() == 1


def test_skip_is_for_the_player_that_it_names(serve, browse):
    table = serve()
    table.start()
    phone = browse(table.url)
    phone.press("More")
    table.do(Total(30))
    phone.shows(table)
    phone.press("Skip Ann's turn")
    phone.check("This was for Ann's turn 1", "refused")
    assert moves(table) == [Total(30)]


def test_a_roll_for_a_turn_that_has_passed_is_refused_and_needs_no_typing_again(serve, browse):
    table = serve()
    table.start()
    phone = browse(table.url, "small")
    phone.press("Enter")
    phone.enter([6] * 6)
    table.do(Skip())
    phone.press("Lock this roll")
    phone.check("The table has moved on", "refused")
    assert moves(table) == [Skip()]
    phone.press("Use it for Bo's roll of 6 in turn 2")
    phone.confirm("Lock this roll")
    assert moves(table) == [Skip(), Roll(*[6] * 6)]


def test_a_dialog_is_not_refused_for_what_it_is_not_about(serve, browse):
    table = serve()
    table.start()
    phone = browse(table.url)
    phone.press("Enter")
    phone.enter([1, 2, 3, 4, 5, 6])
    table.do(Join("Cy"), Command.COACH, Press.HOLD)
    phone.confirm("Lock this roll")
    phone.go("Sheet")
    phone.press(re.compile("^Turn 1"))
    phone.press(re.compile("^Rolled"))
    phone.enter([6])
    table.do(Keep(6), Total(30), Total(29))
    phone.confirm("Correct it")
    assert moves(table)[1] == Roll(2, 3, 4, 5, 6, 6)


def test_a_correction_to_a_roll_that_has_changed_is_refused_until_it_is_aimed_again(serve, browse):
    table = serve()
    table.start()
    table.do(Roll(1, 2, 3, 4, 5, 6))
    phone = browse(table.url + "#sheet")
    phone.press(re.compile("^Turn 1"))
    phone.press(re.compile("^Rolled"))
    phone.enter([6])
    table.do(Command.UNDO, Roll(*[2] * 6))
    phone.press("Correct it")
    phone.press("Use it for “roll 2 2 2 2 2 2” in turn 1")
    phone.confirm("Correct it")
    assert moves(table) == [Roll(2, 3, 4, 5, 6, 6)]


def test_the_computer_waits_while_a_dialog_is_open(serve, browse):
    table = serve()
    table.start(computers={"Bo": "easy"})
    phone = browse(table.url)
    phone.press("More")
    table.do(Roll(*[5] * 6))
    phone.shows(table)
    table.do(Keep(*[5] * 6))
    phone.sees("The table waits")
    for _ in range(20):
        table.settle()  # each is five seconds on the table's clock
    assert len(moves(table)) == 2
    phone.press("Close")
    table.wait_for(lambda view: view.log.game.turn == 3)


def test_result_forms_open_on_what_was_played(serve, browse):
    table = serve()
    table.start()
    table.do(Total(34), Hits(1), Total(32), Roll(2, 2, 1, 1, 1, 1))
    phone = browse(table.url)
    phone.menu(table, "Enter the turn's result")
    expect(phone.page.get_by_label("Hits in the attack")).to_have_value("2")
    phone.press("Close")
    phone.go("Sheet")
    phone.press(re.compile("^Turn 1"))
    phone.press("Enter the whole turn's result")
    expect(phone.page.get_by_label("Total of the six dice")).to_have_value("34")
    expect(phone.page.get_by_label("Hits in the attack")).to_have_value("1")
    phone.press("Close")
    table.start("scouting")
    table.do(Roll(2, 3, 4, 6, 6), Wild(5), Wild(3))
    phone.sees("advance 2, 3, 4, 5, 3")
    phone.press(re.compile("^Turn 1"))
    phone.press("Enter the whole turn's result")
    phone.check("takes the place of the turn's 1 roll", "scouting")
    assert [one.input_value() for one in phone.page.locator("dialog select").all()] == [
        "2 3 4",
        "2",
        "5",
        "3",
    ]


def test_what_was_typed_is_there_again(serve, browse):
    table = serve()
    table.start()
    phone = browse(table.url + "#new")
    phone.page.get_by_label("Name of player 2").fill("Zed")
    phone.go("Rules")
    phone.page.go_back()
    expect(phone.page.get_by_label("Name of player 2")).to_have_value("Zed")
    phone.page.get_by_label("Who plays player 2").select_option("easy")
    expect(phone.page.get_by_label("Name of player 2")).to_have_value("Computer")
    phone.page.get_by_label("Who plays player 2").select_option("")
    expect(phone.page.get_by_label("Name of player 2")).to_have_value("Zed")
    phone.go("Play")
    phone.press("Enter")
    phone.enter([1, 2, 3])
    phone.press("Close")
    phone.press("Enter")
    phone.enter([4, 5, 6])
    phone.confirm("Lock this roll")
    assert moves(table) == [Roll(1, 2, 3, 4, 5, 6)]


def test_dice_that_are_not_locked_are_dropped_only_after_a_word(serve, browse):
    table = serve(camera=True)
    table.start()
    table.handle("throw 6 6 5 2 3 4")
    phone = browse(table.url)
    phone.menu(table, "Skip Ann's turn")
    phone.sees("This drops what is not locked yet: rolled 2 3 4 5 6 6")
    phone.confirm("Cancel")
    phone.menu(table, "New game")
    phone.sees("dice that are not locked")
    phone.press("Start Thirty")
    phone.press("Undo")
    phone.sees("Rolled 2 3 4 5 6 6")


def test_leaving_asks_first_and_a_rematch_by_a_slip_is_undone(serve, browse):
    table = serve()
    table.start()
    phone = browse(table.url)
    phone.menu(table, "Join or leave")
    phone.press("Bo leaves")
    phone.check("so the game ends", "question")
    assert moves(table) == []
    phone.confirm("Bo leaves")
    phone.press("Rematch")
    phone.headline("Bo: roll 6")
    phone.press("Undo")
    phone.headline("Ann wins")


def test_space_is_the_large_button_after_a_click_on_a_die(serve, browse):
    table = serve()
    table.start()
    table.do(Roll(1, 2, 3, 4, 5, 6))
    laptop = browse(table.url, "desktop")
    laptop.touch(6)
    laptop.page.keyboard.press("Space")
    laptop.headline("Ann: roll 5")


def test_the_end_that_a_correction_gives_an_attack_is_not_called_a_skip(serve, browse):
    table = serve()
    table.start()
    table.do(Total(28), Total(27), Correct(0, 1, (Total(32),)), Pick(1))
    phone = browse(table.url + "#sheet")
    phone.press(re.compile("^Turn 1"))
    phone.sees("Attack ends")


def test_the_sheet_has_an_undo(serve, browse):
    table = serve()
    table.start(players=THREE)
    table.do(Total(29), Total(28))
    phone = browse(table.url + "#sheet")
    phone.press("Undo")
    phone.sees("Undone: Bo's total 28")
    assert moves(table) == [Total(29)]
