"""What is known about a picture: its dice for training, or its faces for measuring."""

from __future__ import annotations

import json
from dataclasses import dataclass
from pathlib import Path
from typing import ClassVar

from companion.vision.reading import Box

DEFAULT_PHOTOS = Path("../shared/photos")


@dataclass(frozen=True)
class Mark:
    """One die in a training picture: the centre of its top face and its edge, in pixels."""

    UNREADABLE: ClassVar[int] = -1

    x: float
    y: float
    size: float
    face: int
    """1 to 6, 7 for a symbol, or UNREADABLE where it is mostly hidden."""
    askew: bool = False
    slant_x: float = float("nan")
    """Where the top face's normal points in the picture: 0 from straight above, NaN if unknown."""
    slant_y: float = float("nan")


@dataclass(frozen=True)
class Photo:
    path: Path
    faces: tuple[int, ...]
    view: str
    boxes: tuple[tuple[int, Box], ...]
    """Each die's face and box, where the set has them."""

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
            photos.append(Photo(listing.parent / line["file"], tuple(line["faces"]), line["view"], boxes))
    return photos
