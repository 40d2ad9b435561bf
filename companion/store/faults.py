"""What can go wrong with storage, and a few words for each."""

import errno
import os
import shutil
import sqlite3
from pathlib import Path

from companion.errors import CompanionError

NEARLY_FULL = 64 * 1024  # bytes: less than SQLite needs to open its side files and commit a step


class DamagedFile(CompanionError):
    """The database as a whole cannot be trusted."""


class DamagedGame(CompanionError):
    """One game's rows cannot be read."""

    def __init__(self, game_id: int) -> None:
        super().__init__(f"game {game_id} is damaged or from a newer version; it is kept as it is")


class MissingGame(CompanionError):
    """A stored game is whole, but its kind of game is not installed or cannot be loaded."""

    def __init__(self, game_id: int, cause: str) -> None:
        super().__init__(f"game {game_id} is kept, but cannot be opened: {cause}")


class NewerFile(CompanionError):
    """A later version of the program wrote the database."""


class FolderInUse(CompanionError):
    """Another copy of the program is playing from this folder."""


FAULTS = (sqlite3.Error, OSError, UnicodeDecodeError, DamagedFile, DamagedGame, NewerFile, FolderInUse)


def _code(error: Exception) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def is_busy(error: Exception) -> bool:
    return isinstance(error, FolderInUse) or _code(error) == sqlite3.SQLITE_BUSY


def is_damage(error: Exception) -> bool:
    # Our statements are sound, so a missing column or a broken constraint is the file's doing.
    codes = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR, sqlite3.SQLITE_CONSTRAINT)
    return isinstance(error, DamagedFile | DamagedGame | UnicodeDecodeError) or _code(error) in codes


def cause(error: Exception, folder: Path) -> str:
    if isinstance(error, NewerFile):
        return "the file is from a newer version"
    if is_busy(error):
        return "another program has the file"
    number = getattr(error, "errno", None)
    if number in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG) or _code(error) == sqlite3.SQLITE_FULL:
        return "the disk is full"
    if number in (errno.EROFS, errno.EACCES, errno.EPERM) or _code(error) == sqlite3.SQLITE_READONLY:
        return "the disk is read-only"
    # SQLite reports both as "disk I/O error" or "unable to open" when they hit its side files.
    try:
        if shutil.disk_usage(folder).free < NEARLY_FULL:
            return "the disk is full"
        if not os.access(folder, os.W_OK):
            return "the disk is read-only"
    except OSError:
        pass
    return "the disk is full or failing"
