"""The ways to enter what a turn came to, in place of its rolls."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Generic

from companion.games.game import G
from companion.games.moves import Move

ResultList = Sequence[tuple[str, "Move | ResultList"]]  # a label with its move, or with a list of its own


@dataclass(frozen=True)
class Option:
    label: str
    move: Move | None = None
    then: "tuple[Field, ...]" = ()  # further fields that show while it is chosen


@dataclass(frozen=True)
class Field:
    """One drop-down list of a form. The form's result is the moves of the options chosen, in order."""

    label: str
    options: tuple[Option, ...]
    default: int = 0


class Results(Generic[G]):
    def for_button(self, game: G) -> ResultList:
        """Short lists that enter the turn's next result."""
        return ()

    def form(self, game: G, whole_turn: bool) -> tuple[Field, ...]:
        """For the page: the turn's next result, or all of a turn that is corrected on the sheet."""
        return ()

    def played(self, turn: Sequence[tuple[G, Move, G]]) -> Sequence[Move]:
        """The results that its form opens on, for a turn given as moves between the game before and after."""
        return ()

    def check(self, game: G, move: Move) -> None:
        """Raise ``IllegalMove`` if a result that is entered by hand goes against the dice of this turn."""
