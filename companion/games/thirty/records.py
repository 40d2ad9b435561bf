"""Thirty in the statistics and in ``play --json``."""

from companion.games.records import Counted, Measure, Records
from companion.games.thirty.rules import Thirty


class ThirtyRecords(Records[Thirty]):
    measures = (
        Measure("mean_total", "Mean total", "total", per="totals"),
        Measure("attacks", "Attacks", "attacks"),
        Measure("attack_points", "Attack points", "attack_points"),
        Measure("attack_points_taken", "Taken", "attack_points_taken"),
        Measure("biggest_loser", "Biggest loser", "biggest_loser"),
    )

    def state(self, game: Thirty) -> dict[str, object]:
        return {"scores": game.scores, "biggest_losers": game.biggest_losers}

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
