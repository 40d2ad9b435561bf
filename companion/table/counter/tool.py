"""The counter at the table. While it is on, it has the camera and the button, and the game waits."""

from dataclasses import replace

from companion.drafting.weights import LOGO_FACES
from companion.table.actions import Command, Confirm, Correct, NewGame, Refused, Resume, Upkeep
from companion.table.counter.lists import counter_menu, logo_question
from companion.table.counter.requests import Aim, CounterRequest, CountLogo, CountPhoto, Recount, Verdict
from companion.table.counter.rolls import TARGETS, CounterView
from companion.table.counter.series import Series
from companion.table.equipment import SWITCHES, Switches
from companion.table.evening import Evening
from companion.table.menus.pages import Page, Pages, Request
from companion.table.taps import BLIND, PASSING
from companion.table.view import Tap, View
from companion.vision.sighting import Scene, Sighting

SETTINGS = (*SWITCHES, Command.HANDS_FREE)
NO_CAMERA = "No camera: take a photo on the page"


class RollCounter:
    def __init__(self, evening: Evening, switches: Switches, pages: Pages) -> None:
        self._evening = evening
        self._switches = switches
        self._pages = pages
        self._series = Series()
        self._called = 0  # the number of the last roll that was called out
        self.on = False

    def see(self, sighting: Sighting) -> None:
        before = self._series.latest
        self._series.see(sighting)
        if (roll := self._series.latest) and not (before and before.number == roll.number):
            self._pages.close()

    def tap(self) -> None:
        self._series.aim(TARGETS[(TARGETS.index(self._series.target) + 1) % len(TARGETS)])

    def takes(self, request: Request) -> bool:
        """Carries out what is the counter's to do. While it is on, it refuses what would play the game."""
        if request is Command.COUNT:
            self.on = True
            self._series.logo = self._series.logo or self._players_logo()
            self._series.begin(self._evening.sighting)
        elif request is Command.STOP_COUNTING:
            self.stop()
        elif isinstance(request, CounterRequest):
            self._do(request)
        elif isinstance(request, NewGame | Resume):
            self.stop()
            return False
        elif not self.on or request in SETTINGS or isinstance(request, Correct | Confirm | Upkeep):
            return False
        elif request is Command.NEXT:
            self._pages.advance() if self._pages.top else self.tap()
            return True
        else:
            raise Refused("The game waits while rolls are counted")
        self._pages.close()
        return True

    def stop(self) -> None:
        """To the game it is as if the camera had been off: what lies there now is no throw."""
        if self.on and (session := self._evening.session):
            session.see(Sighting(Scene.NO_CAMERA))
            session.see(self._evening.sighting)
        self.on = False

    def menu(self) -> Page:
        return counter_menu(
            self._view, [item for item in self._switches.items() if item[1] is not Command.COACH]
        )

    def question(self) -> Page | None:
        roll = self._series.latest
        return logo_question(roll) if roll and roll.logo_in_doubt else None

    def call(self) -> str:
        """Words to speak, once for each roll."""
        roll = self._series.latest
        if roll is None or roll.number <= self._called or roll.logo_in_doubt:
            return ""
        self._called = roll.number
        return roll.call

    def covering(self, view: View) -> View:
        """The view with the counter in place of the game's turn."""
        counter, scene = self._view, self._evening.sighting.scene
        return replace(
            view,
            counter=counter,
            headline=counter.headline,
            dice=(),
            aside=(),
            draft="",
            message=NO_CAMERA if scene is Scene.NO_CAMERA and not counter.roll else "",
            warning=BLIND.get(scene, "") if scene not in PASSING else "",
            last="",
            tap="next target",
            tap_does=Tap.COMMIT,
            ready=False,
        )

    def _players_logo(self) -> int | None:
        """The face that those in the game have named for their logos, if they agree."""
        session = self._evening.session
        named = (
            set(filter(None, map(session.drafter.habits.logo, session.game.players))) if session else set()
        )
        return named.pop() if len(named) == 1 else None

    @property
    def _view(self) -> CounterView:
        series, session = self._series, self._evening.session
        roll = series.latest and replace(series.latest, target=series.target)
        way_out = "Back to the game" if session and not session.game.over else "Stop counting"
        return CounterView(series.target, roll, series.earlier, way_out)

    def _do(self, request: CounterRequest) -> None:
        series, roll = self._series, self._series.latest
        if not self.on:
            raise Refused("Counting has stopped: start it again first")
        match request:
            case Aim(target) if target in TARGETS:
                series.aim(target)
            case Aim():
                raise Refused(f"A target is from {TARGETS[0]} to {TARGETS[-1]}")
            case CountPhoto(dice, count_sure, number):
                series.add_photo(dice, count_sure, number)
            case _ if roll is None:
                raise Refused("No roll has been counted")
            case Recount(die, face) if roll and (
                any(one.id == die for one in roll.dice) or (face and die is None)
            ):
                series.fix(die, face)
            case Recount():
                raise Refused("There is no such die to fix")
            case CountLogo(face) if face in LOGO_FACES:
                series.name_logo(face)
            case CountLogo():
                raise Refused("A logo stands for the 6 or the 1")
            case Verdict.RIGHT:
                series.vouch()
            case Verdict.OTHERWISE:
                series.count_otherwise()
            case Verdict.DISCARD:
                series.discard()
