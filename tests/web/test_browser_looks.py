"""Every screen and dialog fits and names its controls. Set COMPANION_SCREENSHOTS to look at them."""

import pytest

from companion.games.game import LONGEST_NAME
from companion.games.moves import Keep, Leave, Roll, Skip
from companion.games.scouting import Advance, Wild
from companion.games.thirty import Hits, Total
from companion.table.actions import Command, Press

LONG_NAMES = ("Zoë-Françoise Ångström", "W" * LONGEST_NAME, "محمد")
TWELVE = (*LONG_NAMES, "Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ivy")
SIZES = ("phone", "desktop", "television")


def play_some_thirty(table):
    table.do(Roll(6, 6, 5, 2, 3, 4), Keep(6, 6, 5), Roll(6, 4, 1), Keep(6, 4), Roll(5))
    table.do(
        Roll(2, 2, 4, 5, 1, 1), Roll(3, 6, 2, 4), Roll(5, 1, 5), Total(27), Total(24), Total(33), Hits(4)
    )


def open_play(browse, table, size, **options):
    return browse(table.url + "#tv" * (size == "television"), size, **options)


@pytest.mark.parametrize(("size", "scheme"), [("phone", "light"), ("phone", "dark"), ("desktop", "light")])
def test_tour(serve, browse, size, scheme):
    table = serve(camera=True)
    phone = browse(table.url, size, color_scheme=scheme)
    phone.check("Ready to roll", "welcome")
    table.start(players=("Ann", "Bo", "Cy"))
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
        phone.check("Skip this turn", "more")
        phone.press(control)
        phone.check(words, control)
        phone.press("Close")
    table.do(Press.HOLD)
    phone.check("Rematch", "list")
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
