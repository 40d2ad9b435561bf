"""Hands a player the last half minute before they corrected the camera, for a bug report."""

import time
from typing import Protocol

from aiohttp import web

from companion.web.game_json import Json
from companion.web.guard import Refusal
from companion.web.workers import Worker


class Clips(Protocol):
    def offer(self) -> tuple[int, float] | None: ...
    def zipped(self, number: str) -> bytes | None: ...


class ReportRoutes:
    def __init__(self, clips: Clips | None) -> None:
        self._clips = clips
        self.worker = Worker("report", 1, "another phone is saving it: try again in a moment")

    def table(self) -> list[web.RouteDef]:
        return [web.get("/api/report", self._report, allow_head=False)]

    def offer(self) -> Json:
        """For the pushed view."""
        offer = self._clips.offer() if self._clips else None
        return {"report": offer and {"number": offer[0], "seconds": round(offer[1])}}

    async def _report(self, request: web.Request) -> web.Response:
        clips, number = self._clips, request.query.get("number", "")
        zipped = await self.worker.run(lambda: clips.zipped(number)) if clips else None
        if zipped is None:
            raise Refusal(404, "too late: the table has forgotten that half minute")
        name = time.strftime("dice-misread-%Y%m%d-%H%M%S.zip")
        headers = {"Content-Disposition": f'attachment; filename="{name}"'}
        return web.Response(body=zipped, content_type="application/zip", headers=headers)
