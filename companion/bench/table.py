"""Live play: how soon a press is answered, and what the whole of `companion play` takes."""

import os
import queue
import statistics
import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import replace
from itertools import count, cycle, islice, takewhile
from pathlib import Path
from tempfile import TemporaryDirectory

from companion.bench.figure import Figure
from companion.bench.store import ON_DISK
from companion.bench.tracker import CAMERA, ROLL_LIES, game_frames
from companion.devices.cameras.recent import CLIP_SECONDS, RecentRecording
from companion.devices.cameras.recorder import Recorder
from companion.errors import CompanionError
from companion.games.catalogue import Setup
from companion.screens.picture import render
from companion.store.store import Store
from companion.table.actions import Command, Press
from companion.table.loop import Loop
from companion.table.table import Table
from companion.table.view import View
from companion.vision.reader import Reader
from companion.vision.sighting import SeenDie, Sighting
from companion.vision.tracker import Tracker

PRESSES = 60
PANEL = (128, 64), "1"
PLAY_SECONDS = 18.0  # of the demo's game: four throws, and the hands between them
SETTLING_SECONDS = 3.0
IDLE_SECONDS = 10.0
NO_DEVICES = """
panel.model = "none"
buttons.main_pin = "none"
feedback = { led_pin = "none", buzzer_pin = "none" }
play.coach = true
"""


@contextmanager
def _reading_without_pause() -> Iterator[None]:
    """Far more than play asks for, so that every press meets a reading or a hand."""
    frames = list(takewhile(lambda frame: frame.time <= ROLL_LIES, game_frames()))
    reader, done = Reader(), threading.Event()

    def work() -> None:
        tracker = Tracker(reader)
        for frame in takewhile(lambda _: not done.is_set(), cycle(frames)):
            tracker.update(frame)
            reader.read(frames[-1].picture)

    thread = threading.Thread(target=work)
    thread.start()
    try:
        yield
    finally:
        done.set()
        thread.join()


def _answers(folder: Path) -> list[float]:
    """Milliseconds from a tap that locks a roll until it is on disk and its screen is drawn."""
    with ExitStack() as stack:
        table = Table(stack.enter_context(Store.open(folder)))
        table.start(Setup("thirty", ("Ann", "Bo")))
        # A second passes with each look at the clock, so that no tap is taken for a nervous double one.
        loop, views = Loop(table, count().__next__), queue.SimpleQueue[View]()
        loop.watch(views.put)
        thread = threading.Thread(target=loop.run)
        thread.start()
        stack.callback(thread.join)
        stack.callback(loop.stop)
        ids, answers = count(1), []
        for _ in range(PRESSES):
            loop.see(Sighting())
            loop.see(Sighting(dice=tuple(map(SeenDie, islice(ids, 6), (6, 6, 5, 2, 3, 4)))))
            while not views.get().ready:
                pass
            began = time.perf_counter()
            loop.press(Press.TAP)
            while (view := views.get()).cue is None:
                pass
            render(view, *PANEL)
            answers.append(1000 * (time.perf_counter() - began))
            loop.press(Command.UNDO)
        return answers


def _press_figures(title: str, answers: list[float]) -> list[Figure]:
    return [
        Figure(f"{title}: median", statistics.median(answers), "ms"),
        Figure(f"{title}: slowest of {len(answers)}", max(answers), "ms"),
    ]


def _half_minute() -> list[Figure]:
    """What it costs to hold the last half minute of a game."""
    now, seconds = 0.0, 0.0
    recent, tracker = RecentRecording(lambda: now), Tracker(Reader())
    recent.checkpoint(dict)
    for frame in takewhile(lambda frame: frame.time < CLIP_SECONDS, game_frames()):
        now, news = frame.time, tracker.update(frame)
        began = time.process_time()
        recent.frame(frame, tracker.idle, news)
        seconds += time.process_time() - began
    recent.note(correction={})
    number, _ = recent.offer() or (0, 0)
    return [
        Figure("the last half minute: share of one core", 100 * seconds / CLIP_SECONDS, "%"),
        Figure("the last half minute: size", len(recent.zipped(str(number)) or b"") / 1e6, "MB"),
    ]


def _record_play_then_rest(folder: Path) -> Path:
    with closing(Recorder(folder, {}, clock=lambda: 0)) as recorder:
        for frame in takewhile(lambda frame: frame.time <= PLAY_SECONDS, game_frames()):
            recorder.frame(frame)
        rate = CAMERA.frames_per_second
        for number in range(1, round((2 * SETTLING_SECONDS + IDLE_SECONDS) * rate)):
            recorder.frame(replace(frame, time=frame.time + number / rate), same=True)
    if recorder.problem:
        raise CompanionError(f"cannot measure live play. {recorder.problem}")
    return recorder.folder


def _processor_seconds(process: Path) -> float:
    user, system = (process / "stat").read_text().rpartition(")")[2].split()[11:13]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


def _whole_command(folder: Path) -> list[Figure]:
    """With the page served and the coach on."""
    (folder / "settings.toml").write_text(NO_DEVICES)
    source = _record_play_then_rest(folder / "recordings")
    command = [sys.executable, "-m", "companion", "play", "thirty", "--json", "--web", "127.0.0.1:0"]
    command += ["--data", str(folder), "--camera", str(source)]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.PIPE, bufsize=0
    ) as play:
        try:
            assert play.stdin and play.stdout and play.stderr
            if not play.stdout.readline():
                raise CompanionError(f"cannot measure live play: {play.stderr.read().decode().strip()}")
            time.sleep(ROLL_LIES + 0.5)
            play.stdin.write(b"tap\nhint\n")
            time.sleep(PLAY_SECONDS - ROLL_LIES + SETTLING_SECONDS)
            process = Path("/proc", str(play.pid))
            before = _processor_seconds(process)
            time.sleep(IDLE_SECONDS)
            idle = (_processor_seconds(process) - before) / IDLE_SECONDS
            peak = int((process / "status").read_text().partition("VmHWM:")[2].split()[0])
        finally:
            play.terminate()
    return [
        Figure("live play, idle: share of one core", 100 * idle, "%"),
        Figure("live play: peak memory", peak * 1024 / 1e6, "MB"),
    ]


def measure() -> list[Figure]:
    with TemporaryDirectory(dir=ON_DISK if os.access(ON_DISK, os.W_OK) else None) as name:
        folder = Path(name)
        figures = _press_figures("a press", _answers(folder / "quiet"))
        with _reading_without_pause():
            figures += _press_figures("a press during a reading", _answers(folder / "busy"))
        figures += _half_minute()
        # Only Linux tells what another process takes.
        return figures + _whole_command(folder) if sys.platform == "linux" else figures
