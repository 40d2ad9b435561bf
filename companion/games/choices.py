"""What players of a game are likely to do with their dice."""

from collections.abc import Mapping, Sequence
from typing import Generic

from companion.games.dice import Faces
from companion.games.game import G
from companion.games.moves import Keep, Move


class Choices(Generic[G]):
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

    def missed(self, game: G) -> bool:
        """Whether the last turn ended on a roll that did nothing."""
        return False

    def promise(self, game: G, keep: Faces) -> float:
        """Orders the answers to a question, likeliest first."""
        return self.worth(game, keep)

    def sensible(self, game: G, keep: Faces, other: Faces) -> bool:
        """Whether a player would keep the one rather than the other."""
        return False

    def obvious(self, game: G, keep: Faces) -> bool:
        """Whether these are the best dice, whatever the other ways to take as many."""
        return False

    def likely_keeps(self, game: G) -> Sequence[Faces]:
        """The choices that a pick-by-hand list offers first."""
        keeps = (move.faces for move in game.legal_moves() if isinstance(move, Keep))
        return sorted(keeps, key=lambda keep: -self.promise(game, keep))

    def offers(self, game: G) -> list[Move]:
        """The legal moves that are not made by setting dice aside, likeliest first."""
        others = [move for move in game.legal_moves() if not isinstance(move, Keep)]
        weights = self.plausibility(game) if others else {}
        return sorted(others, key=lambda move: -weights[move])
