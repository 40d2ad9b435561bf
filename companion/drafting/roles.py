"""The roles that a landing can have. Each function gives the explanations in which it has that role."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from math import factorial, prod

from companion.drafting import weights
from companion.drafting.choosing import ready_for
from companion.drafting.events import Landed, LandedDie
from companion.drafting.explanation import (
    Explanation,
    Interval,
    Played,
    Setting,
    Stage,
    plausible_keeps,
    play,
)
from companion.drafting.habits import Habits
from companion.drafting.presses import weigh_taps
from companion.drafting.readings import UNSEEN, RollReading, readings, recounts
from companion.drafting.weights import Habit, Lots
from companion.games.catalogue import spec_of
from companion.games.dice import Faces, holds, ordered, without
from companion.games.log import Line, Source
from companion.games.moves import FACES, Roll
from companion.vision.sighting import Arrival


def explain_landing(
    before: Explanation, landed: Landed, setting: Setting, least: float
) -> Iterator[Explanation]:
    """Explanations that would weigh less than ``least`` may be left out."""
    if not landed.vouched:
        yield from _put_back(before, landed)
        if shown := _shown(before, landed):
            yield shown
    too_slow = before.throw and (landed.gap or 0) > weights.SLOWEST_PART
    thrown = before._replace(throw=(*before.throw, landed)).times(weights.TOO_SLOW if too_slow else 1)
    yield from complete_throw(
        thrown.times(1 / weights.UNFINISHED_THROW if before.throw else 1), setting, least
    )
    yield thrown if before.throw else thrown.times(weights.UNFINISHED_THROW)


def complete_throw(thrown: Explanation, setting: Setting, least: float) -> Iterator[Explanation]:
    """The parts that have landed are the whole throw."""
    game, last = thrown.game, thrown.throw[-1]
    in_view = _hand_in_view(thrown, thrown.thrown)
    for chance, dice in recounts(thrown.thrown, last.count_sure):
        for ready in ready_for(thrown.times(chance), len(dice), least):
            if setting.waits(ready.game):
                yield _queued(ready).times(weights.NOTHING_PICKED_UP if in_view else 1)
                continue
            if ready.game.dice_due == len(dice):
                yield from _rolls(ready.times(_keepers_among(thrown, dice)), dice, setting)
            if ready.game.dice_due == len(dice) == game.dice and not last.vouched:
                yield _dumped(ready, chance_of_strays(ready))
    if thrown.lying and not thrown.moved and len(thrown.lying) + len(thrown.thrown) == game.dice:
        for ready in ready_for(thrown, game.dice, least):
            if ready.game.dice_due == game.dice and not setting.waits(ready.game):
                yield _dumped(ready, weights.DUMP_BESIDE_ROLL)


def chance_of_unfinished(thrown: Explanation) -> float:
    """That a throw is still as incomplete as this. It replaces the rough ``UNFINISHED_THROW``."""
    game, sizes = thrown.game, [len(part.dice) for part in thrown.throw]
    lots = thrown.habits.chances(game.to_play, weights.LANDING)
    due = game.dice_due or (len(game.choosable) - 1 if thrown.choosing else game.dice)
    if thrown.rethrown:
        chance = weights.UNFINISHED_THROW
    elif sum(sizes) >= due:
        chance = weights.EXTRA_DIE * weights.FURTHER_DIE ** max(0, sum(sizes) - due - 1)
        chance *= _chance_of_landing(thrown)
    elif len(sizes) == 1 and (sizes[0] == due - 1 or thrown.choosing):
        chance = lots[Lots.ONE_LATE]
    else:
        chance = lots[Lots.OTHER] / due
    if max(sizes) == 1 and sum(sizes) < due:
        chance += lots[Lots.SINGLY] + thrown.habits.chance(game.to_play, weights.SLIPS) * (len(sizes) == 1)
    return _chance_of_shaking(thrown) * chance / weights.UNFINISHED_THROW


def abandon_throw(explanation: Explanation) -> Explanation:
    """The dice that had landed are picked up again: one slipped in, or several were no roll."""
    dice, interval, habits = explanation.thrown, explanation.interval, explanation.habits
    doubted = not (explanation.throw[-1].count_sure and all(die.sure for die in dice))
    playing_on = explanation.only_last_dice_count and interval.short_throw  # this is the second short throw
    # After a refusal for doubt, most players go on with the roll all the same.
    if explanation.refused and not (doubted or playing_on):
        factor = weights.MISTHROW_REFUSED
    elif len(dice) == 1:
        factor = habits.chance(explanation.game.to_play, weights.SLIPS)
        factor *= _chance_of_shaking(explanation)
        interval = interval._replace(slipped=True)
    else:
        factor = weights.MISTHROW_UNSURE if doubted else weights.MISTHROW
        factor *= _chance_of_landing(explanation)
    doubtful = explanation.doubtful or (len(dice) > 1 and not _known_misthrow(explanation, doubted))
    if 1 < len(dice) < explanation.game.dice_due:
        interval = interval._replace(short_throw=len(dice))
    abandoned = _without_throw(explanation)._replace(interval=interval, doubtful=doubtful)
    return abandoned.times(factor / weights.UNFINISHED_THROW)


def _known_misthrow(thrown: Explanation, doubted: bool) -> bool:
    """Whether the player was told that these dice did not count, and can be taken to agree."""
    dice = len(thrown.thrown)
    if doubted and dice != thrown.game.dice_due:  # they were told only to nudge a die
        return False
    return thrown.refused and dice >= thrown.interval.short_throw  # ever fewer dice are a turn in play


def _rolls(ready: Explanation, dice: Sequence[LandedDie], setting: Setting) -> Iterator[Explanation]:
    game, interval, first = ready.game, ready.interval, ready.throw[0]
    factor, habits = weigh_taps(interval, ready.habits, setting)
    observed: list[tuple[str, Habit, int]] = [(game.to_play, weights.LANDING, way) for way in _landing(ready)]
    if interval.player and interval.stage.ends_turn and not interval.dumps:
        observed.append((interval.player, weights.DUMPS, False))
    if ready.earlier and interval.stage is not Stage.SAME_PHASE and not (interval.put_back or interval.dumps):
        observed.append((interval.player, weights.PUTS_BACK, False))
    for player, habit, way in observed:
        chance, habits = habits.observe(player, habit, way)
        factor *= chance
    habits = habits.observe(game.to_play, weights.SLIPS, interval.slipped)[1]
    factor *= weights.WRONG_ARRIVAL if all(die.arrival is Arrival.PLACED for die in dice) else 1
    factor *= weights.TOO_QUICK if first.gap is not None and first.gap < weights.QUICKEST_ROLL else 1
    factor *= weights.ROLL_WHILE_WAITING if first.early else 1
    strays = chance_of_strays(ready)
    rolling = ready._replace(habits=habits, lying=ready.lying if strays == 1 else {}).times(factor * strays)
    return (lock(rolling, reading) for reading in readings(dice, habits, game.to_play))


def lock(ready: Explanation, reading: RollReading, source: Source = Source.CAMERA) -> Explanation:
    """Play a roll. Its dice are not known if the reading has none. Raises ``IllegalMove``."""
    game, roll, dice = ready.game, Roll(*reading.faces), reading.dice
    after, stage = play(game, roll)
    pairs = list(zip(dice, reading.faces, strict=False))
    read = ordered(die.first_read or face for die, face in pairs) or None
    line = Line(game.to_play, game.turn, game.phase, roll, source, read, any(die.doubted for die in dice))
    faces = {die.id: face for die, face in pairs if die is not UNSEEN}
    return Explanation(
        after,
        ready.habits,
        ready.weight * reading.chance,
        (*ready.played, Played(game, line, after, stage.ends_turn, dice, ready.doubtful)),
        Interval(game.to_play, stage),
        lying={**ready.lying, **{die: face for die, face in faces.items() if die >= 0}},  # not a photo's
        roll=faces,
        forced=without(after.aside, game.aside) if stage is Stage.SAME_PHASE else (),
        earlier=game.aside,
        watched=True,
        overruled=ready.overruled,
        rolled_before=(*ready.rolled_before, *ready.roll.values()) if ready.only_last_dice_count else (),
    )


def _landing(thrown: Explanation) -> list[Lots]:
    """How the throw landed, unless that says nothing of its player."""
    sizes = [len(part.dice) for part in thrown.throw]
    if sum(sizes) == 1 or thrown.rethrown:
        return []
    if len(sizes) == 1:
        return [Lots.AT_ONCE]
    if sizes == [1, 1]:
        chances = thrown.habits.chances(thrown.game.to_play, weights.LANDING)
        return [max(Lots.SINGLY, Lots.ONE_LATE, key=chances.__getitem__)]
    return [Lots.SINGLY if max(sizes) == 1 else Lots.ONE_LATE if sizes[1:] == [1] else Lots.OTHER]


def _chance_of_landing(thrown: Explanation) -> float:
    """For a throw that is not a roll, and so teaches nothing."""
    return prod(
        thrown.habits.chance(thrown.interval.player, weights.LANDING, lots) for lots in _landing(thrown)
    )


def _chance_of_a_dump(ready: Explanation) -> float:
    habits = ready.habits
    keenest = max(habits.chance(player, weights.DUMPS) for player in ready.game.players)
    return max(habits.chance(ready.interval.player, weights.DUMPS), weights.CATCHING_DUMPS * keenest)


def _chance_of_dump_landing(thrown: Explanation) -> float:
    anyones = _chance_of_landing(thrown._replace(habits=Habits({})))
    return anyones + weights.DUMPS_AS_THROWS * (_chance_of_landing(thrown) - anyones)


def _chance_of_shaking(thrown: Explanation) -> float:
    """A throw can begin only once the dice for it have been picked up."""
    if not thrown.choosing:
        return chance_of_strays(thrown)
    return 1.0 if thrown.lots or not thrown.roll else weights.NOTHING_PICKED_UP


def chance_of_strays(ready: Explanation) -> float:
    if holds(ready.game.aside, ready.lying.values()):
        return 1.0
    untouched = ready.roll and ready.roll.keys() <= ready.lying.keys() and not ready.lots
    return weights.NOTHING_PICKED_UP if untouched else weights.STRAY_DICE


def _dumped(ready: Explanation, factor: float) -> Explanation:
    """The dice were left in the tray for the next player."""
    interval, habits = ready.interval, ready.habits
    if interval.dumps:
        factor *= weights.DUMP_AGAIN
    elif not interval.player:
        factor *= weights.DUMP_AT_START
    elif not interval.stage.ends_turn:
        factor *= weights.DUMP_IN_TURN
    else:
        factor *= _chance_of_a_dump(ready)
        habits = habits.observe(interval.player, weights.DUMPS, True)[1]
    factor *= _chance_of_dump_landing(ready)
    return Explanation(
        ready.game,
        habits,
        ready.weight * factor,
        ready.played,
        interval._replace(dumps=interval.dumps + 1),
        lying={die.id: die.face or 0 for die in ready.thrown},
        doubtful=ready.doubtful,
        overruled=ready.overruled,
    )


def _queued(ready: Explanation) -> Explanation:
    """The game waits for something else, so the throw is kept for when it goes on."""
    interval, factor = ready.interval, weights.THROW_WHILE_WAITING
    if len(ready.thrown) == ready.game.dice:
        factor += _chance_of_a_dump(ready) * (weights.DUMP_AT_END if ready.game.over else 1)
        factor *= _chance_of_dump_landing(ready)
        interval = interval._replace(dumps=1)
    queued = tuple(replace(part, early=True) for part in ready.throw)
    return _without_throw(ready)._replace(queued=queued, interval=interval).times(factor)


def _put_back(before: Explanation, landed: Landed) -> Iterator[Explanation]:
    """Keepers were put back in the tray, to add them up."""
    interval, faces = before.interval, ordered(die.face or 0 for die in landed.dice)
    hand = (*before.earlier, *before.roll.values())
    if before.throw or not before.earlier or not holds(without(hand, before.lying.values()), faces):
        return
    factor, habits = weights.PUT_BACK_MORE, before.habits
    if not interval.put_back:
        factor, habits = habits.observe(interval.player, weights.PUTS_BACK, True)
        if len(faces) == len(hand):
            factor *= weights.PUT_BACK_ALL
        elif not before.roll.keys() <= before.lying.keys():
            factor *= weights.PUT_BACK_ALONE
        if not before.choosing and interval.stage is Stage.SAME_PHASE:
            factor *= weights.PUT_BACK_AND_ROLL_ON
    if len(faces) + len(before.lying) < len(hand):
        factor *= habits.chance(interval.player, weights.LIFTING_KEEPERS, Lots.SINGLY) / len(hand)
    factor *= min(1 / _chance_of_faces(faces), weights.MOST_COINCIDENCE)
    factor *= weights.WRONG_ARRIVAL if all(die.arrival is Arrival.TUMBLED for die in landed.dice) else 1
    lying = {**before.lying, **{die.id: die.face or 0 for die in landed.dice}}
    yield before._replace(habits=habits, lying=lying, interval=interval._replace(put_back=True)).times(factor)


def _chance_of_faces(faces: Faces) -> float:
    orders = factorial(len(faces)) / prod(factorial(faces.count(face)) for face in set(faces))
    return orders / len(FACES) ** len(faces)


def _keepers_among(thrown: Explanation, dice: Sequence[LandedDie]) -> float:
    """Where only the last dice count, a full throw that holds likely keepers passes for rolling all again."""
    if not (thrown.only_last_dice_count and thrown.choosing and len(dice) == thrown.game.dice):
        return 1.0
    faces, keeps = ordered(die.face or 0 for die in dice), plausible_keeps(thrown.game)
    among = (keep for keep in keeps if 0 < len(keep) < len(faces) and holds(faces, keep))
    chance = sum(keeps[keep] * _chance_of_faces(without(faces, keep)) for keep in among)
    return 1 + weights.KEEPERS_THROWN_IN * chance / _chance_of_faces(faces) / keeps.get((), 1)


def _hand_in_view(before: Explanation, dice: Sequence[LandedDie]) -> bool:
    """Where only the last dice count: whether these complete them, beside others that lie there."""
    if not (
        before.lying and len(before.lying) + len(dice) == before.game.dice and before.only_last_dice_count
    ):
        return False
    replaced = before.moved or not before.roll
    return bool(replaced) or holds((*before.rolled_before, *before.earlier), (die.face or 0 for die in dice))


def _shown(before: Explanation, landed: Landed) -> Explanation | None:
    """All the dice lie in view, so they count, whatever was kept and however they got there."""
    dice, game = (*before.thrown, *landed.dice), before.game
    logo = before.habits.logo(game.to_play) or weights.LOGO_FACES[0]
    lying = {**before.lying, **{die.id: die.face or logo for die in dice}}
    faces, factor = ordered(lying.values()), weights.OTHER_HAND
    if len(faces) != game.dice or not set(faces) <= set(FACES):
        return None
    if not _hand_in_view(before, dice):
        # The last roll may have been picked up and put back with the keepers.
        last, others = before.roll.values(), (*before.rolled_before, *before.earlier)
        if len(dice) != game.dice or not (
            last and holds(faces, last) and holds(others, without(faces, last))
        ):
            return None
        factor *= weights.PUT_BACK_ALL
    elif game.dice_due or (before.choosing and before.moved):
        factor *= weights.NOTHING_PICKED_UP  # a roll was due, and explains them better if it can
    if (move := spec_of(game).choices.by_showing(game, faces)) is None:
        return None
    shown = _without_throw(before)._replace(lying=lying, interval=before.interval._replace(put_back=True))
    if faces != ordered(game.aside + game.rolled):
        shown = shown.play(move)._replace(roll=lying, moved=frozenset(), lots=(), earlier=(), promised=None)
    return shown.times(factor / (weights.UNFINISHED_THROW if before.throw else 1))


def _without_throw(explanation: Explanation) -> Explanation:
    return explanation._replace(throw=(), refused=False, rethrown=False)


def without_dice(throw: Sequence[Landed], ids: frozenset[int]) -> tuple[Landed, ...]:
    parts = (replace(part, dice=tuple(die for die in part.dice if die.id not in ids)) for part in throw)
    return tuple(part for part in parts if part.dice)
