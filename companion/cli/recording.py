"""The game's side of a recording: what is noted beside the frames, and how it is played again."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any

from companion.devices.cameras.recorder import Recorder
from companion.devices.cameras.replay import Lost, Marked, Pressed, Recording
from companion.errors import CompanionError
from companion.games.catalogue import Setup
from companion.games.log import Log, Source
from companion.settings.schema import Polygon
from companion.store.codec import decode_entry, encode
from companion.table.actions import Action, Command, Confirm, FixDie, Photo, Pick
from companion.table.loop import Loop
from companion.table.script import Handle, Picture, parse, words
from companion.table.view import View
from companion.vision.frame import Frame
from companion.vision.sighting import Scene, Sighting
from companion.vision.tracker import Tracker


def describe_start(log: Log) -> dict[str, object]:
    setup = log.setup
    start = {"game": setup.game, "players": setup.players, "first": setup.first, "rules": dict(setup.rules)}
    return {**start, "entries": [encode(entry) for entry in log.entries]}


def starting_log(recording: Recording) -> Log:
    """The game as it stood when the recording began. A computer's moves replay as if entered by hand."""
    start: Mapping[str, Any] = recording.setup
    try:
        setup = Setup(start["game"], tuple(start["players"]), start["first"], start["rules"])
        return Log.start(setup, (decode_entry(entry, setup.game) for entry in start.get("entries", ())))
    except (LookupError, TypeError, AttributeError, ValueError) as error:
        raise CompanionError(f"the recording does not describe a game: {error}") from error


def _in_words(action: Action) -> str:
    """A script's words, and some more for what only the second button and the page can do."""
    match action:
        case Command():
            return f"command {action.value}"
        case Pick(index):
            return f"pick {index}"
        case Confirm(turn):
            return f"confirm {turn}"
        case Photo(roll):
            return words(roll)
        case FixDie(index, face):
            return f"fix {index} {face}"
    return words(action)


def _from_words(press: str, game: str | None) -> Action | None:
    """None for a comment."""
    try:
        match press.split():
            case ["command", name]:
                return Command(name)
            case ["pick", index]:
                return Pick(int(index))
            case ["confirm", turn]:
                return Confirm(int(turn))
            case ["fix", index, face]:
                return FixDie(int(index), int(face))
        action = parse(press, game)
    except (ValueError, CompanionError) as error:
        raise CompanionError(f"the recording has a press that means nothing: {press[:40]!r}") from error
    return None if isinstance(action, Handle | Picture) else action


class Witness:
    """Notes each press and action, and the computer's moves, in the words of a script."""

    def __init__(self, recorder: Recorder, warn: Callable[[str], None]) -> None:
        self._recorder = recorder
        self._warn = warn
        self._log: Log | None = None
        self._warned = False

    def action(self, action: Action) -> None:
        self._recorder.press(_in_words(action))

    def view(self, view: View) -> None:
        before, self._log = self._log, view.log
        grew = before and view.log and len(view.log.entries) == len(before.entries) + 1
        for line in view.log.lines[len(before.lines) :] if grew and before and view.log else ():
            if line.source is Source.COMPUTER:
                self.action(line.move)
        if self._recorder.problem and not self._warned:
            self._warned = True
            self._warn(self._recorder.problem)


class Replay:
    """Plays a recording through a tracker and the game's loop, on the recording's own clock."""

    def __init__(self) -> None:
        self.sighting = Sighting(Scene.NO_CAMERA)
        self.now = 0.0
        self.frame: Frame | None = None
        self.roll_area: Polygon = ()

    def play(
        self, recording: Recording, tracker: Tracker, loop: Loop, press: Callable[[Action], None]
    ) -> Iterator[float]:
        """Yields the time of each event just before it happens, so that the caller can set the pace."""
        began, self.roll_area = self.now, ()
        loop.see(Sighting(Scene.NO_CAMERA))  # a new tracker knows nothing of the dice before it
        for event in recording.replay():
            yield began + event.time
            self.now = began + event.time
            sighting = None
            if isinstance(event, Pressed):
                if (
                    action := _from_words(event.press, loop.view.game.name if loop.view.game else None)
                ) is not None:
                    press(action)
            elif isinstance(event, Lost):
                sighting = tracker.lose(event.reason)
            elif isinstance(event, Marked):
                self.roll_area = event.roll_area
                sighting = tracker.lose("") if self.frame else None
                tracker.set_roll_area(event.roll_area)
            else:
                self.frame, sighting = event, tracker.update(event)
            if sighting:
                self.sighting = sighting
                loop.see(sighting)
            loop.drain()
