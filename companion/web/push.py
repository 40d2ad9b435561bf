"""Sends the table's views to every open page. Each gets only the newest, so a slow one holds up nobody."""

import asyncio
import json
from collections import deque
from collections.abc import Callable
from contextlib import suppress

from aiohttp import web

from companion.table.view import View
from companion.web.game_json import Json
from companion.web.view_json import show

MOST_PAGES = 32  # open at once; one more takes the place of the one that has been there longest
PULSE = 5.0  # seconds between signs of life, by which a page knows that its socket is not dead
PING = 20.0  # seconds of silence after which a page is asked whether it is still there
STUCK = 10.0  # seconds that a page may take to accept a view
RECENT_CALLS = 4  # kept, since a call is on one view only and a page may skip that view
LONGEST_MESSAGE = 1024  # bytes; a page sends only IN_DIALOG, or something else once it is not
IN_DIALOG = "in a dialog"


class Push:
    """Used on the event loop only."""

    def __init__(self, view: View, pause: Callable[[bool], None], extras: Callable[[], Json]) -> None:
        """``pause`` is told whether any page has a dialog open on the game. ``extras`` go with each view."""
        self._view = view
        self._pause = pause
        self._extras = extras
        self._in_dialog: set[asyncio.Event] = set()
        self._text: str | None = None
        self._calls: deque[Json] = deque(maxlen=RECENT_CALLS)
        self._pages: dict[asyncio.Event, asyncio.Transport] = {}

    def publish(self, view: View) -> None:
        if view.call:
            number = self._calls[-1]["number"] + 1 if self._calls else 1
            self._calls.append({"number": number, "text": view.call})
        self._view = view
        self._renew()

    def _renew(self) -> None:
        self._text = None
        for news in self._pages:
            news.set()

    def _note_dialog(self, page: asyncio.Event, is_open: bool) -> None:
        before = bool(self._in_dialog)
        self._in_dialog = self._in_dialog | {page} if is_open else self._in_dialog - {page}
        if bool(self._in_dialog) != before:
            self._pause(not before)
            self._renew()

    async def serve(self, request: web.Request) -> web.WebSocketResponse:
        socket = web.WebSocketResponse(heartbeat=PING, compress=False, max_msg_size=LONGEST_MESSAGE)
        await socket.prepare(request)
        if request.transport is None:
            return socket
        if len(self._pages) >= MOST_PAGES:
            self._drop(next(iter(self._pages)))
        news = asyncio.Event()
        news.set()
        self._pages[news] = request.transport
        sender = asyncio.create_task(self._send(socket, news))
        try:
            async for message in socket:
                self._note_dialog(news, message.data == IN_DIALOG)
        finally:
            sender.cancel()
            self._drop(news)
        return socket

    def close(self) -> None:
        for news in list(self._pages):
            self._drop(news)

    async def _send(self, socket: web.WebSocketResponse, news: asyncio.Event) -> None:
        try:
            with suppress(TimeoutError, ConnectionError):
                while True:
                    text = await self._next(news)
                    async with asyncio.timeout(STUCK):
                        await socket.send_str(text)
        finally:
            self._drop(news)

    async def _next(self, news: asyncio.Event) -> str:
        """The newest view, or nothing as a sign of life."""
        try:
            async with asyncio.timeout(PULSE):
                await news.wait()
        except TimeoutError:
            return ""
        news.clear()
        if self._text is None:
            more = {"calls": list(self._calls), "paused": bool(self._in_dialog)} | self._extras()
            self._text = json.dumps(show(self._view) | more, separators=(",", ":"))
        return self._text

    def _drop(self, news: asyncio.Event) -> None:
        self._note_dialog(news, False)
        # A polite close would wait for a stuck page to read what is buffered.
        if transport := self._pages.pop(news, None):
            transport.abort()
