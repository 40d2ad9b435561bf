"""``companion play`` at a real table: camera, button, display and phone page around the one game thread."""

import argparse
import gc
import signal
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from dataclasses import replace
from functools import cache, partial
from pathlib import Path

from companion.cli import rig
from companion.cli.scripted import open_table
from companion.devices import power
from companion.devices.cameras.recent import RecentRecording
from companion.devices.cameras.recorder import Recorder, RecordingSink
from companion.devices.cameras.sources import is_live, open_camera
from companion.devices.cameras.thread import CameraThread
from companion.devices.hotspot import find_hotspot
from companion.devices.notify import Notifier
from companion.devices.pins import Pins
from companion.doctor.link import answering
from companion.doctor.report import Devices
from companion.errors import CompanionError
from companion.recording.witness import Witness, checkpoint
from companion.settings.file import save_roll_area, settings_path
from companion.settings.schema import CameraSettings, Settings
from companion.store.store import Store
from companion.table.loop import Loop
from companion.table.table import Equipment, Table
from companion.vision.heap import keep_small_blocks_only
from companion.vision.reader import Reader
from companion.vision.tracker import Tracker
from companion.web.address import listen, parse_address
from companion.web.server import WebServer


def play_live(args: argparse.Namespace, folder: Path, settings: Settings, mistake: str = "") -> int:
    """``mistake`` is what is wrong in the settings file, if these are what could be used of it."""
    address = parse_address(args.web or settings.web.address)
    lens = replace(settings.camera, source=args.camera or settings.camera.source)
    has_camera = lens.source.strip().lower() != "none"
    if args.record and not has_camera:
        raise CompanionError("--record saves a camera's frames, and there is no camera")
    check_camera(lens)
    if address and args.web:
        listen(address).close()  # a busy port is refused before a new game is stored
    keep_small_blocks_only()
    with ExitStack() as stack:
        store = stack.enter_context(Store.open(folder))
        worker = ThreadPoolExecutor(1, "coach")
        stack.callback(worker.shutdown, wait=False, cancel_futures=True)
        hotspot = find_hotspot() if address and not address.loopback else None
        equipment = _equipment(settings, worker, args.hands_free)
        table = Table(store, replace(equipment, access_point=hotspot, mistake=mistake))
        open_table(table, args, settings, store)
        if mistake:
            table.tell("Mistake in settings", mistake)
        loop = Loop(table)
        recent = RecentRecording()
        sinks: list[RecordingSink] = [recent] if address else []  # only the page can hand out a clip
        sinks += [_record(stack, table, loop, args.record)] if args.record else []
        loop.actor = witness = Witness(table, *sinks)
        loop.watch(witness.look)
        camera = CameraThread(lens, Tracker(Reader()), loop.see, *sinks) if has_camera else None
        if address:
            keep_area = partial(save_roll_area, settings_path(args.config, folder))
            server = WebServer(loop, address, folder, camera, keep_area, recent, witness.photo)
            _serve(stack, table, server, asked=bool(args.web))
        if hotspot and table.invite:
            hotspot.want()
        devices = rig.attach_devices(stack, loop, settings)
        parts = Devices(settings, devices.pins, camera, devices.panel, devices.buttons, devices.feedback)
        stack.enter_context(answering(folder, parts.report))
        if args.json:
            rig.attach_json(loop)
        rig.attach_keyboard(stack, loop, None if args.json else rig.attach_console(stack, loop))
        if camera:
            camera.start()
            stack.callback(camera.stop)
        gc.freeze()  # else a full collection walks every loaded module, and stalls a press
        stack.callback(gc.unfreeze)
        _run(loop)
    return 0


def check_camera(lens: CameraSettings) -> None:
    """Refuse a bad file before a new game is stored."""
    if lens.source.strip().lower() != "none" and not is_live(lens.source):
        open_camera(lens.source, lens).close()


def _equipment(settings: Settings, worker: ThreadPoolExecutor, hands_free: bool) -> Equipment:
    has_buzzer = settings.feedback.buzzer_pin is not None and Pins().present
    return Equipment(
        players=settings.play.players,
        coach=settings.play.coach,
        hands_free=hands_free or settings.play.hands_free,
        muted=settings.feedback.muted if has_buzzer else None,
        shut_down=power.shut_down if power.can_shut_down() else None,
        worker=worker,
    )


def _record(stack: ExitStack, table: Table, loop: Loop, folder: Path) -> Recorder:
    if table.session is None:
        raise CompanionError("--record needs a game: name one")
    recorder = stack.enter_context(closing(Recorder(folder, checkpoint(table).to_json())))
    warn_once = cache(rig.warn)
    loop.watch(lambda _: warn_once(recorder.problem) if recorder.problem else None)
    rig.warn(f"recording in {recorder.folder}")
    return recorder


def _serve(stack: ExitStack, table: Table, server: WebServer, asked: bool) -> None:
    try:
        server.start()
    except CompanionError as error:
        if asked:
            raise
        rig.warn(f"{error}; playing without the page")
        return
    stack.callback(server.stop)
    if server.invitation.code:
        table.invite = lambda: server.invitation
    rig.warn(f"the page is at {server.invitation.url}")


def _run(loop: Loop) -> None:
    notifier = Notifier()
    for ending in (signal.SIGTERM, signal.SIGINT):
        signal.signal(ending, lambda *_: loop.stop())
    notifier.ready()
    loop.run(notifier.heartbeat)
    notifier.stopping()
