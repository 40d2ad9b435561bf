"""Make the reader's weights: python -m models.retrain WORK --start companion/vision/weights

A round renders scenes, collects what fools the networks so far, and trains each network further. Work that
is finished is not repeated, so the same command goes on after an interruption.
"""

from __future__ import annotations

import argparse
import json
import multiprocessing
import shutil
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from companion.vision.network import WEIGHTS
from models.hard_negatives import find_hard_negatives
from models.labels import DEFAULT_PHOTOS, labelled_photos
from models.make_scenes import make_scenes
from models.nets import NETS
from models.prepare_photos import prepare_photos
from models.render.typefaces import MissingFontError, check_fonts
from models.train import train, use_one_core

SCENES = {"awkward": 3000, "figures": 2000, "mixed": 3000, "pieces": 1000, "empty": 2500}
SHELF = 500  # scenes in one file, which is the most that an interruption loses
TRAINING = {"classifier": (14000, 0.004), "detector": (10000, 0.004), "figures": (2500, 0.003)}
"""Each network's steps and largest rate. The slowest is first, so that the others train beside it."""
FIRST_RATE = 0.02  # for a network that starts from nothing
ROUND_SEEDS = 1_000_000  # each round's scenes have seeds of their own

Job = Callable[[], None]


@dataclass(frozen=True)
class Round:
    folder: Path
    photos: Path
    start: Path | None
    """The folder of the weights to go on from."""
    seed: int
    share: float
    """Of the usual scenes and steps."""

    def _shelve(self, name: str, write: Callable[[Path], None]) -> None:
        shelf = self.folder / name
        if not shelf.with_suffix(".json").exists():
            write(shelf)
        if self.start and not shelf.with_suffix(".negatives").exists():
            find_hard_negatives(shelf, self.start)

    def gathering(self) -> Iterator[Job]:
        if self.start:  # it takes a classifier to turn the photos' boxes into marks
            yield partial(
                self._shelve,
                "photos",
                partial(prepare_photos, photos=self.photos, weights=self.start, seed=self.seed),
            )
        first = self.seed * ROUND_SEEDS
        for kind, usual in SCENES.items():
            seeds = range(first, first + max(2, round(usual * self.share)))
            for part in (seeds[at : at + SHELF] for at in range(0, len(seeds), SHELF)):
                write = partial(make_scenes, photos=self.photos, seeds=part, kind=kind)
                yield partial(self._shelve, f"scenes-{kind}-{part.start}", write)
            first = seeds.stop

    def training(self) -> Iterator[Job]:
        for name, (steps, rate) in TRAINING.items():
            out, start = self.folder / f"{name}.onnx", self.start and self.start / f"{name}.onnx"
            if not out.exists():
                steps = max(1, round(steps * self.share))
                yield partial(train, name, self.folder, out, steps, rate if start else FIRST_RATE, start)


def _copy_weights(source: Path, target: Path) -> None:
    target.mkdir(parents=True, exist_ok=True)
    for name in NETS:
        shutil.copy(source / f"{name}.onnx", target)


def _begin(work: Path, start: Path | None, options: dict[str, object]) -> None:
    """Keep a copy of the first weights, since the result may replace them."""
    record = work / "options.json"
    if not record.exists():
        work.mkdir(parents=True, exist_ok=True)
        if start:
            _copy_weights(start, work / "start")
        record.write_text(json.dumps(options))
    elif json.loads(record.read_text()) != options:
        raise SystemExit(f"{work} was begun with other options: {record.read_text()}")


def retrain(
    work: Path,
    photos: Path,
    start: Path | None,
    out: Path,
    rounds: int = 1,
    seed: int = 1,
    share: float = 1.0,
) -> None:
    _begin(work, start, {"from nothing": start is None, "seed": seed, "share": share})
    weights = start and work / "start"
    with ProcessPoolExecutor(None, multiprocessing.get_context("spawn"), use_one_core) as pool:
        for number in range(rounds):
            this = Round(work / f"round-{number + 1}", photos, weights, seed + number, share)
            for jobs in (this.gathering, this.training):
                for job in [pool.submit(job) for job in jobs()]:
                    job.result()
            weights = this.folder
    _copy_weights(work / f"round-{rounds}", out)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("work", type=Path, help="a folder with 6 GB free for each round")
    parser.add_argument("--photos", type=Path, default=DEFAULT_PHOTOS)
    parser.add_argument("--start", type=Path, help="the weights to go on from (default: from nothing)")
    parser.add_argument("--out", type=Path, default=WEIGHTS, help="(default: replace the shipped weights)")
    parser.add_argument("--rounds", type=int, default=1, choices=range(1, 100), metavar="N")
    parser.add_argument("--seed", type=int, default=1, help="picks the scenes")
    parser.add_argument("--share", type=float, default=1.0, help="of the usual scenes and steps, for a trial")
    args = parser.parse_args()
    if not labelled_photos(args.photos / "train"):
        parser.error(f"no labelled photos in {args.photos / 'train'}")
    if missing := [name for name in NETS if args.start and not (args.start / f"{name}.onnx").is_file()]:
        parser.error(f"{args.start} has no {missing[0]}.onnx")
    try:
        check_fonts()
    except MissingFontError as error:
        parser.error(str(error))
    retrain(args.work, args.photos, args.start, args.out, args.rounds, args.seed, args.share)


if __name__ == "__main__":
    main()
