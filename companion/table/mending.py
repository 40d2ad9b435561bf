"""Fixing a die or an earlier line. Where later lines no longer fit, these return the list that asks."""

from companion.games.corrections import Proposal, fix_die, propose
from companion.games.moves import FACES, Roll
from companion.table.actions import Correct, FixDie, Refused
from companion.table.area import Area
from companion.table.menus.past import misfit_page
from companion.table.pages import Page
from companion.table.showing import showing
from companion.table.sitting import Sitting


def correct(sitting: Sitting, change: Correct) -> Page | None:
    return _apply(sitting, propose(sitting.log, change.start, change.count, change.moves))


def fix(sitting: Sitting, change: FixDie) -> Page | None:
    """A die in the draft just changes. One of a locked roll is a correction to the log."""
    shown = showing(sitting.draft, sitting.area)
    if not 0 <= change.index < len(shown.dice) or change.face not in FACES:
        raise Refused("There is no such die to fix")
    die = shown.dice[change.index]
    fixed = sitting.area if die.id is None else sitting.area.fix({die.id: change.face})
    if not shown.locked:
        sitting.redraft(fixed)
    elif die.face is not None and die.face != change.face:
        roll = max(at for at, line in enumerate(sitting.log.lines) if isinstance(line.move, Roll))
        return _apply(
            sitting, propose(sitting.log, *fix_die(sitting.log, roll, die.face, change.face)), fixed
        )
    return None


def _apply(sitting: Sitting, proposal: Proposal, fixed: Area | None = None) -> Page | None:
    if proposal.question:
        return misfit_page(proposal)
    sitting.correct(proposal.entry, fixed)
    return None
