"""The table: takes sightings, presses and actions, and keeps the view that says where things stand."""

import random
from collections.abc import Callable, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass, field, replace

from companion.errors import CompanionError
from companion.games.catalogue import Setup
from companion.games.corrections import fix_die, propose
from companion.games.log import Correction, Log
from companion.games.moves import FACES, IllegalMove, Keep, Move, Roll
from companion.table import evening
from companion.table.actions import Action, Command, Correct, FixDie, NewGame, Photo, Pick, Press, Resume
from companion.table.coach import Coach
from companion.table.computer import Computer
from companion.table.draft import Commit, Draft
from companion.table.entering import choosing
from companion.table.ledger import Ledger
from companion.table.menus import by_hand, past
from companion.table.menus.main import Menus
from companion.table.pages import Deed, Go, Item, Open, Pages, Swap, reading_page
from companion.table.presenting import PASSING, Tap, game_view, weigh_tap
from companion.table.prompts import prompts_for
from companion.table.showing import showing
from companion.table.sitting import Sitting
from companion.table.view import Cue, Invitation, View
from companion.table.worker import AtOnce
from companion.vision.sighting import Scene, Sighting

DOUBLE_TAP_SECONDS = 0.5  # a second tap this soon after one that did something is a nervous finger
PATIENCE_SECONDS = 1.5  # a tap waits this long for dice to settle or a hand to leave
SAVE_AGAIN_SECONDS = 10.0  # between tries while the disk refuses


class Refused(CompanionError):
    """A press or action that changes nothing, and why."""


@dataclass(frozen=True)
class Equipment:
    """What this device has, and its owner's choices."""

    players: Sequence[str] = ()
    coach: bool = False
    muted: bool | None = None  # None without a buzzer
    shut_down: Callable[[], None] | None = None
    worker: Executor = field(default_factory=AtOnce)
    rng: random.Random = field(default_factory=random.SystemRandom)


class Table:
    def __init__(self, ledger: Ledger, equipment: Equipment | None = None) -> None:
        self._ledger = ledger
        self._has = equipment or Equipment()
        self._coach = Coach(self._has.worker, self._has.coach)
        self._computer = Computer(self._has.worker, self._has.rng)
        self._muted = self._has.muted
        self._pages = Pages()
        self._sitting: Sitting | None = None
        self._left_game: int | None = None  # the one that a rematch or new game replaced, for undo
        self._sighting = Sighting(Scene.NO_CAMERA)
        self._invitation: Invitation | None = None
        self._message = ""
        self._now = self._save_again_at = 0.0
        self._deaf_until = -1.0
        self._waiting: tuple[float, Draft] | None = (
            None  # a tap's deadline, and the draft that it was made on
        )
        self._replaced: tuple[int, Draft] | None = (
            None  # the last draft that the dice changed, and its last revision
        )
        self._meaning: object = None
        self.invite: Callable[[], Invitation] | None = None  # set once there is a page that phones can join
        self.view = View()
        self._show()

    @property
    def computer_playing(self) -> bool:
        """It waits while a menu is open."""
        return self._sitting is not None and self._sitting.computers_turn and not self._pages.opened

    def resume(self) -> None:
        """Take up the last unfinished game or, failing that, show how the last one ended."""
        current = self._ledger.current()
        log = None if current is None else self._ledger.resume(current)
        found = (current, log) if current is not None and log else None
        if found is None or found[1].game.over:
            found = evening.last_unfinished(self._ledger) or found
        if found:
            self._sit(*found)
        self._show()

    def start(self, setup: Setup) -> None:
        """Raises ``BadSetup``."""
        self._sit(*evening.begin(setup, self._ledger, self._has.rng))
        self._show()

    def see(self, sighting: Sighting) -> None:
        before, self._sighting = self._sighting, sighting
        if sitting := self._sitting:
            draft = sitting.draft
            sitting.see(sighting)
            if sitting.draft.meaning != draft.meaning:
                self._replaced = self.view.revision, draft
                self._pages.dice_changed(thrown=sitting.draft.fresh_roll)
                self._message = ""
            elif (sighting.scene, len(sighting.dice)) != (
                before.scene,
                len(before.dice),
            ) and self.view.cue is Cue.REFUSED:
                self._message = ""
        if self._waiting and sighting.scene not in PASSING:
            self._attempt(self._tap_after_waiting)
        else:
            self._show()

    def tick(self, now: float) -> None:
        """Let time pass. ``now`` is in seconds, on a clock that never jumps."""
        self._now = now
        if self._waiting and now >= self._waiting[0]:
            self._attempt(self._tap_after_waiting)
        if (sitting := self._sitting) is None:
            return
        if not sitting.stored and now >= self._save_again_at:
            self._save_again_at = now + SAVE_AGAIN_SECONDS
            sitting.save_again()
            self._show()
        if self.computer_playing:
            self._let_computer_play(sitting)
        if self._hear_coach(sitting):
            self._show()

    def act(self, action: Action, shown: int | None = None) -> str:
        """Returns why nothing happened, or "". ``shown`` is the revision of the view that the player saw."""
        if action is Press.TAP and (self._waiting or self._now < self._deaf_until):
            return "One tap is enough"
        self._waiting = None
        return self._attempt(
            lambda: self._press(action, shown) if isinstance(action, Press) else self._do(action)
        )

    def _attempt(self, deed: Callable[[], None]) -> str:
        before, self._message = self._sitting and self._sitting.log, ""
        try:
            deed()
        except CompanionError as refusal:
            reason = str(refusal)
            self._message = reason[:1].upper() + reason[1:]
            self._show(Cue.REFUSED)
            return self._message
        after = self._sitting and self._sitting.log
        if before and after and before.setup is after.setup and len(after.lines) > len(before.lines):
            prompts = prompts_for(after.game)
            self._show(prompts.cue(before.game, after.game), prompts.call(before.game, after.game))
        else:
            self._show()
        return ""

    def _press(self, press: Press, shown: int | None) -> None:
        # A press that was made before the screen caught up with the dice acts on what was showing.
        replaced = self._replaced
        stale = replaced[1] if replaced and shown is not None and shown <= replaced[0] else None
        if self._invitation:
            self._invitation = None
        elif stale and not self._pages.opened and (stale.question or self._pages.top):
            raise Refused("The dice changed: look again")
        elif self._pages.top and press is Press.HOLD:
            self._pick(self._pages.cursor)
        elif self._pages.top:
            self._pages.advance()
        elif press is Press.HOLD:
            self._pages.open(self._menus().main(self._playing()))
        else:
            self._tap(stale)

    def _tap(self, made_on: Draft | None, patient: bool = True) -> None:
        sitting = self._playing()
        tap, reason = weigh_tap(sitting, self._sighting)
        draft = sitting.draft
        if tap is Tap.WAIT and patient:
            self._waiting = self._now + PATIENCE_SECONDS, made_on or draft
            return
        if tap in (Tap.REFUSE, Tap.WAIT):
            if draft.problem and draft.thrown:
                sitting.redraft(sitting.area.refuse(draft.thrown.ids))
            raise Refused(reason)
        if made_on and not draft.follows_from(made_on):
            raise Refused("The dice changed: look again")
        self._deaf_until = self._now + DOUBLE_TAP_SECONDS
        if tap is Tap.COMMIT:
            sitting.commit(draft.whole.commit(sitting.area))
        else:
            self._open_list(sitting)

    def _tap_after_waiting(self) -> None:
        waiting, self._waiting = self._waiting, None
        self._tap(waiting and waiting[1], patient=False)

    def _open_list(self, sitting: Sitting) -> None:
        game = sitting.draft.end.game
        if sitting.game.over:
            self._pages.open(self._menus().after_game(sitting))
        elif game.dice_due and not sitting.computers_turn:
            self._pages.open(by_hand.roll_page(game))
        elif game.choosable and not sitting.computers_turn:
            self._pages.open(by_hand.keepers_page(game))
        else:
            self._pages.open(self._menus().main(sitting))

    def _pick(self, index: int) -> None:
        page = self._pages.top
        if page is None or not 0 <= index < len(page.items):
            raise Refused("That list has closed")
        match page.items[index][1]:
            case Go.BACK:
                self._pages.back()
            case Go.CLOSE:
                self._pages.close()
            case Go.MENU:
                self._pages.open(self._menus().main(self._playing()))
            case Open(opened):
                self._pages.open(opened())
            case Swap() as swap:
                self._pages.swap(swap, index)
            case deed:
                self._do(deed)

    def _do(self, deed: Deed) -> None:
        self._invitation = None
        if isinstance(deed, Pick):
            return self._pick(deed.index)
        if deed is Command.NEXT:
            return self._pages.advance() if self._pages.top else self._open_list(self._playing())
        if isinstance(deed, NewGame):
            # A set-up that is refused leaves its list open, to be mended.
            return self._change_game(*evening.begin(deed.setup, self._ledger, self._has.rng))
        self._pages.close()
        match deed:
            case Command():
                self._command(deed)
            case Resume(game_id):
                if (log := self._ledger.resume(game_id)) is None:
                    raise Refused(f"Game {game_id} cannot be opened")
                self._change_game(game_id, log)
            case Commit():
                self._playing().commit(deed)
            case Correction():
                self._playing().correct(deed)
            case Correct(start, count, moves):
                self._correct(self._playing(), start, count, moves)
            case FixDie(index, face):
                self._fix(self._playing(), index, face)
            case Photo(dice, count_sure):
                self._photograph(self._playing(), dice, count_sure)
            case Move():
                self._playing().enter(deed)
        return None

    def _command(self, command: Command) -> None:
        match command:
            case Command.COACH:
                self._coach.on = not self._coach.on
            case Command.MUTE:
                self._muted = not self._muted
            case Command.PHONE if self.invite:
                self._invitation = self.invite()
            case Command.SHUT_DOWN if self._has.shut_down:
                self._has.shut_down()
                self._message = "Shutting down. Unplug when the screen is dark and the green light stops"
            case Command.PHONE | Command.SHUT_DOWN:
                raise Refused("This device cannot do that")
            case _:
                self._game_command(command, self._playing())

    def _game_command(self, command: Command, sitting: Sitting) -> None:
        match command:
            case Command.UNDO if self._left_game is not None and not sitting.log.entries:
                self._do(Resume(self._left_game))
                self._left_game = None
            case Command.UNDO:
                self._message = f"Undone: {sitting.undo()}"
            case Command.REDO:
                sitting.redo()
            case Command.KEEP_ALL:
                sitting.enter(Keep(*choosing(sitting.draft).game.choosable))
            case Command.DISCARD:
                sitting.forget()
            case Command.ACCEPT:
                sitting.accept()
            case Command.HINT:
                self._coach.ask_hint(sitting.draft.end.game)
            case Command.REVIEW:
                self._coach.ask_review(sitting.log)
            case Command.REMATCH:
                self._do(NewGame(evening.rematch(sitting.log)))

    def _correct(self, sitting: Sitting, start: int, count: int, moves: Sequence[Move]) -> None:
        proposal = propose(sitting.log, start, count, moves)
        if proposal.question:
            self._pages.open(past.misfit_page(proposal))
        else:
            sitting.correct(proposal.entry)

    def _fix(self, sitting: Sitting, index: int, face: int) -> None:
        shown = showing(sitting.draft, sitting.area)
        if not 0 <= index < len(shown.dice) or face not in FACES:
            raise Refused("There is no such die to fix")
        die = shown.dice[index]
        fixed = sitting.area if die.id is None else sitting.area.fix({die.id: face})
        if not shown.locked:
            sitting.redraft(fixed)
        elif die.face is not None and die.face != face:
            roll = max(at for at, line in enumerate(sitting.log.lines) if isinstance(line.move, Roll))
            proposal = propose(sitting.log, *fix_die(sitting.log, roll, die.face, face))
            if proposal.question:
                self._pages.open(past.misfit_page(proposal))
            else:
                sitting.correct(proposal.entry, fixed)

    def _photograph(
        self, sitting: Sitting, dice: Sequence[tuple[int | None, bool, int | None]], count_sure: bool
    ) -> None:
        if not dice:
            raise Refused("I see no dice in that photo")
        if sitting.game.over or sitting.computers_turn:
            raise IllegalMove("no roll of yours is due")
        sitting.redraft(sitting.area.photograph(dice, count_sure))

    def _playing(self) -> Sitting:
        if self._sitting is None:
            raise Refused("No game is in play: start one")
        return self._sitting

    def _change_game(self, game_id: int, log: Log) -> None:
        self._left_game = self._sitting.game_id if self._sitting else None
        self._sit(game_id, log)

    def _sit(self, game_id: int, log: Log) -> None:
        self._sitting = Sitting(self._ledger, game_id, log, self._sighting)
        self._pages.close()
        if log.game.draws_lots and not log.entries:
            self._message = f"{log.game.to_play} starts"

    def _let_computer_play(self, sitting: Sitting) -> None:
        game = sitting.game
        intended = self._computer.intends(game)
        move = self._computer.play(game, sitting.log.setup.computers[game.to_play], self._now)
        if move is not None:
            self._attempt(lambda: sitting.play_for_computer(move))
        elif self._computer.intends(game) is not intended:
            self._show()

    def _hear_coach(self, sitting: Sitting) -> bool:
        """Take in what the coach has worked out. True if there was anything."""
        if hint := self._coach.hint(sitting.draft.end.game):
            self._message = hint
        if lines := self._coach.review(sitting.log):
            self._pages.open(reading_page("Review", lines))
        return self._coach.follow(sitting.game) or bool(hint or lines)

    def _menus(self) -> Menus:
        switches: list[Item] = [(f"Turn the coach {'off' if self._coach.on else 'on'}", Command.COACH)]
        if self._muted is not None:
            switches.append((f"Turn the sound {'on' if self._muted else 'off'}", Command.MUTE))
        if self.invite:
            switches.append(("Join by phone", Command.PHONE))
        return Menus(
            self._ledger, self._sitting, self._has.players, switches, self._has.shut_down is not None
        )

    def _show(self, cue: Cue | None = None, call: str = "") -> None:
        sitting, view = self._sitting, View(headline="Dice Companion")
        if sitting:
            self._hear_coach(sitting)
            view = game_view(sitting, self._sighting, self._computer.intends(sitting.game))
        self._pages.stand(self._menus().standing())
        listing = self._pages.top.listing(self._pages.cursor) if self._pages.top else None
        if self._invitation:
            view = replace(view, tap="back", hold="back", ready=False)
        elif listing:
            view = replace(view, listing=listing, tap="next", hold="pick", ready=False)
        meaning = sitting and (sitting.game_id, len(sitting.log.entries), sitting.draft.meaning), listing
        changed, self._meaning = meaning != self._meaning, meaning
        no_camera = self._sighting.scene is Scene.NO_CAMERA and self._sighting.reason
        view = replace(
            view,
            revision=self.view.revision + changed,
            message=self._message or view.message,
            invitation=self._invitation,
            warning=self._ledger.warning or no_camera or view.warning,
            cue=cue,
            call=call,
            muted=bool(self._muted),
            chances=self._coach.chances,
            coach=self._coach.on,
            tally=tuple(self._ledger.tally()) if sitting and sitting.game.over else (),
        )
        if cue or view != self.view:
            self.view = view
