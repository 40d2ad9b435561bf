"""What the history, the statistics and ``play --json`` hold of a game."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Generic

from companion.games.game import G

Score = int | str
Counted = tuple[str, str, int]  # player, measure, amount


@dataclass(frozen=True)
class Measure:
    """A column of the statistics: a stored count, or its mean ``per`` another."""

    key: str
    label: str
    count: str
    per: str | None = None

    def of(self, counts: Mapping[str, int]) -> float | None:
        value = counts.get(self.count, 0)
        if self.per is None:
            return value
        return value / counts[self.per] if counts.get(self.per) else None


class Records(Generic[G]):
    measures: tuple[Measure, ...] = ()

    def scores(self, game: G) -> tuple[Score, ...]:
        """By seat. Two moments with the same scores stand alike."""
        return tuple(getattr(game, "scores", ("",) * len(game.players)))

    def state(self, game: G) -> dict[str, object]:
        """The game's own keys in ``play --json``."""
        return {"scores": game.scores} if hasattr(game, "scores") else {}

    def turn_counts(self, game: G) -> list[Counted]:
        """What the turn that has just ended adds to the statistics."""
        return []

    def final_counts(self, game: G) -> list[Counted]:
        return []
