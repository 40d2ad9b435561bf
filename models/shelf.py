"""Labelled pictures kept on disk as raw pixels, so that training maps them and never decodes."""

from __future__ import annotations

import json
from collections.abc import Iterable
from dataclasses import astuple, dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from models.labels import Mark


@dataclass(frozen=True)
class Example:
    picture: NDArray[np.uint8]
    marks: list[Mark]
    source: str = "rendered"


def write_shelf(path: Path, examples: Iterable[Example]) -> None:
    """Write `path`.pixels, then the index `path`.json that makes the shelf visible."""
    path.parent.mkdir(parents=True, exist_ok=True)
    index = []
    with path.with_suffix(".pixels").open("wb") as pixels:
        for example in examples:
            marks = [astuple(mark) for mark in example.marks]
            index.append((pixels.tell(), example.picture.shape, marks, example.source))
            pixels.write(example.picture.tobytes())
    path.with_suffix(".json").write_text(json.dumps(index, default=lambda number: number.item()))


def read_shelves(folder: Path, pattern: str) -> list[Example]:
    examples = []
    for index in sorted(folder.glob(f"{pattern}.json")):
        pixels = np.asarray(np.memmap(index.with_suffix(".pixels"), np.uint8, "r"))
        for start, shape, marks, source in json.loads(index.read_text()):
            picture = pixels[start : start + shape[0] * shape[1] * 3].reshape(shape)
            examples.append(Example(picture, [Mark(*mark) for mark in marks], source))
    return examples
