"""A damaged page costs only the games that have a row on it."""

import shutil
import sqlite3
from contextlib import closing
from dataclasses import replace

import pytest

from companion.games.thirty import Total
from companion.store import history
from companion.store.pages import PageFile
from companion.store.stats import statistics
from companion.store.store import Store
from tests.store.games import WORKED_TURN, saved, thirty, won_by

PAGE = 4096
CROWD = tuple(f"Player number {seat}" for seat in range(40))  # their record spills onto pages of its own
LOGS = [
    *(thirty(*WORKED_TURN * 3, players=("Ann", f"Bo {number}")) for number in range(9)),
    thirty(*[Total(29)] * 40, players=CROWD),
]


@pytest.fixture(scope="module")
def sound(tmp_path_factory):
    folder = tmp_path_factory.mktemp("sound")
    with Store.open(folder) as store:
        for log in LOGS:
            store.save(store.begin(log), log)
    return folder / "games.sqlite3"


@pytest.fixture(scope="module")
def pages_of(sound):
    """For each game, the pages on which bytes of its rows can be found."""
    data, pages = sound.read_bytes(), {}
    with closing(sqlite3.connect(sound)) as db:
        for game, uuid, record in db.execute("SELECT id, uuid, record FROM games"):
            texts = [uuid, *(record[at : at + 60] for at in range(0, len(record), 500) if len(record) > PAGE)]
            # In a row, the game and the number come just before the text, unless they are 0 or 1.
            for number, entry in db.execute("SELECT number, entry FROM entries WHERE game_id = ?", (game,)):
                texts.append("".join(chr(value) for value in (game, number) if value > 1) + entry)
            found = (
                at
                for at in range(0, len(data), PAGE)
                for text in texts
                if text.encode() in data[at : at + PAGE]
            )
            pages[game] = {at // PAGE for at in found}
    return pages


def rescued(folder, data):
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    (folder / "games.sqlite3").write_bytes(data)
    Store.open(folder).close()
    listed = history.past_games(folder).games
    games = {past.id: history.load_game(folder, past.id)[1] for past in listed if not past.damaged}
    assert games == {game: LOGS[game - 1] for game in games}
    assert sum(game.unfinished + game.finished for game in statistics(folder).games) == len(listed)
    return set(games)


@pytest.mark.parametrize("filling", [b"\0", b"\xff", b"\x0d\x00\x01"])
def test_each_page_is_damaged_in_turn(tmp_path, sound, pages_of, filling):
    data, counts = sound.read_bytes(), []
    for page in range(len(data) // PAGE):
        found = rescued(
            tmp_path / "data", data[: page * PAGE] + (filling * PAGE)[:PAGE] + data[(page + 1) * PAGE :]
        )
        assert found >= {game for game, pages in pages_of.items() if page not in pages}, page
        counts.append(len(found))
    assert counts[:2] == [len(LOGS)] * 2
    assert min(counts) < len(LOGS)


@pytest.mark.parametrize("more", [0, 1000])
def test_the_file_is_cut_at_each_page(tmp_path, sound, pages_of, more):
    data = sound.read_bytes()
    for page in range(len(data) // PAGE):
        found = rescued(tmp_path / "data", data[: page * PAGE + more])
        assert found >= {game for game, pages in pages_of.items() if max(pages) < page}, page
    assert len(found) >= len(LOGS) - 2


def test_rows_are_read_as_sqlite_reads_them(tmp_path):
    rows = [(None, 0, 1, -(2**bits), 2.5, "é" * 2 ** (bits // 4)) for bits in range(63)]
    with closing(sqlite3.connect(tmp_path / "any")) as db, db:
        db.execute("CREATE TABLE things (a, b, c, d, e, f)")
        db.executemany("INSERT INTO things VALUES (?, ?, ?, ?, ?, ?)", rows)
    file = PageFile(tmp_path / "any")
    assert sorted(row for page in file.numbers[1:] for row in file.rows(page)) == list(enumerate(rows, 1))


def test_steps_that_are_only_in_the_wal_file_are_rescued_with_names_habits_and_changes(tmp_path):
    with Store.open(tmp_path / "first") as store:
        saved(store, won_by("Ann", "Bo"))
        store.remove(saved(store, won_by("Cy", "Di")))
        store.learn({("ann", "dumps"): (1.0, 2.0)})
        saved(store, LOGS[0])
        store.rename("Ann", "Anna", None)
        log = store.resume(3)
        copy = shutil.copytree(tmp_path / "first", tmp_path / "copy", ignore=shutil.ignore_patterns("*-shm"))
    assert log.setup == replace(LOGS[0].setup, players=("Anna", "Bo 0"))
    (copy / "games.sqlite3").write_bytes(b"")
    with Store.open(copy) as store:
        assert (store.resume(store.current()), history.game_ids(copy)) == (log, [1, 3])
        assert store.habits(["Anna"]) == {("anna", "dumps"): (1.0, 2.0)}
        store.take_back(1)
    assert history.game_ids(copy) == [1, 2, 3]
