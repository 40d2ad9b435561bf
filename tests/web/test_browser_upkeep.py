"""Renaming, merging, removing and taking up games, and what History says of them."""

import re

import pytest
from playwright.sync_api import expect

from companion.bench.store import fill
from companion.games.moves import Leave, Roll
from companion.games.scouting import Advance
from companion.games.thirty import Total
from companion.store import history
from companion.store.stats import statistics


def win(table, winner, loser):
    table.start(players=(winner, loser), rules={"limit": 5})
    table.do(Total(30), Total(6))


def wins(table):
    return {player.name: player.wins for game in statistics(table.folder).games for player in game.players}


def open_game(phone, number):
    phone.go("History")
    phone.page.locator(f"a[href='#game/{number}']").click()


def test_a_player_is_renamed_in_mid_turn_and_undo_takes_that_back(serve, browse):
    table = serve(camera=True)
    table.start()
    table.do(Total(28))
    table.handle("throw 6 6 5 2 3 4")
    phone = browse(table.url, "small")
    phone.menu(table, "Rename a player")
    phone.check("Who gets a new name?", "who")
    phone.press("Bo")
    phone.page.get_by_label("New name").fill("Bob")
    phone.press("Next")
    phone.check("Rename Bo to Bob?", "question")
    phone.confirm("Rename")
    phone.headline("Bob: roll 6")
    phone.sees("Rolled 2 3 4 5 6 6")
    phone.press("Undo")
    phone.headline("Bo: roll 6")
    phone.press("Lock")
    phone.sees("Keep all")
    assert [line.move for line in history.load_game(table.folder, 1)[1].lines] == [
        Total(28),
        Roll(6, 6, 5, 2, 3, 4),
    ]


@pytest.mark.parametrize("size", ["small", "desktop"])
def test_two_spellings_are_merged_and_parted_again(serve, browse, size):
    table = serve()
    win(table, "Anne", "Bo")
    win(table, "Ann", "Bo")
    phone, other = browse(table.url + "#history", size), browse(table.url + "#history")
    phone.press("Rename Anne")
    phone.check("merge the two", "rename")
    phone.press("Merge into Bo")
    phone.press("Merge")
    phone.sees("Anne and Bo both play in game 1")
    phone.confirm("Cancel")
    phone.press("Rename Anne")
    phone.press("Merge into Ann")
    phone.confirm("Merge")
    other.sees("2 of 2 won")
    phone.check("Renamed Anne to Ann in 1 game", "merged")
    assert wins(table) == {"Ann": 2, "Bo": 0}
    phone.press(re.compile("^Undo: Renamed"))
    other.sees("Anne won")
    assert wins(table) == {"Ann": 1, "Anne": 1, "Bo": 0}


def test_games_are_deleted_discarded_and_put_back(serve, browse):
    table = serve()
    win(table, "Ann", "Bo")
    table.start(players=("Cy", "Di"))
    phone = browse(table.url)
    open_game(phone, 1)
    phone.check("Take it up to correct it", "game")
    phone.press("Delete this game")
    phone.check("Delete game 1?", "question")
    phone.confirm("Delete it")
    open_game(phone, 2)
    phone.press("Discard this game")
    phone.confirm("Discard it")
    phone.check("No game has been played yet", "empty")
    assert (table.settle().game, wins(table)) == (None, {})
    phone.press(re.compile("^Undo: Deleted game 1"))
    phone.sees("Ann won")
    assert wins(table) == {"Ann": 1, "Bo": 0}


def test_taking_up_a_game_asks_before_it_parks_everyones(serve, browse):
    table = serve()
    win(table, "Ann", "Bo")
    table.start(players=("Cy", "Di"))
    phone = browse(table.url + "#game/1")
    phone.press("Take it up to correct it")
    phone.sees("It is parked for everyone")
    assert table.settle().game_id == 2
    phone.confirm("Park it")
    phone.sees("Touch a turn to correct it")
    assert table.settle().game_id == 1


def test_history_follows_play_and_says_who_left_and_how_many_are_across(serve, browse):
    table = serve()
    table.start("scouting", rules={"rows": 2})
    table.do(Advance((1, 2, 3)), Advance(), Advance((1, 2, 3)))
    table.start(players=("Ann", "Bo", "Cy"))
    phone = browse(table.url + "#history")
    phone.sees("Ann 3 across, Bo 0 across")
    table.do(Total(28), Leave("Bo"))
    phone.sees("Ann 2, Bo 0 (left), Cy 0")


def test_back_from_a_game_goes_to_the_page_of_history_that_it_was_on(serve, browse, tmp_path):
    fill(tmp_path, history.PAGE + 1)
    phone = browse(serve().url + "#history")
    phone.press("Older")
    phone.page.locator("a[href='#game/1']").click()
    phone.headline("Game 1")
    phone.page.go_back()
    expect(phone.page.locator("a.past")).to_have_count(1)
