import os
import socket
import uuid

import pytest

from companion.devices.notify import Notifier


@pytest.fixture
def systemd():
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as listener:
        listener.setblocking(False)
        yield listener


@pytest.fixture
def environ(systemd, tmp_path):
    systemd.bind(str(tmp_path / "n"))
    return {"NOTIFY_SOCKET": str(tmp_path / "n"), "WATCHDOG_USEC": "20000000"}


def heard(systemd):
    messages = []
    while True:
        try:
            messages.append(systemd.recv(100).decode())
        except BlockingIOError:
            return messages


def test_a_whole_life_is_reported_in_order(systemd, environ):
    notifier = Notifier(environ | {"WATCHDOG_PID": str(os.getpid())})
    notifier.ready()
    notifier.heartbeat()
    notifier.stopping()
    assert heard(systemd) == ["READY=1", "WATCHDOG=1", "STOPPING=1"]


def test_an_at_sign_names_an_abstract_socket(systemd):
    name = f"companion-test-{uuid.uuid4()}"
    systemd.bind(f"\0{name}")
    Notifier({"NOTIFY_SOCKET": f"@{name}"}).ready()
    assert heard(systemd) == ["READY=1"]


def test_a_quick_loop_beats_four_times_a_period(systemd, environ):
    now = 0
    notifier = Notifier(environ, clock=lambda: now)
    beats = []
    for now in range(20):
        notifier.heartbeat()
        beats += [now for _ in heard(systemd)]
    assert beats == [0, 5, 10, 15]


@pytest.mark.parametrize("change", [{"WATCHDOG_USEC": ""}, {"WATCHDOG_USEC": "soon"}, {"WATCHDOG_PID": "0"}])
def test_no_beats_without_a_watchdog_of_our_own(systemd, environ, change):
    notifier = Notifier(environ | change)
    notifier.ready()
    notifier.heartbeat()
    assert heard(systemd) == ["READY=1"]


def test_a_listener_that_reads_nothing_does_not_stall_the_game(systemd, environ):
    notifier = Notifier(environ)
    for _ in range(2000):
        notifier.ready()
    assert 0 < len(heard(systemd)) < 2000


def test_a_listener_that_comes_late_hears_what_follows(systemd, tmp_path):
    notifier = Notifier({"NOTIFY_SOCKET": str(tmp_path / "n")})
    notifier.ready()
    systemd.bind(str(tmp_path / "n"))
    notifier.stopping()
    assert heard(systemd) == ["STOPPING=1"]
