"""A phone's photo for the counter. Every page can then show it, the big screen too."""

from collections.abc import Awaitable, Callable
from itertools import count

from aiohttp import web

from companion.table.actions import Action
from companion.table.counter.requests import CountPhoto
from companion.web.guard import Refusal
from companion.web.photos import ReadPhoto

PHOTOS_KEPT = 5  # in memory only, so that discarding a roll can bring back the picture before


class CounterRoutes:
    def __init__(
        self,
        read: Callable[[web.Request], Awaitable[ReadPhoto]],
        submit: Callable[[Action], Awaitable[web.Response]],
    ) -> None:
        self._read = read
        self._submit = submit
        self._numbers = count(1)
        self._previews: dict[str, bytes] = {}

    def table(self) -> list[web.RouteDef]:
        return [web.post("/api/count", self._count), web.get("/api/count/{photo}", self._preview)]

    async def _count(self, request: web.Request) -> web.Response:
        photo, number = await self._read(request), next(self._numbers)
        self._previews = dict([*self._previews.items(), (str(number), photo.preview)][-PHOTOS_KEPT:])
        return await self._submit(CountPhoto(photo.dice, photo.count_sure, number))

    async def _preview(self, request: web.Request) -> web.Response:
        if (preview := self._previews.get(request.match_info["photo"])) is None:
            raise Refusal(404, "that photo is no longer kept")
        return web.Response(body=preview, content_type="image/jpeg")
