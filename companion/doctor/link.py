"""Where the running game answers the doctor: a Unix socket, or on Windows a named pipe.

It takes no input, and is idle until asked.
"""

import hashlib
import logging
import os
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from multiprocessing.connection import Client, Listener
from pathlib import Path

from companion.doctor.report import NoReport, Report

SOCKET_NAME = "doctor.socket"
PATIENCE = 10.0  # seconds for an answer from a Zero 2 W that is busy reading dice
LONGEST_ANSWER = 64 * 1024  # bytes
MOST_WAITING = 128  # callers; one more would block for as long as the game hangs

_log = logging.getLogger(__name__)


def service_folder() -> Path | None:
    """The installed service's folder in memory, which exists only while it runs, and works on a full card."""
    folder = os.environ.get("RUNTIME_DIRECTORY")
    return Path(folder) if folder else None


def _address(data_folder: Path) -> str:
    if sys.platform == "win32":
        folder = os.fsencode(os.path.normcase(data_folder.resolve()))
        return rf"\\.\pipe\dice-companion-{hashlib.sha256(folder).hexdigest()}"
    return str((service_folder() or data_folder) / SOCKET_NAME)


@contextmanager
def answering(data_folder: Path, report: Callable[[], Report]) -> Iterator[None]:
    """Answer the doctor for as long as this lasts. Hold the store first: its lock keeps a second game out."""
    address = _address(data_folder)
    with ExitStack() as stack:
        try:
            if sys.platform != "win32":
                Path(address).unlink(missing_ok=True)  # left by a power cut
            listener = Listener(address, backlog=MOST_WAITING)
        except OSError as error:  # the game goes on regardless
            _log.info("The doctor cannot be answered at %s: %s", address, error)
        else:
            closing = threading.Event()
            thread = threading.Thread(
                target=_answer, args=(listener, report, closing), name="doctor", daemon=True
            )
            thread.start()
            stack.callback(_close, listener, thread, closing)
        yield


def _answer(listener: Listener, report: Callable[[], Report], closing: threading.Event) -> None:
    while True:
        try:
            caller = listener.accept()
        except OSError:
            return
        with caller:
            if closing.is_set():
                return
            try:
                caller.send_bytes(report().encode())
            except Exception:  # the doctor has left, or a driver has failed; the next one is still answered
                _log.debug("The doctor got no answer", exc_info=True)


def _close(listener: Listener, thread: threading.Thread, closing: threading.Event) -> None:
    closing.set()
    # Closing a listener does not wake the thread that waits on it, so this calls it once more.
    with suppress(OSError), listener, Client(listener.address):
        thread.join(PATIENCE)


def ask(data_folder: Path, patience: float = PATIENCE) -> Report | None:
    """None if no game is running from this folder."""
    address = _address(data_folder)
    try:
        game = Client(address)
    except PermissionError:
        raise NoReport(f"this user may not ask the game at {address}") from None
    except OSError:
        return None
    with game, suppress(OSError, EOFError):
        if game.poll(patience):
            return Report.decode(game.recv_bytes(LONGEST_ANSWER))
    raise NoReport("the running game does not answer")
