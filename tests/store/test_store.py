import random
import sqlite3
import threading
from contextlib import closing
from dataclasses import dataclass, replace
from datetime import datetime
from enum import Enum

import pytest

from companion.bench.store import fill
from companion.errors import CompanionError
from companion.games.catalogue import GAMES, Level, Setup
from companion.games.game import Game, Phase, Rules
from companion.games.log import Log, Redo, Undo
from companion.games.moves import Join, Move, Roll
from companion.games.thirty import Total
from companion.store import history
from companion.store.evening import LONGEST_BREAK, Moment
from companion.store.folder import default_folder
from companion.store.sheet import score_sheet
from companion.store.stats import statistics
from companion.store.store import Store
from tests.store.games import (
    WORKED_TURN,
    every_kind_of_entry,
    folder_contents,
    play,
    random_move,
    saved,
    scouting,
    thirty,
    won_by,
)


def test_the_services_state_folder_comes_first(monkeypatch, tmp_path):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    monkeypatch.delenv("STATE_DIRECTORY", raising=False)
    assert default_folder().name == "dice-companion"
    monkeypatch.setenv("STATE_DIRECTORY", f"{tmp_path}/a:{tmp_path}/b")
    assert default_folder() == tmp_path / "a"


@pytest.mark.parametrize("log", every_kind_of_entry())
def test_every_entry_comes_back(tmp_path, log):
    folder = tmp_path / "a new? #folder 100%"
    with Store.open(folder) as store:
        assert (store.current(), store.resume(1), store.warning) == (None, None, "")
        game_id = saved(store, log)
    with Store.open(folder) as store:
        assert store.resume(store.current()) == log
        assert store.current() == game_id


def test_each_commit_is_synced_to_a_write_ahead_log(tmp_path):
    pragmas = "SELECT * FROM pragma_journal_mode, pragma_synchronous"
    with Store.open(tmp_path) as store:
        assert store._database.write(lambda db: db.execute(pragmas).fetchone()) == ("wal", 2)


def test_undo_and_redo_cross_restarts_and_the_end_of_a_game(tmp_path):
    with Store.open(tmp_path) as store:
        saved(store, won_by("Ann", "Bo"))
    for entry, tally in [(Undo(), []), (Undo(), []), (Redo(), []), (Redo(), [("Ann", 1)])]:
        with Store.open(tmp_path) as store:
            assert store.save(1, store.resume(1).append(entry))
            assert store.tally() == tally
            assert bool(store.unfinished()) != bool(tally)


def test_a_parked_game_is_taken_up_again(tmp_path):
    with Store.open(tmp_path) as store:
        first, second = saved(store, thirty(*WORKED_TURN)), saved(store, scouting(players=("Cy", "Di")))
        assert [game_id for game_id, _ in store.unfinished()] == [second, first]
        assert store.resume(first) == thirty(*WORKED_TURN)
    with Store.open(tmp_path) as store:
        assert store.current() == first
        assert store.unfinished()[0] == (first, "Thirty, turn 2: Ann 0, Bo 3")
        assert store.names() == ["Ann", "Bo", "Cy", "Di"]


def test_names_are_people_most_recent_first_whatever_their_case(tmp_path):
    with Store.open(tmp_path) as store:
        saved(store, won_by("ann", "Bo"))
        saved(store, won_by("Ann", "Bo"))
        saved(store, play(Log.start(Setup("thirty", ("Cy", "Pi"), computers={"Pi": Level.BEST})), Join("Di")))
    with Store.open(tmp_path) as store:
        assert store.names() == history.known_names(tmp_path) == ["Cy", "Di", "Ann", "Bo"]
        assert store.tally() == [("Ann", 2)]


def test_an_evening_ends_with_a_long_break(tmp_path):
    moment = Moment("boot", 100.0)
    with Store.open(tmp_path, lambda: moment) as store:
        for winner in ("Ann", "Bo", "Bo"):
            moment = Moment("boot", moment.uptime + LONGEST_BREAK - 1)
            saved(store, won_by(winner, "Cy"))
        assert store.tally() == [("Bo", 2), ("Ann", 1)]
        moment = Moment("boot", moment.uptime + LONGEST_BREAK)
        assert store.tally() == []
        saved(store, won_by("Cy", "Ann"))
        assert store.save(1, store.resume(1).append(Undo()).append(Redo()))
        assert store.tally() == [("Cy", 1)]


@pytest.mark.parametrize(("goes_on", "tally"), [(True, [("Ann", 2)]), (False, [("Ann", 1)])])
def test_an_evening_outlasts_a_power_cut_but_not_being_put_away(tmp_path, goes_on, tally):
    with Store.open(tmp_path, lambda: Moment("one", 5000.0)) as store:
        saved(store, won_by("Ann", "Bo"))
        saved(store, thirty(Total(30), limit=5))
    with Store.open(tmp_path, lambda: Moment("two", 20.0)) as store:
        log = store.resume(2)
        if goes_on:
            store.save(2, play(log, Total(6)))
        else:
            saved(store, won_by("Ann", "Bo"))
        assert store.tally() == tally


def test_a_jumping_calendar_changes_neither_order_nor_evening(tmp_path, monkeypatch):
    years = iter((2030, 1970, 2000))

    class Jumping:
        @staticmethod
        def now():
            return datetime(next(years), 6, 1)

    monkeypatch.setattr("companion.store.store.datetime", Jumping)
    for _ in range(3):
        with Store.open(tmp_path) as store:
            saved(store, won_by("Ann", "Bo"))
            tally, current = store.tally(), store.current()
    assert (tally, current) == ([("Ann", 3)], 3)
    assert [game.started[:4] for game in history.past_games(tmp_path).games] == ["2000", "1970", "2030"]


def test_a_second_copy_is_refused_until_the_first_closes(tmp_path):
    with Store.open(tmp_path) as store:
        with pytest.raises(CompanionError, match="another copy of companion is playing"):
            Store.open(tmp_path)
        saved(store, thirty(Total(28)))
    Store.open(tmp_path).close()


@pytest.mark.parametrize("inside", ["", "below"])
def test_a_file_is_no_folder(tmp_path, inside):
    (tmp_path / "notes").write_text("mine")
    with pytest.raises(CompanionError, match="not a folder"):
        Store.open(tmp_path / "notes" / inside)
    assert folder_contents(tmp_path) == {"notes": b"mine"}


def test_another_thread_reads_whole_steps_beside_a_running_game(tmp_path):
    rng, log, read = random.Random(1), thirty(limit=200), []

    def look():
        read.extend(history.load_game(tmp_path, 1)[1].entries for _ in range(15))

    with Store.open(tmp_path) as store:
        store.begin(log)
        reader = threading.Thread(target=look)
        reader.start()
        for _ in range(60):
            log = play(log, random_move(log.game, rng))
            assert store.save(1, log)
        reader.join()
        assert history.load_game(tmp_path, 1)[1] == log
    assert len(read) == 15
    assert all(entries == log.entries[: len(entries)] for entries in read)


def test_reading_creates_and_changes_nothing(tmp_path):
    assert history.past_games(tmp_path / "none").games == ()
    assert statistics(tmp_path).games == ()
    assert folder_contents(tmp_path) == {}
    with Store.open(tmp_path) as store:
        saved(store, won_by("Ann", "Bo"))
    before = folder_contents(tmp_path)
    assert statistics(tmp_path).games[0].finished == 1
    assert folder_contents(tmp_path) == before


def test_the_work_of_start_up_and_a_press_does_not_grow_with_the_history(tmp_path, monkeypatch):
    steps, connect = [], sqlite3.connect

    def counting(*args, **options):
        db = connect(*args, **options)
        db.set_progress_handler(lambda: steps.append(1), 1)
        return db

    def work(games):
        folder = tmp_path / str(games)
        fill(folder, games)
        steps.clear()
        with monkeypatch.context() as patch:
            patch.setattr(sqlite3, "connect", counting)
            with Store.open(folder) as store:
                saved(store, won_by("Ann", "Bo"))
                store.tally(), store.names(), store.unfinished(), statistics(folder)
        return len(steps)

    assert 0 < work(600) <= work(100)


class Nerve(Enum):
    COLD = 1


@dataclass(frozen=True)
class Bank(Move):
    bets: tuple[tuple[str, int], ...]
    nerve: Nerve | None = None


@dataclass(frozen=True, kw_only=True)
class Pig(Game):
    name, title, dice, rules_type = "pig", "Pig", 1, Rules
    scores: tuple[int, ...] = (0, 0)

    @classmethod
    def start(cls, players, rules=None, first=None):
        return cls(players=tuple(players), rules=rules)

    def legal_moves(self):
        return ()

    def play(self, move):
        if isinstance(move, Roll):
            return replace(self, scores=(move.faces[0], 0))
        return replace(self, phase=Phase.OVER, winners=(self.to_play,))


def test_a_third_game_needs_no_change_here(tmp_path, monkeypatch):
    monkeypatch.setitem(GAMES, "pig", Pig)
    log = play(Log.start(Setup("pig", ("Ann", "Bo"))), Roll(5), Bank((("Bo", 2),), Nerve.COLD))
    with Store.open(tmp_path) as store:
        saved(store, log)
    past, loaded = history.load_game(tmp_path, 1)
    assert (loaded, past.standing, past.result) == (log, "Ann 5, Bo 0", "Ann won")
    assert score_sheet(loaded).rows[0].scores == (5, 0)
    assert statistics(tmp_path).games[0].players[0].wins == 1

    monkeypatch.delitem(GAMES, "pig")
    with Store.open(tmp_path) as store:
        assert store.resume(1) is None
    with closing(sqlite3.connect(tmp_path / "games.sqlite3")) as db:
        assert db.execute("SELECT count(*) FROM entries").fetchone() == (2,)
