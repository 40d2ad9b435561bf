"""Farkle in the statistics and in ``play --json``."""

from companion.games.farkle.rules import Farkle
from companion.games.records import Counted, Measure, Records


class FarkleRecords(Records[Farkle]):
    measures = (
        Measure("mean_turn", "Mean turn", "banked", per="turns_played"),
        Measure("mean_bank", "Mean bank", "banked", per="banks"),
        Measure("farkles", "Farkles", "farkles"),
        Measure("points_lost", "Points lost", "points_lost"),
    )

    def state(self, game: Farkle) -> dict[str, object]:
        return {"scores": game.scores, "turn_points": game.turn_points}

    def turn_counts(self, game: Farkle) -> list[Counted]:
        turn = game.last
        if turn is None or turn.banked is None:
            return []
        counts = (
            {"banks": 1, "banked": turn.banked}
            if turn.banked
            else {"farkles": 1, "points_lost": turn.lost + turn.penalty}
        )
        return [(turn.player, name, amount) for name, amount in {"turns_played": 1, **counts}.items()]
