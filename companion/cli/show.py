"""Plays recordings on the terminal and the page, storing nothing that outlasts them."""

import time
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

from companion import demo
from companion.cli import rig
from companion.devices.cameras.replay import Recording
from companion.devices.cameras.thread import Glimpse
from companion.errors import CompanionError
from companion.recording.notes import Checkpoint
from companion.recording.replay import Replay
from companion.settings.schema import Polygon
from companion.store.store import Store
from companion.table.loop import Loop
from companion.vision.reader import Reader
from companion.web.address import parse_address
from companion.web.server import WebServer

LINGER_SECONDS = 4.0  # on a game's result


def find_recording(name: str) -> Recording:
    if name.lower() in demo.GAMES:
        return demo.rendered(name.lower())
    if not Recording.is_in(Path(name)):
        raise CompanionError(
            f"{name} is neither {' nor '.join(demo.GAMES)} nor a recording's numbered folder or zip file"
        )
    return Recording.open(Path(name))


class _ReplayedCamera:
    def __init__(self, replay: Replay) -> None:
        self._replay = replay

    @property
    def roll_area(self) -> Polygon:
        return self._replay.roll_area

    def set_roll_area(self, corners: Polygon) -> None:
        """A recording keeps the area that it was made with."""

    def glimpse(self) -> Glimpse | None:
        frame = self._replay.frame
        return Glimpse(frame.picture, self._replay.sighting) if frame else None


def show_recordings(names: Sequence[str], speed: float, web: str) -> None:
    recordings = [find_recording(name) for name in names or demo.GAMES]
    for recording in recordings:
        Checkpoint.from_json(recording.setup)  # a bad one is refused before any is played
    address = parse_address(web)
    with ExitStack() as stack:
        folder = Path(stack.enter_context(TemporaryDirectory(prefix="dice-demo-")))
        remarks: list[str] = []
        stack.callback(_print, remarks)  # once the console has stopped drawing over the screen
        replay = Replay(stack.enter_context(Store.open(folder)), Reader(), remarks.append)
        loop, playing = replay.loop, replay.play(recordings[0])
        if address:
            server = WebServer(loop, address, folder, _ReplayedCamera(replay))
            server.start()
            stack.callback(server.stop)
            print(f"Watch the dice at {server.invitation.url}\n", flush=True)
        rig.attach_console(stack, loop)
        for number, recording in enumerate(recordings):
            began = time.monotonic() - replay.now / speed
            for due in replay.play(recording) if number else playing:
                _wait(loop, began + due / speed)
            _wait(loop, time.monotonic() + LINGER_SECONDS / speed)


def _print(remarks: Sequence[str]) -> None:
    for remark in remarks:
        print(remark)


def _wait(loop: Loop, until: float) -> None:
    """Phones are answered meanwhile."""
    while (left := until - time.monotonic()) > 0:
        loop.step(left)
