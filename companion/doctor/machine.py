"""The checks of the computer itself: permissions, storage and speed."""

import os
import shutil
import statistics
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from companion.bench.reader import PICTURE
from companion.doctor.result import Result, Status
from companion.errors import CompanionError
from companion.settings.pins import SPI_MODELS
from companion.settings.schema import PanelSettings
from companion.store import files, history
from companion.vision.pictures import load_picture
from companion.vision.reader import Reader

LITTLE_ROOM = 50e6  # bytes: years of games, but a card this full soon stops the system's own logs and updates
SLOW_READING = 0.7  # seconds: players begin to wait for the screen
TOO_SLOW_READING = 2.0  # seconds: slower than adding the dice up oneself
TIMED_READINGS = 3
_CAMERA_NODES = ("video*", "media*", "dma_heap/linux,cma", "dma_heap/vidbuf_cached")


def _may_use(node: Path) -> bool:
    return os.access(node, os.R_OK | os.W_OK)


def check_permissions(
    panel: PanelSettings,
    has_pins: bool,
    nodes: Path = Path("/dev"),
    may_use: Callable[[Path], bool] = _may_use,
) -> Result:
    by_group = {"video": [node for pattern in _CAMERA_NODES for node in sorted(nodes.glob(pattern))]}
    if has_pins:
        by_group["gpio"] = sorted(nodes.glob("gpiochip*"))
    if has_pins and panel.model != "none":
        bus, name = ("i2c", f"i2c-{panel.i2c_port}")
        if panel.model in SPI_MODELS:
            bus, name = ("spi", f"spidev{panel.spi_port}.{panel.spi_device}")
        if not (nodes / name).exists():
            cure = f"Run `sudo raspi-config nonint do_{bus} 0` and restart the Pi."
            return Result(
                "permissions", Status.FAIL, f"{bus.upper()} is off: there is no {nodes / name}", cure
            )
        by_group[bus] = [nodes / name]
    barred = {group: node for group, found in by_group.items() for node in found if not may_use(node)}
    if barred:
        cure = f"Run `sudo usermod -aG {','.join(barred)} {_user()}` and restart the computer."
        return Result("permissions", Status.FAIL, f"may not use {', '.join(map(str, barred.values()))}", cure)
    if not any(by_group.values()):
        return Result("permissions", Status.SKIP, "there are no device files to check")
    return Result(
        "permissions", Status.OK, f"may use the {', '.join(g for g in by_group if by_group[g])} devices"
    )


def _user() -> str:
    return os.environ.get("USER") or os.environ.get("USERNAME", "$USER")


def check_storage(folder: Path) -> Result:
    """Leaves no trace, and is safe beside a running game."""
    try:
        history.read(folder, files.check)
        games = len(history.game_ids(folder))
    except CompanionError as error:
        return Result(
            "storage", Status.FAIL, str(error), "Copy the folder to a safe place before you play again."
        )
    existing = next(place for place in (folder, *folder.absolute().parents) if place.exists())
    try:
        with tempfile.TemporaryFile(dir=existing, buffering=0) as trial:
            trial.write(bytes(4096))
            os.fsync(trial.fileno())
    except OSError as error:
        cure = f"Free some space, and check that {_user()} owns it. Replace a card that has turned read-only."
        return Result("storage", Status.FAIL, f"cannot write in {existing}: {error.strerror}", cure)
    free = shutil.disk_usage(existing).free
    found = f"{games} game{'s' * (games != 1)} in {folder}, {free / 1e6:,.0f} MB free"
    if free < LITTLE_ROOM:
        return Result(
            "storage", Status.WARN, found, "Delete old recordings. On a Pi, `sudo apt clean` frees more."
        )
    if kept := files.kept_files(folder):
        cure = "Check `companion history`, then move that file away. If it happens again, replace the card."
        return Result("storage", Status.WARN, f"{found}; a damaged file was kept as {kept[-1].name}", cure)
    return Result("storage", Status.OK, found)


def time_reading() -> float:
    """Seconds to read six rendered dice, as from a fixed camera."""
    reader, picture = Reader(), load_picture(PICTURE)
    dice = reader.read(picture).dice
    if not dice:
        raise CompanionError("the reader finds no dice in its own test picture")
    times = []
    for _ in range(TIMED_READINGS):
        start = time.perf_counter()
        reader.read(picture, dice[0].size)
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def check_speed(measure: Callable[[], float] = time_reading) -> Result:
    try:
        seconds = measure()
    except CompanionError as error:
        return Result("speed", Status.FAIL, str(error), "Install the program again.")
    found = f"reads six dice in {seconds * 1000:.0f} ms"
    if seconds <= SLOW_READING:
        return Result("speed", Status.OK, found)
    cure = "Stop other programs. A Pi is hot or short of power unless `vcgencmd get_throttled` says 0x0."
    return Result("speed", Status.FAIL if seconds > TOO_SLOW_READING else Status.WARN, found, cure)
