"""Copy the games that can still be read out of a damaged file, a few with each step of play."""

import sqlite3
from collections import defaultdict
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Any

from companion.store import changes, files, records
from companion.store.codec import checksum
from companion.store.faults import DamagedGame
from companion.store.pages import PageFile, Row
from companion.store.records import Record

BATCH = 100  # games with one step: a year of evenings, and still no wait that a player would mind
EARLIER = 2**40  # taken from a rescued game's place in the order of play, to put it before all new ones


class DamagedDatabase:
    """Where each game's rows lie. The schema may be lost, so a row's table is told from its values."""

    def __init__(self, path: Path) -> None:
        self._file = PageFile(path)
        self._record_pages = defaultdict[int, set[int]](set)  # by game
        self._entry_pages = defaultdict[int, set[int]](set)
        self.taken_up: dict[int, int] = {}
        self.other_rows: list[tuple[str, tuple[Any, ...]]] = []  # each with its table
        for page in self._file.numbers:
            rows = list(self._file.rows(page, ends_only=True))
            # Most pages are full of one game's entries, and need not be read any further yet.
            one_game = len(rows) > 1 and all(_is_entry(r) and r.values[0] == rows[0].values[0] for r in rows)
            for row in rows if one_game else self._file.rows(page):
                self._note(page, row)

    def _note(self, page: int, row: Row) -> None:
        match row:
            case (None, (int(game_id), *_)) if _is_entry(row):
                self._entry_pages[game_id].add(page)
            case (int(game_id), (None, str(), int(taken_up), _, str(), int(), *_)) if game_id < EARLIER:
                self._record_pages[game_id].add(page)
                self.taken_up[game_id] = max(taken_up, self.taken_up.get(game_id, taken_up))
            case (int(number), (None, str(text), int(check))) if checksum(text) == check:
                self.other_rows.append((changes.TABLE, (number, text, check)))
            case (1, (None, int(number), str(boot), int(uptime) | float(uptime))):
                self.other_rows.append(("evening", (1, number, boot, uptime)))
            case (None, (str(), str()) as habits):
                self.other_rows.append(("habits", habits))

    def game(self, game_id: int) -> tuple[Record, list[tuple[int, str, int]]] | None:
        """Its record and its entries, if all are there as they were written."""
        found = []
        for page in self._record_pages.get(game_id, ()):
            for rowid, values in self._file.rows(page):
                if rowid == game_id and len(values) >= 6:
                    with suppress(DamagedGame):
                        found.append(Record.from_row(game_id, *values[4:6]))
        # A page that is no longer in use may hold an older copy of a row.
        record = max(found, key=lambda copy: (copy.entries, len(copy.renames)), default=None)
        rows = (row for page in self._entry_pages.get(game_id, ()) for row in self._file.rows(page))
        entries = sorted({row.values[1:] for row in rows if _is_entry(row) and row.values[0] == game_id})
        whole = record and [number for number, _, _ in entries] == list(range(record.entries))
        return (record, entries) if record and whole else None


def _is_entry(row: Row) -> bool:
    match row:
        case (None, (int(), int(number), str(text), int(check))):
            return checksum(number, text) == check
    return False


@lru_cache(maxsize=1)
def _surveyed(path: Path, _stamp: object) -> DamagedDatabase:
    return DamagedDatabase(path)


def _open(path: Path) -> DamagedDatabase | None:
    try:
        return _surveyed(path, files.stamp(path))
    except OSError:
        return None


def begin(db: sqlite3.Connection, folder: Path) -> None:
    """Start a new database off with the latest games of the latest damaged file, if there is one."""
    for path in files.kept_files(folder)[-1:]:
        if source := _open(path):
            _copy(db, source, max(source.taken_up, key=source.taken_up.__getitem__, default=0))
            for table, values in source.other_rows:
                db.execute(f"INSERT OR IGNORE INTO {table} VALUES ({', '.join('?' * len(values))})", values)
            db.execute("INSERT INTO rescue VALUES (?, ?)", (path.name, max(source.taken_up, default=0)))
            go_on(db, folder)


def go_on(db: sqlite3.Connection, folder: Path, batch: int | None = None) -> None:
    row = db.execute("SELECT file, next_id FROM rescue").fetchone()
    if row is None:
        return
    name, next_id = row
    waiting = []
    if source := _open(folder / name):
        waiting = sorted(game_id for game_id in source.taken_up if game_id <= next_id)
        for _ in range(min(batch or BATCH, len(waiting))):
            _copy(db, source, waiting.pop())
    if waiting:
        db.execute("UPDATE rescue SET next_id = ?", (waiting[-1],))
    else:
        db.execute("DELETE FROM rescue")
        _surveyed.cache_clear()


def _copy(db: sqlite3.Connection, source: DamagedDatabase, game_id: int) -> None:
    if (found := source.game(game_id)) is None:
        return  # this one stays in the damaged file
    record, rows = found
    if not db.execute("SELECT 1 FROM games WHERE id = ? OR uuid = ?", (game_id, record.uuid)).fetchone():
        records.write(db, game_id, record, rows, None, source.taken_up[game_id] - EARLIER)
