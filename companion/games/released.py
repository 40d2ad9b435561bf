"""Names that programs may import from the shared modules, though they belong to one game."""

from enum import StrEnum
from importlib import import_module
from typing import Any

_HOMES = {"Total": "thirty", "Hits": "thirty", "Wild": "scouting", "Advance": "scouting"}


class Phase(StrEnum):
    """Every game has ``ROLL`` and ``OVER``. A game may add phases as a ``StrEnum`` of its own."""

    ROLL = "roll"
    CHOICE = "choice"
    ATTACK = "attack"
    WILD = "wild"
    OVER = "over"


def moved_move(name: str) -> Any:
    """The ``__getattr__`` of ``companion.games.moves``."""
    if name not in _HOMES:
        raise AttributeError(f"module 'companion.games.moves' has no attribute {name!r}")
    return getattr(import_module(f"companion.games.{_HOMES[name]}.rules"), name)
