"""The page's requests. They are private to the page, and change with it."""

import asyncio
import json
import re
from collections.abc import Callable
from pathlib import Path

from aiohttp import web

from companion.errors import CompanionError
from companion.games.corrections import propose
from companion.games.log import Log
from companion.games.moves import IllegalMove
from companion.games.words import capital
from companion.settings.values import Unfit, polygon
from companion.store.history import NoSuchGame, load_game
from companion.table.actions import Action, Correct
from companion.table.loop import Loop
from companion.table.view import Invitation, View
from companion.web import records
from companion.web.access import Door
from companion.web.bodies import read_body, read_fields
from companion.web.camera import LiveCamera, SaveRollArea, Viewfinder
from companion.web.counter_routes import CounterRoutes
from companion.web.guard import PAIRING_ROUTES, PASS_COOKIE, Refusal
from companion.web.lobby import lobby
from companion.web.orders import BadOrder, parse_action
from companion.web.photos import UPLOAD_MEGABYTES, KeepPhoto, ReadPhoto, read_photo
from companion.web.push import MOST_PAGES
from companion.web.subjects import still_fits
from companion.web.view_json import choice
from companion.web.workers import Worker

TABLE_SECONDS = 10.0  # that an action may wait for the game's thread before it is withdrawn
PASS_SECONDS = 400 * 24 * 3600  # the longest that browsers keep a cookie
BUSY = "the table is busy: try again"


def _number(request: web.Request, name: str) -> int | None:
    text = request.query.get(name)
    if text is not None and not re.fullmatch(r"[0-9]{1,15}", text):
        raise BadOrder(f"{name} must be a whole number")
    return None if text is None else int(text)


class LobbyRoutes:
    def __init__(self, door: Door | None, invitation: Callable[[], Invitation], has_camera: bool) -> None:
        self._door = door
        self._invitation = invitation
        self._has_camera = has_camera

    def table(self) -> list[web.RouteDef]:
        pairing = (web.post(path, self._pair, name=name) for path, name in PAIRING_ROUTES.items())
        return [*pairing, web.get("/api/setup", self._setup)]

    async def _pair(self, request: web.Request) -> web.Response:
        code = (await read_fields(request)).one("code", str)
        response = web.json_response({})
        if self._door:
            granted = self._door.pair(code, request.remote or "")
            response.set_cookie(PASS_COOKIE, granted, max_age=PASS_SECONDS, httponly=True, samesite="Strict")
        return response

    async def _setup(self, _: web.Request) -> web.Response:
        return web.json_response(lobby(self._invitation(), self._has_camera))


class PlayRoutes:
    def __init__(self, loop: Loop, keep_photo: KeepPhoto | None) -> None:
        self._keep_photo = keep_photo
        self._loop = loop
        self.worker = Worker("photo", 1, "another photo is being read: try again in a moment")

    def table(self) -> list[web.RouteDef]:
        counter = CounterRoutes(self._read, lambda action: self._submit(action, lambda _: True))
        return [web.post("/api/act", self._act), web.post("/api/photo", self._photo), *counter.table()]

    async def _act(self, request: web.Request) -> web.Response:
        order = await read_fields(request)
        view = self._loop.view
        action = parse_action(order.one("action", dict), view.game.name if view.game else None)
        seen = order.optional("seen", dict)
        revision = order.one("revision", int) if seen is None else None

        def fits(now: View) -> bool:
            return now.revision == revision if seen is None else still_fits(action, seen, now)

        if isinstance(action, Correct) and view.log and fits(view):
            # Only the phone that corrects is asked, so nothing that others do can close its question.
            question = await self._asked(action, view.log)
            if question not in ("", action.agreed):
                return web.json_response({"question": question})
        return await self._submit(action, fits)

    async def _asked(self, change: Correct, log: Log) -> str:
        try:
            return (await asyncio.to_thread(propose, log, change.start, change.count, change.moves)).question
        except IllegalMove as illegal:
            raise Refusal(422, capital(str(illegal))) from None

    async def _photo(self, request: web.Request) -> web.Response:
        """Only reads it. The phone shows the dice, and a player says which roll they are."""
        return web.json_response((await self._read(request)).json)

    async def _read(self, request: web.Request) -> ReadPhoto:
        # The place is taken before the upload, so that only one photo is ever in memory.
        with self.worker.place():
            limit = f"a photo can be at most {UPLOAD_MEGABYTES} MB"
            data = await read_body(request, UPLOAD_MEGABYTES * 2**20, limit)
            return await self.worker.work(lambda: read_photo(data, self._keep_photo))

    async def _submit(self, action: Action, fits: Callable[[View], bool]) -> web.Response:
        try:
            async with asyncio.timeout(TABLE_SECONDS):
                outcome = await asyncio.wrap_future(self._loop.request(action, fits))
        except TimeoutError:
            raise Refusal(503, "the table does not answer: look before you try again") from None
        if outcome.refusal:
            raise Refusal(409 if outcome.stale else 422, outcome.refusal)
        return web.json_response({"revision": outcome.view.revision, "message": outcome.view.message})


class RecordRoutes:
    def __init__(self, loop: Loop, data_folder: Path) -> None:
        self._loop = loop
        self._folder = data_folder
        self._reviewed: tuple[Log | None, object] = (None, None)
        self.worker = Worker("records", 2 * MOST_PAGES, BUSY)

    def table(self) -> list[web.RouteDef]:
        return [
            web.get("/api/sheet", self._sheet),
            web.get("/api/review", self._review),
            web.get("/api/hint", self._hint),
            web.get("/api/history", self._history),
        ]

    async def _sheet(self, request: web.Request) -> web.Response:
        view = self._loop.view
        stored = await self._stored(request)
        log = stored or view.log
        if log is None:
            return web.json_response(None)
        sheet = await self.worker.run(lambda: records.sheet(log))
        return web.json_response(sheet | {"gameId": _number(request, "game") or view.game_id})

    async def _review(self, request: web.Request) -> web.Response:
        log = await self._stored(request) or self._loop.view.log
        return web.json_response(log and await self.worker.run(lambda: self._review_once(log)))

    def _review_once(self, log: Log) -> object:
        """Every phone asks for the same one as a game ends."""
        if self._reviewed[0] is not log:
            self._reviewed = (log, records.review(log))
        return self._reviewed[1]

    async def _hint(self, _: web.Request) -> web.Response:
        view = self._loop.view
        game = choice(view) or view.game
        return web.json_response(game and await self.worker.run(lambda: records.hint(game)))

    async def _history(self, request: web.Request) -> web.Response:
        before = _number(request, "before")
        return web.json_response(await self.worker.run(lambda: records.history(self._folder, before)))

    async def _stored(self, request: web.Request) -> Log | None:
        """The game that the request names, if it names one."""
        game_id = _number(request, "game")
        if game_id is None:
            return None
        try:
            return (await self.worker.run(lambda: load_game(self._folder, game_id)))[1]
        except NoSuchGame:
            raise Refusal(404, f"there is no game {game_id}") from None


class CameraRoutes:
    def __init__(self, camera: LiveCamera, save: SaveRollArea | None) -> None:
        self._camera = camera
        self._save = save
        self._viewfinder = Viewfinder(camera)
        self.worker = Worker("camera", MOST_PAGES, BUSY)

    def table(self) -> list[web.RouteDef]:
        return [web.get("/api/camera", self._picture), web.post("/api/roll-area", self._roll_area)]

    async def _picture(self, request: web.Request) -> web.Response:
        found = await self.worker.run(lambda: self._viewfinder.look("hints" in request.query))
        area = {"X-Area": json.dumps(self._camera.roll_area)}
        if found is None:
            return web.Response(status=204, headers=area)
        jpeg, seen = found
        # In one answer, so that the outlines belong to this very frame.
        return web.Response(body=jpeg, content_type="image/jpeg", headers=area | {"X-Seen": json.dumps(seen)})

    async def _roll_area(self, request: web.Request) -> web.Response:
        try:
            corners = polygon((await read_fields(request)).one("corners", list))
        except Unfit as unfit:
            raise BadOrder(f"the roll area must be {unfit}") from None
        self._camera.set_roll_area(corners)
        if save := self._save:
            try:
                await self.worker.run(lambda: save(corners))
            except CompanionError as error:
                raise Refusal(507, f"the roll area is in use until the next start, but {error}") from None
        return web.json_response({"area": corners})
