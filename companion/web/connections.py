"""A bound on open connections, so that no device on the network can use up the table's memory or files."""

import asyncio
from collections import Counter

from aiohttp import web

MOST_CONNECTIONS = 200  # a browser opens up to seven; the usual limit on a process's files is 1024


def _peer(transport: asyncio.Transport) -> str:
    return (transport.get_extra_info("peername") or ("",))[0]


class Connections:
    """A protocol factory. When the house is full, whoever holds the most connections loses the oldest."""

    def __init__(self, server: web.Server) -> None:
        self._server = server

    def __call__(self) -> asyncio.Protocol:
        # A burst of connections is accepted before any is registered, so this must wait its turn.
        asyncio.get_running_loop().call_soon(self._make_room)
        return self._server()

    def _make_room(self) -> None:
        held = [t for handler in self._server.connections if (t := handler.transport) and not t.is_closing()]
        while len(held) > MOST_CONNECTIONS:
            ((greediest, _),) = Counter(map(_peer, held)).most_common(1)
            oldest = next(transport for transport in held if _peer(transport) == greediest)
            held.remove(oldest)
            oldest.abort()
