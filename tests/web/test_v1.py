"""The routes for other programs, and the manual's examples of them."""

import http.client
import json
import re
import shutil
import socket
import subprocess
import sys
from contextlib import ExitStack, closing, suppress
from pathlib import Path

import pytest

from companion.games.catalogue import GAMES
from companion.games.moves import Roll
from companion.table.actions import Command
from companion.table.state import state_line
from companion.vision.sighting import Scene, SeenDie, Sighting
from companion.web import v1
from tests.web.serving import LOOPBACK, PATIENCE

MANUAL = (Path(__file__).parents[2] / "docs/programs.md").read_text("utf-8")


def example(language, table):
    return re.search(rf"```{language}\n(.*?)```", MANUAL, re.S)[1].replace("8030", str(table.port))


@pytest.fixture
def listen():
    """Gives a table's events, once the first has come."""
    with ExitStack() as stack:

        def listen(table, headers=None):
            connection = http.client.HTTPConnection(LOOPBACK, table.port, timeout=PATIENCE)
            stack.enter_context(closing(connection)).request("GET", "/v1/events", headers=headers or {})
            response = connection.getresponse()
            assert response.headers["Content-Type"] == "text/event-stream"
            stream = events(response)
            assert next(stream) == ("state", table.ask("/v1/state", headers=headers).json)
            return stream

        yield listen


def events(response):
    with suppress(http.client.IncompleteRead, ConnectionError):
        for line in response:
            if line.startswith(b"event: "):
                yield line.split()[1].decode(), json.loads(next(response).removeprefix(b"data: "))


@pytest.mark.parametrize("game", GAMES)
def test_a_roll_and_its_lock_in_any_game(serve, listen, game):
    table = serve(camera=True)
    assert table.ask("/v1/state").json["game"] is None
    table.start(game)
    stream = listen(table)
    faces = [1, 1, 2, 3, 5, 5][: table.game.dice_due]
    table.handle("throw " + " ".join(map(str, faces)))
    assert next(data for name, data in stream if name == "roll") == {"time": 0, "faces": faces, "sure": True}
    table.do(Command.COMMIT)
    state = table.ask("/v1/state").json
    assert (state["game"], state) == (game, json.loads(state_line(table.settle())))
    assert ("state", state) in stream


def test_no_state_is_skipped_or_repeated(serve, listen):
    table = serve()
    table.start(players=("Zoë", "data: x"))
    stream = listen(table)
    for _ in range(10):
        table.do(Roll(1, 2, 3, 4, 5, 6), Command.MUTE, Command.UNDO)
    assert [next(stream)[1]["phase"] for _ in range(20)] == ["choice", "roll"] * 10


def test_rolls_are_those_of_watch_on_the_cameras_clock(serve, listen):
    table = serve()
    stream = listen(table)
    unsure, sure = (SeenDie(1, None, sure=False),), (SeenDie(1, None),)
    for sighting in (
        Sighting(Scene.NO_CAMERA),
        Sighting(Scene.MOVING, time=900),
        Sighting(dice=unsure, time=901.5),
        Sighting(Scene.COVERED, unsure, time=902),
        Sighting(dice=sure, time=903),
        Sighting(dice=sure, time=904),
        Sighting(time=905),
        Sighting(dice=(SeenDie(2, 4),), time=906),
    ):
        table.loop.see(sighting)
    rolls = (tuple(data.values()) for name, data in stream if name == "roll")
    assert [next(rolls) for _ in range(3)] == [(1.5, [None], False), (3, [None], True), (6, [4], True)]


def test_a_listener_that_never_reads_is_dropped_and_holds_up_nobody(serve, listen):
    table = serve()
    with socket.socket() as deaf:
        deaf.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
        deaf.connect((LOOPBACK, table.port))
        deaf.sendall(b"GET /v1/events HTTP/1.1\r\nHost: localhost\r\n\r\n")
        deaf.recv(1)
        stream = listen(table)
        listeners = table.server._programs._listeners
        next(iter(listeners.values())).get_extra_info("socket").setsockopt(
            socket.SOL_SOCKET, socket.SO_SNDBUF, 1024
        )
        for roll in range(3000):
            table.loop.see(Sighting(dice=tuple(SeenDie(60 * roll + n, 3) for n in range(60)), time=roll))
            assert next(data for name, data in stream if name == "roll")["time"] == roll
            if len(listeners) == 1:
                break
        assert v1.BACKLOG < roll < 2999


def test_listeners_that_have_gone_take_no_place_and_one_too_many_ends_the_oldest(serve, listen):
    table = serve()
    oldest = listen(table)
    for _ in range(2 * v1.MOST_LISTENERS):
        with closing(http.client.HTTPConnection(LOOPBACK, table.port)) as connection:
            connection.request("GET", "/v1/events")
            connection.getresponse().close()
    table.start()
    assert next(oldest)[1]["game"] == "thirty"
    for _ in range(v1.MOST_LISTENERS):
        listen(table)
    assert list(oldest) == []


@pytest.mark.parametrize("path", ["/v1/state", "/v1/events"])
def test_they_only_read_and_follow_the_pages_access_rules(serve, listen, path):
    table = serve(coded=True)
    assert table.ask(path).status == 401
    assert table.ask("/v1/pair", {"code": "wrong"}).status == 403
    joined = table.pair()
    listen(table, joined)
    assert table.ask(path, {}, joined).status == 405
    assert table.ask(path, headers=joined | {"Origin": "http://elsewhere.example"}).status == 403


def test_the_manuals_listener(serve):
    table = serve(camera=True)
    table.start()
    command = [sys.executable, "-c", example("python", table)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, env={"no_proxy": "*"}, text=True) as program:
        try:
            assert next(program.stdout) == "Ann\n"
            table.handle("throw 6 6 5 2 3 4")
            table.settle()
            assert "[2, 3, 4, 5, 6, 6]\n" in program.stdout
            table.server.stop()
            assert program.wait(PATIENCE) == 0
        finally:
            program.kill()


@pytest.mark.skipif(not shutil.which("curl"), reason="needs curl")
def test_the_manuals_pairing(serve, tmp_path, monkeypatch):
    monkeypatch.setenv("no_proxy", "*")
    table = serve(coded=True)
    table.start()
    script = example("sh", table).replace("ABC234", table.server.invitation.code)
    printed = subprocess.run(["sh", "-c", script], cwd=tmp_path, capture_output=True, check=True).stdout
    assert json.loads(printed.removeprefix(b"{}"))["players"] == ["Ann", "Bo"]
