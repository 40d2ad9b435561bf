"""Measure the reader and the baseline on other people's photos: python -m models.evaluate"""

from __future__ import annotations

import argparse
import itertools
import statistics
import time
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import cv2

from companion.vision.network import WEIGHTS
from companion.vision.pictures import load_picture
from companion.vision.reader import Reader
from companion.vision.reading import Reading
from models import baseline
from models.contact_sheet import tile, write_sheet
from models.labels import DEFAULT_PHOTOS, Photo, labelled_photos

CONFIDENCE_BANDS = (0.0, 0.5, 0.9, 0.99, 1.001)


@dataclass(frozen=True)
class Result:
    photo: Photo
    reading: Reading
    ms: float
    multiply_adds: int

    @property
    def right(self) -> bool:
        """Every die found, every face right, nothing extra."""
        return self.reading.faces == self.photo.faces

    def __str__(self) -> str:
        true, seen = Counter[int | None](self.photo.faces), Counter(self.reading.faces)
        errors = f"-{list((true - seen).elements())} +{list((seen - true).elements())}"
        return " ".join((self.photo.name, "right" if self.right else errors, "sure" * self.reading.sure))


def measure(reader: Reader, photo: Photo, fixed: bool = False) -> Result:
    """Timed on the second reading. A fixed camera takes its scale from the first."""
    picture = load_picture(photo.path)
    dice = reader.read(picture).dice
    die_size = statistics.median(die.size for die in dice) if fixed and dice else None
    if fixed:
        reader.read(picture, die_size)
    start = time.process_time()
    reading, effort = reader.profile(picture, die_size)
    return Result(photo, reading, (time.process_time() - start) * 1000, effort.multiply_adds)


def _row(title: str, results: Sequence[Result], baseline_right: set[Photo]) -> str:
    def share(count: int) -> str:
        return f"{count} ({count / len(results):.1%})"

    cells = (
        title,
        len(results),
        share(sum(r.right for r in results)),
        share(sum(r.right and r.reading.sure for r in results)),
        sum(r.reading.sure and not r.right for r in results),
        share(sum(r.photo in baseline_right for r in results)),
    )
    return "| " + " | ".join(map(str, cells)) + " |"


def _print_accuracy(results: Sequence[Result]) -> None:
    baseline_right = {
        r.photo for r in results if baseline.read_faces(load_picture(r.photo.path)) == r.photo.faces
    }
    print(
        "| Set | Photos | Wholly right | Sure and right | Sure but wrong | Baseline right |\n"
        + "|---" * 6
        + "|"
    )
    for view in sorted({r.photo.view for r in results}):
        print(_row(f"**All {view}**", [r for r in results if r.photo.view == view], baseline_right))
    for author in sorted({r.photo.author for r in results}):
        print(_row(author, [r for r in results if r.photo.author == author], baseline_right))


def _print_calibration(results: Sequence[Result]) -> None:
    def weakest(result: Result) -> float:
        return min((die.confidence for die in result.reading.dice), default=0.0)

    print("\n| Least confident die | Photos | Wholly right |\n|---|---|---|")
    for low, high in itertools.pairwise(CONFIDENCE_BANDS):
        band = [r for r in results if low <= weakest(r) < high]
        print(f"| {low:.2f} to {high:.2f} | {len(band)} | {sum(r.right for r in band)} |")


def _print_cost(results: Sequence[Result]) -> None:
    print("\n| Dice | Photos | Median ms | Slowest ms | Median M multiply-adds | Most |\n" + "|---" * 6 + "|")
    for low, high in ((1, 4), (5, 6), (7, 30)):
        if group := [r for r in results if low <= len(r.photo.faces) <= high]:
            ms, work = [r.ms for r in group], [r.multiply_adds / 1e6 for r in group]
            figures = " | ".join(f"{statistics.median(each):.1f} | {max(each):.1f}" for each in (ms, work))
            print(f"| {low} to {high} | {len(group)} | {figures} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--photos", type=Path, default=DEFAULT_PHOTOS)
    parser.add_argument("--weights", type=Path, default=WEIGHTS)
    parser.add_argument("--fixed", action="store_true", help="read as a fixed camera that knows its scale")
    parser.add_argument("--skip", nargs="*", default=[], metavar="SET", help="keep these sets unseen")
    parser.add_argument("--sheet", type=Path, help="draw the wrong and unsure photos into this file")
    args = parser.parse_args()
    photos = [photo for photo in labelled_photos(args.photos / "dev") if photo.author not in args.skip]
    if not photos:
        parser.error(f"no labelled photos in {args.photos / 'dev'}")
    cv2.setNumThreads(1)
    reader = Reader(args.weights)
    results = [measure(reader, photo, args.fixed) for photo in photos]
    _print_accuracy(results)
    _print_calibration(results)
    _print_cost(results)
    failures = sorted((r for r in results if not (r.right and r.reading.sure)), key=lambda r: r.right)
    print("", *failures, sep="\n")
    if args.sheet and failures:
        write_sheet(args.sheet, [tile(load_picture(r.photo.path), r.reading, str(r)) for r in failures])


if __name__ == "__main__":
    main()
