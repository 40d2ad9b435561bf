import random
import shutil
import sqlite3
from contextlib import closing, suppress

import pytest

from companion.bench.store import fill
from companion.errors import CompanionError
from companion.games.thirty import Total
from companion.store import history, rescue
from companion.store.stats import statistics
from companion.store.store import Store
from tests.store.games import WORKED_TURN, folder_contents, play, saved, thirty, won_by

PAGE = 4096
IN_PLAY = thirty(*WORKED_TURN)


@pytest.fixture(scope="module")
def sound(tmp_path_factory):
    folder = tmp_path_factory.mktemp("sound")
    with Store.open(folder) as store:
        saved(store, won_by("Ann", "Bo"))
        saved(store, IN_PLAY)
    return (folder / "games.sqlite3").read_bytes()


@pytest.fixture
def path(tmp_path, sound):
    (tmp_path / "games.sqlite3").write_bytes(sound)
    return tmp_path / "games.sqlite3"


def run_sql(path, sql):
    with closing(sqlite3.connect(path)) as db, db:
        return db.execute(sql).fetchall()


def wreck(path, table):
    ((page,),) = run_sql(path, f"SELECT rootpage FROM sqlite_schema WHERE name = '{table}'")
    with path.open("r+b") as file:
        file.seek((page - 1) * PAGE)
        file.write(b"\xff" * PAGE)
    return path.read_bytes()


@pytest.mark.parametrize("content", [b"", b"not a database", bytes(3 * PAGE)])
def test_an_unreadable_file_is_kept_and_play_goes_on(tmp_path, content):
    for number in (1, 2):
        (tmp_path / "games.sqlite3").write_bytes(content)
        with pytest.raises(CompanionError, match="is damaged"):
            history.past_games(tmp_path)
        with Store.open(tmp_path) as store:
            saved(store, IN_PLAY)
            assert store.warning == f"Saved games were damaged: kept as damaged-{number}.sqlite3"
        assert history.load_game(tmp_path, 1)[1] == IN_PLAY
    assert [kept.read_bytes() for kept in tmp_path.glob("damaged-*")] == [content, content]


def test_another_programs_database_is_kept(tmp_path):
    run_sql(tmp_path / "games.sqlite3", "CREATE TABLE recipes (name)")
    theirs = (tmp_path / "games.sqlite3").read_bytes()
    Store.open(tmp_path).close()
    assert (tmp_path / "damaged-1.sqlite3").read_bytes() == theirs


@pytest.mark.parametrize("harm", ["totals", "games_in_play", "cut short"])
def test_what_can_be_read_is_carried_over(tmp_path, path, sound, harm):
    before = statistics(tmp_path)
    if harm == "cut short":
        path.write_bytes(sound[:-PAGE])
    damaged = path.read_bytes() if harm == "cut short" else wreck(path, harm)
    with Store.open(tmp_path) as store:
        assert store.resume(store.current()) == IN_PLAY
        assert (store.tally(), store.names()) == ([("Ann", 1)], ["Ann", "Bo"])
        assert "damaged-1.sqlite3" in store.warning
        assert statistics(tmp_path) == before
        saved(store, won_by("Bo", "Ann"))
        saved(store, thirty())
        assert store.warning == ""
    assert (tmp_path / "damaged-1.sqlite3").read_bytes() == damaged


def test_a_long_history_is_carried_over_in_the_course_of_play(tmp_path, monkeypatch):
    monkeypatch.setattr(rescue, "BATCH", 10)
    fill(tmp_path, 60)
    wreck(tmp_path / "games.sqlite3", "players")
    with Store.open(tmp_path) as store:
        game_id = store.begin(thirty())
    assert (game_id, len(history.game_ids(tmp_path))) == (61, 21)
    with Store.open(tmp_path) as store:
        saved(store, IN_PLAY)
    assert history.game_ids(tmp_path) == list(range(1, 63))


def test_damage_that_a_press_runs_into_loses_no_step(tmp_path):
    fill(tmp_path, 80)
    damaged = wreck(tmp_path / "games.sqlite3", "entries")
    with Store.open(tmp_path) as store:
        assert store.warning == ""
        game_id = saved(store, IN_PLAY)
        assert "damaged-1.sqlite3" in store.warning
    assert history.load_game(tmp_path, game_id)[1] == IN_PLAY
    assert (tmp_path / "damaged-1.sqlite3").read_bytes() == damaged


def test_damage_far_from_the_game_in_play_is_found_in_the_background(tmp_path):
    fill(tmp_path, 80)
    path = tmp_path / "games.sqlite3"
    data = bytearray(path.read_bytes())
    middle = len(data) // PAGE // 2 * PAGE
    data[middle : middle + PAGE] = bytes(PAGE)
    path.write_bytes(data)
    with Store.open(tmp_path, check_later=0) as store:
        store._database.checker.join()
        saved(store, IN_PLAY)
        assert "damaged-1.sqlite3" in store.warning
    assert 70 < len(history.game_ids(tmp_path)) < 81
    assert (tmp_path / "damaged-1.sqlite3").read_bytes() == data


@pytest.mark.parametrize(
    "sql",
    [
        "UPDATE entries SET entry = replace(entry, '[2,5,5]', '[2,4,5]')",
        "UPDATE entries SET entry = x'ff00' WHERE game_id = 2",
        "DELETE FROM entries WHERE number = 11",
        "UPDATE games SET record = '{' WHERE id = 2",
    ],
)
def test_one_damaged_game_is_kept_and_spoils_no_other(tmp_path, path, sql):
    run_sql(path, sql)
    rows = "SELECT * FROM games JOIN entries ON id = game_id WHERE id = 2"
    before = run_sql(path, rows)
    with Store.open(tmp_path) as store:
        assert store.resume(store.current()) is None
        assert store.unfinished() == []
        assert saved(store, thirty(Total(28))) == 3
        assert store.warning == "Game 2 is damaged: kept, but cannot be played"
    with pytest.raises(CompanionError, match="game 2 is damaged"):
        history.load_game(tmp_path, 2)
    assert len(history.past_games(tmp_path).games) == 3
    assert run_sql(path, rows) == before


def test_stray_entries_do_not_spoil_a_new_game(tmp_path, path):
    run_sql(path, "UPDATE entries SET game_id = 3 WHERE number = 11")
    with Store.open(tmp_path) as store:
        game_id = saved(store, thirty(Total(28)))
    assert history.load_game(tmp_path, game_id)[1] == thirty(Total(28))


def test_steps_without_their_database_are_kept(tmp_path):
    (tmp_path / "games.sqlite3-wal").write_bytes(b"steps")
    Store.open(tmp_path).close()
    assert folder_contents(tmp_path)["damaged-1.sqlite3-wal"] == b"steps"


def test_the_game_in_play_outlives_its_folder(tmp_path):
    with Store.open(tmp_path / "data") as store:
        game_id = saved(store, IN_PLAY)
        shutil.rmtree(tmp_path / "data")
        assert store.save(game_id, play(IN_PLAY, Total(28)))
        with pytest.raises(CompanionError, match="another copy"):
            Store.open(tmp_path / "data")
    assert history.load_game(tmp_path / "data", game_id)[1] == play(IN_PLAY, Total(28))


@pytest.mark.parametrize("seed", range(60))
def test_no_scrambled_bytes_stop_play_or_change_a_game(tmp_path, path, sound, seed):
    rng, data = random.Random(seed), bytearray(sound)
    in_use = [at for at in range(100, len(data)) if data[at]]
    for at in rng.sample(in_use, rng.choice((1, 3, 20))):
        data[at] = rng.randrange(256)
    path.write_bytes(data)
    for read in (history.past_games, statistics):
        with suppress(CompanionError):
            read(tmp_path)
    with Store.open(tmp_path) as store:
        store.current(), store.tally(), store.names(), store.unfinished()
        log = store.resume(2)
        assert log in (IN_PLAY, None)
        assert log is None or store.save(2, play(log, Total(28)))
        game_id = saved(store, won_by("Cy", "Di"))
        store.tally()
    assert history.load_game(tmp_path, game_id)[1] == won_by("Cy", "Di")
