import resource
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing, contextmanager
from pathlib import Path

import pytest

from companion.games.thirty import Total
from companion.store import history
from companion.store.stats import statistics
from companion.store.store import Store
from tests.store.games import WORKED_TURN, play, saved, thirty, won_by

OWN_MOUNTS = ["unshare", "--map-root-user", "--mount"]


@contextmanager
def files_no_larger_than(size):
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


def test_whole_games_wait_in_memory_for_the_disk(tmp_path):
    with Store.open(tmp_path) as store:
        saved(store, won_by("Ann", "Bo"))
        parked = saved(store, thirty(*WORKED_TURN[:2]))
        with files_no_larger_than(0):
            assert not store.save(parked, thirty(*WORKED_TURN))
            finished = store.begin(won_by("Cy", "Ann"))
            latest = store.begin(thirty(Total(28)))
            assert store.resume(parked) == thirty(*WORKED_TURN)
            assert store.warning.startswith("Not saved: the disk is full")
            assert store.tally() == [("Ann", 1), ("Cy", 1)]
            assert store.names() == ["Ann", "Bo", "Cy"]
            assert [game_id for game_id, _ in store.unfinished()] == [parked, latest]
            assert history.load_game(tmp_path, parked)[1] == thirty(*WORKED_TURN[:2])
        assert store.save(parked, thirty(*WORKED_TURN))
        assert (store.warning, store.tally()) == ("", [("Ann", 1), ("Cy", 1)])
    assert history.load_game(tmp_path, finished)[1] == won_by("Cy", "Ann")
    assert history.load_game(tmp_path, parked)[1] == thirty(*WORKED_TURN)
    with Store.open(tmp_path) as store:
        assert store.current() == parked


@pytest.mark.parametrize("size", [0, 1000, 40_000, 70_000, 150_000])
def test_a_write_that_is_cut_short_is_made_good_on_closing(tmp_path, size):
    with files_no_larger_than(size):
        store, log = Store.open(tmp_path), thirty(limit=200)
        game_id, results = store.begin(log), []
        for _ in range(40):
            log = play(log, Total(29))
            results.append(store.save(game_id, log))
            if results[-1]:
                assert history.load_game(tmp_path, game_id)[1] == log
    assert all(results) == (size > 60_000)  # room enough, if the -wal file is emptied now and then
    store.close()
    assert history.load_game(tmp_path, game_id)[1] == log
    assert statistics(tmp_path).games[0].unfinished == 1
    assert not list(tmp_path.glob("damaged-*"))


def test_another_programs_write_lock_delays_saving_only(tmp_path):
    with Store.open(tmp_path) as store, closing(sqlite3.connect(tmp_path / "games.sqlite3")) as other:
        store.begin(thirty())
        other.execute("BEGIN IMMEDIATE")
        assert not store.save(1, thirty(Total(28)))
        assert store.warning == "Not saved: another program has the file"
        other.rollback()
        assert store.save(1, thirty(Total(28)))


def test_a_game_begun_while_the_file_was_out_of_reach_overwrites_none(tmp_path):
    with Store.open(tmp_path) as store:
        saved(store, won_by("Ann", "Bo"))
    path, away = tmp_path / "games.sqlite3", tmp_path / "away"
    path.rename(away)
    path.mkdir()
    with Store.open(tmp_path) as store:
        game_id = store.begin(thirty())
        assert not store.save(game_id, thirty(Total(28)))
        path.rmdir()
        away.rename(path)
        assert store.save(game_id, thirty(Total(28), Total(27)))
    assert [game.standing for game in history.past_games(tmp_path).games] == ["Ann 2, Bo 3", "Ann 0, Bo 24"]


@pytest.mark.parametrize("past", ["none", "shut down", "power cut"])
@pytest.mark.parametrize("fault", ["full", "read-only"])
def test_play_goes_on_with_a_real_disk(tmp_path, fault, past):
    probe = [*OWN_MOUNTS, "mount", "-t", "tmpfs", "none", tmp_path]
    if not shutil.which("unshare") or subprocess.run(probe, capture_output=True).returncode:
        pytest.skip("this system does not let a process mount a disk of its own")
    command = [*OWN_MOUNTS, sys.executable, "-m", "tests.store.small_disk", tmp_path, fault, past]
    done = subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
