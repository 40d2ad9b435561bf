"""The solved tables that ship beside a game's solver."""

import zipfile
from collections.abc import Mapping
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from companion.errors import CompanionError
from companion.odds.rolls import Floats

FORMAT = 1
CERTAIN = 65535  # a chance is stored in 16 bits, so it is right to 1 part in 131,070
MEND = "reinstall, or run: python -m companion.odds.rebuild"

Arrays = Mapping[str, NDArray[Any]]


class BadTable(CompanionError):
    """A table is missing, damaged or in a format that this version does not know."""


def pack(chances: Floats) -> NDArray[np.uint16]:
    # An open game never rounds to a certainty, or the coach could not tell it from a win in hand.
    return np.clip(np.rint(chances * CERTAIN), 1, CERTAIN - 1).astype(np.uint16)


def save(path: Path, arrays: Arrays) -> None:
    """Not compressed, since unpacking would slow the first hint. A failed write leaves the old table."""
    partial = path.with_suffix(".partial")
    contents: dict[str, Any] = {"format": FORMAT, **arrays}
    with partial.open("wb") as file:
        np.savez(file, **contents)
    partial.replace(path)


def read(path: Path) -> Arrays:
    try:
        with path.open("rb") as file, np.load(file) as archive:
            arrays = dict(archive)
        version = int(arrays.pop("format"))
    except (OSError, EOFError, ValueError, KeyError, zipfile.BadZipFile) as error:
        raise BadTable(f"the odds table {path} is missing or damaged: {MEND}") from error
    if version != FORMAT:
        raise BadTable(f"the odds table {path} has format {version}, not {FORMAT}: {MEND}")
    return arrays


def folder_of(package: str) -> Path:
    return Path(import_module(package).__path__[0])


@cache
def shipped(package: str, game: str) -> Arrays:
    return read(folder_of(package) / f"{game}.npz")
