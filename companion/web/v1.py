"""The routes for other programs. They are a contract: add to them, never change them."""

import asyncio
import json
from contextlib import suppress
from dataclasses import replace

from aiohttp import web

from companion.table.loop import Loop
from companion.table.state import state_line
from companion.table.view import View
from companion.vision.rolls import RollFilter, roll_record
from companion.vision.sighting import Scene, Sighting

MOST_LISTENERS = 16  # one more takes the place of the one that has been there longest
BACKLOG = 256  # events that may wait for a listener; it is then dropped, so that it misses none unawares
PULSE = 15.0  # seconds between comment lines, which find a listener that has vanished


def _event(name: str, data: str) -> bytes:
    return f"event: {name}\ndata: {data}\n\n".encode()


class ProgramRoutes:
    """Used on the event loop only."""

    def __init__(self, loop: Loop) -> None:
        self._loop = loop
        self._view = loop.view
        self._told = ""  # the state that listeners last heard
        self._rolls = RollFilter()
        self._began: float | None = None  # by the camera's clock
        self._seconds = 0.0
        self._listeners: dict[asyncio.Queue[bytes], asyncio.Transport] = {}

    def table(self) -> list[web.RouteDef]:
        return [web.get("/v1/state", self._state), web.get("/v1/events", self._events, allow_head=False)]

    def publish(self, view: View) -> None:
        self._view = view
        if self._listeners and (state := state_line(view)) != self._told:
            self._told = state
            self._tell(_event("state", state))

    def see(self, sighting: Sighting) -> None:
        if sighting.scene is Scene.NO_CAMERA:
            return
        self._began = sighting.time if self._began is None else self._began
        # Throws that are typed in have no clock.
        self._seconds = max(self._seconds, sighting.time - self._began)
        if self._rolls.is_new(sighting):
            self._tell(_event("roll", json.dumps(roll_record(replace(sighting, time=self._seconds)))))

    def close(self) -> None:
        for listener in list(self._listeners):
            self._drop(listener)

    async def _state(self, _: web.Request) -> web.Response:
        return web.json_response(text=state_line(self._loop.view) + "\n")

    async def _events(self, request: web.Request) -> web.StreamResponse:
        response = web.StreamResponse(headers={"Content-Type": "text/event-stream"})
        if request.transport is None:
            return response
        for listener, transport in list(self._listeners.items()):
            if transport.is_closing():
                self._drop(listener)
        if len(self._listeners) >= MOST_LISTENERS:
            self._drop(next(iter(self._listeners)))
        listener = asyncio.Queue()
        self._listeners[listener] = request.transport
        self._told = state_line(self._view)
        event = _event("state", self._told)
        try:
            with suppress(ConnectionError):
                await response.prepare(request)
                while listener in self._listeners:
                    await response.write(event)
                    event = await _next(listener)
        finally:
            self._drop(listener)
        return response

    def _tell(self, event: bytes) -> None:
        for listener in list(self._listeners):
            if listener.qsize() < BACKLOG:
                listener.put_nowait(event)
            else:
                self._drop(listener)

    def _drop(self, listener: asyncio.Queue[bytes]) -> None:
        if transport := self._listeners.pop(listener, None):
            listener.put_nowait(b"")  # wakes its sender
            # A polite close would wait for a stuck listener to read what is buffered.
            transport.abort()


async def _next(listener: asyncio.Queue[bytes]) -> bytes:
    try:
        async with asyncio.timeout(PULSE):
            return await listener.get()
    except TimeoutError:
        return b":\n\n"
