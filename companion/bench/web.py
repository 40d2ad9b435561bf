"""Ten phones on a real game with a camera: how soon a move reaches the last of them, and the memory used."""

import asyncio
import json
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import AsyncExitStack, contextmanager
from pathlib import Path
from statistics import median, quantiles

import aiohttp
import cv2

from companion.bench.figure import Figure
from companion.bench.uploads import PHOTO, save_dearest_uploads
from companion.errors import CompanionError

PHONES = 10
MOVES = 40
MOVE_GAP = 0.1  # seconds
FRAME_GAP = 0.2  # seconds between a phone's requests for the picture, as on the page
FILM_SECONDS = 40  # longer than the measuring takes
FILM_RATE = 10  # frames a second
FILM_WIDTH = 1280  # pixels: the camera's default
PATIENCE = 180.0  # seconds for the whole run


def _film(path: Path) -> None:
    picture = cv2.imread(str(PHOTO))
    assert picture is not None
    size = FILM_WIDTH, FILM_WIDTH * picture.shape[0] // picture.shape[1]
    frame = cv2.resize(picture, size)
    writer = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"MJPG"), FILM_RATE, size)
    for _ in range(FILM_SECONDS * FILM_RATE):
        writer.write(frame)
    writer.release()


@contextmanager
def _game(folder: Path) -> Iterator[tuple[str, int]]:
    """The address and the process id of a game that opens no real device."""
    film, settings = folder / "dice.avi", folder / "settings.toml"
    _film(film)
    settings.write_text(
        '[panel]\nmodel = "none"\n[buttons]\nmain_pin = "none"\n[play]\ncoach = true\n'
        '[feedback]\nled_pin = "none"\nbuzzer_pin = "none"\n'
    )
    command = [sys.executable, "-m", "companion", "play", "thirty", "--players", "Ann,Bo", "--web", "0"]
    command += ["--camera", str(film), "--data", str(folder), "--config", str(settings)]
    quiet = subprocess.DEVNULL
    with subprocess.Popen(command, stdin=quiet, stdout=quiet, stderr=subprocess.PIPE, text=True) as game:
        try:
            said = ""
            for said in game.stderr or ():
                if address := re.search(r"http://[0-9.:]+", said):
                    yield address[0], game.pid
                    return
            raise CompanionError(f"the page's benchmark cannot start a game: {said.strip()}")
        finally:
            game.terminate()


class _Phone:
    def __init__(self, session: aiohttp.ClientSession, socket: aiohttp.ClientWebSocketResponse) -> None:
        self.session = session
        self.revision = 0
        self.frames = 0
        self._socket = socket

    async def see_turn(self, turn: int) -> None:
        async for message in self._socket:
            if message.data and (view := json.loads(message.data))["game"]["turn"] >= turn:
                self.revision = view["revision"]
                return
        raise CompanionError("the page's benchmark lost its connection")

    async def watch_camera(self) -> None:
        while True:
            async with self.session.get("/api/camera") as response:
                self.frames += bool(await response.read())
            await asyncio.sleep(FRAME_GAP)

    async def skip_turn(self) -> float:
        """When the request that the table took was sent. The dice in the film can outdate the first tries."""
        while True:
            sent, order = time.perf_counter(), {"action": {"do": "skip"}, "revision": self.revision}
            async with self.session.post("/api/act", json=order) as response:
                if response.status != 409:
                    response.raise_for_status()
                    return sent
            self.revision = json.loads(await self._socket.receive_str() or "{}").get("revision", 0)

    async def look_around(self) -> None:
        for path in ("/api/sheet", "/api/history", "/api/hint", "/api/review"):
            async with self.session.get(path, raise_for_status=True) as response:
                await response.read()

    async def send_photo(self, photo: Path) -> None:
        """It is read even if the table then refuses it."""
        async with self.session.post("/api/photo", data=photo.read_bytes()) as response:
            if response.status not in (200, 409):
                raise CompanionError(f"the benchmark cannot send {photo.name}: {await response.text()}")


async def _play(address: str, pid: int, uploads: list[Path]) -> list[Figure]:
    """A move's time is from one phone's request until all ten have the new view."""
    async with asyncio.timeout(PATIENCE), AsyncExitStack() as stack:
        phones = []
        for _ in range(PHONES):
            session = await stack.enter_async_context(aiohttp.ClientSession(address))
            phones.append(_Phone(session, await session.ws_connect("/api/live")))
            stack.callback(asyncio.create_task(phones[-1].watch_camera()).cancel)
            await phones[-1].see_turn(1)
        delays = []
        for turn in range(2, MOVES + 2):
            await asyncio.sleep(MOVE_GAP)
            sent = await phones[0].skip_turn()
            await asyncio.gather(*(phone.see_turn(turn) for phone in phones))
            delays.append(1000 * (time.perf_counter() - sent))
        for phone in phones:
            await phone.look_around()
        if not all(phone.frames for phone in phones):
            raise CompanionError("the page's benchmark got no picture from the camera")
        memory = _peak_memory(pid, "camera, coach and ten phones")
        for phone in phones:
            await phone.send_photo(PHOTO)
        memory += _peak_memory(pid, "after each has also sent a photo")
        for upload in 2 * uploads:  # twice, as what one leaves behind could add to the next
            await phones[0].send_photo(upload)
        return [
            Figure("A move reaches ten phones, median", median(delays), "ms"),
            Figure("A move reaches ten phones, 95th percentile", quantiles(delays, n=20)[-1], "ms"),
            *memory,
            *_peak_memory(pid, "after the dearest photo of each kind that is accepted"),
        ]


def _peak_memory(pid: int, occasion: str) -> list[Figure]:
    """Only Linux tells it."""
    status = Path(f"/proc/{pid}/status")
    peak = re.search(r"VmHWM:\s*(\d+) kB", status.read_text()) if status.exists() else None
    return [Figure(f"Peak memory, {occasion}", int(peak[1]) * 1024 / 1e6, "MB")] if peak else []


def measure() -> list[Figure]:
    with tempfile.TemporaryDirectory() as folder:
        uploads = save_dearest_uploads(Path(folder))
        with _game(Path(folder)) as (address, pid):
            return asyncio.run(_play(address, pid, uploads))
