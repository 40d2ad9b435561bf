"""What is known about a picture: its dice for training, or its faces for measuring."""

from __future__ import annotations

import json
import math
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import ClassVar

from companion.vision.crops import Spot
from companion.vision.pictures import Picture
from companion.vision.reading import Box

DEFAULT_PHOTOS = Path("../shared/photos")
OFF_CENTRE = 0.48  # edges from every top face's centre at which a spot is not a die
OFF_SIZE = 1.9  # the ratio of sizes at which a pip or a heap is not a die


@dataclass(frozen=True)
class Mark:
    """One die in a training picture: the centre of its top face and its edge, in pixels."""

    UNREADABLE: ClassVar[int] = -1
    OTHER_NUMBER: ClassVar[int] = 8

    x: float
    y: float
    size: float
    face: int
    """1 to 6, 7 for a symbol, OTHER_NUMBER on a doubling cube, or UNREADABLE where it is mostly hidden."""
    stacked: bool = False
    """It lies on another die, or is partly hidden."""
    slant_x: float = float("nan")
    """Where the top face's normal points in the picture: 0 from straight above, NaN if unknown."""
    slant_y: float = float("nan")
    numeral: bool = False
    leaning: bool = False

    @property
    def askew(self) -> bool:
        return self.stacked or self.leaning

    @property
    def spot(self) -> Spot:
        return Spot(self.x, self.y, self.size)


@dataclass(frozen=True)
class Example:
    """A training picture."""

    picture: Picture
    marks: list[Mark]
    source: str = "rendered"
    decoys: Sequence[Spot] = ()
    """Things in it that are made to look like dice, such as the halves of a domino."""

    def inset(self, mark: Mark) -> float:
        """How far inside the picture a die's centre is, in edges."""
        height, width = self.picture.shape[:2]
        return min(mark.x, mark.y, width - mark.x, height - mark.y) / mark.size

    def has_die_at(self, spot: Spot) -> bool:
        return any(
            math.hypot(m.x - spot.x, m.y - spot.y) < OFF_CENTRE * m.size
            and 1 / OFF_SIZE < spot.size / m.size < OFF_SIZE
            for m in self.marks
        )


@dataclass(frozen=True)
class Photo:
    path: Path
    faces: tuple[int | None, ...]
    view: str
    boxes: tuple[tuple[int, Box], ...]
    """Each die's face and box, where the set has them."""
    numerals: bool = False

    @property
    def author(self) -> str:
        return self.path.parent.name

    @property
    def name(self) -> str:
        return f"{self.author}/{self.path.name}"


def labelled_photos(folder: Path) -> list[Photo]:
    """Every photo that a `labels.jsonl` one level below `folder` lists."""
    photos = []
    for listing in sorted(folder.glob("*/labels.jsonl")):
        for line in map(json.loads, listing.read_text().splitlines()):
            boxes = tuple((die["face"], tuple(die["box"])) for die in line.get("dice", ()))
            path, numerals = listing.parent / line["file"], "numerals" in line.get("tags", ())
            photos.append(Photo(path, tuple(line["faces"]), line["view"], boxes, numerals))
    return photos
