"""The questions that the table asks where the dice leave more than one reading."""

from collections.abc import Sequence
from dataclasses import replace

from companion.drafting.area import Area, Known
from companion.drafting.choice import Verdict
from companion.drafting.draft import Commit, Point, Question
from companion.drafting.throws import Throw
from companion.drafting.trail import Event, Landed, Left, Placed
from companion.games.catalogue import spec_of
from companion.games.dice import Faces
from companion.games.game import Phase
from companion.games.log import Source
from companion.games.moves import IllegalMove, Keep, spell

MOST_OPTIONS = 3  # sets of keepers in one question; picking by hand reaches the rest
SYMBOL_FACES = (6, 1)


def _keeping(at: Point, keep: Faces, area: Area) -> tuple[str, Commit]:
    label = spec_of(at.game).words.move(at.game, Keep(*keep)).capitalize() if keep else "Roll all again"
    return label, at.play(Keep(*keep), Source.HAND).commit(area)


def _rewrite(area: Area, start: int, end: int, events: Sequence[Event]) -> Commit:
    return Commit((), replace(area, events=(*area.events[:start], *events, *area.events[end:])))


def _ignoring(at: Point, throw: Throw, area: Area) -> tuple[str, Commit]:
    events = [Placed(e.ids) if isinstance(e, Landed) else e for e in area.events[at.index : throw.end]]
    return "Ignore that throw", _rewrite(area, at.index, throw.end, events)


def which_kept(at: Point, verdict: Verdict, area: Area, throw: Throw | None = None) -> Question:
    answers = [_keeping(at, keep, area) for keep in verdict.options[:MOST_OPTIONS]]
    if verdict.best is not None:
        told = replace(area.told, keep_best=area.told.keep_best | {at.game.to_play})
        answers.append(("Always the best dice", _keeping(at, verdict.best, replace(area, told=told))[1]))
    if throw is None:
        return Question(f"What does {at.game.to_play} keep?", tuple(answers), by_hand=True)
    due = f", need {at.game.dice_due}" if at.game.dice_due else ""
    title = f"I see {len(throw.ids)} thrown{due}. What was kept?"
    return Question(title, (*answers, _ignoring(at, throw, area)), by_hand=True, looks_back=True)


def _rolling_all_again(at: Point, area: Area) -> list[tuple[str, Commit]]:
    try:
        return [_keeping(at, (), area)]
    except IllegalMove:
        return []


def did_they_stop(at: Point, area: Area) -> Question:
    game = at.game
    answers = (_keeping(at, game.choosable, area), *_rolling_all_again(at, area))
    return Question(f"Did {game.to_play} {spec_of(game).words.stop}?", answers, looks_back=True)


def did_it_count(counted: Point, dumped: Point, faces: Faces, area: Area) -> Question:
    """A full throw followed by another, with no tap between."""
    game = counted.game
    ignore = ("No, just dumped", dumped.commit(area))
    if game.turn != dumped.game.turn and spec_of(game).choices.missed(game):
        always = counted.commit(replace(area, told=replace(area.told, misses_count=True)))
        answers = [("Yes, a miss", counted.commit(area)), ignore, ("Yes, misses always do", always)]
    elif game.phase is Phase.CHOICE:
        label, stopped = _keeping(counted, game.choosable, area)
        answers = [(f"Yes, {label.lower()}", stopped), *_rolling_all_again(counted, area)]
        answers.insert(spec_of(game).choices.likely_keeps(game)[0] == game.choosable, ignore)
    else:
        answers = [ignore, ("Yes", counted.commit(area))]
    return Question(f"Did {dumped.game.to_play}'s {spell(faces)} count?", tuple(answers), looks_back=True)


def missed_throw(at: Point, area: Area) -> Question:
    return Question("A throw before this one did not fit.", (("It did not count", at.commit(area)),))


def one_throw(at: Point, throw: Throw, later: int, area: Area) -> Question:
    """A roll, and then as many dice again as make a full throw."""
    put_back = _rewrite(area, later, later + 1, [Placed(area.events[later].ids)])
    together = _rewrite(area, at.index, later + 1, [Landed(throw.ids, throw.knocked, throw.count_sure)])
    added = area.faces(area.events[later].ids)
    answers = (("No, just put back", put_back), ("Yes, all one throw", together))
    # A single late die has most likely fallen off the table.
    return Question(f"Is {spell(added)} part of the throw?", answers[::-1] if len(added) == 1 else answers)


def knocked_over(at: Point, throw: Throw, area: Area) -> Question:
    die = min(throw.knocked)
    seen, face = area.dice[die].seen, area.face(die)
    events = area.events[at.index : throw.end]
    cleared = [replace(e, knocked=e.knocked - {die}) if isinstance(e, Landed) else e for e in events]
    # The die that was thrown again needs an identity of its own, since its old face is part of the past.
    old = min([0, *area.dice]) - 1
    again = area.renamed(die, old, at.index)
    again = replace(again, dice={**again.dice, die: Known.of(seen)})
    thrown = Landed(throw.ids | {die}, throw.knocked - {die}, throw.count_sure)
    answers = (
        (f"It is still a {face}", _rewrite(area, at.index, throw.end, cleared)),
        ("It was thrown again", _rewrite(again, at.index, throw.end, [Left(frozenset({old})), thrown])),
    )
    return Question(f"A kept {face} now shows {seen.face or 'a symbol'}.", answers)


def was_it(at: Point, throw: Throw, area: Area) -> Question:
    """An unsure roll that can no longer be nudged."""
    vouched = area.vouch_for(throw.ids)
    answers = [("Yes", Commit((), vouched))]
    for die in sorted(throw.ids):
        known = area.dice[die]
        if not known.sure and known.seen.second:
            other = vouched.fix({die: known.seen.second})
            answers.append((f"No, {spell(other.faces(throw.ids))}", Commit((), other)))
    title = f"Was the roll {' '.join(str(face or '?') for face in area.faces(throw.ids))}?"
    return Question(title, (*answers[:MOST_OPTIONS], _ignoring(at, throw, area)))


def which_symbol(area: Area) -> Question:
    answers = ((f"It is the {face}", Commit((), replace(area, symbol=face))) for face in SYMBOL_FACES)
    return Question("Which face is the symbol?", tuple(answers))
