"""A game's words at the table, and what a sensible player does with its dice."""

from collections.abc import Sequence
from typing import Generic, TypeVar

from companion.games.dice import Faces
from companion.games.game import Game, Phase
from companion.games.moves import Keep, Move, spell
from companion.games.turns import names
from companion.table.view import Cue

G = TypeVar("G", bound=Game)
Results = Sequence[tuple[str, "Move | Results"]]  # a label with its move, or with a list of its own


class Prompts(Generic[G]):
    """These defaults let any game be played: where they cannot tell what a player meant, the table asks."""

    stop = "keep all"
    seats_change = False  # players may join and leave during a game

    def headline(self, game: G) -> str:
        if game.over:
            return f"{names(game.winners)} {'wins' if len(game.winners) == 1 else 'win'}"
        if game.phase is Phase.CHOICE:
            return f"{game.to_play}: set aside"
        return f"{game.to_play}: roll {game.dice_due}"

    def last(self, game: G) -> str:
        """The last result."""
        return ""

    def scores(self, game: G) -> Sequence[str]:
        return game.players

    def playing(self, game: G) -> Sequence[str]:
        """The players who have not gone home."""
        return game.players

    def call(self, before: G, after: G) -> str:
        """What a referee would say aloud about a step."""
        said = [self.last(after)] if after.turn != before.turn else []
        return ". ".join(filter(None, [*said, self.headline(after) if after.over else ""]))

    def cue(self, before: G, after: G) -> Cue:
        return Cue.WON if after.over else Cue.LOCKED

    def keep(self, game: G, faces: Faces) -> str:
        return self.stop if faces == game.choosable else f"keep {spell(faces)}"

    def results(self, game: G) -> Results:
        """The ways to enter the rest of the turn without its rolls."""
        return ()

    def endings(self, game: G) -> Results:
        """The ways to go on with a game that is over."""
        return ()

    def forced(self, game: G, face: int) -> bool:
        """Whether the rules set a die with this face aside."""
        return False

    def missed(self, game: G) -> bool:
        """Whether the last turn ended on a roll that did nothing."""
        return False

    def worth(self, game: G, keep: Faces) -> float:
        """Nobody is taken to have given up dice that are worth more, without being asked."""
        return sum(keep) / max(len(keep), 1)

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
