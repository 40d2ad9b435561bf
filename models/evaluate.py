"""Measure the reader on other people's photos: python -m models.evaluate"""

from __future__ import annotations

import argparse
import statistics
import time
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import cv2

from companion.vision.network import WEIGHTS
from companion.vision.pictures import Picture, load_picture
from companion.vision.reader import Reader
from companion.vision.reading import Reading
from companion.vision.tracker.area_model import USUAL_DIE
from models.contact_sheet import tile, write_sheet
from models.labels import DEFAULT_PHOTOS, Photo, labelled_photos
from models.spoiling import SPOILERS


@dataclass(frozen=True)
class Result:
    photo: Photo
    reading: Reading
    ms: float
    multiply_adds: int
    spoiler: str = ""

    @property
    def right(self) -> bool:
        """Every die found, every face right, nothing extra."""
        return self.reading.faces == self.photo.faces

    def picture(self) -> Picture:
        picture = load_picture(self.photo.path)
        return SPOILERS[self.spoiler](picture) if self.spoiler else picture

    def __str__(self) -> str:
        true, seen = Counter(self.photo.faces), Counter(self.reading.faces)
        errors = f"-{list((true - seen).elements())} +{list((seen - true).elements())}"
        words = self.photo.name, self.spoiler, "right" if self.right else errors, "sure" * self.reading.sure
        return " ".join(filter(None, words))


@dataclass(frozen=True)
class Tally:
    photos: int
    right: int
    sure_and_right: int
    sure_but_wrong: int

    @classmethod
    def of(cls, results: Iterable[Result]) -> Tally:
        count = Counter((result.right, result.reading.sure) for result in results)
        return cls(
            count.total(), count[True, True] + count[True, False], count[True, True], count[False, True]
        )

    def row(self, title: str) -> str:
        counts = self.right, self.sure_and_right, self.sure_but_wrong
        return (
            f"| {title} | {self.photos} | "
            + " | ".join(f"{n} ({n / self.photos:.1%})" for n in counts)
            + " |"
        )


def photo_sets(folder: Path) -> dict[str, list[Photo]]:
    dev, hard = labelled_photos(folder / "dev"), labelled_photos(folder / "hard")
    return {
        "Overhead": [photo for photo in dev if photo.view == "overhead"],
        "Tilted": [photo for photo in dev if photo.view == "tilted"],
        "Hard, with pips and logos": [photo for photo in hard if not photo.numerals],
        "Hard, with numerals": [photo for photo in hard if photo.numerals],
    }


def measure(reader: Reader, photo: Photo, fixed: bool = False) -> Result:
    """A fixed camera takes its scale from a first reading, which is not counted."""
    picture = load_picture(photo.path)
    dice = reader.read(picture).dice if fixed else ()
    size = (
        statistics.median([die.size for die in dice] or [USUAL_DIE * max(picture.shape)]) if fixed else None
    )
    start = time.process_time()
    reading, effort = reader.profile(picture, size)
    return Result(photo, reading, (time.process_time() - start) * 1000, effort.multiply_adds)


def measure_spoiled(reader: Reader, photo: Photo) -> Iterator[Result]:
    picture = load_picture(photo.path)
    for name, spoil in SPOILERS.items():
        yield Result(photo, reader.read(spoil(picture)), 0.0, 0, name)


def _print_accuracy(groups: dict[str, list[Result]]) -> None:
    print("| Photos | Count | Right | Sure and right | Sure but wrong |\n|---|--:|--:|--:|--:|")
    for title, results in groups.items():
        if results:
            print(Tally.of(results).row(title))


def _print_cost(results: Sequence[Result]) -> None:
    print("\n| Dice | Photos | Median ms | Slowest ms | Median M multiply-adds | Most |\n" + "|---" * 6 + "|")
    for low, high in ((1, 4), (5, 6), (7, 10), (11, 60)):
        if group := [r for r in results if low <= len(r.photo.faces) <= high]:
            ms, work = [r.ms for r in group], [r.multiply_adds / 1e6 for r in group]
            figures = " | ".join(f"{statistics.median(each):.1f} | {max(each):.1f}" for each in (ms, work))
            print(f"| {low} to {high} | {len(group)} | {figures} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--photos", type=Path, default=DEFAULT_PHOTOS)
    parser.add_argument("--weights", type=Path, default=WEIGHTS)
    how = parser.add_mutually_exclusive_group()
    how.add_argument("--fixed", action="store_true", help="read as a fixed camera that knows its scale")
    how.add_argument("--spoiled", action="store_true", help="spoil each overhead photo in 13 ways")
    parser.add_argument("--skip", nargs="*", default=[], metavar="AUTHOR", help="keep these authors unseen")
    parser.add_argument("--sheet", type=Path, help="draw the worst 24 failures into this file")
    args = parser.parse_args()
    sets = {
        title: [photo for photo in photos if photo.author not in args.skip]
        for title, photos in photo_sets(args.photos).items()
    }
    if not sets["Overhead"]:
        parser.error(f"no labelled photos in {args.photos / 'dev'}")
    cv2.setNumThreads(1)
    reader = Reader(args.weights)
    if args.spoiled:
        results = [result for photo in sets["Overhead"] for result in measure_spoiled(reader, photo)]
        _print_accuracy(
            {"All": results} | {way: [r for r in results if r.spoiler == way] for way in SPOILERS}
        )
    else:
        groups = {title: [measure(reader, photo, args.fixed) for photo in sets[title]] for title in sets}
        results = [result for group in groups.values() for result in group]
        authors = sorted({result.photo.author for result in results})
        _print_accuracy(groups | {name: [r for r in results if r.photo.author == name] for name in authors})
        _print_cost(results)
    failures = [result for result in results if not (result.right and result.reading.sure)]
    failures.sort(key=lambda result: (result.right, not result.reading.sure))
    print("", *failures, sep="\n")
    if args.sheet and failures:
        write_sheet(args.sheet, [tile(r.picture(), r.reading, str(r)) for r in failures[:24]])


if __name__ == "__main__":
    main()
