import asyncio
import json
import socket
from dataclasses import replace

import aiohttp

from companion.games.catalogue import Level, Setup
from companion.games.log import Log
from companion.games.moves import Keep, Roll, Skip
from companion.table.view import ShownDie, View
from companion.web import push
from companion.web.view_json import show
from tests.web.serving import PATIENCE

HANDSHAKE = (
    b"GET /api/live HTTP/1.1\r\nHost: localhost\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n"
    b"Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n"
)


def with_pages(table, number, test):
    async def run():
        async with asyncio.timeout(PATIENCE), aiohttp.ClientSession(table.url) as session:
            return await test(*[await session.ws_connect("/api/live") for _ in range(number)])

    return asyncio.run(run())


async def until(page, wanted):
    while not ((text := await page.receive_str()) and wanted(view := json.loads(text))):
        pass
    return view


def test_ten_pages_get_the_view_at_once_and_then_each_move(serve):
    table = serve()
    table.start()

    async def test(*pages):
        assert {(await page.receive_json())["headline"] for page in pages} == {"Ann: roll 6"}
        table.do(Skip())
        assert {(await page.receive_json())["headline"] for page in pages} == {"Bo: roll 6"}

    with_pages(table, 10, test)


def test_a_call_outlasts_the_view_that_carried_it(serve):
    table = serve()
    table.start()
    table.do(Roll(6, 6, 5, 5, 5, 5), Keep(6, 6, 5, 5, 5, 5))
    table.server._on_view(replace(table.settle(), call="", message="later"))
    view = with_pages(table, 1, lambda page: until(page, lambda view: view["message"] == "later"))
    assert view["calls"][-1]["text"].startswith("Thirty-two. Attack with twos")


def test_a_stuck_page_delays_nobody_and_is_dropped(serve, monkeypatch):
    monkeypatch.setattr(push, "STUCK", 0.2)
    monkeypatch.setattr(push, "PING", 10 * PATIENCE)
    table = serve()
    with socket.create_connection(("127.0.0.1", table.port), PATIENCE) as stuck:
        stuck.sendall(HANDSHAKE)
        assert b" 101 " in stuck.recv(20)

        async def test(page):
            await page.receive()
            (transport, _), revision = table.server._push._pages.values(), 0
            while not transport.is_closing():
                revision += 1
                table.server._on_view(View(revision, message="x" * 20_000))
                await until(page, lambda view, wanted=revision: view["revision"] == wanted)
                assert transport.is_closing() or transport.get_write_buffer_size() < 1_000_000
            return len(table.server._push._pages)

        assert with_pages(table, 1, test) == 1


def test_one_page_too_many_takes_the_place_of_the_oldest(serve, monkeypatch):
    monkeypatch.setattr(push, "MOST_PAGES", 2)
    monkeypatch.setattr(push, "PULSE", 0.01)

    async def test(oldest, *others):
        async for _ in oldest:
            pass
        for page in others:
            assert "revision" in await page.receive_json()
            assert await page.receive_str() == ""  # the sign of life

    with_pages(serve(), 3, test)


def test_earlier_keepers_can_be_touched_in_scouting_only(serve):
    table = serve()
    table.start("scouting")
    table.do(Roll(1, 1, 3, 3, 6), Keep(6), Roll(1, 1, 3, 6))
    shown = show(table.settle())
    assert [(die["face"], die["index"]) for die in shown["hand"]] == [
        (6, None),
        (1, 0),
        (1, 1),
        (3, 2),
        (6, 3),
    ]
    assert (shown["aside"], "" in shown["keeps"]) == ((), True)
    table.start("thirty")
    table.do(Roll(1, 1, 3, 3, 6, 6), Keep(6), Roll(1, 1, 3, 6, 6))
    shown = show(table.settle())
    assert (len(shown["hand"]), shown["aside"], "" in shown["keeps"]) == (5, (6,), False)


def test_there_is_no_choice_among_symbols_a_miscount_or_the_computers_dice():
    def can_keep(faces, computers):
        log = Log.start(Setup("thirty", ("Ann", "Bo"), computers=computers))
        return show(View(log=log, game=log.game, dice=tuple(map(ShownDie, faces))))["canKeep"]

    assert can_keep([1] * 6, {})
    assert not can_keep([1] * 6 + [None], {})
    assert not can_keep([1] * 5, {})
    assert not can_keep([1] * 6, {"Ann": Level.EASY})
