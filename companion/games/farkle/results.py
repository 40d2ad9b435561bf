"""A turn of Farkle as its points: entered by hand, or put in after a correction."""

from collections.abc import Sequence

from companion.games.farkle.rules import Bank, Farkle, Points
from companion.games.farkle.scoring import STEP
from companion.games.game import Phase
from companion.games.moves import Move
from companion.games.repairs import Repair, Repairs
from companion.games.results import Field, Option, ResultList, Results

MOST_OFFERED = 10_000
GROUPS = (2500, 500)  # the points that one line of the button's lists spans, at each depth


def _amounts(game: Farkle) -> list[int]:
    return [points for points in range(STEP, MOST_OFFERED, STEP) if points >= game.least_bank]


def _grouped(amounts: Sequence[int], spans: Sequence[int]) -> ResultList:
    if not spans:
        return [(str(points), Points(points)) for points in amounts]
    groups: dict[int, list[int]] = {}
    for points in amounts:
        groups.setdefault(points // spans[0], []).append(points)
    return [(f"{some[0]} to {some[-1]}", _grouped(some, spans[1:])) for some in groups.values()]


class FarkleResults(Results[Farkle]):
    def for_button(self, game: Farkle) -> ResultList:
        usual = [points for points in _amounts(game) if points < GROUPS[0]]
        more = _grouped(_amounts(game)[len(usual) :], GROUPS)
        return [("Farkle", Points(0)), *_grouped(usual, GROUPS[1:]), ("More", more)]

    def form(self, game: Farkle, whole_turn: bool) -> tuple[Field, ...]:
        amounts = [0, *_amounts(game)]
        options = tuple(Option(str(points or "Farkle"), Points(points)) for points in amounts)
        likeliest = amounts.index(game.at_stake) if game.at_stake in amounts else 0
        return (Field("Points of the whole turn", options, likeliest),)

    def played(self, turn: Sequence[tuple[Farkle, Move, Farkle]]) -> Sequence[Move]:
        before, _, after = turn[-1]
        banked = after.last.banked if after.last and after.turn != before.turn else None
        return () if banked is None else [Points(banked)]


class FarkleRepairs(Repairs[Farkle]):
    def phases_replaced(self, moves: Sequence[Move]) -> set[str]:
        return {Phase.ROLL, Phase.CHOICE} if any(isinstance(move, Points) for move in moves) else set()

    def restore(self, game: Farkle, after: Farkle) -> Repair | None:
        banked = after.last.banked if after.last else None
        if not banked:  # a farkle that is corrected away leaves points to bank
            return None
        return Repair(Points(banked), f"keeps its {banked} points")

    def close(self, game: Farkle) -> Repair:
        if game.at_stake < game.least_bank:
            return super().close(game)
        move = Points(game.at_stake) if game.rolled else Bank()
        return Repair(move, f"is unfinished: it banks {game.at_stake}")
