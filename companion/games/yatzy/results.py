"""A turn of Yatzy as a box and its points: entered by hand, or put in after a correction."""

from collections.abc import Sequence

from companion.games.game import Phase
from companion.games.moves import Move, Skip
from companion.games.repairs import Repair, Repairs
from companion.games.results import Field, Option, ResultList, Results
from companion.games.yatzy.rules import Write, Yatzy
from companion.games.yatzy.sheet import Box


def _written(game: Yatzy) -> Write | None:
    turn = game.last
    return Write(turn.box, turn.points + turn.extra) if turn and turn.box else None


class YatzyResults(Results[Yatzy]):
    def for_button(self, game: Yatzy) -> ResultList:
        return [
            (box.words.capitalize(), [(str(n), Write(box, n)) for n in reversed(game.writable(box))])
            for box in game.sheet.empty(game.column)
        ]

    def form(self, game: Yatzy, whole_turn: bool) -> tuple[Field, ...]:
        def points(box: Box) -> Field:
            amounts = game.writable(box)
            options = tuple(Option(str(n), Write(box, n)) for n in amounts)
            return Field("Points", options, amounts.index(game.offers.get(box, 0)))

        boxes = [Option(box.words.capitalize(), then=(points(box),)) for box in game.sheet.empty(game.column)]
        return (Field("Box", tuple(boxes)),) if boxes else ()

    def played(self, turn: Sequence[tuple[Yatzy, Move, Yatzy]]) -> Sequence[Move]:
        before, _, after = turn[-1]
        written = _written(after) if after.turn != before.turn else None
        return [written] if written else ()


class YatzyRepairs(Repairs[Yatzy]):
    def phases_replaced(self, moves: Sequence[Move]) -> set[str]:
        return {Phase.ROLL, Phase.CHOICE} if any(isinstance(move, Write) for move in moves) else set()

    def restore(self, game: Yatzy, after: Yatzy) -> Repair | None:
        written = _written(after)
        return Repair(written, f"keeps its {written.words}") if written else None

    def close(self, game: Yatzy) -> Repair:
        return Repair(Skip(), "fills no box, so they get another turn at the end")
