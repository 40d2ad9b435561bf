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

    def plausibility(self, game: G) -> Mapping[Move, float]:
        """How often people make each legal move: above 0, and adding up to 1 less the chance of a roll."""
        moves = game.legal_moves()
        return {move: 1 / (len(moves) + bool(game.dice_due)) for move in moves}

    def worth(self, game: G, keep: Faces) -> float:
        """Of two sets of as many dice, a player would rather keep the one that is worth more."""
        return sum(keep) / max(len(keep), 1)

    def forced(self, game: G, face: int) -> bool:
        """Whether the rules set a die with this face aside."""
        return False

    def by_turning(self, was: int, shows: int) -> Move | None:
        """The move that a player makes by turning a die with one of the ``turnable`` faces."""
        return None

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
