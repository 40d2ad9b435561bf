"""``companion play`` as a service. Nobody reads its terminal, so what is wrong must show on the panel."""

import argparse
import signal
import threading
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from companion.cli import rig
from companion.cli.live import check_camera, play_live
from companion.devices.notify import Notifier
from companion.devices.panels import Panel
from companion.devices.pins import Pins
from companion.errors import CompanionError
from companion.settings.file import load_settings, settings_path
from companion.settings.parse import BadSettings
from companion.settings.salvage import salvage_settings
from companion.settings.schema import Settings
from companion.table.menus.pages import notice_page
from companion.table.view import View

NOTICE_SECONDS = 30  # for which a refusal shows, before systemd starts the game again
LINE_SECONDS = 3


def play_unattended(args: argparse.Namespace, folder: Path) -> int:
    settings, mistake = _settings(args, folder)
    if mistake:
        rig.warn(f"{settings_path(args.config, folder)}: {mistake}")
    try:
        return play_live(args, folder, settings, mistake)
    except CompanionError as refusal:
        _show_refusal(settings, str(refusal))
        raise


def _settings(args: argparse.Namespace, folder: Path) -> tuple[Settings, str]:
    """What can be used, and the first mistake."""
    path, mistake = settings_path(args.config, folder), ""
    try:
        settings = load_settings(args.config, folder)
    except BadSettings as error:
        settings, mistake = salvage_settings(path), str(error).removeprefix(f"{path}: ")
    try:
        if args.camera is None:
            check_camera(settings.camera)
    except CompanionError as error:
        settings = replace(settings, camera=replace(settings.camera, source="auto"))
        mistake = mistake or f"camera.source: {error}"
    return settings, mistake


def _show_refusal(settings: Settings, reason: str) -> None:
    page, notifier, stopped = notice_page("Cannot start", reason), Notifier(), threading.Event()
    signal.signal(signal.SIGTERM, lambda *_: stopped.set())
    with closing(Pins(settings.buttons.gpio_chip)) as pins, closing(Panel(settings.panel, pins)) as panel:
        panel.start()
        for step in range(NOTICE_SECONDS // LINE_SECONDS):
            rig.showing(panel)(
                View(headline=page.title, listing=page.listing(step % len(page.items)), hold="")
            )
            notifier.heartbeat()
            if stopped.wait(LINE_SECONDS):
                break
