"""The table: takes sightings, presses and actions, and keeps the view that says where things stand."""

from collections.abc import Callable
from dataclasses import replace

from companion.drafting.hands_free import Finished
from companion.errors import CompanionError
from companion.games.catalogue import Setup, spec_of
from companion.table.actions import Action, Pick, Press, Refused
from companion.table.computer import Computer
from companion.table.counter.tool import RollCounter
from companion.table.equipment import Equipment, Switches
from companion.table.evening import Evening
from companion.table.handler import ActionHandler
from companion.table.ledger import Ledger
from companion.table.menus.main import Menus
from companion.table.menus.pages import Pages, notice_page, reading_page
from companion.table.presenter import game_view
from companion.table.session import GameSession
from companion.table.taps import BLIND, LOOK_AGAIN, PASSING, Taps, plays_on
from companion.table.timers import Countdown, Hold
from companion.table.view import Cue, Invitation, View, WifiInvitation
from companion.vision.sighting import Scene, Sighting

__all__ = ["Equipment", "Table"]

SAVE_AGAIN_SECONDS = 10.0  # between tries while the disk refuses


class Table:
    def __init__(self, ledger: Ledger, equipment: Equipment | None = None) -> None:
        equipment = equipment or Equipment()
        self._evening = Evening(ledger, equipment.rng, equipment.hands_free)
        self._switches = Switches(equipment)
        self._menus = Menus(self._evening, self._switches, equipment.players)
        self._pages = Pages()
        self._counter = RollCounter(self._evening, self._switches, self._pages)
        self._handler = ActionHandler(self._evening, self._switches, self._menus, self._pages, self._counter)
        self._computer = equipment.computer or Computer(equipment.worker, equipment.rng)
        self._taps = Taps()
        self._countdown, self._hold = Countdown(), Hold()
        self._message = ""
        self._paused = False
        self._save_again_at = 0.0
        self._meaning: object = None  # of the view: its revision rises when this changes
        self.view = View()
        self._refresh()

    @property
    def session(self) -> GameSession | None:
        return self._evening.session

    @property
    def invite(self) -> Callable[[], Invitation] | None:
        """Set once there is a page that phones can join."""
        return self._switches.invite

    @invite.setter
    def invite(self, invite: Callable[[], Invitation]) -> None:
        self._switches.invite = invite
        self._refresh()

    @property
    def computer_playing(self) -> bool:
        return self.session is not None and self.session.computers_turn and not self._waits

    @property
    def _waits(self) -> bool:
        """Nothing moves by itself while a menu is open, or a dialog on a phone, or the counter."""
        return self._paused or self._pages.opened or self._counter.on

    @property
    def menu_open(self) -> bool:
        return self._pages.opened

    def close_menu(self) -> None:
        if self._pages.opened:
            self._pages.close()
            self._refresh()

    def pause(self, paused: bool) -> None:
        self._paused = paused
        self._refresh()

    def resume(self, unfinished_first: bool = False) -> None:
        self._message = self._evening.resume(unfinished_first)
        if self.session and not self.session.game.over:
            self.session.note_restart()
        self._refresh()

    def start(self, setup: Setup) -> None:
        """Raises ``BadSetup``."""
        self._message = self._evening.start(setup)
        self._pages.close()
        self._refresh()

    def tell(self, title: str, text: str) -> None:
        """Show something that is too long for a message, until a hold or a throw."""
        self._pages.open(notice_page(title, text))
        self._refresh()

    def see(self, sighting: Sighting) -> None:
        before, self._evening.sighting = self._evening.sighting, sighting
        if self._counter.on:
            self._counter.see(sighting)
            self._message = ""
        elif session := self.session:
            draft = session.draft
            session.see(sighting)
            looks_different = (sighting.scene, len(sighting.dice)) != (before.scene, len(before.dice))
            if session.draft.meaning != draft.meaning:
                self._taps.dice_changed(draft, self.view.revision)
                self._pages.dice_changed(thrown=session.draft.fresh_roll or bool(session.draft.taken_back))
                self._message = ""
            elif looks_different and self.view.cue is Cue.REFUSED:
                self._message = ""
        if self._taps.waiting and sighting.scene not in PASSING:
            self._attempt(self._end_wait)
        elif (session := self.session) and (finished := self._finished(session)) and finished.at_once:
            self._attempt(session.commit_finished)
        else:
            self._refresh()

    def tick(self, now: float) -> None:
        """Let time pass. ``now`` is in seconds, on a clock that never jumps."""
        self._taps.now = now
        if self._taps.overdue:
            self._attempt(self._end_wait)
        if (self._countdown.seconds_left(now), self._hold.progress(now)) != (
            self.view.countdown,
            self.view.holding,
        ):
            self._refresh()
        if news := self._switches.wifi_news(now, playing=self.session is not None):
            self._message = "" if self._switches.invitation else news
            self._refresh()
        if (session := self.session) is None:
            return
        if self._countdown.has_run_out(now):
            self._attempt(session.commit_finished)
        if not session.stored and now >= self._save_again_at:
            self._save_again_at = now + SAVE_AGAIN_SECONDS
            session.save_again()
            self._refresh()
        if self.computer_playing:
            self._let_computer_play(session, now)
        if self._hear_coach(session):
            self._refresh()

    def button_down(self, hold_seconds: float) -> None:
        """The button is down, and will make a hold if it stays so for this long."""
        self._hold.begin(self._taps.now, hold_seconds)
        self._hold_the_list_still()

    def act(self, action: Action, shown: int | None = None) -> str:
        """Returns why nothing happened, or "". ``shown`` is the revision of the view that the player saw."""
        self._hold.end()
        if action is Press.TAP and self._taps.deaf:
            return "One tap is enough"
        self._taps.cancel()
        self._hold_the_list_still()
        invited = self._switches.dismiss(action)
        if not isinstance(action, Press):
            return self._attempt(lambda: self._handler.do(action))
        return self._attempt(lambda: None if invited else self._press(action, shown))

    def _hold_the_list_still(self) -> None:
        """Someone is using the list, so no countdown may change it under their finger."""
        if self._pages.top:
            self._countdown.restart(self._taps.now)

    def _attempt(self, change: Callable[[], str | None]) -> str:
        """Do something that may be refused, and show what came of it. ``change`` may return a message."""
        before = self.session and self.session.log
        try:
            self._message = change() or ""
        except CompanionError as refusal:
            reason = str(refusal)
            self._message = reason[:1].upper() + reason[1:]
            self._refresh(Cue.REFUSED)
            return self._message
        after = self.session and self.session.log
        if before and after and before.setup is after.setup and after.lines[len(before.lines) :]:
            words = spec_of(after.game).words
            self._refresh(words.cue(before.game, after.game), words.call(before.game, after.game))
        else:
            self._refresh()
        return ""

    def _press(self, press: Press, shown: int | None) -> str | None:
        # A press that was made before the screen caught up with the dice acts on what was showing.
        outdated = self._taps.outdated(shown)
        page = self._pages.top
        if outdated and page and not (self._pages.opened or page.question):
            raise Refused(LOOK_AGAIN)
        if page and press is Press.HOLD:
            return self._handler.do(Pick(self._pages.cursor))
        if self._list_takes_taps:
            self._pages.advance()
        elif press is Press.HOLD:
            self._handler.open_menu()
        elif self._counter.on:
            self._counter.tap()
        elif self._taps.tap(self._evening.playing, self._evening.sighting, outdated):
            self._handler.open_list()
        return None

    @property
    def _list_takes_taps(self) -> bool:
        """A question never stops the game."""
        page = self._pages.top
        return page is not None and not (page.question and plays_on(self._evening.playing))

    def _finished(self, session: GameSession) -> Finished | None:
        """What may commit itself. It waits while a hand is in view or a menu is open."""
        busy = self._waits or self._evening.sighting.scene in BLIND
        return None if busy else session.drafter.finished

    def _end_wait(self) -> None:
        if self._taps.end_wait(self._evening.playing, self._evening.sighting):
            self._handler.open_list()

    def _let_computer_play(self, session: GameSession, now: float) -> None:
        game = session.game
        intended = self._computer.intends(game)
        move = self._computer.play(game, session.log.setup.computers[game.to_play], now)
        if move is not None:
            self._attempt(lambda: session.play_for_computer(move))
        elif self._computer.intends(game) is not intended:
            self._refresh()

    def _hear_coach(self, session: GameSession) -> bool:
        """Take in what the coach has worked out. True if there was anything."""
        coach = self._switches.coach
        if hint := coach.hint(session.draft.before_keep.game):
            self._message = hint
        if lines := coach.review(session.log):
            self._pages.open(reading_page("Review", lines))
        return coach.follow(session.game) or bool(hint or lines)

    def _refresh(self, cue: Cue | None = None, call: str = "") -> None:
        """After any change: bring the coach and the table's own list up to date, then the view."""
        if session := self.session:
            self._hear_coach(session)
        self._pages.stand(self._counter.question() if self._counter.on else self._menus.standing())
        self._countdown.follow(session and self._finished(session), self._taps.now)
        view = self._present(cue, call or self._counter.call())
        meaning = (
            session and (session, len(session.log.entries), session.draft.meaning),
            view.listing,
            view.counter,
        )
        changed, self._meaning = meaning != self._meaning, meaning
        view = replace(view, revision=self.view.revision + changed)
        if cue or view != self.view:
            self.view = view

    def _present(self, cue: Cue | None, call: str) -> View:
        """The view of things as they are. This changes nothing."""
        session, sighting, switches = self.session, self._evening.sighting, self._switches
        view = View(headline="Dice Companion")
        if session:
            view = game_view(session, sighting, self._computer.intends(session.game))
        view = self._counter.covering(view) if self._counter.on else view
        if switches.invitation:
            onward = isinstance(switches.invitation, WifiInvitation)
            view = replace(view, tap="next" if onward else "back", hold="back", ready=False)
        elif page := self._pages.top:
            view = replace(view, listing=page.listing(self._pages.cursor), hold="pick")
            view = replace(view, tap="next", ready=False) if self._list_takes_taps else view
        no_camera = sighting.scene is Scene.NO_CAMERA and sighting.reason
        return replace(
            view,
            message=self._message or view.message,
            invitation=switches.invitation,
            warning=self._evening.ledger.warning or no_camera or view.warning or switches.mistake,
            mistake=switches.mistake,
            can_undo=self._evening.can_undo,
            cue=cue,
            call=call,
            muted=bool(switches.muted),
            has_buzzer=switches.muted is not None,
            can_shut_down=switches.shut_down is not None,
            chances=switches.coach.chances,
            coach=switches.coach.on,
            hands_free=self._evening.hands_free,
            countdown=self._countdown.seconds_left(self._taps.now),
            holding=self._hold.progress(self._taps.now),
            tally=tuple(self._evening.ledger.tally()) if session and session.game.over else (),
        )
