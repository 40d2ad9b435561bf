"""The choices that nobody announces: what was kept, and what passing the dice on implies."""

from collections.abc import Iterator
from heapq import nlargest

from companion.drafting import weights
from companion.drafting.explanation import (
    Explanation,
    Stage,
    keep_chances,
    plausibility,
    plausible_keeps,
    strategies,
)
from companion.drafting.habits import Habits
from companion.drafting.handling import Handling
from companion.games.catalogue import spec_of
from companion.games.dice import Faces, holds, ordered, without
from companion.games.game import Game
from companion.games.moves import Keep, Move

MOST_KEEPS = 6  # that one explanation tries for one throw


def from_roll(game: Game, keep: Faces) -> Faces:
    """Of a set-aside, the dice that come from the last roll and not from earlier keepers."""
    return without(keep, without(game.choosable, game.rolled)) if game.choosable != game.rolled else keep


def chance_of_keep(explanation: Explanation, keep: Faces) -> tuple[float, float]:
    """The chance that this player keeps these dice, and the share of it that is an odd choice."""
    game = explanation.game
    odd = explanation.habits.chance(game.to_play, weights.ODD_CHOICE)
    usual, oddly = keep_chances(game)[keep]
    if by_strategy := _by_strategy(explanation, keep):
        usual = sum(by_strategy)
    chance = (1 - odd) * usual + odd * oddly
    promised = explanation.promised
    return chance * (promised[1] if promised and promised[0].faces != keep else 1), odd * oddly / chance


def _by_strategy(explanation: Explanation, keep: Faces) -> list[float]:
    """For each of the game's strategies, the chance that this player follows it and keeps these dice."""
    game, ways = explanation.game, strategies(explanation.game)
    if not ways:
        return []
    follows = explanation.habits.chances(game.to_play, weights.strategy_habit(game.name, len(ways)))
    return [chance * way.get(keep, 0) for chance, way in zip(follows, ways, strict=True)]


def _learn_choice(explanation: Explanation, keep: Faces) -> Habits:
    game, odd = explanation.game, chance_of_keep(explanation, keep)[1]
    habits = explanation.habits.add(game.to_play, weights.ODD_CHOICE, (1 - odd, odd))
    if total := sum(chances := _by_strategy(explanation, keep)):
        habit = weights.strategy_habit(game.name, len(chances))
        return habits.add(game.to_play, habit, [chance / total for chance in chances])
    return habits


def weigh_keep(explanation: Explanation, handling: Handling, keep: Faces) -> float:
    game = explanation.game
    factor = chance_of_keep(explanation, keep)[0] * handling.fit(from_roll(game, keep))
    if keep != game.choosable:
        factor *= weights.PUT_BACK_AND_ROLL_ON if explanation.interval.put_back else 1
        factor *= weights.TURNED_AND_ROLL_ON if explanation.turned else 1
    return factor


def keep_dice(explanation: Explanation, keep: Faces) -> Explanation:
    """With this set-aside made, and any moves that were made by turning a die. Its weight is unchanged."""
    kept = make_turned_moves(explanation.play(Keep(*keep)))
    stage = Stage.of(explanation.game, kept.game)
    return kept._replace(
        interval=kept.interval._replace(stage=stage, by_choice=True), promised=None, forced=()
    )


def make_turned_moves(explanation: Explanation) -> Explanation:
    for _, move in explanation.turned:
        if move in plausibility(explanation.game):
            explanation = explanation.play(move)
    return explanation._replace(turned=()) if explanation.turned else explanation


def ready_for(explanation: Explanation, dice: int, least: float) -> Iterator[Explanation]:
    """Each way to reach a moment at which so many dice may land, with a weight of at least ``least``."""
    game = explanation.game
    if not explanation.choosing:
        settled = make_turned_moves(explanation)
        if explanation.forced:
            handling = Handling(explanation, finished=True)
            habits = handling.learn(explanation.habits, explanation.forced)
            settled = settled._replace(habits=habits).times(handling.fit(explanation.forced))
        yield from _rolling_or_passing(settled, dice)
        return
    hand, passing = len(game.choosable), spec_of(game).choices.passing
    sizes = range(hand + 1) if passing else (0, hand)
    keeps = [
        keep
        for keep in plausible_keeps(game)
        if len(keep) == hand - dice or (dice == game.dice and len(keep) in sizes)
    ]
    if explanation.only_last_dice_count and len(explanation.lying) + dice == game.dice:
        keeps = [keep for keep in keeps if keep in (ordered(explanation.lying.values()), game.choosable)]
    if not keeps:
        return
    if dice == game.dice and not explanation.watched:  # nothing else shows that the turn is over
        explanation = explanation._replace(doubtful=True)
    handling = Handling(explanation, finished=True)
    # Dice that still lie there were almost surely kept, which the roll that follows will weigh.
    stays = ordered(face for die, face in explanation.lying.items() if die in explanation.roll)
    for likely, factor, keep in nlargest(
        MOST_KEEPS, (_weighed(explanation, handling, keep, stays) for keep in keeps)
    ):
        if explanation.weight * likely >= least:
            habits = handling.learn(_learn_choice(explanation, keep), from_roll(game, keep))
            kept = keep_dice(explanation._replace(habits=habits, weight=explanation.weight * factor), keep)
            yield from _rolling_or_passing(kept, dice)


def _weighed(
    explanation: Explanation, handling: Handling, keep: Faces, stays: Faces
) -> tuple[float, float, Faces]:
    factor = weigh_keep(explanation, handling, keep)
    strays = stays and not holds(keep, stays)
    return factor * (weights.STRAY_DICE if strays else 1), factor, keep


def needs_proof(game: Game, stop: Move) -> bool:
    """Whether enough players would have rolled on instead."""
    return plausibility(game).get(stop, 1) < weights.SAFE_STOP


def passing_moves(explanation: Explanation) -> list[tuple[Move, float]]:
    """The legal moves that a player makes just by handing the dice on, each with its chance."""
    game = explanation.game
    passing = spec_of(game).choices.passing
    return [(move, plausibility(game)[move]) for move in passing if move in plausibility(game)]


def pass_dice(explanation: Explanation, move: Move) -> Explanation:
    passed = explanation.play(move)
    interval = passed.interval._replace(stage=Stage.TURN_END, by_choice=True)
    return passed._replace(interval=interval, passed=None)


def chance_of_rolling(explanation: Explanation) -> float:
    """As opposed to passing the dice on."""
    chance = 1 - sum(chance for _, chance in passing_moves(explanation))
    # The tap that passed the dice on may have been meant for the set-aside alone.
    return chance * (weights.AGAINST_KEEP if explanation.passed else 1)


def _rolling_or_passing(explanation: Explanation, dice: int) -> Iterator[Explanation]:
    passing = passing_moves(explanation)
    yield explanation.times(chance_of_rolling(explanation)) if passing or explanation.passed else explanation
    if dice == explanation.game.dice:
        yield from (pass_dice(explanation, move).times(chance) for move, chance in passing)
