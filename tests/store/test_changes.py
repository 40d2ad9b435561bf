"""Renaming, merging and removing, and who gets which results."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from companion.errors import CompanionError
from companion.games.catalogue import Level, Setup
from companion.games.log import Log, Undo
from companion.games.moves import Join, Leave, PlayOn
from companion.games.thirty import Total
from companion.store import history
from companion.store.stats import statistics
from companion.store.store import Store
from tests.store.games import every_kind_of_entry, play, saved, thirty, won_by

FIXTURES = Path(__file__).parents[1] / "fixtures" / "store"


@pytest.fixture
def store(tmp_path):
    with Store.open(tmp_path) as store:
        yield store


def everything(folder):
    games = [history.load_game(folder, game) for game in history.game_ids(folder)]
    return games, statistics(folder), history.people(folder)


def without_dates(folder):
    games, *rest = everything(folder)
    return [({**vars(past), "started": "", "id": 0}, log) for past, log in games], *rest


def wins(folder):
    return {player.name: player.wins for player in statistics(folder).games[0].players}


def evening(store, name):
    saved(store, won_by(name, "Bo"))
    saved(store, thirty(Join(name), Total(6), Leave(name), Join(name), players=("Cy", "Di")))
    saved(store, thirty(Total(6), PlayOn(), Total(6), players=("Di", "Ed", name), limit=5))


@pytest.mark.parametrize(("old", "new"), [("Ann", "Zoë"), ("ann", "ANN"), ("loser", "won"), ("E", "Eve")])
def test_after_a_renaming_all_is_as_if_played_under_the_new_name_until_it_is_undone(
    tmp_path, store, old, new
):
    with Store.open(tmp_path / "other") as other:
        evening(other, new)
        tally = other.tally()
    evening(store, old)
    before = everything(tmp_path)
    change, words = store.rename(old, new, None)
    assert words == f"Renamed {old} to {new} in 3 games"
    assert (without_dates(tmp_path), store.tally()) == (without_dates(tmp_path / "other"), tally)
    store.take_back(change)
    assert (everything(tmp_path), history.recent_changes(tmp_path)) == (before, [])


def test_every_kind_of_entry_is_renamed(tmp_path, store):
    log = every_kind_of_entry()[0]
    saved(store, log)
    store.rename("Cy", "Cyril", 1)
    store.rename("Bö", "Robot", 1)
    renamed = store.resume(1)
    assert (renamed.game.players, renamed.game.scores) == (("Ann", "Robot", "Cyril"), log.game.scores)
    assert set(wins(tmp_path)) == {"Ann", "Robot (computer)", "Cyril"}


def test_play_goes_on_after_a_renaming_and_the_old_name_is_free(tmp_path, store):
    saved(store, thirty(Total(28), Join("Cy")).append(Undo()))
    store.rename("Ann", "Cy", 1)
    log = play(store.resume(1), Join("Ann"), Total(27), Total(26))
    assert store.save(1, log)
    assert history.load_game(tmp_path, 1)[1] == log
    assert dict(zip(log.game.players, log.game.scores, strict=True)) == {"Cy": 2, "Bo": 3, "Ann": 6}
    with pytest.raises(CompanionError, match="both play in game 1"):
        store.take_back(1)


def test_a_merge_is_undone_only_in_the_games_that_it_changed(tmp_path, store):
    for name in ("Anne", "Ann", "anne"):
        saved(store, won_by(name, "Bo"))
    change, _ = store.rename("Anne", "Ann", None)
    assert (wins(tmp_path), store.tally(), store.names()) == (
        {"Ann": 3, "Bo": 0},
        [("Ann", 3)],
        ["Ann", "Bo"],
    )
    store.take_back(change)
    assert [game.result for game in history.past_games(tmp_path).games] == ["anne won", "Ann won", "Anne won"]


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        (lambda store: store.rename("Ann", "cy", None), "both play in game 2"),
        (lambda store: store.rename("Zed", "Cy", None), "nobody is called Zed"),
        (lambda store: store.rename("Ann", "Ann", 1), "has that name already"),
        (lambda store: store.remove(9), "there is no game 9"),
        (lambda store: store.take_back(1), "undone already"),
    ],
)
def test_a_refused_change_changes_nothing(tmp_path, store, change, reason):
    saved(store, won_by("Ann", "Bo"))
    saved(store, won_by("Ann", "Cy"))
    before = everything(tmp_path)
    with pytest.raises(CompanionError, match=reason):
        change(store)
    assert (everything(tmp_path), store.warning) == (before, "")


def test_a_removed_game_counts_nowhere_and_comes_back_after_a_restart(tmp_path):
    with Store.open(tmp_path) as store:
        saved(store, won_by("Ann", "Bo"))
        one_game = everything(tmp_path)
        saved(store, won_by("Cy", "Bo"))
        saved(store, thirty(Total(28), players=("Di", "Ed")))
        three_games = everything(tmp_path)
        changes = [store.remove(game)[0] for game in (2, 3)]
        assert everything(tmp_path) == one_game
        assert (store.current(), store.unfinished(), store.resume(3)) == (1, [], None)
        assert store.tally() == [("Ann", 1)]
    with Store.open(tmp_path) as store:
        for change in changes:
            store.take_back(change)
    assert everything(tmp_path)[:2] == three_games[:2]


def test_a_computers_results_never_go_to_a_person(tmp_path, store):
    for name in ("Bo", "Computer"):
        saved(store, won_by("Ann", name))
        setup = Setup("thirty", ("Ann", name), rules={"limit": 5}, computers={name: Level.EASY})
        saved(store, play(Log.start(setup), Total(6)))
    computers = {"Bo (computer)": 1, "Computer (computer)": 1}
    assert wins(tmp_path) == {"Ann": 2, "Bo": 0, "Computer": 0, **computers}
    assert dict(store.tally()) == {"Ann": 2, "Bo (computer)": 1, "Computer": 1}
    store.rename("Bo", "Bob", None)
    assert wins(tmp_path) == {"Ann": 2, "Bob": 0, "Computer": 0, **computers}


def test_games_of_format_1_keep_their_scores_and_their_computers_are_set_apart(tmp_path):
    """From f3c0c36: Bo won as a person and as a computer, and Dee joined and took an attack's hits."""
    shutil.copy(FIXTURES / "version-1-seats.sqlite3", tmp_path / "games.sqlite3")
    with closing(sqlite3.connect(tmp_path / "games.sqlite3")) as db:
        stored = json.loads(db.execute("SELECT record FROM games WHERE id = 3").fetchone()[0])
    assert wins(tmp_path) == {"Ann": 0, "Bo": 1, "Bo (computer)": 1, "Cy": 0, "Dee": 0}
    with Store.open(tmp_path) as store:
        log = store.resume(3)
        assert list(log.game.scores) == stored["scores"] == [0, 0, 0, 15]
        assert store.save(3, play(log, Total(29)))
    assert history.load_game(tmp_path, 3)[1].game.scores == (0, 0, 0, 16)
    assert wins(tmp_path) == {"Ann": 0, "Bo": 1, "Bo (computer)": 1, "Cy": 0, "Dee": 0}
