"""What Windows and macOS need, as far as Linux can show it. `make test-windows` runs the real thing."""

import fcntl
import subprocess
import sys
from contextlib import closing
from pathlib import PureWindowsPath
from types import SimpleNamespace

from companion.store import files, flush
from companion.store.store import Store

# The standard library is loaded first, as it is for Linux; only our own code then takes this for Windows.
AS_ON_WINDOWS = """
import sys, time, types
import numpy, secrets, shutil, sqlite3, subprocess, uuid
msvcrt = types.SimpleNamespace(LK_NBLCK=2, locking=lambda *_: None)
sys.modules.update(fcntl=None, termios=None, msvcrt=msvcrt)
del time.clock_gettime
sys.platform = "win32"
from companion.games.log import Log, Setup
from companion.store.store import Store
with Store.open(sys.argv[1]) as store:
    store.begin(Log.start(Setup("thirty", ("Ann", "Bo"))))
    print(repr(store.warning), store.current())
"""


def test_a_game_is_stored_without_the_modules_that_windows_lacks(tmp_path):
    Store.open(tmp_path).close()
    command = [sys.executable, "-c", AS_ON_WINDOWS, tmp_path]
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    assert (result.stdout, result.stderr) == ("'' 1\n", "")


def test_the_server_of_a_windows_share_is_not_taken_for_a_uris_host(tmp_path):
    share = PureWindowsPath(f"/{tmp_path}/games")  # //tmp/... on Linux is /tmp/...
    assert not share.as_uri().startswith("file:///")
    with closing(files._connect(SimpleNamespace(absolute=lambda: share), "mode=rwc")):
        assert (tmp_path / "games").exists()


def test_macos_is_asked_to_empty_the_drives_cache(tmp_path, monkeypatch):
    asked = []
    monkeypatch.setattr(flush, "sys", SimpleNamespace(platform="darwin"))
    monkeypatch.setattr(fcntl, "F_FULLFSYNC", 51, raising=False)
    monkeypatch.setattr(fcntl, "fcntl", lambda _, request: asked.append(request))
    Store.open(tmp_path).close()
    assert asked == [fcntl.F_FULLFSYNC] * 2  # the new file, and its name
    with closing(files.open_to_write(tmp_path / files.DATABASE)) as db:
        assert db.execute("PRAGMA fullfsync").fetchone() == (1,)
