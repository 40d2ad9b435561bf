"""A scouting turn as the moves that it scored: entered by hand, or put in after a correction."""

from collections.abc import Sequence

from companion.games.dice import Faces
from companion.games.game import Phase
from companion.games.moves import Keep, Move, Skip, spell
from companion.games.repairs import Repair, Repairs
from companion.games.results import Field, Option, ResultList, Results
from companion.games.scouting.rules import COLUMNS, Advance, Scouting, Wild, wild_moves


class ScoutingResults(Results[Scouting]):
    def for_button(self, game: Scouting) -> ResultList:
        if game.phase is Phase.WILD:
            return [(f"Wild move in column {column}", Wild(column)) for column in COLUMNS]
        runs = [
            (
                f"Columns {spell(run)}" if run else "Only wild moves",
                [(wild_moves(number), Advance(run, number)) for number in wilds if run or number],
            )
            for run, wilds in game.rules.runs().items()
        ]
        return [("No score, or bust", Advance()), *runs]

    def form(self, game: Scouting, whole_turn: bool) -> tuple[Field, ...]:
        if game.phase is Phase.WILD and not whole_turn:
            return ()
        columns = tuple(Option(str(column), Wild(column)) for column in COLUMNS)
        places = tuple(Field(f"Wild move {n + 1}: column", columns) for n in range(game.dice * whole_turn))

        def sixes(run: Faces, wilds: Sequence[int]) -> Field:
            return Field("Sixes", tuple(Option(str(n), Advance(run, n), places[:n]) for n in wilds))

        runs = game.rules.runs().items()
        options = (Option(spell(run).capitalize(), then=(sixes(run, wilds),)) for run, wilds in runs)
        return (Field("Columns moved by the dice", tuple(options)),)

    def played(self, turn: Sequence[tuple[Scouting, Move, Scouting]]) -> Sequence[Move]:
        placed = [move for _, move, _ in turn if isinstance(move, Wild)]
        # The run is moved by the last move before the wild ones.
        before, _, after = next((step for step in reversed(turn) if step[0].phase is not Phase.WILD), turn[0])
        if after.last is None or after.last is before.last:
            return ()
        return [Advance(tuple(column for column, _ in after.last.steps), after.wilds), *placed]


class ScoutingRepairs(Repairs[Scouting]):
    def phases_replaced(self, moves: Sequence[Move]) -> set[str]:
        kinds = set(map(type, moves))
        if Advance not in kinds:
            return set()
        return {Phase.ROLL, Phase.CHOICE, *([Phase.WILD] if Wild in kinds else [])}

    def bridge(self, game: Scouting, before: Scouting) -> Repair | None:
        return self.close(game) if before.phase is Phase.WILD and game.hand else None

    def close(self, game: Scouting) -> Repair:
        if game.hand:
            return Repair(Keep(*game.hand), f"stands on {spell(game.hand)}")
        if game.phase is Phase.WILD:
            return Repair(Skip(), f"loses {wild_moves(game.wilds)} that nobody placed")
        return super().close(game)

    def is_needless(self, game: Scouting, before: Scouting, move: Move) -> bool:
        return move == Keep(*before.hand) and bool(game.last and game.last.steps)
