"""The scouting game in the history, the statistics and ``play --json``."""

from companion.games.records import Counted, Measure, Records, Score
from companion.games.scouting.rules import Effect, Ending, Scouting


class ScoutingRecords(Records[Scouting]):
    measures = (
        Measure("turns", "Turns", "turns"),
        Measure("mean_moves", "Mean moves", "moves", per="turns"),
        Measure("pushes", "Pushes", "pushes"),
        Measure("busts", "Busts", "busts"),
        Measure("no_score", "No score", "no_score"),
    )

    def scores(self, game: Scouting) -> tuple[Score, ...]:
        return tuple(" ".join(map(str, side)) for side in game.advance)

    def state(self, game: Scouting) -> dict[str, object]:
        return {"advance": game.advance}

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
