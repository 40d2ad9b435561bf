"""What every request goes through: its host name, its origin and its pass, and the headers of its answer."""

from collections.abc import Awaitable, Callable

from aiohttp import web
from aiohttp.typedefs import Middleware

from companion.errors import CompanionError
from companion.web.access import Door, TooManyGuesses, WrongCode
from companion.web.address import Address, as_ip, machine_name

PASS_COOKIE = "companion_pass"
PAIRING_ROUTES = {"/api/pair": "pair", "/v1/pair": "pair-program"}  # each path and its name
FILE_ROUTES = ("page", "static")  # the page's own files, which hold nothing of the table's
LONGEST_PATH = 200  # bytes; a file system fails on a name that is much longer
HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; media-src 'self'; "
        "connect-src 'self'{socket}; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
        "require-trusted-types-for 'script'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}

Handler = Callable[[web.Request], Awaitable[web.StreamResponse]]


class Refusal(CompanionError):
    def __init__(self, status: int, reason: str) -> None:
        super().__init__(reason)
        self.status = status


class Guard:
    def __init__(self, address: Address, door: Door | None) -> None:
        self._door = door
        self._names = {"localhost", address.host}
        if not address.loopback:
            self._names |= {machine_name(), f"{machine_name()}.local"}

    def install(self, app: web.Application) -> None:
        app.middlewares.append(self._middleware())
        app.on_response_prepare.append(self._add_headers)

    def _middleware(self) -> Middleware:
        @web.middleware
        async def guarded(request: web.Request, handler: Handler) -> web.StreamResponse:
            try:
                self._check(request)
                return await handler(request)
            except CompanionError as error:
                return _answer(error)

        return guarded

    def _check(self, request: web.Request) -> None:
        if not self._is_our_host(request):
            raise Refusal(403, "open the page by the address on the display, not by this host name")
        route = request.match_info.route
        name = route.resource.name if route.resource else None
        if name in FILE_ROUTES:
            if len(request.path.encode(errors="replace")) > LONGEST_PATH or "\0" in request.path:
                raise Refusal(404, "there is no such file")
            return
        own_origin = f"http://{request.host}"
        from_elsewhere = request.headers.get("Sec-Fetch-Site", "none") not in ("none", "same-origin")
        if from_elsewhere or request.headers.get("Origin", own_origin) != own_origin:
            raise Refusal(403, "requests from other sites are refused")
        if (
            self._door
            and name not in PAIRING_ROUTES.values()
            and not self._door.admits(request.cookies.get(PASS_COOKIE, ""))
        ):
            raise Refusal(401, "join with the code on the display first")

    def _is_our_host(self, request: web.Request) -> bool:
        """Another name that leads here is how a web site gets a visitor's browser to reach this machine."""
        host, colon, port = request.headers.get("Host", "").lower().rpartition(":")
        if not (colon and port.isascii() and port.isdigit()):
            host += colon + port
        host = host.removeprefix("[").removesuffix("]")
        reached = request.get_extra_info("sockname", ("",))[0].removeprefix("::ffff:")
        ip = as_ip(host)
        return host in self._names or (ip is not None and ip == as_ip(reached))

    async def _add_headers(self, request: web.Request, response: web.StreamResponse) -> None:
        # Safari before 16 does not count a WebSocket to the page's own host as 'self'.
        socket = f" ws://{request.host}" if self._is_our_host(request) else ""
        response.headers.update({name: value.format(socket=socket) for name, value in HEADERS.items()})
        # Files are checked at each load, so that a phone gets the new page after an update.
        live = request.path.startswith(("/api/", "/v1/"))
        response.headers["Cache-Control"] = "no-store" if live else "no-cache"


def _answer(error: CompanionError) -> web.Response:
    answer = {"error": str(error)}
    match error:
        case Refusal(status=status):
            return web.json_response(answer, status=status)
        case TooManyGuesses(seconds=seconds):
            return web.json_response(answer, status=429, headers={"Retry-After": str(seconds)})
        case WrongCode():
            return web.json_response(answer, status=403)
    return web.json_response(answer, status=400)
