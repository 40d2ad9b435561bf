"""Whole games on the page, checked after every move against a game that the test keeps by the rules alone."""

import random
import re

import pytest
from playwright.sync_api import expect

from companion.games.catalogue import Level, Setup
from companion.games.log import Line, Log, Step
from companion.games.moves import Keep, Roll, spell
from companion.games.scouting import Wild
from companion.games.thirty import Thirty
from companion.odds.computer import choose
from companion.store.history import past_games
from companion.store.stats import statistics
from companion.table.view import ShownDie, View

PLAYERS = ("Ann", "Zoë")
SEEDS = {"thirty": 100, "scouting": 108}  # short games with every kind of move


def set_up(phone, title, computer=None):
    phone.press("New game")
    phone.page.get_by_role("radio", name=title).check()
    for place, name in enumerate(PLAYERS, 1):
        phone.page.get_by_label(f"Name of player {place}").fill(name)
    if computer:
        phone.page.get_by_label("Who plays player 2").select_option(label=computer)
    phone.page.get_by_label("Who starts").select_option(label=PLAYERS[0])
    phone.press(f"Start {title}")
    phone.headline(re.compile(f"{PLAYERS[0]}: roll"))


def by_touch(phone, table, game, move):
    """With no camera."""
    if isinstance(move, Roll):
        phone.roll(*move.faces)
    elif isinstance(move, Wild):
        phone.press(re.compile(f"^Column {move.column}"))
    else:
        if move.faces != game.choosable:
            phone.touch(*move.faces)
        phone.press(re.compile("^(Keep|Set aside|Stand)"))


def by_camera(phone, table, game, move):
    if isinstance(move, Roll):
        table.handle(f"throw {spell(move.faces)}")
        phone.sees(f"Rolled {spell(move.faces)}")
        phone.press("Lock")
    else:
        by_touch(phone, table, game, move)


def expect_standings(phone, game):
    if isinstance(game, Thirty):
        expect(phone.page.locator(".score")).to_have_text([f"{score} points" for score in game.scores])
        return
    for column, pair in enumerate(zip(*game.advance, strict=True), 1):
        where = ", ".join(f"{name} at {advance}" for name, advance in zip(game.players, pair, strict=True))
        expect(phone.page.get_by_role("button", name=f"Column {column}: {where}")).to_be_visible()


def make(move, phone, table, way):
    """Returns once the page shows the move."""
    log = table.loop.view.log
    way(phone, table, log.game, move)
    table.wait_for(lambda view: view.log is not log)
    phone.shows(table)


@pytest.mark.parametrize(("size", "way"), [("phone", by_touch), ("desktop", by_camera)])
@pytest.mark.parametrize("name", SEEDS)
def test_a_whole_game(serve, browse, name, size, way):
    table = serve(camera=way is by_camera)
    phone = browse(table.url, size)
    game, rng, kinds = Setup(name, PLAYERS).start(), random.Random(SEEDS[name]), set()
    set_up(phone, game.title)
    while not game.over:
        move = choose(game, Level.EASY, rng)
        make(move, phone, table, way)
        before, game = game, game.play(move)
        kinds.add((before.phase.value, type(move)))
        assert table.game == game
        if game.turn != before.turn:
            expect_standings(phone, game)
    assert kinds == {
        ("roll", Roll),
        ("choice", Keep),
        ("attack", Roll) if name == "thirty" else ("wild", Wild),
    }
    phone.check(f"{game.winners[0]} wins", "over")
    assert past_games(table.folder).games[0].winners == game.winners
    phone.go("Review luck and skill")
    phone.check("Costliest choice", "review")
    phone.go("Play")
    phone.press("Rematch")
    phone.headline(re.compile(f"{PLAYERS[1]}: roll"))


def test_one_person_against_the_computer(serve, browse):
    table = serve()
    phone = browse(table.url)
    set_up(phone, "Scouting", computer="Computer, best")
    phone.sees("best")
    while not table.game.over:
        make(Roll(1, 1, 2, 2, 4), phone, table, by_touch)
        table.wait_for(lambda view: view.log.game.over or view.log.game.to_play == PLAYERS[0])
        phone.shows(table)
    phone.headline("Computer wins")
    expect_standings(phone, table.game)
    counted = statistics(table.folder).dice.faces
    assert counted[0] > 0 == counted[2] == counted[4] == counted[5]


def test_the_computers_dice_and_wild_moves_cannot_be_touched(serve, browse):
    table = serve()
    log = Log.start(Setup("scouting", PLAYERS, PLAYERS[1], computers={PLAYERS[1]: Level.EASY}))
    phone = browse(table.url)
    phone.sees("Ready to roll")
    for move in (Roll(1, 1, 3, 3, 6), Keep(1, 1, 3, 3, 6)):
        log = log.append(Step((Line.of(log.game, move),)))
        dice = tuple(map(ShownDie, log.game.rolled))
        table.server._on_view(View(log=log, game=log.game, dice=dice, headline=str(move)))
        phone.headline(str(move))
        phone.sees("The computer is playing")
        expect(phone.page.locator(".hand button:enabled, .lane:enabled")).to_have_count(0)


def test_a_turn_of_each_game_by_keyboard_alone(serve, browse):
    table = serve()
    table.start()
    phone = browse(table.url, "desktop")

    def type_in(*keys):
        log = table.loop.view.log
        phone.shows(table)
        expect(phone.page.get_by_role("dialog")).to_have_count(0)
        expect(phone.page.locator(".controls [aria-disabled=true]")).to_have_count(0)
        for key in keys:
            phone.page.keyboard.press(key)
        table.wait_for(lambda view: view.log is not log)

    type_in(*"665231", "Backspace", "4", "Enter")
    type_in(*"6226", "5", "Space")
    assert table.game.aside == (5, 6, 6)
    type_in(*"661", "Enter")
    type_in(*"66", "Space")
    type_in("3", "Enter")
    phone.headline("Ann attacks Bo with 2s")
    type_in("u")
    phone.headline("Ann: roll 1")
    table.start("scouting")
    type_in(*"23456", "Enter")
    type_in("1")
    assert table.game.advance[0] == (1, 1, 1, 1, 1)
