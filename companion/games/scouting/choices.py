"""What players of the scouting game are likely to keep."""

from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from itertools import combinations_with_replacement
from math import factorial, prod

from companion.games.choices import Choices
from companion.games.dice import Faces, handfuls, holds, ordered
from companion.games.game import Phase
from companion.games.moves import FACES, Keep, Move
from companion.games.scouting.rules import COLUMNS, WILD_FACE, Scouting, ScoutingRules, Wild

STANDS_ON = (0.0, 0.25, 0.55, 0.75, 0.9)  # how often people stand, by the number of dice that score
MORE_THAN_SCORES = 0.15  # of keeping just the scoring dice: keeping others too, in the hope of a run
GIVES_UP_SCORE = 0.01
CARE = 3  # a keep with half the best chance of being safe is 2 ** CARE times rarer


class ScoutingChoices(Choices[Scouting]):
    turnable = frozenset({WILD_FACE})

    def plausibility(self, game: Scouting) -> Mapping[Move, float]:
        if game.phase is Phase.CHOICE:
            return _plausibility(game.rules, game.hand)
        return super().plausibility(game)

    def worth(self, game: Scouting, keep: Faces) -> float:
        return len(game.rules.scoring(keep))

    def by_turning(self, was: int, shows: int) -> Move | None:
        return Wild(shows) if shows in COLUMNS else None

    def likely_keeps(self, game: Scouting) -> Sequence[Faces]:
        return [game.hand, game.rules.scoring(game.hand), ()]


@lru_cache(maxsize=512)
def _plausibility(rules: ScoutingRules, hand: Faces) -> dict[Move, float]:
    scoring, bar = rules.scoring(hand), rules.bar(hand)
    keeps = [keep for size in range(len(hand)) for keep in handfuls(hand, size)]

    def weight(keep: Faces) -> float:
        safe = sum(chance for after, chance in _bars_after(rules, keep).items() if rules.clears(bar, after))
        usual = 1 if keep == scoring else MORE_THAN_SCORES if holds(keep, scoring) else GIVES_UP_SCORE
        return usual * (safe + 0.1) ** CARE

    weights = {keep: weight(keep) for keep in keeps}
    stands, total = STANDS_ON[len(scoring)], sum(weights.values())
    return {Keep(*keep): (1 - stands) * w / total for keep, w in weights.items()} | {Keep(*hand): stands}


@cache
def _bars_after(rules: ScoutingRules, keep: Faces) -> dict[tuple[int, ...], float]:
    """The chance of each kind of hand, once the other dice are rolled again."""
    dice = Scouting.dice - len(keep)
    chances: dict[tuple[int, ...], float] = {}
    for roll in combinations_with_replacement(FACES, dice):
        bar = rules.bar(ordered(keep + roll))
        orders = factorial(dice) / prod(factorial(roll.count(face)) for face in set(roll))
        chances[bar] = chances.get(bar, 0) + orders / len(FACES) ** dice
    return chances
