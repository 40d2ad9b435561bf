"""Make the reader's weights from nothing: python -m models.retrain WORK

Each round renders more scenes, collects what fools the networks so far, and trains both further. A step
that is finished is not repeated, so the same command goes on after an interruption.
"""

from __future__ import annotations

import argparse
import shutil
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from companion.vision.network import WEIGHTS
from models.labels import DEFAULT_PHOTOS, labelled_photos
from models.lures import find_lures
from models.make_scenes import make_scenes
from models.nets import NETS
from models.prepare_photos import prepare_photos
from models.train import train, use_one_core

# Each round's new scenes by kind, the steps of each network, and the largest rate.
ROUNDS: tuple[tuple[dict[str, int], dict[str, int], float], ...] = (
    ({"mixed": 8000, "empty": 2500}, {"classifier": 3000, "detector": 3000}, 0.02),
    ({"mixed": 4000}, {"classifier": 6000, "detector": 6000}, 0.02),
    ({"empty": 3500}, {"classifier": 12000, "detector": 12000}, 0.02),
    ({"mixed": 12000, "empty": 3000, "awkward": 3500}, {"classifier": 20000, "detector": 16000}, 0.012),
    ({"awkward": 2500, "empty": 3000}, {"classifier": 14500, "detector": 8000}, 0.006),
    ({}, {"classifier": 8000}, 0.004),
)


def _steps(work: Path, photos: Path) -> Iterator[tuple[str, Callable[[], object]]]:
    seed = 0
    for number, (scenes, steps, rate) in enumerate(ROUNDS, 1):
        for kind, count in scenes.items():
            yield f"{number}-{kind}", partial(make_scenes, work, photos, seed, count, kind)
            seed += count
        if number > 1:  # both need networks that can already read
            yield f"{number}-photos", partial(prepare_photos, work, photos)
            yield f"{number}-lures", partial(find_lures, work, "*")
        for name, count in steps.items():
            yield f"{number}-{name}", partial(train, name, work, count, rate)


def retrain(work: Path, photos: Path, weights: Path) -> None:
    for name, step in _steps(work, photos):
        done = work / f"{name}.done"
        if not done.exists():
            print(f"round {name}", flush=True)
            step()
            done.touch()
    for name in NETS:
        shutil.copy(work / f"{name}.onnx", weights)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("work", type=Path, help="a folder with 12 GB free")
    parser.add_argument("--photos", type=Path, default=DEFAULT_PHOTOS)
    args = parser.parse_args()
    if not labelled_photos(args.photos / "train"):
        parser.error(f"no labelled photos in {args.photos / 'train'}")
    use_one_core()
    retrain(args.work, args.photos, WEIGHTS)
