"""What following a table costs: while it is idle, and through the demo's game of Thirty."""

import statistics
import time
from collections.abc import Iterable, Iterator
from dataclasses import replace

import cv2
import numpy as np

from companion.bench.figure import Figure
from companion.demo import rendered
from companion.settings.schema import CameraSettings
from companion.vision.frame import Frame
from companion.vision.pictures import Picture
from companion.vision.reader import Reader
from companion.vision.reading import Reading
from companion.vision.tracker import Tracker

CAMERA = CameraSettings()
SIZE = CAMERA.width, CAMERA.width * 3 // 4
ROLL_LIES = 3.0  # seconds into the game, when its first six dice are at rest
IDLE_SECONDS = 30
NOISE = 3  # grey levels, as from a small sensor under a lamp


class _CountingReader(Reader):
    readings = 0

    def read(self, picture: Picture, die_size: float | None = None) -> Reading:
        self.readings += 1
        return super().read(picture, die_size)


def game_frames() -> Iterator[Frame]:
    """At the size that a camera is asked for."""
    for event in rendered("thirty").replay():
        if isinstance(event, Frame):
            yield replace(event, picture=np.asarray(cv2.resize(event.picture, SIZE), np.uint8))


def _idle_frames() -> list[Frame]:
    lying = next(frame.picture for frame in game_frames() if frame.time >= ROLL_LIES)
    rng = np.random.default_rng(0)
    noisy = [np.clip(lying + rng.normal(0, NOISE, lying.shape), 0, 255).astype(np.uint8) for _ in range(7)]
    rate = CAMERA.frames_per_second
    return [Frame(noisy[number % len(noisy)], number / rate) for number in range((1 + IDLE_SECONDS) * rate)]


def _costs(tracker: Tracker, frames: Iterable[Frame]) -> list[float]:
    """Seconds of processor time for each frame, on all threads together."""
    costs = []
    for frame in frames:
        began = time.process_time()
        tracker.update(frame)
        costs.append(time.process_time() - began)
    return costs


def measure() -> list[Figure]:
    reader, rate, frames = _CountingReader(), CAMERA.frames_per_second, _idle_frames()
    tracker = Tracker(reader)
    _costs(tracker, frames[:rate])
    reader.readings = 0
    idle = _costs(tracker, frames[rate:])
    idle_readings, reader.readings = reader.readings, 0
    game = _costs(Tracker(reader), game_frames())
    return [
        Figure("an idle table: share of one core", 100 * rate * statistics.mean(idle), "%"),
        Figure(f"an idle table: readings in {IDLE_SECONDS} s", idle_readings, ""),
        Figure("a game: share of one core", 100 * rate * statistics.mean(game), "%"),
        Figure("a game: the slowest frame in a hundred", 1000 * statistics.quantiles(game, n=100)[-1], "ms"),
        Figure(f"a game: readings in {len(game) / rate:.0f} s", reader.readings, ""),
    ]
