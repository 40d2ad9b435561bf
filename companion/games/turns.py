"""A log's lines, grouped into turns and put into words."""

import re
from collections.abc import Sequence
from dataclasses import astuple, dataclass
from itertools import groupby

from companion.games.game import Phase
from companion.games.log import Line, Log
from companion.games.moves import Advance, Join, Leave, PlayOn, Roll, spell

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


def turns(log: Log) -> tuple[Turn, ...]:
    """Every turn that has a move, the one in progress included."""
    played = ((at, line) for at, line in enumerate(log.lines) if not isinstance(line.move, SEATING))
    found = []
    for (player, number), group in groupby(played, key=lambda pair: (pair[1].player, pair[1].turn)):
        places = [at for at, _ in group]
        found.append(Turn(player, number, places[0], log.lines[places[0] : places[-1] + 1]))
    return tuple(found)


def names(players: Sequence[str]) -> str:
    return "".join(players) if len(players) < 2 else f"{', '.join(players[:-1])} and {players[-1]}"


def count_of(number: int, thing: str) -> str:
    return f"{number or 'no'} {thing}{'' if number == 1 else 's'}"


def describe(line: Line) -> str:
    """A line as players would say it: "roll 1 3 6", "keep 6", "Cy joins"."""
    match line.move:
        case Roll(faces=faces) if line.phase is Phase.ATTACK:
            return f"attack {spell(faces)}"
        case Advance(columns, wilds):
            parts = (columns and f"advance {spell(columns)}", wilds and count_of(wilds, "wild move"))
            return " and ".join(part for part in parts if part) or "no score"
        case Join(name):
            return f"{name} joins"
        case Leave(name):
            return f"{name} leaves"
    verb = re.sub(r"(?<=.)(?=[A-Z])", " ", type(line.move).__name__).lower()
    values = (spell(value) if isinstance(value, tuple) else str(value) for value in astuple(line.move))
    return " ".join((verb, *values))
