"""Whether an action corrected the camera, and what the right answer was."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from companion.drafting.draft import Draft
from companion.games.log import Correction, Line, Log, Source, Step
from companion.games.moves import Move, Roll
from companion.table.actions import Action, Command, FixDie, Photo, Press
from companion.table.script import words
from companion.table.view import View


@dataclass(frozen=True)
class Misread:
    """Both are in a script's words, with "?" for what was not read."""

    seen: str
    right: str


def find_misread(
    action: Action, before: View, draft: Draft | None, after: View, first: int
) -> Misread | None:
    """``draft`` goes with ``before``. The sheet's lines above the ``first`` are too old to be on film."""
    found = _recounted(before, after)
    # A tap can take a turn back, but that is the table's own reading.
    if draft and before.log and after.log and action not in (Press.TAP, Command.COMMIT):
        entries = after.log.entries[len(before.log.entries) :]
        if before.log.setup is after.log.setup and all(isinstance(e, Step | Correction) for e in entries):
            found = (
                found
                or _photo_changed(action)
                or _die_fixed(action, before, after)
                or _roll_typed_over(before, draft, after.log.lines[len(before.log.lines) :])
                or _sheet_corrected(before.log, after.log, first)
            )
    return found if found and found.seen != found.right else None


def _recounted(before: View, after: View) -> Misread | None:
    old, new = (view.counter.roll if view.counter else None for view in (before, after))
    if not (old and new and (old.number, old.joined) == (new.number, new.joined)):
        return None
    return Misread(*(_roll(die.face for die in roll.dice) for roll in (old, new)))


def _photo_changed(action: Action) -> Misread | None:
    return (
        Misread(_roll(action.read or [None]), _roll(action.roll.faces)) if isinstance(action, Photo) else None
    )


def _roll(faces: Iterable[int | None]) -> str:
    return " ".join(["roll", *sorted(str(face or "?") for face in faces)])


def _die_fixed(action: Action, before: View, after: View) -> Misread | None:
    now = {die.id: die.face for die in after.dice}
    if isinstance(action, FixDie) and action.index < len(before.dice):
        now[before.dice[action.index].id] = action.face
    # To name a logo is not to correct it.
    read = [die for die in before.dice if die.id is not None and (die.face or not die.sure)]
    if all(now.get(die.id, die.face) == die.face for die in read):
        return None
    return Misread(_roll(d.face for d in before.dice), _roll(now.get(d.id, d.face) for d in before.dice))


def _roll_typed_over(before: View, draft: Draft, added: Sequence[Line]) -> Misread | None:
    typed = [line.move for line in added if isinstance(line.move, Roll) and line.source is Source.HAND]
    if not (typed and before.dice and (draft.misfit or draft.fresh_roll or draft.unsure)):
        return None
    return Misread(_roll(die.face for die in before.dice), _roll(typed[-1].faces))


def _sheet_corrected(before: Log, after: Log, first_line: int) -> Misread | None:
    start = _alike(before.lines, after.lines)
    old, new = before.lines[start:], after.lines[start:]
    same_end = _alike(old[::-1], new[::-1])
    old, new = old[: len(old) - same_end], new[: len(new) - same_end]
    if not any(line.source is Source.CAMERA for line in old) or start + len(old) <= first_line:
        return None
    # A change to one turn can spill into all the later ones, of which the camera is innocent.
    turn = old[0].turn
    if all(line.turn != turn for line in before.lines[first_line:]):
        return None
    return Misread(*(_moves(line.move for line in lines if line.turn == turn) for lines in (old, new)))


def _alike(one: Sequence[Line], other: Sequence[Line]) -> int:
    """How many lines at the start have the same moves."""
    pairs = enumerate(zip(one, other, strict=False))
    return next((n for n, (a, b) in pairs if a.move != b.move), min(len(one), len(other)))


def _moves(moves: Iterable[Move]) -> str:
    return "; ".join(map(words, moves))
