"""A log's lines, grouped into turns and put into words."""

from dataclasses import dataclass
from itertools import groupby

from companion.games.game import Phase
from companion.games.log import Line, Log
from companion.games.moves import Join, Leave, PlayOn, Roll, spell
from companion.games.words import count_of, names

__all__ = ["SEATING", "Turn", "count_of", "describe", "is_seating", "names", "turns"]

# These change who is at the table. They are written during somebody's turn but are no part of it.
SEATING = (Join, Leave, PlayOn)


@dataclass(frozen=True)
class Turn:
    player: str
    number: int
    start: int  # the index of its first line in ``Log.lines``
    lines: tuple[Line, ...]

    @property
    def count(self) -> int:
        return len(self.lines)


def is_seating(line: Line) -> bool:
    return isinstance(line.move, SEATING)


def turns(log: Log) -> tuple[Turn, ...]:
    """Every turn that has a move, the one in progress included."""
    played = ((at, line) for at, line in enumerate(log.lines) if not is_seating(line))
    found = []
    for (player, number), group in groupby(played, key=lambda pair: (pair[1].player, pair[1].turn)):
        places = [at for at, _ in group]
        found.append(Turn(player, number, places[0], log.lines[places[0] : places[-1] + 1]))
    return tuple(found)


def describe(line: Line) -> str:
    """A line as players would say it. A roll in a phase of the game's own is called by that phase."""
    if isinstance(line.move, Roll) and line.phase not in (Phase.ROLL, Phase.CHOICE):
        return f"{line.phase} {spell(line.move.faces)}"
    return line.move.words
