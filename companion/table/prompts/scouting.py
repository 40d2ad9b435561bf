"""The scouting game at the table."""

from collections.abc import Sequence
from itertools import combinations_with_replacement

from companion.games.dice import Faces, holds
from companion.games.game import Phase
from companion.games.moves import FACES, Advance, Wild, spell
from companion.games.scouting import COLUMNS, WILD_FACE, Effect, Ending, Scouting
from companion.table.prompts.base import Prompts, Results
from companion.table.view import Cue


def _wilds(number: int) -> str:
    return "1 wild move" if number == 1 else f"{number} wild moves"


class ScoutingPrompts(Prompts[Scouting]):
    stop = "stand"

    def headline(self, game: Scouting) -> str:
        if game.phase is Phase.WILD:
            return f"{game.to_play}: {_wilds(game.wilds)}"
        if game.phase is Phase.CHOICE:
            return f"{game.to_play} scores {len(game.rules.scoring(game.hand))}"
        return super().headline(game)

    def last(self, game: Scouting) -> str:
        turn = game.last
        if turn is None:
            return ""
        if turn.ending is not Ending.MOVED:
            return f"{turn.player}: {turn.ending}"
        columns = {effect: [str(c) for c, did in turn.steps if did is effect] for effect in Effect}
        done = "; ".join(f"{effect} {', '.join(moved)}" for effect, moved in columns.items() if moved)
        return f"{turn.player}: {done}" if done else ""

    def scores(self, game: Scouting) -> Sequence[str]:
        sides = zip(game.players, game.advance, strict=True)
        return [f"{name}: {game.rules.across(advance)} across ({spell(advance)})" for name, advance in sides]

    def call(self, before: Scouting, after: Scouting) -> str:
        return self.headline(after) if after.phase is Phase.WILD else super().call(before, after)

    def cue(self, before: Scouting, after: Scouting) -> Cue:
        bust = after.turn != before.turn and after.last is not None and after.last.ending is Ending.BUST
        return Cue.BUST if bust else super().cue(before, after)

    def results(self, game: Scouting) -> Results:
        if game.phase is Phase.WILD:
            return [(f"Wild move in column {column}", Wild(column)) for column in COLUMNS]
        by_run: dict[Faces, list[tuple[str, Advance]]] = {}
        scores = {game.rules.scoring(hand) for hand in combinations_with_replacement(FACES, game.dice)}
        for scoring in sorted(scores - {()}, key=lambda dice: (len(dice) - dice.count(WILD_FACE), dice)):
            run, wilds = tuple(face for face in scoring if face != WILD_FACE), scoring.count(WILD_FACE)
            by_run.setdefault(run, []).append((_wilds(wilds), Advance(run, wilds)))
        runs = [
            (f"Columns {spell(run)}" if run else "Only wild moves", moves) for run, moves in by_run.items()
        ]
        return [("No score, or bust", Advance()), *runs]

    def missed(self, game: Scouting) -> bool:
        return game.last is not None and game.last.ending in (Ending.NO_SCORE, Ending.BUST)

    def worth(self, game: Scouting, keep: Faces) -> float:
        return len(game.rules.scoring(keep))

    def promise(self, game: Scouting, keep: Faces) -> float:
        # Between dice that score alike, those that one more die would add most to: always less than 1.
        gains = sum(self.worth(game, (*keep, face)) - self.worth(game, keep) for face in FACES)
        return self.worth(game, keep) + gains / (len(FACES) * game.dice)

    def sensible(self, game: Scouting, keep: Faces, other: Faces) -> bool:
        return self.worth(game, keep) > self.worth(game, other)

    def obvious(self, game: Scouting, keep: Faces) -> bool:
        return holds(keep, game.rules.scoring(game.hand))

    def likely_keeps(self, game: Scouting) -> Sequence[Faces]:
        return [game.hand, game.rules.scoring(game.hand), ()]
