"""Turns of a single throw, which may have been only dice that were dumped for the next player.

The weights miss these where they rest on a wrong answer, or on the habits of the wrong player.
"""

from collections.abc import Sequence
from typing import NamedTuple

from companion.drafting.choosing import needs_proof
from companion.drafting.draft import Draft
from companion.drafting.explanation import Played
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


def suspect_turns(suspect: Suspect | None, played: Sequence[Played], new: Sequence[Played]) -> set[int]:
    """The suspect's turn, if the camera alone has just finished it with one throw of all the dice."""
    if not (suspect and suspect.strong):
        return set()
    ends = (move.line for move in new if move.ends_turn and move.line.turn == suspect.turn)
    by_camera = any(line.source is Source.CAMERA for line in ends)
    throws = [len(roll.dice) == roll.before.dice for roll in _rolls_of(suspect.turn, played)]
    return {suspect.turn} if by_camera and throws == [True] else set()


def may_stop_on_a_dump(draft: Draft, suspect: Suspect | None) -> bool:
    """Of a draft that ends a turn on a full throw that nobody has touched."""
    last, source = draft.new[-1], draft.outlook.source
    in_mid_turn = len(_rolls_of(last.line.turn, source.played)) > 1
    unlikely = source.among_dumps and (in_mid_turn or needs_proof(last.before, last.line.move))
    return unlikely or (suspect is not None and suspect.turn == last.line.turn)


def _rolls_of(turn: int, played: Sequence[Played]) -> list[Played]:
    return [move for move in played if move.line.turn == turn and isinstance(move.line.move, Roll)]
