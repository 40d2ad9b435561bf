"""The page's server, on a thread of its own."""

import asyncio
import logging
import socket
import threading
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TypeVar

from aiohttp import web
from aiohttp.http import HttpProcessingError

from companion.table.loop import Loop
from companion.table.view import Invitation, View
from companion.web.access import Door
from companion.web.address import Address, listen, reachable
from companion.web.camera import LiveCamera, SaveRollArea
from companion.web.connections import Connections
from companion.web.guard import Guard
from companion.web.photos import KeepPhoto
from companion.web.push import Push
from companion.web.reports import Clips, ReportRoutes
from companion.web.routes import CameraRoutes, LobbyRoutes, PlayRoutes, RecordRoutes
from companion.web.v1 import ProgramRoutes

News = TypeVar("News")

STATIC = Path(__file__).parent / "static"
PARTING = 0.5  # seconds that requests under way get to finish


def _is_our_fault(record: logging.LogRecord) -> bool:
    """A phone that hangs up or speaks HTTPS must not fill the terminal with tracebacks."""
    return not (record.exc_info and isinstance(record.exc_info[1], HttpProcessingError | ConnectionError))


logger = logging.getLogger(__name__)
logger.addFilter(_is_our_fault)


class WebServer:
    """Beyond loopback every browser must pair, also one on this machine. It can be started once."""

    def __init__(
        self,
        loop: Loop,
        address: Address,
        data_folder: Path,
        camera: LiveCamera | None = None,
        save_roll_area: SaveRollArea | None = None,
        clips: Clips | None = None,
        keep_photo: KeepPhoto | None = None,
    ) -> None:
        self._loop = loop
        self._address = address
        self._door = None if address.loopback else Door(data_folder)
        reports = ReportRoutes(clips)
        self._push = Push(loop.view, loop.pause, reports.offer)
        self._programs = ProgramRoutes(loop)
        self._lobby = LobbyRoutes(self._door, lambda: self.invitation, camera is not None)
        self._working: list[PlayRoutes | RecordRoutes | CameraRoutes | ReportRoutes] = [
            PlayRoutes(loop, keep_photo),
            reports,
            RecordRoutes(loop, data_folder),
            *([CameraRoutes(camera, save_roll_area)] if camera else []),
        ]
        self._stopping = asyncio.Event()
        self._events: asyncio.AbstractEventLoop | None = None
        self._thread: threading.Thread | None = None

    def start(self) -> None:
        """Return once the page can be opened. Raises ``CompanionError`` if the port is busy."""
        listener = listen(self._address)
        self._address = replace(self._address, port=listener.getsockname()[1])
        ready: Future[asyncio.AbstractEventLoop] = Future()
        self._thread = threading.Thread(target=self._run, args=(listener, ready), name="web", daemon=True)
        self._thread.start()
        self._events = ready.result()
        self._loop.watch(self._on_view)
        self._loop.watch_dice(partial(self._pass_on, self._programs.see))

    def stop(self) -> None:
        """Close every connection and end the thread."""
        events, self._events = self._events, None
        if events and self._thread:
            events.call_soon_threadsafe(self._stopping.set)
            self._thread.join()

    @property
    def invitation(self) -> Invitation:
        """Ask again for each showing: the address can change. On loopback the code is empty."""
        address = reachable(self._address)
        code = self._door.code if self._door else ""
        return Invitation(f"http://{address}/" + (f"#{code}" if code else ""), str(address), code)

    def _on_view(self, view: View) -> None:
        self._pass_on(self._push.publish, view)
        self._pass_on(self._programs.publish, view)

    def _pass_on(self, listener: Callable[[News], None], news: News) -> None:
        """All that the game's thread ever does for the page."""
        if events := self._events:
            with suppress(RuntimeError):  # the server stopped just now
                events.call_soon_threadsafe(listener, news)

    def _run(self, listener: socket.socket, ready: Future[asyncio.AbstractEventLoop]) -> None:
        try:
            asyncio.run(self._serve(listener, ready))
        except Exception as error:
            if ready.done():
                raise
            ready.set_exception(error)
        finally:
            listener.close()
            for routes in self._working:
                routes.worker.close()

    async def _serve(self, listener: socket.socket, ready: Future[asyncio.AbstractEventLoop]) -> None:
        runner = web.AppRunner(
            self._application(),
            access_log=None,
            logger=logger,
            shutdown_timeout=PARTING,
            auto_decompress=False,
        )
        await runner.setup()
        assert runner.server
        events = asyncio.get_running_loop()
        server = await events.create_server(Connections(runner.server), sock=listener)
        ready.set_result(events)
        await self._stopping.wait()
        server.close()
        self._push.close()
        self._programs.close()
        await runner.cleanup()

    def _application(self) -> web.Application:
        async def page(_: web.Request) -> web.FileResponse:
            return web.FileResponse(STATIC / "index.html")

        app = web.Application()
        Guard(self._address, self._door).install(app)
        app.add_routes([web.get("/", page, name="page"), web.static("/static", STATIC, name="static")])
        app.add_routes([web.get("/api/live", self._push.serve), *self._lobby.table()])
        app.add_routes(self._programs.table())
        for routes in self._working:
            app.add_routes(routes.table())
        return app
