"""A turn of Thirty as its total and hits: entered by hand, or put in after a correction."""

from collections.abc import Sequence

from companion.games.game import Phase
from companion.games.moves import Move, Skip
from companion.games.repairs import Repair, Repairs
from companion.games.results import Field, Option, ResultList, Results
from companion.games.thirty.rules import BUILDING, PAR, TOTALS, Hits, Thirty, Total
from companion.games.words import count_of

MOST_HITS_OFFERED = 18  # when an attack goes on after six hits


def _hits(game: Thirty) -> range:
    return range((game.dice if game.rules.after_six_hits == "stop" else MOST_HITS_OFFERED) + 1)


class ThirtyResults(Results[Thirty]):
    def for_button(self, game: Thirty) -> ResultList:
        if game.phase is Phase.ATTACK:
            return [(f"{hits} hit{'s' * (hits != 1)}", Hits(hits)) for hits in _hits(game)]
        return [
            (str(PAR), Total(PAR)),
            (f"Over {PAR}", [(str(total), Total(total)) for total in TOTALS if total > PAR]),
            (f"Under {PAR}", [(str(total), Total(total)) for total in reversed(TOTALS) if total < PAR]),
        ]

    def form(self, game: Thirty, whole_turn: bool) -> tuple[Field, ...]:
        hits = (Field("Hits in the attack", tuple(Option(str(n), Hits(n)) for n in _hits(game))),)
        if game.phase is Phase.ATTACK and not whole_turn:
            return hits
        totals = (Option(str(n), Total(n), hits if whole_turn and n > PAR else ()) for n in TOTALS)
        return (Field("Total of the six dice", tuple(totals), TOTALS.index(PAR)),)


class ThirtyRepairs(Repairs[Thirty]):
    def phases_replaced(self, moves: Sequence[Move]) -> set[str]:
        phases: dict[type[Move], Sequence[str]] = {Total: BUILDING, Hits: [Phase.ATTACK]}
        return {phase for move in moves for phase in phases.get(type(move), ())}

    def bridge(self, game: Thirty, before: Thirty) -> Repair | None:
        return _total(PAR + before.target) if game.phase in BUILDING and before.target else None

    def restore(self, game: Thirty, after: Thirty) -> Repair | None:
        total = after.last and after.last.total
        return _total(total) if game.phase in BUILDING and total else None

    def close(self, game: Thirty) -> Repair:
        if game.phase is not Phase.ATTACK:
            return super().close(game)
        hits = count_of(len(game.aside), "hit")
        return Repair(Skip(), f"has an unfinished attack with {game.target}s: it ends with {hits}")


def _total(total: int) -> Repair:
    return Repair(Total(total), f"keeps its total of {total}")
