"""Taps as evidence: how usual the taps since the last roll are, for what that roll led to."""

from companion.drafting import weights
from companion.drafting.explanation import Explanation, Interval, Setting, Stage
from companion.drafting.habits import Habits
from companion.drafting.weights import Habit


def with_tap(explanation: Explanation) -> Explanation:
    """Most of a tap's weight comes later, from ``weigh_taps``, once it is known what the roll led to."""
    interval = explanation.interval
    if explanation.throw:
        singly = all(len(part.dice) == 1 for part in explanation.throw)
        return explanation.times(weights.TAP_BETWEEN_DICE if singly else weights.TAP_IN_MID_THROW)
    if interval.slipped:
        explanation = explanation.times(weights.TAP_AFTER_SLIP)
    if interval.dumps:
        tapped = explanation._replace(
            interval=interval._replace(taps_after_dump=interval.taps_after_dump + 1)
        )
        return tapped.times(weights.TAP_AFTER_DUMP_IS_GONE if explanation.dump_is_gone else 1)
    if explanation.moved or interval.put_back:
        in_hand = not explanation.roll.keys() & explanation.lying.keys()
        interval = interval._replace(late_taps=interval.late_taps + 1, tap_in_hand=in_hand)
        return explanation._replace(interval=interval)
    return explanation._replace(interval=interval._replace(early_taps=interval.early_taps + 1))


def weigh_taps(interval: Interval, habits: Habits, setting: Setting) -> tuple[float, Habits]:
    factor, observed = _observations(interval, habits, setting)
    for habit, way in observed:
        chance, habits = habits.observe(interval.player, habit, way)
        factor *= chance
    return factor, habits


def chance_of_taps(interval: Interval, habits: Habits, setting: Setting) -> float:
    """Like ``weigh_taps``, for an interval that is not over: nothing is learnt from it yet."""
    factor, observed = _observations(interval, habits, setting)
    for habit, way in observed:
        factor *= habits.chance(interval.player, habit, way)
    return factor


def _observations(
    interval: Interval, habits: Habits, setting: Setting
) -> tuple[float, list[tuple[Habit, bool]]]:
    """The habits that these taps show, and the chance of all else about them."""
    taps = weights.HANDS_FREE_TAPS if setting.hands_free else weights.TAPS
    early, late = interval.early_taps, interval.late_taps
    left = early + late + interval.taps_after_dump
    if interval.entered:
        return weights.SPARE_TAP**left, []
    if interval.stage is Stage.SAME_PHASE:
        spare = left - bool(early) - bool(late)
        shaking = [(weights.TAPS_SHAKING, interval.tap_in_hand)] if late else []
        return weights.SPARE_TAP**spare, [(taps.after_roll, early > 0), (taps.after_keep, late > 0), *shaking]
    closing = {Stage.NEW_PHASE: taps.at_new_phase, Stage.MISS: taps.after_miss}.get(
        interval.stage, taps.at_turn_end
    )
    observed = []
    if interval.by_choice and early == left == 1:
        # It was meant either for the roll or for the whole turn, so it shows neither habit.
        roll, end = (habits.chance(interval.player, habit) for habit in (taps.after_roll, closing))
        return roll * (1 - end) + (1 - roll) * end * weights.TAP_ON_LYING_DICE, []
    if interval.by_choice:
        observed.append((taps.after_roll, early > 0))
        left -= bool(early)
    observed.append((closing, left > 0))
    if interval.dumps and left:
        observed.append((weights.DUMPS_FIRST, left == interval.taps_after_dump))
    return weights.SPARE_TAP ** max(0, left - 1), observed
