"""Every screen and dialog fits and names its controls. Set COMPANION_SCREENSHOTS to look at them."""

import pytest
from playwright.sync_api import expect

from companion.games.game import LONGEST_NAME
from companion.games.moves import Keep, Leave, Roll, Skip
from companion.games.scouting import Advance, Wild
from companion.games.thirty import Hits, Total
from companion.table.actions import Command, Press
from tests.web.phone import SCREENSHOTS

LONG_NAMES = ("Zoë-Françoise Ångström", "W" * LONGEST_NAME, "محمد")
TWELVE = (*LONG_NAMES, "Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ivy")
SIZES = ("small", "phone", "desktop", "television")
TOURS = [("small", "light", 12), ("phone", "dark", 2), ("desktop", "light", 2)]
if SCREENSHOTS:
    TOURS = [(size, "light", players) for size in SIZES for players in (2, 12)]


def play_some_thirty(table):
    table.do(Roll(6, 6, 5, 2, 3, 4), Keep(6, 6, 5), Roll(6, 4, 1), Keep(6, 4), Roll(5))
    table.do(
        Roll(2, 2, 4, 5, 1, 1), Roll(3, 6, 2, 4), Roll(5, 1, 5), Total(27), Total(24), Total(33), Hits(4)
    )


def open_play(browse, table, size, **options):
    return browse(table.url + "#tv" * (size == "television"), size, **options)


@pytest.mark.parametrize(("size", "scheme", "players"), TOURS)
def test_tour(serve, browse, size, scheme, players):
    table = serve(camera=True)
    phone = browse(table.url, size, color_scheme=scheme)
    phone.check("Ready to roll", "welcome")
    table.start(players=("Ann", "Bo", "Alexander B", "Alexander K", *TWELVE[:3], *TWELVE[7:])[:players])
    table.do(Command.COACH)
    play_some_thirty(table)
    table.throw_rendered()
    phone.check("Rolled 1 2 3 4 5 6", "play")
    phone.press("Hint")
    phone.check("Under 30", "hint")
    for control, words in (("Correct the 5", "What does it show?"), ("Enter", "Lock this roll")):
        phone.press(control)
        phone.check(words, control)
        phone.press("Close")
    for control, words in (("Join or leave", "latecomer"), ("Enter the turn's result", "Score it")):
        phone.press("More")
        phone.check("The button's menu", "more")
        phone.press(control)
        phone.check(words, control)
        phone.press("Close")
    table.do(Press.HOLD)
    phone.check("Rematch", "list")
    expect(phone.page.locator(".listing [aria-current=true]")).to_be_in_viewport(ratio=1)
    while not table.game.over:
        table.do(Total(6))
    phone.check("Costliest choice", "over")
    for link, words in (("Sheet", "Luck and skill"), ("History", "Are the dice fair?"), ("Rules", "The aim")):
        phone.go(link)
        phone.check(words, link)
    for link, words in (("New game", "House rules"), ("Camera and roll area", "Size of the dice")):
        phone.go("Set up")
        phone.check("On this screen", "Set up")
        phone.go(link)
        phone.check(words, link)
    phone.press("Round tray")
    phone.check("Save the roll area", "round")
    assert is_uncovered(phone.page.get_by_role("button", name="Save the roll area"))
    expect(phone.page.locator(".picture")).to_be_in_viewport(ratio=0.95)


def is_uncovered(control):
    return control.evaluate("""(one) => {
      const { x, width, bottom } = one.getBoundingClientRect();
      return one.contains(document.elementFromPoint(x + width / 2, bottom - 2));
    }""")


@pytest.mark.parametrize(("size", "players"), [("small", 4), ("small", 12), ("phone", 6), ("phone", 12)])
def test_the_dice_are_in_sight_without_scrolling(serve, browse, size, players):
    table = serve()
    table.start(players=TWELVE[-players:])
    table.do(Command.COACH, Total(29), Roll(1, 2, 3, 4, 5, 6))
    phone = browse(table.url, size)
    phone.sees("chance to win")
    assert is_uncovered(phone.page.locator(".hand button").first)


def test_the_big_screen_tells_names_apart_and_grows_again_after_a_menu(serve, browse):
    table = serve(camera=True)
    table.start(players=("Alexander B", "Alexander K", *TWELVE[3:]))
    television = open_play(browse, table, "television")
    television.check("Alexander K", "names")
    cut = """(names) => names.filter((name) =>
      name.scrollWidth > name.clientWidth || name.scrollHeight > name.clientHeight + 8)"""
    assert television.page.locator(".scores bdi").evaluate_all(cut) == []
    sizes = []
    for action in (Command.COACH, Press.HOLD, Press.TAP, Press.HOLD):
        table.do(action)
        television.shows(table)
        television.sees("chance to win")  # which is worked out in the background, and takes room
        sizes.append(
            television.page.evaluate("parseFloat(getComputedStyle(document.documentElement).fontSize)")
        )
    assert sizes[1] < sizes[0] == sizes[-1]


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("players", [LONG_NAMES, TWELVE], ids=["three", "twelve"])
def test_long_names(serve, browse, size, players):
    table = serve(camera=True)
    table.start(players=players, computers={players[-1]: "easy"} if len(players) > 3 else {})
    table.do(Command.COACH)
    play_some_thirty(table)
    table.do(*[Leave("Hal")] * (len(players) > 3), Total(35))
    table.throw_rendered(sure=False, second=4)
    phone = open_play(browse, table, size, color_scheme="dark" if size == "television" else "light")
    phone.check("Estimated chance to win", "attack")
    table.do(Hits(6), *[Total(6)] * (len(players) > 3))
    phone.check("Costliest choice", "over")
    if size == "phone":
        for link, words in (("Sheet", "Luck and skill"), ("History", "Are the dice fair?")):
            phone.go(link)
            phone.check(words, link)
        phone.go("Set up")
        phone.go("New game")
        phone.check("House rules", "new")


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize(
    ("rows", "players"), [(3, ("Ann", "Bo")), (6, LONG_NAMES[:2])], ids=["usual", "deep"]
)
def test_the_board(serve, browse, size, rows, players):
    table = serve(camera=True)
    table.start("scouting", players, rules={"rows": rows})
    table.do(Command.COACH, Advance((2, 3, 4), 2), Wild(3), Wild(3), Advance((1, 2, 3, 4), 1), Wild(2))
    table.do(Advance((1, 2, 3)), Skip())
    table.handle("throw 3 4 5 6 1")
    phone = open_play(browse, table, size)
    phone.check("Rolled 1 3 4 5 6", "rolled")
    table.do(Press.TAP, Command.KEEP_ALL)
    phone.check("1 wild move", "wild")
