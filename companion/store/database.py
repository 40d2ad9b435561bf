"""The one connection that writes, kept usable through whatever the disk does."""

import sqlite3
import sys
import threading
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path
from typing import TypeVar

from companion.store import files, rescue
from companion.store.faults import FAULTS, is_busy, is_damage
from companion.store.lock import FolderLock

CHECK_AT_ONCE = 512 * 1024  # bytes: a file this small is checked in less time than one commit takes
CHECK_LATER = 60.0  # seconds after opening at which a larger file is checked, once start-up has left the card

T = TypeVar("T")


class Database:
    """``read`` and ``write`` mend damage by setting the file aside, and raise any other of ``FAULTS``."""

    def __init__(self, folder: Path, check_later: float) -> None:
        self.folder = folder
        self.kept: Path | None = None  # where a damaged file has gone
        self._replaced = False
        self._path = folder / files.DATABASE
        self._lock = FolderLock(folder)
        self._db: sqlite3.Connection | None = None
        self._inode = 0
        self._damaged = False
        self._checking: sqlite3.Connection | None = None
        self.checker = threading.Timer(check_later, self._check_in_background)
        self.checker.daemon = True

    @property
    def needs_rewrite(self) -> bool:
        """Whether what was last written may be missing from the file."""
        return self._damaged or self._replaced

    def open(self) -> None:
        self._lock.hold()
        if self._path.exists() and self._path.stat().st_size > CHECK_AT_ONCE:
            self.checker.start()
        else:
            self.read(files.check)
        self._mending(self._connection)

    def close(self) -> None:
        self.checker.cancel()
        if checking := self._checking:
            with suppress(sqlite3.Error):
                checking.interrupt()
        if self._damaged:
            with suppress(OSError):
                self._set_aside()
        self._disconnect()
        self._lock.release()

    def read(self, query: Callable[[sqlite3.Connection], T]) -> T:
        return self._mending(lambda: query(self._db) if self._db else files.read(self._path, query))

    def write(self, change: Callable[[sqlite3.Connection], T]) -> T:
        """One transaction, on disk when this returns."""
        try:
            return self._mending(lambda: self._commit(change))
        except sqlite3.OperationalError as error:
            if is_busy(error):
                raise
        # Closing the connection has emptied the -wal file, which on a full disk often makes room.
        return self._mending(lambda: self._commit(change))

    def _commit(self, change: Callable[[sqlite3.Connection], T]) -> T:
        db = self._connection()
        try:
            db.execute("BEGIN IMMEDIATE")
            with db:
                answer = change(db)
                rescue.go_on(db, self.folder)
        except FAULTS as error:
            if not is_damage(error):
                self._disconnect()  # one that was opened read-only stays so after the disk is back
            raise
        self._replaced = False
        return answer

    def _mending(self, attempt: Callable[[], T]) -> T:
        try:
            return attempt()
        except FAULTS as error:
            if not is_damage(error):
                raise
        self._damaged = True
        self._connection()
        return attempt()

    def _connection(self) -> sqlite3.Connection:
        # Writes to a file that was deleted or replaced would succeed, and be lost.
        if self._db and (files.stamp(self._path) or (0,))[0] != self._inode:
            self._disconnect()
        if self._damaged:
            self._set_aside()
        if self._db is None:
            self._lock.hold()
            if not self._path.exists():
                files.create(self._path, lambda db: rescue.begin(db, self.folder))
            self._inode = self._path.stat().st_ino
            self._db = files.open_to_write(self._path)
        return self._db

    def _set_aside(self) -> None:
        self._lock.hold()
        if sys.platform == "win32":
            self._disconnect()  # Windows cannot rename an open file
        # Elsewhere renaming comes first: on closing, SQLite writes to its file unless that has moved.
        self.kept = files.set_aside(self._path)
        self._damaged, self._replaced = False, True
        self._disconnect()

    def _disconnect(self) -> None:
        if self._db:
            self._db.close()
        self._db = None

    def _check_in_background(self) -> None:
        kept = self.kept
        try:
            with closing(files.peek(self._path)) as self._checking:
                files.check(self._checking)
        except FAULTS as error:
            if is_damage(error) and self.kept == kept:
                self._damaged = True  # the game's thread acts on it with its next write
