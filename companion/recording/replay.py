"""Plays a recording through a tracker and a table of its own, on the recording's clock.

The dice and the presses are understood afresh. Where that leads to another sheet than the recorded one, the
replay says so and goes on from the recorded sheet, so that later presses still mean what they meant.
"""

import random
from collections.abc import Callable, Iterator

from companion.devices.cameras.replay import Event, Lost, Marked, Noted, Photographed, Pressed, Recording
from companion.games.catalogue import Level
from companion.games.game import Game
from companion.games.log import Log, Source, Step
from companion.games.moves import Move
from companion.recording.notes import Checkpoint, read_action, understanding
from companion.settings.schema import Polygon
from companion.store.codec import decode_entry
from companion.store.store import Store
from companion.table.actions import Action, Command, Pick, Press, Resume
from companion.table.background import AtOnce
from companion.table.computer import Computer
from companion.table.counter.requests import Aim
from companion.table.loop import Loop
from companion.table.script import words
from companion.table.table import Equipment, Table
from companion.vision.frame import Frame
from companion.vision.sighting import Scene, Sighting
from companion.vision.tracker import Tracker
from companion.vision.tracker.area_reader import DiceReader


class _RecordedComputer(Computer):
    """Makes the recorded moves in place of its own."""

    following = False
    due: Move | None = None

    def play(self, game: Game, level: Level, now: float) -> Move | None:
        if not self.following:
            return super().play(game, level, now)
        move, self.due = self.due, None
        return move


def _moves(log: Log) -> list[Move]:
    return [line.move for line in log.lines]


def _same_game(one: Log | None, other: Log) -> bool:
    return one is not None and one.setup == other.setup and _moves(one) == _moves(other)


class Replay:
    """``tell`` is given a line for each correction, photo, and difference from the recorded game."""

    def __init__(self, store: Store, reader: DiceReader, tell: Callable[[str], None]) -> None:
        self._store, self._reader, self._tell = store, reader, tell
        self._computer = _RecordedComputer(AtOnce(), random.Random())
        self._table = Table(store, Equipment(computer=self._computer))
        self._recorded: Log | None = None  # as far as the recording has told it; version 1 does not
        self._games: dict[int | None, int | None] = {}  # the recording's ids, and ours
        self._began = self.now = 0.0
        self.loop = Loop(self._table, lambda: self.now)
        self.sighting = Sighting(Scene.NO_CAMERA)
        self.frame: Frame | None = None
        self.roll_area: Polygon = ()
        self.differences = 0

    def play(self, recording: Recording) -> Iterator[float]:
        """Sets the game up at once. Then yields the time of each event just before it happens."""
        self._began, self.roll_area, self._games = self.now, (), {}
        self._computer.following = recording.version > 1
        self.loop.pause(False)
        self.loop.see(Sighting(Scene.NO_CAMERA))  # a new tracker knows nothing of the dice before it
        self._take_up(Checkpoint.from_json(recording.setup), afresh=True)
        return self._events(recording, Tracker(self._reader))

    def _events(self, recording: Recording, tracker: Tracker) -> Iterator[float]:
        for event in recording.replay():
            yield self._began + event.time
            self.now = self._began + event.time
            if sighting := self._follow(event, tracker, recording):
                self.sighting = sighting
                self.loop.see(sighting)
            self.loop.drain()
        self._check_sheet()

    def _follow(self, event: Event, tracker: Tracker, recording: Recording) -> Sighting | None:
        match event:
            case Pressed():
                self._press(event)
            case Noted():
                self._heed(event)
            case Photographed(_, name):
                reading = self._reader.read(recording.picture(name))
                faces = " ".join(str(face or "symbol") for face in reading.faces) or "no dice"
                self._say(f"{name} reads {faces}{'' if reading.sure else ' (unsure)'}")
            case Lost(_, reason):
                return tracker.lose(reason)
            case Marked(_, corners):
                gap = tracker.lose("") if self.frame else None
                self.roll_area = corners
                tracker.set_roll_area(corners)
                return gap
            case Frame():
                self.frame = event
                return tracker.update(event)
        return None

    def _press(self, press: Pressed) -> None:
        view = self.loop.view
        action = read_action(press.press, view.game.name if view.game else "")
        if press.listing is not None:
            # Lists differ from one device and release to the next, so an item is found by its words.
            listing = view.listing
            if not listing or listing.title != press.listing or press.item not in (None, *listing.items):
                return
            if press.item and not (action is Press.HOLD and listing.items[listing.cursor] == press.item):
                action = Pick(listing.items.index(press.item))
        if action is not None:
            self.loop.press(action, view.revision - press.behind)

    def _heed(self, note: Noted) -> None:
        if note.kind == "game":
            self._take_up(Checkpoint.from_json(note.value))
        elif note.kind == "menu":
            self._table.close_menu()
        elif note.kind == "paused":
            self.loop.pause(bool(note.value))
        elif note.kind == "correction":
            with understanding("has a damaged correction"):
                self._say(f"a player corrected “{note.value['seen']}” to “{note.value['right']}”")
        elif note.kind == "entries" and self._recorded:
            with understanding(f"has a move at {note.time:.1f} s that does not fit its game"):
                for entry in [decode_entry(data, self._recorded.setup.game) for data in note.value]:
                    self._recorded = self._recorded.append(entry)
                    if isinstance(entry, Step) and entry.lines[0].source is Source.COMPUTER:
                        self._computer.due = entry.lines[0].move
            self.loop.drain()
            self._computer.due = None
            self._check_sheet()

    def _check_sheet(self) -> None:
        recorded, ours = self._recorded, self.loop.view.log
        if recorded is None or ours is None or _same_game(ours, recorded):
            return
        pairs = enumerate(zip(_moves(ours), _moves(recorded), strict=False))
        start = next((n for n, (a, b) in pairs if a != b), min(len(ours.lines), len(recorded.lines)))
        here, there = ("; ".join(map(words, _moves(log)[start:])) or "nothing" for log in (ours, recorded))
        self.differences += 1
        self._say(f"the replay has “{here}” where the table had “{there}”, and goes on from the table's")
        self._do(Resume(self._store.begin(recorded)))

    def _sit(self, log: Log, checkpoint: Checkpoint) -> None:
        old, known = self._table.session, self._games.get(checkpoint.game_id)
        self._store.learn(checkpoint.habits)
        if known is not None and _same_game(self._store.resume(known), log):
            self._do(Resume(known))  # which brings back the draft that was parked with it
            return
        self._do(Resume(self._store.begin(log)))
        if old and old.game_id == known and self._table.session:  # its players were renamed
            self._table.session.carry_draft(old.drafter)
            self.loop.see(self.sighting)

    def _take_up(self, checkpoint: Checkpoint, afresh: bool = False) -> None:
        log = checkpoint.log
        self._recorded = log if self._computer.following else None
        if log and (afresh or not _same_game(self.loop.view.log, log)):
            self._sit(log, checkpoint)
        if checkpoint.counting and not self.loop.view.counter:
            self._do(Command.COUNT)
            self._do(Aim(checkpoint.counting))
        view = self.loop.view
        self._games[checkpoint.game_id] = view.game_id
        if view.hands_free != checkpoint.hands_free:
            self._do(Command.HANDS_FREE)
        if view.coach != checkpoint.coach:
            self._do(Command.COACH)

    def _do(self, action: Action) -> None:
        self.loop.press(action)
        self.loop.drain()

    def _say(self, news: str) -> None:
        printable = "".join(letter if letter.isprintable() else "?" for letter in news)
        self._tell(f"At {self.now - self._began:.1f} s, {printable}.")
