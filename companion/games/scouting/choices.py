"""What players of the scouting game are likely to keep."""

from collections.abc import Sequence

from companion.games.choices import Choices
from companion.games.dice import Faces, holds
from companion.games.moves import FACES
from companion.games.scouting.rules import Ending, Scouting


class ScoutingChoices(Choices[Scouting]):
    def missed(self, game: Scouting) -> bool:
        return game.last is not None and game.last.ending in (Ending.NO_SCORE, Ending.BUST)

    def worth(self, game: Scouting, keep: Faces) -> float:
        return len(game.rules.scoring(keep))

    def promise(self, game: Scouting, keep: Faces) -> float:
        # Between dice that score alike, those that one more die would add most to: always less than 1.
        gains = sum(self.worth(game, (*keep, face)) - self.worth(game, keep) for face in FACES)
        return self.worth(game, keep) + gains / (len(FACES) * game.dice)

    def sensible(self, game: Scouting, keep: Faces, other: Faces) -> bool:
        return self.worth(game, keep) > self.worth(game, other)

    def obvious(self, game: Scouting, keep: Faces) -> bool:
        return holds(keep, game.rules.scoring(game.hand))

    def likely_keeps(self, game: Scouting) -> Sequence[Faces]:
        return [game.hand, game.rules.scoring(game.hand), ()]
