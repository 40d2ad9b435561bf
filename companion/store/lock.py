"""Keeps a second game out of a data folder."""

import os
import sys
from contextlib import suppress
from pathlib import Path

from companion.store.faults import FolderInUse
from companion.store.flush import flush_folder

if sys.platform == "win32":
    import msvcrt

    def _locked_path(folder: Path) -> Path:
        """Windows cannot open a folder, so a file in it is locked."""
        return folder / "games.lock"

    def _open(path: Path) -> int:
        return os.open(path, os.O_RDONLY | os.O_CREAT)

    def _try_lock(descriptor: int) -> bool:
        try:
            msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
        except OSError:
            return False
        return True

else:
    import fcntl

    def _locked_path(folder: Path) -> Path:
        """The folder itself, which can be locked even on a full or read-only disk."""
        return folder

    def _open(path: Path) -> int:
        return os.open(path, os.O_RDONLY)

    def _try_lock(descriptor: int) -> bool:
        try:
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            return False
        return True


class FolderLock:
    """Held until it is released or the process dies, however it dies."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._path = _locked_path(folder)
        self._descriptor: int | None = None

    def hold(self) -> None:
        """Take the lock, or take it again if the folder has been replaced. Raises ``FolderInUse``."""
        if self._descriptor is not None:
            with suppress(FileNotFoundError):
                if os.path.samestat(os.fstat(self._descriptor), self._path.stat()):
                    return
            self.release()
        if not self._folder.is_dir():
            self._folder.mkdir(parents=True, exist_ok=True)
            flush_folder(self._folder.parent)
        self._descriptor = _open(self._path)
        with suppress(OSError):  # some network file systems cannot lock this; SQLite still locks each write
            if not _try_lock(self._descriptor):
                self.release()
                raise FolderInUse(
                    f"another copy of companion is playing from {self._folder}: "
                    "stop it, or name another folder with --data"
                )

    def release(self) -> None:
        if self._descriptor is not None:
            os.close(self._descriptor)
        self._descriptor = None
