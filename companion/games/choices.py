"""What players of a game are likely to do with their dice."""

from collections.abc import Mapping, Sequence
from typing import Generic

from companion.games.dice import Faces
from companion.games.game import G
from companion.games.moves import Keep, Move

KEEPS_LISTED = 6


class Choices(Generic[G]):
    passing: tuple[Move, ...] = ()  # moves that a player makes just by handing the dice on
    turnable: frozenset[int] = frozenset()  # faces that are turned to make a move
    only_last_dice_count = False  # what was kept on the way to them does not matter; see ``by_showing``
    worth_asking: float | None = None  # a slighter chance of another score than the table usually asks about

    def plausibility(self, game: G) -> Mapping[Move, float]:
        """How often people make each legal move: above 0, and adding up to 1 less the chance of a roll."""
        moves = game.legal_moves()
        return {move: 1 / (len(moves) + bool(game.dice_due)) for move in moves}

    def strategies(self, game: G) -> Sequence[Mapping[Faces, float]]:
        """Where people keep dice in clearly different ways: each way's chance of each set-aside.

        The table learns which way is whose. They must always be as many, and in the same order.
        """
        return ()

    def worth(self, game: G, keep: Faces) -> float:
        """Of two sets of as many dice, a player would rather keep the one that is worth more."""
        return sum(keep) / max(len(keep), 1)

    def forced(self, game: G, face: int) -> bool:
        """Whether the rules set a die with this face aside."""
        return False

    def by_turning(self, was: int, shows: int) -> Move | None:
        """The move that a player makes by turning a die with one of the ``turnable`` faces."""
        return None

    def by_showing(self, game: G, faces: Faces) -> Move | None:
        """Where only a turn's last dice count: the move that says that they are these."""
        return None

    def kept_to_stop(self, game: G) -> Faces:
        """The set-aside of a player who rolls no more."""
        return game.choosable

    def likely_keeps(self, game: G) -> Sequence[Faces]:
        """The choices that a pick-by-hand list offers first."""
        weights = self.plausibility(game)
        keeps = sorted((move for move in weights if isinstance(move, Keep)), key=lambda keep: -weights[keep])
        return [keep.faces for keep in keeps[:KEEPS_LISTED]]

    def offers(self, game: G) -> list[Move]:
        """The legal moves that are not made by setting dice aside, likeliest first."""
        others = [move for move in game.legal_moves() if not isinstance(move, Keep)]
        weights = self.plausibility(game) if others else {}
        return sorted(others, key=lambda move: -weights[move])
