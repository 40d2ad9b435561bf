"""Copy the games that can still be read out of a damaged file, a few with each step of play."""

import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from companion.store import files, records
from companion.store.faults import FAULTS

BATCH = 100  # games with one step: a year of evenings, and still no wait that a player would mind
EARLIER = 2**40  # taken from a rescued game's place in the order of play, to put it before all new ones


def _open(path: Path) -> sqlite3.Connection:
    db = files.peek(path)
    # With this, SQLite reads a file that is shorter than its header says. The connection cannot write.
    db.execute("PRAGMA writable_schema = ON")
    return db


def _number(source: sqlite3.Connection, sql: str) -> int:
    with suppress(*FAULTS):
        row = source.execute(sql).fetchone()
        if row and isinstance(row[0], int):
            return row[0]
    return 0


def begin(db: sqlite3.Connection, folder: Path) -> None:
    """Start a new database off with the latest games of the latest damaged file, if there is one."""
    for path in files.kept_files(folder)[-1:]:
        try:
            source = _open(path)
        except FAULTS:
            return
        with closing(source):
            highest = _number(source, "SELECT id FROM games ORDER BY id DESC LIMIT 1")
            highest = highest or _number(source, "SELECT max(game_id) FROM entries")
            _copy(db, source, _number(source, "SELECT id FROM games ORDER BY taken_up DESC LIMIT 1"))
            with suppress(*FAULTS):
                db.executemany(
                    "INSERT INTO evening VALUES (?, ?, ?, ?)", source.execute("SELECT * FROM evening")
                )
            with suppress(*FAULTS):
                db.executemany("INSERT INTO habits VALUES (?, ?)", source.execute("SELECT * FROM habits"))
        db.execute("INSERT INTO rescue VALUES (?, ?)", (path.name, highest))
        go_on(db, folder)


def go_on(db: sqlite3.Connection, folder: Path) -> None:
    row = db.execute("SELECT file, next_id FROM rescue").fetchone()
    if row is None:
        return
    name, next_id = row
    rest = max(next_id - BATCH, 0)
    try:
        source = _open(folder / name)
    except FAULTS:
        rest = 0
    else:
        with closing(source):
            for game_id in range(next_id, rest, -1):
                _copy(db, source, game_id)
    db.execute("UPDATE rescue SET next_id = ?", (rest,))
    db.execute("DELETE FROM rescue WHERE next_id = 0")


def _copy(db: sqlite3.Connection, source: sqlite3.Connection, game_id: int) -> None:
    try:
        if (record := records.by_id(source, game_id)) is None:
            return
        rows = records.entry_rows(source, game_id, record)
    except FAULTS:
        return  # this one stays in the damaged file
    if not db.execute("SELECT 1 FROM games WHERE id = ? OR uuid = ?", (game_id, record.uuid)).fetchone():
        taken_up = _number(source, f"SELECT taken_up FROM games WHERE id = {game_id}")
        records.write(db, game_id, record, rows, None, taken_up - EARLIER)
