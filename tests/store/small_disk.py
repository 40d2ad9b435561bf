"""Plays on a small disk that really fills up or turns read-only. It runs in a mount namespace of its own."""

import shutil
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

from companion.games.thirty import Total
from companion.store import history
from companion.store.store import Store
from tests.store.games import WORKED_TURN, play, saved, thirty, won_by


def mount(*arguments):
    subprocess.run(["mount", *map(str, arguments)], check=True)


def break_disk(disk, fault):
    if fault == "read-only":
        mount("-o", "remount,ro", disk)
    else:
        with suppress(OSError):
            (disk / "filler").write_bytes(bytes(2**21))


def mend_disk(disk, fault):
    if fault == "read-only":
        mount("-o", "remount,rw", disk)
    else:
        (disk / "filler").unlink()


def main(disk, fault, past):
    mount("-t", "tmpfs", "-o", "size=1m", "none", disk)
    folder, log = disk / "data", thirty(*WORKED_TURN[:3])
    if past != "none":
        with Store.open(disk / "before") as store:
            saved(store, log)
            if past == "power cut":
                shutil.copytree(disk / "before", folder)
        if past == "shut down":
            shutil.copytree(disk / "before", folder)
    break_disk(disk, fault)
    if (fault, past) == ("full", "power cut"):
        # The cut has left a -wal file behind, and emptying that makes room.
        with Store.open(folder) as store:
            assert store.save(1, play(store.resume(1), Total(28)))
        return

    with Store.open(folder) as store:
        assert store.warning == f"Not saved: the disk is {fault}", store.warning
        if past == "none":
            store.begin(log)
        else:
            assert history.load_game(folder, 1)[1] == log
        assert store.resume(store.current()) == log
        log = play(log, Total(28))
        assert not store.save(1, log)
        assert store.begin(won_by("Cy", "Di")) == 2
        assert store.warning == f"Not saved: the disk is {fault}", store.warning
        mend_disk(disk, fault)
        assert store.save(2, won_by("Cy", "Di"))
        assert store.warning == ""
    assert [history.load_game(folder, n)[1] for n in (1, 2)] == [log, won_by("Cy", "Di")]


if __name__ == "__main__":
    main(Path(sys.argv[1]), *sys.argv[2:])
