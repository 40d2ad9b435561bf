"""What each explanation comes to if the players tap, or pause, now."""

from collections.abc import Hashable, Iterator, Sequence
from typing import NamedTuple

from companion.drafting import weights
from companion.drafting.choosing import (
    chance_of_keep,
    chance_of_rolling,
    keep_dice,
    make_turned_moves,
    pass_dice,
    passing_moves,
    weigh_keep,
)
from companion.drafting.explanation import Explanation, Played, Setting, Stage, plausible_keeps, shared_start
from companion.drafting.handling import Handling
from companion.drafting.presses import chance_of_taps, with_tap
from companion.drafting.roles import chance_of_unfinished
from companion.drafting.weights import Parting
from companion.games.catalogue import spec_of
from companion.games.dice import Faces, ordered, without
from companion.games.game import Game
from companion.games.moves import Keep

MOST_SHOWN = 3  # set-asides that one explanation's handling is taken to show
SCOOPER = 0.5  # the share of set-asides from which a player's scoop no longer means that all is kept


class Outlook(NamedTuple):
    weight: float
    source: Explanation
    result: Explanation  # with the set-aside made, if the outlook has one
    offered: bool = False  # of its explanation's outlooks, it is the one that the screen would show
    by_second_tap: bool = False  # it stops the turn, though nothing was touched since the last commit
    unpassed: Explanation | None = None  # the result before its last move, if that passes the dice on

    @property
    def played(self) -> tuple[Played, ...]:
        return self.result.played

    @property
    def before_second_tap(self) -> Explanation:
        return self.unpassed if self.unpassed and self.source.promised else self.source

    @property
    def kept(self) -> Faces | None:
        """The set-aside that it adds to its explanation."""
        made = self.played[len(self.source.played) :]
        return made[0].line.move.faces if made and isinstance(made[0].line.move, Keep) else None


class WeighedResult(NamedTuple):
    weight: float
    explanation: Explanation
    unpassed: Explanation | None = None


def outcome(game: Game) -> Hashable:
    """Equal for two moments between turns from which the game goes on alike."""
    due = spec_of(game).words.headline(game) if game.only_moves_due else ""
    return spec_of(game).records.scores(game), game.seat, game.over, due


def for_tap(
    explanation: Explanation, results: Sequence[WeighedResult], committed: Sequence[Played], setting: Setting
) -> list[Outlook]:
    """Exactly one of them is offered."""
    tapped, outlooks = with_tap(explanation), []
    for weight, result, unpassed in results:
        factor = (
            tapped.weight / explanation.weight * (chance_of_unfinished(result) if explanation.throw else 1)
        )
        taps = tapped.interval._replace(stage=result.interval.stage, by_choice=result.interval.by_choice)
        factor *= chance_of_taps(taps, result.habits, setting)
        outlooks.append(Outlook(weight * factor, explanation, result, unpassed=unpassed))
    locked = shared_start(explanation.played, committed) == len(explanation.played)
    offered = _offer(explanation, outlooks, locked).result
    offer = next(outlook for outlook in outlooks if outlook.result is offered)
    untouched = not (explanation.lots or explanation.interval.put_back or explanation.turned)
    second_tap = untouched and offer.result.game is not explanation.game
    if locked and (stop := _stop_after_all(explanation, outlooks)):
        offer, second_tap = stop, True
    if passing := next((o for o in outlooks if o.unpassed is offer.result), None):
        promised = explanation.promised and explanation.promised[0].faces == offer.kept
        again = bool(locked and promised and not (explanation.passed or explanation.throw))
        if again or _passes(offer, passing, second_tap):
            offer, second_tap = passing, second_tap or again
    return [o._replace(offered=True, by_second_tap=second_tap) if o is offer else o for o in outlooks]


def for_pause(explanation: Explanation, results: Sequence[WeighedResult], setting: Setting) -> list[Outlook]:
    def chance(result: Explanation) -> float:
        interval = result.interval
        if result.throw:
            return weights.PAUSE_DICE_IN_HAND * chance_of_unfinished(result)
        if interval.dumps and result.dump_is_gone:
            return weights.PAUSE_DICE_IN_HAND
        if interval.stage.ends_turn:
            return weights.PAUSE_AT_END
        if (
            interval.stage is not Stage.SAME_PHASE
            or not result.roll
            or result.roll.keys() & result.lying.keys()
        ):
            return weights.PAUSE_TO_THINK
        stops = result.choosing and len(result.lots) == 1 and not _scoops(result)
        return weights.PAUSE_AFTER_SCOOP if stops else weights.PAUSE_DICE_IN_HAND

    return [
        Outlook(
            weight * chance(result) * chance_of_taps(result.interval, result.habits, setting),
            explanation,
            result,
        )
        for weight, result, _ in results
    ]


def results_of(explanation: Explanation) -> Iterator[WeighedResult]:
    """Each of ``_set_asides``, and before it the same with the dice passed on, where that is a move."""
    for weight, result in _set_asides(explanation):
        passing = [] if result.queued else passing_moves(result)
        yield from (
            WeighedResult(weight * chance, pass_dice(result, move), result) for move, chance in passing
        )
        yield WeighedResult(weight * (chance_of_rolling(result) if passing else 1), result)


def _set_asides(explanation: Explanation) -> Iterator[tuple[float, Explanation]]:
    """Each one that the handling shows, that of a player who stops, and last the choice left open."""
    if explanation.queued or not explanation.choosing:
        fit = Handling(explanation, finished=False).fit(explanation.forced) if explanation.forced else 1
        yield explanation.weight * fit, make_turned_moves(explanation)
        return
    game, handling = explanation.game, Handling(explanation, finished=False)
    legal, promised = plausible_keeps(game), explanation.promised
    earlier = without(game.choosable, game.rolled)
    shown = {ordered(earlier + kept) for kept in handling.shown} & legal.keys()
    if _only_keepers_lie(explanation):
        shown |= {earlier} & legal.keys()
    weighed = sorted(((weigh_keep(explanation, handling, keep), keep) for keep in shown), reverse=True)
    keeps = [keep for _, keep in weighed[:MOST_SHOWN]]
    half_moved = (
        explanation.lots and handling.unmoved and not (explanation.interval.put_back or explanation.turned)
    )
    stop = spec_of(game).choices.kept_to_stop(game)
    if stop in legal and not half_moved:
        keeps.append(stop)
    for keep in dict.fromkeys([*keeps, *([promised[0].faces] if promised else [])]):
        yield explanation.weight * weigh_keep(explanation, handling, keep), keep_dice(explanation, keep)
    yield explanation.weight * _chance_of_rolling_on(explanation, keeps) * handling.blind_fit(), explanation


def _scoops(explanation: Explanation) -> bool:
    """Whether the player is known to scoop up a whole roll and then sort out the keepers."""
    return explanation.habits.chance(explanation.game.to_play, weights.STYLE, Parting.SCOOPS) > SCOOPER


def _only_keepers_lie(explanation: Explanation) -> bool:
    return (
        bool(explanation.lots and explanation.lying)
        and not explanation.roll.keys() & explanation.lying.keys()
    )


def _chance_of_rolling_on(explanation: Explanation, counted: Sequence[Faces]) -> float:
    plain = explanation._replace(promised=None)
    chance = max(1 - sum(chance_of_keep(plain, keep)[0] for keep in counted), weights.MISTHROW)
    chance *= explanation.promised[1] if explanation.promised else 1
    chance *= weights.PUT_BACK_AND_ROLL_ON if explanation.interval.put_back else 1
    return chance * (weights.TURNED_AND_ROLL_ON if explanation.turned else 1)


def _with_passes(outlooks: Sequence[Outlook]) -> list[Outlook]:
    """Each set-aside once, with the weight of rolling on and of passing the dice."""
    passing = {id(o.unpassed): o.weight for o in outlooks if o.unpassed}
    return [
        o._replace(weight=o.weight + passing[id(o.result)]) if id(o.result) in passing else o
        for o in outlooks
        if not o.unpassed
    ]


def _stop_after_all(explanation: Explanation, outlooks: Sequence[Outlook]) -> Outlook | None:
    """Dice that were cleared away singly may have been committed as a set-aside.

    A further tap keeps them all, if no throw would follow to show that.
    """
    hand, promised = explanation.game.choosable, explanation.promised
    if not promised or promised[0].faces == hand or explanation.only_last_dice_count:
        return None
    if len(explanation.lots) < 2 or explanation.throw or explanation.roll.keys() & explanation.lying.keys():
        return None
    return next((o for o in outlooks if o.kept == hand and not (o.unpassed or o.result.game.dice_due)), None)


def _passes(kept: Outlook, passing: Outlook, second_tap: bool) -> bool:
    """Whether a tap also passes the dice on. While some are still to be picked up, it only sets aside."""
    source, game = kept.source, kept.result.game
    if source.passed:
        return True
    if source.throw or kept.kept is None:
        return False
    if second_tap and game.dice_due < game.dice:
        return True
    cleared = source.interval.put_back or len(source.moved) == len(source.roll)
    return (second_tap or cleared) and passing.weight > kept.weight


def _offer(explanation: Explanation, outlooks: list[Outlook], locked: bool) -> Outlook:
    """The screen must be predictable, so some handling always means the same, however unlikely that is."""
    *decided, undecided = _with_passes(outlooks)
    if not decided:
        return undecided
    hand, promised = spec_of(explanation.game).choices.kept_to_stop(explanation.game), explanation.promised
    by_keep = {o.kept: o for o in decided}
    likeliest = max(decided, key=lambda outlook: outlook.weight)
    if promised and (
        promised[0].faces == explanation.game.choosable or explanation.passed or not explanation.lots
    ):
        return by_keep[promised[0].faces]  # only a throw can take a stop back
    if explanation.throw:
        return likeliest if explanation.lots and likeliest is not by_keep.get(hand) else undecided
    if explanation.interval.put_back or explanation.turned:
        return by_keep.get(hand, likeliest)
    if not explanation.lots:
        return by_keep.get(hand, undecided) if locked and explanation.watched else undecided
    if len(explanation.lots) > 1 or len(explanation.moved) < len(explanation.roll):
        return likeliest
    if _only_keepers_lie(explanation) and explanation.earlier in by_keep:
        return by_keep[explanation.earlier]
    if explanation.lots[0].slid or hand not in by_keep:
        return undecided
    shaking = _scoops(explanation) and not locked and undecided.weight > by_keep[hand].weight
    return undecided if shaking else by_keep[hand]
