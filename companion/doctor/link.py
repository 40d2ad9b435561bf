"""A Unix socket on which the running game answers the doctor. It takes no input, and is idle until asked."""

import logging
import os
import socket
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from companion.doctor.report import NoReport, Report

SOCKET_NAME = "doctor.socket"
PATIENCE = 10.0  # seconds for an answer from a Zero 2 W that is busy reading dice
LONGEST_ANSWER = 64 * 1024  # bytes

_log = logging.getLogger(__name__)


def service_folder() -> Path | None:
    """The installed service's folder in memory, which exists only while it runs, and works on a full card."""
    folder = os.environ.get("RUNTIME_DIRECTORY")
    return Path(folder) if folder else None


def _socket_path(data_folder: Path) -> Path:
    return (service_folder() or data_folder) / SOCKET_NAME


@contextmanager
def answering(data_folder: Path, report: Callable[[], Report]) -> Iterator[None]:
    """Answer the doctor for as long as this lasts. Hold the store first: its lock keeps a second game out."""
    path = _socket_path(data_folder)
    with ExitStack() as stack:
        try:
            listener = stack.enter_context(socket.socket(socket.AF_UNIX))
            path.unlink(missing_ok=True)  # left by a power cut
            listener.bind(str(path))
            listener.listen()
        except (OSError, AttributeError) as error:  # Windows has no AF_UNIX; the game goes on regardless
            _log.info("The doctor cannot be answered at %s: %s", path, error)
        else:
            closing = threading.Event()
            thread = threading.Thread(
                target=_answer, args=(listener, report, closing), name="doctor", daemon=True
            )
            thread.start()
            stack.callback(_close, path, thread, closing)
        yield


def _answer(listener: socket.socket, report: Callable[[], Report], closing: threading.Event) -> None:
    while True:
        try:
            caller, _ = listener.accept()
        except OSError:
            return
        with caller:
            if closing.is_set():
                return
            try:
                caller.sendall(report().encode())
            except Exception:  # the doctor has left, or a driver has failed; the next one is still answered
                _log.debug("The doctor got no answer", exc_info=True)


def _close(path: Path, thread: threading.Thread, closing: threading.Event) -> None:
    closing.set()
    with suppress(OSError), socket.socket(socket.AF_UNIX) as knock:
        knock.settimeout(PATIENCE)
        knock.connect(str(path))  # closing a socket does not wake the thread that waits on it
        thread.join(PATIENCE)
        path.unlink()


def ask(data_folder: Path, patience: float = PATIENCE) -> Report | None:
    """None if no game is running from this folder."""
    path = _socket_path(data_folder)
    if not hasattr(socket, "AF_UNIX"):
        return None
    with socket.socket(socket.AF_UNIX) as link:
        link.settimeout(patience)
        try:
            link.connect(str(path))
        except PermissionError:
            raise NoReport(f"this user may not ask the game at {path}") from None
        except OSError:
            return None
        try:
            with link.makefile("rb") as answer:
                return Report.decode(answer.read(LONGEST_ANSWER))
        except OSError:
            raise NoReport("the running game does not answer") from None
