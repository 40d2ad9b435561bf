"""A turn of Thirty as its total and hits: entered by hand, or put in after a correction."""

from collections.abc import Sequence

from companion.games.game import Phase
from companion.games.moves import IllegalMove, Move, Skip, spell
from companion.games.repairs import Repair, Repairs
from companion.games.results import Field, Option, ResultList, Results
from companion.games.thirty.rules import BUILDING, PAR, TOTALS, Hits, Thirty, Total
from companion.games.words import count_of

MOST_HITS_OFFERED = 18  # when an attack goes on after six hits


def _hits(game: Thirty) -> range:
    return range((game.dice if game.rules.after_six_hits == "stop" else MOST_HITS_OFFERED) + 1)


def _totals(game: Thirty) -> range:
    """Those that the dice set aside leave open."""
    aside, rest = sum(game.aside), game.dice - len(game.aside)
    return range(aside + rest, aside + 6 * rest + 1)


class ThirtyResults(Results[Thirty]):
    def for_button(self, game: Thirty) -> ResultList:
        if game.phase is Phase.ATTACK:
            return [(f"{hits} hit{'s' * (hits != 1)}", Hits(hits)) for hits in _hits(game)]
        totals = _totals(game)
        over = [(str(total), Total(total)) for total in totals if total > PAR]
        under = [(str(total), Total(total)) for total in reversed(totals) if total < PAR]
        lists = [(label, some) for label, some in ((f"Over {PAR}", over), (f"Under {PAR}", under)) if some]
        return [*([(str(PAR), Total(PAR))] if PAR in totals else []), *lists]

    def form(self, game: Thirty, whole_turn: bool) -> tuple[Field, ...]:
        so_far = 0 if whole_turn else len(game.aside)
        counts = _hits(game)[so_far:] or [so_far]
        hits = (Field("Hits in the attack", tuple(Option(str(n), Hits(n)) for n in counts)),)
        if game.phase is Phase.ATTACK and not whole_turn:
            return hits
        totals = TOTALS if whole_turn else _totals(game)
        likeliest = sum(game.aside + game.rolled) if game.rolled and not whole_turn else min(PAR, totals[-1])
        options = (Option(str(n), Total(n), hits if whole_turn and n > PAR else ()) for n in totals)
        return (Field("Total of the six dice", tuple(options), totals.index(max(likeliest, totals[0]))),)

    def played(self, turn: Sequence[tuple[Thirty, Move, Thirty]]) -> Sequence[Move]:
        before, _, after = turn[-1]
        if after.turn == before.turn:
            return [Total(PAR + after.target), Hits(len(after.aside))] if after.target else []
        return [Total(after.last.total), Hits(after.last.hits)] if after.last and after.last.total else []

    def check(self, game: Thirty, move: Move) -> None:
        totals = _totals(game)
        if isinstance(move, Total) and game.phase in BUILDING and game.aside and move.total not in totals:
            raise IllegalMove(
                f"with {spell(game.aside)} aside the total is {totals[0]} to {totals[-1]}, not {move.total}: "
                "undo, or correct the turn"
            )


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
