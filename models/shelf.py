"""Labelled pictures kept on disk as raw pixels, so that training maps them and never decodes."""

from __future__ import annotations

import json
from collections.abc import Iterable
from dataclasses import astuple
from pathlib import Path

import numpy as np

from companion.vision.crops import Spot
from models.labels import Example, Mark


def write_shelf(path: Path, examples: Iterable[Example]) -> None:
    """Write `path`.pixels, then the index `path`.json that makes the shelf visible."""
    path.parent.mkdir(parents=True, exist_ok=True)
    index = []
    with path.with_suffix(".pixels").open("wb") as pixels:
        for example in examples:
            marks, decoys = list(map(astuple, example.marks)), list(map(astuple, example.decoys))
            index.append((pixels.tell(), example.picture.shape, marks, example.source, decoys))
            pixels.write(example.picture.tobytes())
    path.with_suffix(".json").write_text(json.dumps(index, default=lambda number: number.item()))


def read_shelves(folder: Path, pattern: str) -> list[Example]:
    examples = []
    for index in sorted(folder.glob(f"{pattern}.json")):
        pixels = np.asarray(np.memmap(index.with_suffix(".pixels"), np.uint8, "r"))
        for start, shape, marks, source, decoys in json.loads(index.read_text()):
            picture = pixels[start : start + shape[0] * shape[1] * 3].reshape(shape)
            examples.append(
                Example(picture, [Mark(*mark) for mark in marks], source, [Spot(*d) for d in decoys])
            )
    return examples
