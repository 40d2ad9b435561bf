"""A player's new name. Stored entries never change, so it is put into them as they are read."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import NamedTuple

from companion.games.catalogue import Setup
from companion.games.log import Correction, Entry, Line, Step
from companion.games.moves import Join, Leave


class Renaming(NamedTuple):
    entries: int  # the game had so many at the time; later ones have the new name already
    old: str
    new: str

    def swap(self, name: str) -> str:
        """The two names change places, since someone whose joining was undone may have had the new one."""
        return {self.new.casefold(): self.old, self.old.casefold(): self.new}.get(name.casefold(), name)

    def in_line(self, line: Line) -> Line:
        move = line.move
        move = replace(move, name=self.swap(move.name)) if isinstance(move, Join | Leave) else move
        return replace(line, player=self.swap(line.player), move=move)

    def in_setup(self, setup: Setup) -> Setup:
        return replace(
            setup,
            players=tuple(map(self.swap, setup.players)),
            first=setup.first and self.swap(setup.first),
            computers={self.swap(name): level for name, level in setup.computers.items()},
        )


def renamed(entries: list[Entry], renames: Iterable[Renaming]) -> list[Entry]:
    for rename in renames:
        entries = with_lines(entries[: rename.entries], rename.in_line) + entries[rename.entries :]
    return entries


def with_lines(entries: Iterable[Entry], change: Callable[[Line], Line]) -> list[Entry]:
    return [
        replace(entry, lines=tuple(map(change, entry.lines)))
        if isinstance(entry, Step | Correction)
        else entry
        for entry in entries
    ]
