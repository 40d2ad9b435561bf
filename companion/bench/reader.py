"""The reader's time by stage, on a rendered picture of six dice."""

from __future__ import annotations

import statistics
from pathlib import Path

import cv2

from companion.bench.figure import Figure
from companion.vision.pictures import Picture, load_picture
from companion.vision.reader import Reader

PICTURE = Path(__file__).with_name("six-dice.jpg")
RUNS = 15


def _figures(title: str, reader: Reader, picture: Picture, die_size: float | None) -> list[Figure]:
    efforts = [reader.profile(picture, die_size)[1] for _ in range(RUNS)]
    total = statistics.median(sum(effort.seconds.values()) for effort in efforts)
    stages = {
        name: statistics.median(effort.seconds[name] for effort in efforts) for name in efforts[0].seconds
    }
    return [
        Figure(title, total * 1000, "ms"),
        *(Figure(f"{title}: {name}", seconds * 1000, "ms") for name, seconds in stages.items()),
        Figure(f"{title}: multiply-adds", efforts[0].multiply_adds / 1e6, "M"),
    ]


def measure() -> list[Figure]:
    """Medians on one core, for a lone photo and for a fixed camera that knows its scale."""
    reader, picture, threads = Reader(), load_picture(PICTURE), cv2.getNumThreads()
    cv2.setNumThreads(1)
    try:
        die_size = statistics.median(die.size for die in reader.read(picture).dice)
        return [
            *_figures("read a photo", reader, picture, None),
            *_figures("read a camera frame", reader, picture, die_size),
        ]
    finally:
        cv2.setNumThreads(threads)
