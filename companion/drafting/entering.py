"""Where in the draft a move made by hand belongs."""

from collections.abc import Iterator, Sequence

from companion.drafting import weights
from companion.drafting.draft import Draft
from companion.drafting.events import Landed, LandedDie
from companion.drafting.explanation import Explanation, Interval, Stage, plausibility
from companion.drafting.outlooks import Outlook
from companion.drafting.readings import RollReading
from companion.drafting.roles import chance_of_unfinished, lock
from companion.games.catalogue import spec_of
from companion.games.dice import Faces, without
from companion.games.game import Game
from companion.games.log import Source
from companion.games.moves import IllegalMove, Keep, Move, Nature, Roll

MOST_EARLY_THROWS = 2  # while the game waits for a move: a dump, and the next player's first roll


def place(move: Move, draft: Draft, others: Sequence[Outlook], logged: Explanation) -> list[Outlook]:
    """The outlooks that end on this move, likeliest first. ``logged`` holds only what is committed.

    Raises ``IllegalMove``.
    """
    if isinstance(move, Roll):
        return [Outlook(1.0, logged, _roll(move, draft, logged))]
    if isinstance(move, Keep):
        at = choosing(draft)
        keeps = ((o, _same_keep(move, at.game, o.source.game)) for o in others if o.source.choosing)
        rivals = [o._replace(result=_by_hand(o.source, keep)) for o, keep in keeps if keep]
        return [Outlook(0.0 if rivals else 1.0, at, _by_hand(at, move)), *rivals]
    legal = [o._replace(result=due) for o in others if o.offered and (due := _legal_at(o, move))]
    if legal and logged.only_last_dice_count:
        legal = sorted(_by_choice_of(move, legal), key=lambda outlook: -outlook.weight)
    else:
        legal.sort(key=lambda outlook: (outlook.source is not draft.outlook.source, -outlook.weight))
    return [o._replace(result=_by_hand(o.result, move)) for o in legal] or [_over_draft(move, draft, logged)]


def show(faces: Faces, draft: Draft) -> Outlook:
    at = choosing(draft)
    if (move := spec_of(at.game).choices.by_showing(at.game, faces)) is None:
        raise IllegalMove("there is no such die to fix")
    return Outlook(1.0, at, _by_hand(at, move))


def choosing(draft: Draft) -> Explanation:
    """Keepers are picked from the roll that is showing, which locks it."""
    if draft.unsure:
        raise IllegalMove(draft.problem)
    return draft.before_keep


def roll_due(draft: Draft, logged: Explanation) -> Game | None:
    """The moment at which a roll entered by hand would be played."""
    return next((at.game for at, _ in _roll_places(draft, logged) if at.game.dice_due), None)


def _same_keep(keep: Keep, shown: Game, other: Game) -> Keep | None:
    """What the keep comes to in another explanation. To keep all says nothing of a die that was in doubt."""
    if keep.faces == shown.choosable and len(without(other.rolled, shown.rolled)) == 1:
        keep = Keep(*other.choosable)
    elif other.choosable != shown.choosable:
        return None
    return keep if len(other.choosable) == len(shown.choosable) and keep in plausibility(other) else None


def _legal_at(outlook: Outlook, move: Move) -> Explanation | None:
    """The latest moment of an outlook at which the move is legal. Untouched dice are not taken as kept."""
    guess = outlook.by_second_tap and outlook.source.promised is None
    moments = (*(() if guess else (outlook.result, outlook.unpassed)), outlook.source)
    return next((at for at in moments if at and move in plausibility(at.game)), None)


def _by_choice_of(move: Move, legal: Sequence[Outlook]) -> Iterator[Outlook]:
    """Which move is picked says which dice the player has, and that they stop with them."""
    for outlook in legal:
        at, chances = outlook.source, plausibility(outlook.source.game)
        stops = sum(chance for other, chance in chances.items() if not isinstance(other, Keep))
        weight = at.weight * (chance_of_unfinished(at) if at.throw else 1)
        weight *= stops + chances.get(Keep(*at.game.choosable), 0)
        yield outlook._replace(weight=weight * (chances[move] / stops + weights.ODD_MOVE))


def _over_draft(move: Move, draft: Draft, logged: Explanation) -> Outlook:
    """The draft is dropped. If the next player had played in it, later throws may not be theirs."""
    later = [played for played in draft.new if played.line.turn > logged.game.turn]
    lost = len(later) > 1 or any(played.ends_turn for played in later) or _played_on(draft.outlook.source)
    return Outlook(1.0, logged, _by_hand(logged, move)._replace(doubtful=lost))


def _by_hand(at: Explanation, move: Move) -> Explanation:
    if isinstance(move, Keep) or move.nature is Nature.RESULT:
        at = at._replace(doubtful=False)  # whoever enters these has compared the screen with the dice
    elif _played_on(at):
        at = at._replace(doubtful=True)  # the move may be meant for the dice that were played since
    after = at.play(move, Source.HAND)
    interval = Interval(at.game.to_play, Stage.of(at.game, after.game), entered=True)
    interval = interval if at.queued else interval._replace(dumps=at.interval.dumps)
    return Explanation(
        after.game,
        at.habits,
        1.0,
        after.played,
        interval,
        at.lying,
        queued=at.queued,
        doubtful=after.doubtful,
    )


def _played_on(at: Explanation) -> bool:
    """Whether more has been thrown than the next player's first roll, or too few dice for that."""
    throws = [len(event.dice) for event in at.queued if isinstance(event, Landed) and len(event.dice) > 1]
    first = throws[0] if throws else len(at.thrown)
    return len(throws) > MOST_EARLY_THROWS or (1 < first < at.game.dice and at.game.only_moves_due)


def _roll_places(draft: Draft, logged: Explanation) -> Iterator[tuple[Explanation, tuple[LandedDie, ...]]]:
    """Where a roll could be entered, likeliest first, and the dice that it would stand for there."""
    whole = draft.outlook.result
    if draft.misfit:
        yield whole, ()
    elif draft.roll and (draft.fresh_roll or draft.unsure):
        played = draft.outlook.source.played[:-1]
        yield logged._replace(game=draft.roll.before, played=played), draft.roll.dice
    yield logged, ()
    if draft.waiting:
        yield whole, ()


def _roll(roll: Roll, draft: Draft, logged: Explanation) -> Explanation:
    fitting = (place for place in _roll_places(draft, logged) if place[0].game.dice_due == len(roll.faces))
    at, dice = next(fitting, (logged, ()))
    faces = [die.face or 0 for die in dice]
    misread = without(faces, roll.faces)
    if len(dice) != len(roll.faces) or len(misread) > 1:
        dice, faces = (), list(roll.faces)  # there is no telling which die is which
    elif misread:
        wrong = min((n for n, face in enumerate(faces) if face in misread), key=lambda n: dice[n].sure)
        (faces[wrong],) = without(roll.faces, faces)
    locked = lock(at._replace(lying={}, doubtful=False), RollReading(1.0, dice, tuple(faces)), Source.HAND)
    return locked._replace(interval=locked.interval._replace(early_taps=1))  # the entry stands for the lock
