"""What players of Thirty are likely to keep."""

from collections.abc import Sequence

from companion.games.choices import Choices
from companion.games.dice import Faces
from companion.games.thirty.rules import Thirty

GOOD_FACE = 5  # six of these make par


class ThirtyChoices(Choices[Thirty]):
    def forced(self, game: Thirty, face: int) -> bool:
        return face == game.target

    def missed(self, game: Thirty) -> bool:
        return game.last is not None and game.last.victim is not None and not game.last.hits

    def sensible(self, game: Thirty, keep: Faces, other: Faces) -> bool:
        return self.obvious(game, keep)

    def obvious(self, game: Thirty, keep: Faces) -> bool:
        return bool(keep) and game.rolled[-len(keep) :] == keep

    def likely_keeps(self, game: Thirty) -> Sequence[Faces]:
        roll = game.rolled
        likeliest = len(roll) if roll[0] >= GOOD_FACE else roll.count(roll[-1])
        sizes = sorted(range(1, len(roll) + 1), key=lambda size: (size != likeliest, size < likeliest, size))
        return [roll[-size:] for size in sizes]
