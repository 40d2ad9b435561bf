"""Debian's own Firefox and WebKit, driven by the two WebDriver protocols. Each gives the same four calls."""

import asyncio
import json
import os
import socket
import subprocess
import tempfile
from contextlib import asynccontextmanager, contextmanager, suppress
from pathlib import Path

import aiohttp

from companion.web.address import LOOPBACK

START_SECONDS = 60


def _click(x, y):
    steps = [
        {"type": "pointerMove", "x": x, "y": y},
        *({"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")),
    ]
    return [{"type": "pointer", "id": "mouse", "actions": steps}]


def _free_port():
    with socket.create_server((LOOPBACK, 0)) as probe:
        return probe.getsockname()[1]


@contextmanager
def _running(*command):
    direct = {name: value for name, value in os.environ.items() if not name.lower().endswith("_proxy")}
    with subprocess.Popen(
        command, env=direct, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    ) as process:
        try:
            yield
        finally:
            process.terminate()


async def _once_started(connect):
    async with asyncio.timeout(START_SECONDS):
        while True:
            with suppress(aiohttp.ClientError):
                return await connect()
            await asyncio.sleep(0.5)


class Firefox:
    """Debian has no geckodriver, so this speaks WebDriver BiDi to the browser itself."""

    def __init__(self, channel):
        self._channel = channel
        self._context = None

    @classmethod
    @asynccontextmanager
    async def start(cls, host):
        port = _free_port()
        with tempfile.TemporaryDirectory() as profile, socket.socket() as nowhere:
            # Whatever Firefox would fetch for itself goes to a port that takes no calls.
            nowhere.bind((LOOPBACK, 0))
            proxy = {"type": 1, "no_proxies_on": host, "failover_direct": False, "allow_bypass": False}
            for scheme in ("http", "ssl"):
                proxy |= {scheme: LOOPBACK, f"{scheme}_port": nowhere.getsockname()[1]}
            lines = (
                f'user_pref("network.proxy.{name}", {json.dumps(value)});\n' for name, value in proxy.items()
            )
            Path(profile, "user.js").write_text("".join(lines))
            with _running("firefox-esr", "--profile", profile, "--remote-debugging-port", str(port)):
                async with aiohttp.ClientSession() as http:
                    url = f"ws://{LOOPBACK}:{port}/session"
                    browser = cls(await _once_started(lambda: http.ws_connect(url, max_msg_size=0)))
                    await browser._call("session.new", capabilities={})
                    browser._context = (await browser._call("browsingContext.getTree"))["contexts"][0][
                        "context"
                    ]
                    yield browser

    async def _call(self, method, **params):
        await self._channel.send_json({"id": 1, "method": method, "params": params})
        answer = await self._channel.receive_json()
        assert answer["type"] == "success", answer
        return answer["result"]

    async def open(self, url):
        await self._call("browsingContext.navigate", context=self._context, url=url, wait="complete")

    async def evaluate(self, expression):
        target, expression = {"context": self._context}, f"JSON.stringify(({expression}) ?? null)"
        answer = await self._call("script.evaluate", expression=expression, target=target, awaitPromise=False)
        assert answer["type"] == "success", answer
        return json.loads(answer["result"]["value"])

    async def click(self, x, y):
        await self._call("input.performActions", context=self._context, actions=_click(x, y))

    async def screenshot(self):
        return (await self._call("browsingContext.captureScreenshot", context=self._context))["data"]


class WebKit:
    def __init__(self, http, url):
        self._http, self._url = http, url

    @classmethod
    @asynccontextmanager
    async def start(cls, _host):
        port = _free_port()
        with _running("WebKitWebDriver", f"--port={port}"):
            async with aiohttp.ClientSession() as http:
                browser = cls(http, f"http://{LOOPBACK}:{port}/session")
                session = await _once_started(lambda: browser._call("POST", "", capabilities={}))
                browser._url += f"/{session['sessionId']}"
                try:
                    yield browser
                finally:
                    await browser._call("DELETE", "")

    async def _call(self, method, path, **params):
        async with self._http.request(method, self._url + path, json=params or None) as response:
            answer = await response.json()
        assert response.ok, answer
        return answer["value"]

    async def open(self, url):
        await self._call("POST", "/url", url=url)

    async def evaluate(self, expression):
        return await self._call("POST", "/execute/sync", script=f"return ({expression})", args=[])

    async def click(self, x, y):
        await self._call("POST", "/actions", actions=_click(x, y))

    async def screenshot(self):
        return await self._call("GET", "/screenshot")
