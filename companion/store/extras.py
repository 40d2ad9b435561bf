"""What history and statistics know about particular games. A game without an entry here gets the basics."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import groupby
from typing import Any

from companion.games.game import Game
from companion.games.scouting import Effect, Ending, Scouting
from companion.games.thirty import Thirty
from companion.games.turns import count_of, names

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


class Extras:
    """Each method that names a turn is given the game just after it."""

    measures: tuple[Measure, ...] = ()

    def scores(self, game: Any) -> tuple[Score, ...]:
        """By seat."""
        return tuple(getattr(game, "scores", ("",) * len(game.players)))

    def turn_in_words(self, game: Any) -> str:
        return ""

    def turn_counts(self, game: Any) -> list[Counted]:
        return []

    def final_counts(self, game: Any) -> list[Counted]:
        return []

    def result_in_words(self, game: Any) -> str:
        return f"{names(game.winners) or 'nobody'} won"


class _ThirtyExtras(Extras):
    measures = (
        Measure("mean_total", "Mean total", "total", per="totals"),
        Measure("attacks", "Attacks", "attacks"),
        Measure("attack_points", "Attack points", "attack_points"),
        Measure("attack_points_taken", "Taken", "attack_points_taken"),
        Measure("biggest_loser", "Biggest loser", "biggest_loser"),
    )

    def turn_in_words(self, game: Thirty) -> str:
        turn = game.last
        if turn is None or turn.total is None:
            return "skipped"
        if turn.victim:
            return f"total {turn.total}, {count_of(turn.hits, 'hit')}: {turn.victim} +{turn.points}"
        return f"total {turn.total}" + (f": {turn.player} +{turn.points}" if turn.points else "")

    def turn_counts(self, game: Thirty) -> list[Counted]:
        turn = game.last
        if turn is None or turn.total is None:
            return []
        counts = [(turn.player, "totals", 1), (turn.player, "total", turn.total)]
        if turn.victim:
            counts += [(turn.player, "attacks", 1), (turn.player, "attack_points", turn.points)]
            counts += [(turn.victim, "attack_points_taken", turn.points)]
        return counts

    def final_counts(self, game: Thirty) -> list[Counted]:
        return [(name, "biggest_loser", 1) for name in game.biggest_losers]

    def result_in_words(self, game: Thirty) -> str:
        losers = names(game.biggest_losers)
        return super().result_in_words(game) + (f"; biggest loser {losers}" if losers else "")


class _ScoutingExtras(Extras):
    measures = (
        Measure("turns", "Turns", "turns"),
        Measure("mean_moves", "Mean moves", "moves", per="turns"),
        Measure("pushes", "Pushes", "pushes"),
        Measure("busts", "Busts", "busts"),
        Measure("no_score", "No score", "no_score"),
    )

    def scores(self, game: Scouting) -> tuple[Score, ...]:
        return tuple(" ".join(map(str, side)) for side in game.advance)

    def turn_in_words(self, game: Scouting) -> str:
        if game.last is None or not game.last.steps:
            return game.last.ending if game.last and game.last.ending is not Ending.MOVED else "no move"
        return "; ".join(
            f"{effect} {', '.join(str(column) for column, _ in steps)}"
            for effect, steps in groupby(game.last.steps, key=lambda step: step[1])
        )

    def turn_counts(self, game: Scouting) -> list[Counted]:
        turn = game.last
        if turn is None or turn.ending is Ending.SKIPPED:
            return []
        counts = {
            "turns": 1,
            "moves": len(turn.steps),
            "pushes": sum(effect is Effect.PUSH for _, effect in turn.steps),
            "busts": int(turn.ending is Ending.BUST),
            "no_score": int(turn.ending is Ending.NO_SCORE),
        }
        return [(turn.player, measure, amount) for measure, amount in counts.items()]


_EXTRAS = {Thirty.name: _ThirtyExtras(), Scouting.name: _ScoutingExtras()}


def extras_for(game: Game | type[Game]) -> Extras:
    return _EXTRAS.get(game.name, Extras())
