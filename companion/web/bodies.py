"""Reading a request's body, within a size and a time."""

import asyncio
import json

from aiohttp import web

from companion.web.guard import Refusal
from companion.web.orders import BadOrder, Fields

LONGEST_ORDER = 16 * 1024  # bytes: a set-up with a few hundred players
UPLOAD_SECONDS = 30.0  # a phone that stalls for longer gives way to the next


async def read_body(request: web.Request, most: int, too_large: str) -> bytes:
    if (request.content_length or 0) > most:
        raise Refusal(413, too_large)
    body = bytearray()
    try:
        async with asyncio.timeout(UPLOAD_SECONDS):
            async for chunk in request.content.iter_any():
                body += chunk
                if len(body) > most:
                    raise Refusal(413, too_large)
    except (TimeoutError, ConnectionError):
        raise Refusal(408, "the upload did not arrive in full: try again") from None
    return bytes(body)


async def read_fields(request: web.Request) -> Fields:
    # Another site's form cannot send this type, even from a browser that names no origin.
    if request.content_type != "application/json":
        raise Refusal(415, "the request must be application/json")
    body = await read_body(request, LONGEST_ORDER, "the request is too long")
    try:
        return Fields(json.loads(body))
    except (ValueError, RecursionError):
        raise BadOrder("the request is not JSON") from None
