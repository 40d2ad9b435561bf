"""Yatzy in the statistics."""

from companion.games.records import Counted, Measure, Records
from companion.games.yatzy.rules import Yatzy
from companion.games.yatzy.sheet import Box


class YatzyRecords(Records[Yatzy]):
    measures = (
        Measure("mean_total", "Mean total", "total", per="sheets"),
        Measure("yatzys", "Yatzys", "yatzys"),
        Measure("bonuses", "Bonuses", "bonuses"),
    )

    def turn_counts(self, game: Yatzy) -> list[Counted]:
        turn = game.last
        if turn is None:
            return []
        earned = {"yatzys": turn.extra or (turn.box is Box.YATZY and turn.points), "bonuses": turn.bonus}
        return [(turn.player, name, 1) for name, points in earned.items() if points]

    def final_counts(self, game: Yatzy) -> list[Counted]:
        return [
            (game.players[seat], name, amount)
            for seat in game.seats_in
            for name, amount in (("sheets", 1), ("total", game.scores[seat]))
        ]
