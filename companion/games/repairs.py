"""How a game mends a turn whose later lines no longer follow, after a correction further up."""

from collections.abc import Sequence
from typing import Generic, NamedTuple

from companion.games.game import G
from companion.games.moves import Move, Skip


class Repair(NamedTuple):
    move: Move
    words: str  # they follow "Ann's turn 3"


class Repairs(Generic[G]):
    """``game`` is the corrected game, and ``before`` and ``after`` are moments of the game as it was."""

    def phases_replaced(self, moves: Sequence[Move]) -> set[str]:
        """The phases whose rolls and choices these results stand for."""
        return set()

    def bridge(self, game: G, before: G) -> Repair | None:
        """What leads on to the phase of ``before``, where the dice no longer lead there by themselves."""
        return None

    def restore(self, game: G, after: G) -> Repair | None:
        """What gives the turn the result that it had, where its rolls have lost their thread."""
        return None

    def close(self, game: G) -> Repair:
        """A step towards the end of a turn that has no more lines."""
        return Repair(Skip(), "is unfinished: it scores nothing")

    def is_needless(self, game: G, before: G, move: Move) -> bool:
        """Whether the move only did what the corrected turn has now done by itself."""
        return False
