"""Joining, leaving, names and results entered by hand, at the table."""

import sqlite3
from contextlib import closing

import pytest

from companion.cli.main import main
from companion.games.catalogue import Setup
from companion.games.game import BadSetup, typed_name
from companion.games.moves import Join, Keep, Leave, Roll, Skip
from companion.games.thirty import Total
from companion.store import history
from companion.store.store import Store
from companion.table.actions import Command, Correct, NewGame
from companion.table.table import Table
from companion.web.address import LOOPBACK, Address, listen

THREE = ("Ann", "Bo", "Cy")


@pytest.fixture
def table(tmp_path):
    with Store.open(tmp_path) as store:
        yield Table(store)


def play(table, *actions, players=THREE, **setup):
    table.start(Setup("thirty", players, **setup))
    assert [table.act(action) for action in actions] == [""] * len(actions)
    return table.view


@pytest.mark.parametrize(
    ("before", "comes", "attack", "scores"),
    [
        ([Skip(), Skip()], "Dee", "left", (15, 0, 0, 0)),
        ([Leave("Bo")], "Bo", "left", (0, 0, 15)),
        ([], "Dee", "right", (0, 0, 15, 0)),
    ],
)
def test_an_attack_keeps_its_victim_when_someone_sits_down_between(table, before, comes, attack, scores):
    moves = Total(35), Roll(5, 5, 5, 1, 1, 1), Join(comes), Roll(1, 1, 1)
    game = play(table, *before, *moves, rules={"attack": attack}).game
    assert (game.scores, game.attacked) == (scores, None)


def test_a_total_must_fit_the_dice_that_are_aside(table):
    play(table, Roll(6, 6, 6, 6, 1, 1), Keep(6, 6, 6, 6))
    assert "the total is 26 to 36, not 10" in table.act(Total(10))
    assert table.act(Total(26)) == ""


def test_leaving_is_called_leaving_and_computers_do_not_play_on_alone(table):
    view = play(table, Leave("Ann"), players=(*THREE, "Di"), computers={"Cy": "easy", "Di": "easy"})
    assert (view.last, view.call) == ("Ann left", "Ann left")
    assert "Only computers would be left" in table.act(Leave("Bo"))


def test_a_hint_leaves_a_corrections_question_open(table):
    play(table, Total(28), Total(27), Correct(0, 1, (Total(32),)))
    question = table.view.listing.title
    table.act(Command.HINT)
    assert table.view.listing.title == question
    table.act(Correct(0, 1, (Total(32),), agreed=question))
    assert table.view.game.scores == (0, 3, 0)


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("Ann\u200b", "Ann"),
        ("\u202eA\u200dnn\u200d", "Ann"),
        ("\u200b Bo \u3164", "Bo"),
        ("👩\u200d🚀", "👩\u200d🚀"),
        ("علی\u200cرضا", "علی\u200cرضا"),
    ],
)
def test_a_name_loses_what_cannot_be_seen(typed, name):
    assert typed_name(typed) == name


def test_names_that_look_empty_or_alike_are_refused(table):
    for players in (("Ann", "\u200b"), ("Ann", "\u200d\u200d"), ("Ann", "Ann\u200b")):
        with pytest.raises(BadSetup):
            table.start(Setup("thirty", players))
    assert play(table, rules={"limit": "050"}).game.rules.limit == 50
    assert table.act(Join("Bo\u200b")) == "Bo is already playing"


def test_a_restart_shows_the_result_although_an_older_game_is_parked(tmp_path):
    with Store.open(tmp_path) as store:
        play(Table(store), Total(29), NewGame(Setup("thirty", THREE, rules={"limit": 5})), Total(6))
    with Store.open(tmp_path) as store:
        table = Table(store)
        table.resume()
    assert (table.view.headline, table.view.message) == ("Bo and Cy win", "An unfinished game is parked")


def test_a_busy_port_stores_no_game(tmp_path, capsys):
    with listen(Address(LOOPBACK, 0)) as busy:
        port = str(busy.getsockname()[1])
        assert main(["play", "thirty", "--camera", "none", "--web", port, "--data", str(tmp_path)]) == 1
    assert "cannot serve the page" in capsys.readouterr().err
    assert history.game_ids(tmp_path) == []


def test_a_script_whose_steps_are_not_saved_says_so_and_fails(tmp_path, capsys):
    (tmp_path / "script").write_text("roll 1 2 3 4 5 6")
    arguments = ["play", "thirty", "--script", str(tmp_path / "script"), "--data", str(tmp_path)]
    assert main(arguments) == 0
    with closing(sqlite3.connect(tmp_path / "games.sqlite3")) as other_program:
        other_program.execute("BEGIN IMMEDIATE")
        assert main(arguments) == 1
    assert "its steps are lost. Not saved: another program has the file" in capsys.readouterr().err
