"""Turns of a single throw, which may have been only dice that were dumped for the next player.

The weights miss these where they rest on a wrong answer, or on the habits of the wrong player.
"""

from collections.abc import Sequence
from typing import NamedTuple

from companion.drafting.explanation import Played, rolls_in
from companion.games.log import Source
from companion.games.moves import Roll


class Suspect(NamedTuple):
    """A turn whose first throw nobody may have meant to lock."""

    turn: int
    strong: bool  # otherwise only an idle second tap could make a turn of a dump


def next_suspect(new: Sequence[Played], earlier: Suspect | None, wary: bool) -> Suspect | None:
    """After a commit of ``new``. The table is ``wary`` if it has seen a dump, or is asking a question."""
    ends = [place for place, move in enumerate(new) if move.ends_turn]
    if not ends:
        return earlier
    turn, since = new[ends[-1]].line.turn + 1, new[ends[-1] + 1 :]
    if any(move.doubtful for move in new):  # a throw was missed, so even the player may be another
        return Suspect(turn, strong=True)
    locked_in_passing = len(since) == 1 and isinstance(since[0].line.move, Roll)
    return Suspect(turn, strong=wary) if locked_in_passing else None


def ends_on_one_throw(turn: int, played: Sequence[Played], new: Sequence[Played]) -> bool:
    """Whether the camera alone has just finished this turn, with one throw of all the dice."""
    own = [move for move in played if move.line.turn == turn]
    return (
        any(move.ends_turn and move.line.turn == turn and move.line.source is Source.CAMERA for move in new)
        and len(rolls_in(own)) == 1
        and any(len(move.dice) == move.before.dice for move in own)
    )
