"""Carries out what players ask for, whether it comes from a list, the keyboard or a phone."""

from dataclasses import dataclass

from companion.games.log import Correction
from companion.games.moves import Keep, Move
from companion.table import mending
from companion.table.actions import Command, Correct, FixDie, NewGame, Photo, Pick, Refused, Resume
from companion.table.draft import Commit
from companion.table.entering import choosing
from companion.table.equipment import SWITCHES, Switches
from companion.table.evening import Evening
from companion.table.menus import by_hand
from companion.table.menus.main import Menus
from companion.table.pages import Deed, Go, Open, Pages, Swap


@dataclass(frozen=True)
class Deeds:
    """Methods that return text give a message for the screen, or "". A refusal is a ``CompanionError``."""

    evening: Evening
    switches: Switches
    menus: Menus
    pages: Pages

    def do(self, deed: Deed) -> str:
        if isinstance(deed, Pick):
            return self._pick(deed.index)
        if deed is Command.NEXT:
            self.pages.advance() if self.pages.top else self.open_list()
            return ""
        if isinstance(deed, NewGame):
            message = self.evening.start(deed.setup)  # a set-up that is refused leaves its list open
            self.pages.close()
            return message
        self.pages.close()
        if isinstance(deed, Resume):
            return self.evening.take_up(deed.game_id)
        if isinstance(deed, Command):
            return self.switches.flip(deed) if deed in SWITCHES else self._command(deed)
        self._change(deed)
        return ""

    def open_menu(self) -> None:
        self.pages.open(self.menus.main(self.evening.playing))

    def open_list(self) -> None:
        """The list that lets the game go on without the camera."""
        sitting = self.evening.playing
        game = sitting.draft.end.game
        if sitting.game.over:
            self.pages.open(self.menus.after_game(sitting))
        elif game.dice_due and not sitting.computers_turn:
            self.pages.open(by_hand.roll_page(game))
        elif game.choosable and not sitting.computers_turn:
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
            case deed:
                return self.do(deed)
        return ""

    def _command(self, command: Command) -> str:
        sitting = self.evening.playing
        match command:
            case Command.UNDO:
                return self.evening.undo()
            case Command.REMATCH:
                return self.evening.rematch()
            case Command.REDO:
                sitting.redo()
            case Command.KEEP_ALL:
                sitting.enter(Keep(*choosing(sitting.draft).game.choosable))
            case Command.DISCARD:
                sitting.forget()
            case Command.ACCEPT:
                sitting.accept()
            case Command.HINT:
                self.switches.coach.ask_hint(sitting.draft.end.game)
            case Command.REVIEW:
                self.switches.coach.ask_review(sitting.log)
        return ""

    def _change(self, deed: Deed) -> None:
        sitting, question = self.evening.playing, None
        match deed:
            case Commit():
                sitting.commit(deed)
            case Correction():
                sitting.correct(deed)
            case Correct():
                question = mending.correct(sitting, deed)
            case FixDie():
                question = mending.fix(sitting, deed)
            case Photo():
                sitting.photograph(deed)
            case Move():
                sitting.enter(deed)
        if question:
            self.pages.open(question)
