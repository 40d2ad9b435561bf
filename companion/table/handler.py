"""Carries out what players ask for, whether it comes from a list, the keyboard or a phone."""

from dataclasses import dataclass, replace

from companion.drafting.drafter import Answer
from companion.drafting.entering import choosing
from companion.games.catalogue import spec_of
from companion.games.corrections import ProposedCorrection, fix_die, propose
from companion.games.dice import ordered
from companion.games.log import Correction
from companion.games.moves import FACES, Keep, Move, Nature, Roll
from companion.table.actions import (
    Command,
    Confirm,
    Correct,
    FixDie,
    NameLogo,
    NewGame,
    Photo,
    Pick,
    Refused,
    Resume,
    Upkeep,
)
from companion.table.counter.tool import RollCounter
from companion.table.equipment import SWITCHES, Switches
from companion.table.evening import Evening
from companion.table.menus import by_hand
from companion.table.menus.main import Menus
from companion.table.menus.pages import Go, Open, Page, Pages, Request, Swap
from companion.table.menus.past import misfit_page
from companion.table.presenter import showing
from companion.table.session import GameSession

ASIDES = (Command.HINT, Command.COACH, Command.MUTE, Command.HANDS_FREE)  # these leave a question open


@dataclass(frozen=True)
class ActionHandler:
    """Methods that return text give a message for the screen, or "". A refusal is a ``CompanionError``."""

    evening: Evening
    switches: Switches
    menus: Menus
    pages: Pages
    counter: RollCounter

    def do(self, request: Request) -> str:
        if isinstance(request, Pick):
            return self._pick(request.index)
        if self.counter.takes(request):
            return ""
        if request is Command.NEXT:
            self.pages.advance() if self.pages.top else self.open_list()
            return ""
        if isinstance(request, NewGame):
            message = self.evening.start(request.setup)  # a set-up that is refused leaves its list open
            self.pages.close()
            return message
        if not (request in ASIDES and self.pages.top and self.pages.top.asking):
            self.pages.close()
        if isinstance(request, Upkeep):
            return self.evening.look_after(request)
        if isinstance(request, Resume):
            return self.evening.take_up(request.game_id)
        if request is Command.HANDS_FREE:
            return self.evening.flip_hands_free()
        if isinstance(request, Command):
            return self.switches.flip(request) if request in SWITCHES else self._command(request)
        self._change(request)
        return ""

    def open_menu(self) -> None:
        self.pages.open(self.counter.menu() if self.counter.on else self.menus.main(self.evening.playing))

    def open_list(self) -> None:
        """The list that lets the game go on without the camera."""
        session = self.evening.playing
        game = session.draft.before_keep.game
        if session.game.over:
            self.pages.open(self.menus.after_game(session))
        elif spec_of(game).choices.offers(game) and not session.computers_turn:
            self.pages.open(by_hand.moves_page(game))
        elif game.dice_due and not session.computers_turn:
            self.pages.open(by_hand.roll_page(game))
        elif game.choosable and not session.computers_turn:
            self.pages.open(by_hand.keepers_page(game))
        else:
            self.open_menu()

    def _pick(self, index: int) -> str:
        page = self.pages.top
        if page is None or not 0 <= index < len(page.items):
            raise Refused("That list has closed")
        match page.items[index][1]:
            case Go.BACK:
                self.pages.back()
            case Go.CLOSE:
                self.pages.close()
            case Go.MENU:
                self.open_menu()
            case Open(opened):
                self.pages.open(opened())
            case Swap() as swap:
                self.pages.swap(swap, index)
            case request:
                return self.do(request)
        return ""

    def _command(self, command: Command) -> str:
        session = self.evening.playing
        match command:
            case Command.UNDO:
                return self.evening.undo()
            case Command.REMATCH:
                return self.evening.rematch()
            case Command.REDO:
                session.redo()
            case Command.KEEP_ALL:
                session.enter(Keep(*choosing(session.draft).game.choosable))
            case Command.COMMIT:
                if session.draft.problem or not session.draft.waiting:
                    raise Refused(session.draft.problem or "There is nothing to commit")
                session.tap()
            case Command.DISCARD:
                session.discard()
            case Command.ACCEPT:
                session.accept()
            case Command.HINT:
                self.switches.coach.ask_hint(session.draft.before_keep.game)
            case Command.REVIEW:
                self.switches.coach.ask_review(session.log)
        return ""

    def _change(self, request: Request) -> None:
        session, question = self.evening.playing, None
        match request:
            case Answer():
                session.answer(request)
            case Confirm(turn):
                session.confirm(turn)
            case NameLogo(face) if player := session.unknown_logo:
                session.name_logo(player, face)
            case Correction():
                session.correct(request)
            case Correct():
                question = _correct(session, request)
            case FixDie():
                question = _fix_die(session, request)
            case Photo():
                session.enter(request.roll, request)
            case Move():
                session.enter(request)
        if question:
            self.pages.open(question)


def _correct(session: GameSession, change: Correct) -> Page | None:
    proposal = propose(session.log, change.start, change.count, change.moves)
    return _apply(session, replace(proposal, question="") if proposal.question == change.agreed else proposal)


def _fix_die(session: GameSession, change: FixDie) -> Page | None:
    """A die in the draft just changes. One of a locked roll is a correction to the log."""
    shown = showing(session.drafter)
    if not 0 <= change.index < len(shown.fixable) or change.face not in FACES:
        raise Refused("There is no such die to fix")
    die = shown.fixable[change.index]
    played = session.draft.before_keep.played
    last = played[-1].line if played else session.log.lines[-1] if session.log.lines else None
    restated = last is not None and last.move.nature is Nature.RESULT and not session.draft.misfit
    if change.index >= len(shown.dice) or (restated and spec_of(shown.game).choices.only_last_dice_count):
        faces = (change.face if n == change.index else d.face or 0 for n, d in enumerate(shown.fixable))
        session.show(ordered(faces))
        return None
    fixed = {} if die.id is None else {die.id: change.face}
    if not shown.locked and die.id is not None:
        session.fix(die.id, change.face)
    elif shown.locked and die.face is not None and die.face != change.face:
        roll = max(at for at, line in enumerate(session.log.lines) if isinstance(line.move, Roll))
        return _apply(
            session, propose(session.log, *fix_die(session.log, roll, die.face, change.face)), fixed
        )
    return None


def _apply(
    session: GameSession, proposal: ProposedCorrection, fixed: dict[int, int] | None = None
) -> Page | None:
    if proposal.question:
        return misfit_page(proposal)
    session.correct(proposal.entry, fixed)
    return None
