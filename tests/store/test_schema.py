import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from companion.errors import CompanionError
from companion.games.moves import Skip
from companion.store import history, schema
from companion.store.stats import statistics
from companion.store.store import Store
from tests.store.games import every_kind_of_entry, folder_contents, play

FIXTURES = Path(__file__).parents[1] / "fixtures" / "store"


def install(version, folder):
    return shutil.copy(FIXTURES / f"version-{version}.sqlite3", folder / "games.sqlite3")


def version_of(path):
    with closing(sqlite3.connect(path)) as db:
        return schema.version_of(db)


@pytest.mark.parametrize("version", range(1, schema.latest() + 1))
def test_a_database_of_each_version_plays_on(tmp_path, version):
    assert version_of(install(version, tmp_path)) == version
    with Store.open(tmp_path) as store:
        logs = store.resume(1), store.resume(2)
        assert [log.lines for log in logs] == [log.lines for log in every_kind_of_entry()]
        assert logs[0].game.scores == (0, 11, 3)
        assert store.save(2, play(logs[1], Skip()))
        assert store.warning == ""
    assert statistics(tmp_path).dice.faces == (7, 8, 3, 10, 7, 8)


def test_an_older_file_is_read_as_it_is_and_copied_before_it_is_migrated(tmp_path, monkeypatch):
    path, newer = install(1, tmp_path), schema.latest() + 1
    monkeypatch.setattr(schema, "MIGRATIONS", (*schema.MIGRATIONS, "CREATE TABLE notes (text)"))
    before = folder_contents(tmp_path)
    assert len(history.past_games(tmp_path).games) == 2
    assert folder_contents(tmp_path) == before
    with Store.open(tmp_path) as store:
        assert (store.resume(1).game.winners, store.warning) == (("Ann",), "")
    assert (version_of(path), version_of(tmp_path / "games-version-1.sqlite3")) == (newer, 1)


@pytest.mark.parametrize("use", [Store.open, history.past_games, statistics])
def test_a_newer_file_is_refused_untouched(tmp_path, use):
    with closing(sqlite3.connect(install(1, tmp_path))) as db:
        db.execute("PRAGMA user_version = 99")
    before = folder_contents(tmp_path)
    with pytest.raises(CompanionError, match=r"newer Dice Companion \(format 99"):
        use(tmp_path)
    assert folder_contents(tmp_path) == before
