"""The files in the data folder: reading without a trace, creating, and keeping a damaged one."""

import re
import sqlite3
import stat
import sys
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path
from typing import Any, TypeVar

from companion.errors import CompanionError
from companion.store import schema
from companion.store.faults import DamagedFile, NewerFile
from companion.store.flush import flush_file, flush_folder

DATABASE = "games.sqlite3"
PATIENCE = 0.25  # seconds to wait for another program's lock: a press must not hang
READ_ATTEMPTS = 3
WITHOUT_LOCKS = "win32-none" if sys.platform == "win32" else "unix-none"  # the name of a SQLite VFS

T = TypeVar("T")


def check_folder(folder: Path) -> None:
    """Refuse a path that can never be a folder. One that does not exist yet is fine."""
    for place in (folder, *folder.parents):
        try:
            if stat.S_ISDIR(place.stat().st_mode):
                return
        except (FileNotFoundError, NotADirectoryError, PermissionError):
            continue
        except OSError as error:
            raise CompanionError(f"{folder} cannot hold the games: {error.strerror}") from None
        raise CompanionError(f"{folder} cannot hold the games: it is not a folder")


def _side(path: Path, kind: str) -> Path:
    return path.with_name(f"{path.name}-{kind}")


def _connect(path: Path, options: str) -> sqlite3.Connection:
    # SQLite refuses a URI with a host, so the server of a Windows share goes into the path.
    uri = re.sub("^file://(?!/)", "file:////", path.absolute().as_uri())
    db = sqlite3.connect(f"{uri}?{options}", uri=True, timeout=PATIENCE, isolation_level=None)
    # Damaged text then fails its checksum, in place of failing the whole query.
    db.text_factory = lambda text: text.decode(errors="replace")
    return db


def peek(path: Path) -> sqlite3.Connection:
    """A connection that writes nothing and creates nothing, also on a full or read-only disk."""
    if not _side(path, "wal").exists() or not path.stat().st_size:
        # A plain read-only connection would create the side files and leave them behind.
        return _connect(path, "immutable=1")
    if _side(path, "shm").exists():
        db = _connect(path, "mode=ro")
        try:
            schema.version_of(db)
            return db
        except sqlite3.Error:
            db.close()
    # The latest steps are in the -wal file. In exclusive mode its index is built in memory.
    db = _connect(path, f"mode=ro&vfs={WITHOUT_LOCKS}")
    db.execute("PRAGMA locking_mode = EXCLUSIVE")
    return db


def _check_version(db: sqlite3.Connection, path: Path) -> int:
    version = schema.version_of(db)
    if version > schema.latest():
        raise NewerFile(
            f"{path} is from a newer Dice Companion (format {version}; this one reads up to "
            f"{schema.latest()}) and was left as it is: upgrade, or name another folder with --data"
        )
    if version < 1 or db.execute("PRAGMA application_id").fetchone()[0] != schema.APPLICATION_ID:
        raise DamagedFile(f"{path} holds no games")
    return version


def stamp(path: Path) -> tuple[int, int] | None:
    try:
        status = path.stat()
    except FileNotFoundError:
        return None
    return status.st_ino, status.st_mtime_ns


def read(path: Path, query: Callable[[sqlite3.Connection], T]) -> T:
    """Answer from one moment of the database, in today's schema. A missing file reads as an empty one."""
    # Without side files there are no locks, so a game that starts meanwhile may change the file under us.
    for _ in range(READ_ATTEMPTS - 1):
        before = stamp(path)
        try:
            answer = _read_once(path, query)
        except (sqlite3.Error, OSError, CompanionError):
            if stamp(path) == before:
                raise
        else:
            if stamp(path) == before:
                return answer
    return _read_once(path, query)


def _read_once(path: Path, query: Callable[[sqlite3.Connection], T]) -> T:
    if path.exists():
        with closing(peek(path)) as source:
            if _check_version(source, path) == schema.latest():
                source.execute("BEGIN")
                return query(source)
            db = schema.in_memory(source)
    else:
        db = schema.in_memory()
    with closing(db):
        return query(db)


def check(db: sqlite3.Connection) -> None:
    """Read every page."""
    if (found := db.execute("PRAGMA quick_check(1)").fetchone()[0]) != "ok":
        raise DamagedFile(found)


def open_to_write(path: Path) -> sqlite3.Connection:
    """Open the database and bring it up to date. A newer or foreign file is refused before any write."""
    with closing(peek(path)) as db:
        version = _check_version(db, path)
        if version < schema.latest():
            _write_whole(path.with_name(f"games-version-{version}.sqlite3"), db)
    db = _connect(path, "mode=rw")
    try:
        db.execute("PRAGMA synchronous = FULL")
        db.execute("PRAGMA fullfsync = ON")  # without it, macOS leaves a commit in the drive's cache
        db.execute("PRAGMA journal_mode = WAL")
        schema.migrate(db)
        # SQLite opens a read-only file without a word. This tells of it before the first step is lost.
        db.executescript("BEGIN; DELETE FROM rescue WHERE 0; ROLLBACK")
    except sqlite3.Error:
        db.close()
        raise
    return db


def create(path: Path, prepare: Callable[[sqlite3.Connection], Any]) -> None:
    """Make a new database. It appears whole or not at all, so an empty file is a damaged one."""
    if _side(path, "wal").exists():
        set_aside(path)  # steps without their database: SQLite would delete them
    with closing(schema.in_memory()) as db:
        prepare(db)
        _write_whole(path, db)


def _write_whole(path: Path, db: sqlite3.Connection) -> None:
    unfinished = _side(path, "new")
    try:
        with unfinished.open("wb") as file:
            file.write(db.serialize())
            file.flush()
            flush_file(file.fileno())
        unfinished.replace(path)
    except OSError:
        with suppress(OSError):
            unfinished.unlink()
        raise
    flush_folder(path.parent)


def _kept_number(path: Path) -> int:
    match = re.fullmatch(r"damaged-([0-9]+)\.sqlite3.*", path.name)
    return int(match[1]) if match else 0


def kept_files(folder: Path) -> list[Path]:
    """The damaged databases that were set aside, oldest first."""
    return sorted(folder.glob("damaged-*.sqlite3"), key=_kept_number)


def set_aside(path: Path) -> Path:
    """Rename the database and its side files to a name that is not taken."""
    number = max(map(_kept_number, path.parent.iterdir()), default=0) + 1
    kept = path.with_name(f"damaged-{number}.sqlite3")
    with suppress(FileNotFoundError):
        path.rename(kept)
    for kind in ("wal", "journal"):
        with suppress(FileNotFoundError):
            _side(path, kind).rename(_side(kept, kind))
    _side(path, "shm").unlink(missing_ok=True)  # only an index of the -wal file
    flush_folder(path.parent)
    return kept
