"""The one thread that owns the game. Cameras, buttons and web requests only post to its queue."""

import queue
import time
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass, field
from typing import Protocol

from companion.table.actions import Action
from companion.table.table import Table
from companion.table.view import View
from companion.vision.sighting import Sighting

HEARTBEAT = 0.1  # seconds: the longest wait for an event, which paces the computer player and the watchdog


class Actor(Protocol):
    """The table, or something that passes these on to it."""

    def act(self, action: Action, shown: int | None = None) -> str: ...
    def pause(self, paused: bool) -> None: ...


@dataclass(frozen=True)
class Outcome:
    view: View
    refusal: str = ""  # why nothing happened
    stale: bool = False  # the action was made on an out-of-date view


@dataclass(frozen=True)
class _Request:
    action: Action
    revision: int | None
    fits: Callable[[View], bool] | None
    outcome: Future[Outcome] = field(default_factory=Future)


@dataclass(frozen=True)
class _ButtonDown:
    hold_seconds: float


@dataclass(frozen=True)
class _Pause:
    paused: bool


class Loop:
    """``view`` and the methods that post an event are safe on any thread, and never block."""

    def __init__(self, table: Table, clock: Callable[[], float] = time.monotonic) -> None:
        self._table = table
        self._clock = clock
        self._events: queue.SimpleQueue[Sighting | _Request | _ButtonDown | _Pause | None] = (
            queue.SimpleQueue()
        )
        self._watchers: list[Callable[[View], None]] = []
        self._dice_watchers: list[Callable[[Sighting], None]] = []
        self._stopped = False
        self.view = table.view
        self.actor: Actor = table  # a recording puts its witness here

    def watch(self, watcher: Callable[[View], None]) -> None:
        """Call this with the view now, and on the game's thread with each new one. It must not block."""
        self._watchers.append(watcher)
        watcher(self.view)

    def watch_dice(self, watcher: Callable[[Sighting], None]) -> None:
        """Call this on the game's thread with each sighting, before the table has it. It must not block."""
        self._dice_watchers.append(watcher)

    def see(self, sighting: Sighting) -> None:
        self._events.put(sighting)

    def press(self, action: Action, shown: int | None = None) -> None:
        """From the device. A tap is refused if the dice have changed the draft since revision ``shown``."""
        self._events.put(_Request(action, shown, None))

    def button_down(self, hold_seconds: float) -> None:
        self._events.put(_ButtonDown(hold_seconds))

    def pause(self, paused: bool) -> None:
        """While paused, the computer player and hands-free scoring wait."""
        self._events.put(_Pause(paused))

    def request(self, action: Action, seen: int | Callable[[View], bool]) -> Future[Outcome]:
        """From a phone. ``seen`` is the revision that the view must have, or a test that it must pass."""
        request = _Request(action, None, seen if callable(seen) else lambda view: view.revision == seen)
        self._events.put(request)
        return request.outcome

    def stop(self) -> None:
        """End ``run`` once the events before this one are handled. Safe in a signal handler."""
        self._events.put(None)

    def run(self, heartbeat: Callable[[], None] = lambda: None) -> None:
        while not self._stopped:
            self.step(HEARTBEAT)
            heartbeat()

    def drain(self) -> None:
        """Handle every event that is waiting."""
        while self.step():
            pass

    def step(self, wait: float = 0.0) -> bool:
        """Handle one event, if one comes within ``wait`` seconds."""
        try:
            event = self._events.get(timeout=wait)
        except queue.Empty:
            self._table.tick(self._clock())
            self._publish()
            return False
        self._table.tick(self._clock())
        self._publish()
        if event is None:
            self._stopped = True
        elif isinstance(event, Sighting):
            for watcher in self._dice_watchers:
                watcher(event)
            self._table.see(event)
            self._publish()
        elif isinstance(event, _ButtonDown):
            self._table.button_down(event.hold_seconds)
        elif isinstance(event, _Pause):
            self.actor.pause(event.paused)
            self._publish()
        elif event.outcome.set_running_or_notify_cancel():
            event.outcome.set_result(self._serve(event))
        return True

    def _serve(self, request: _Request) -> Outcome:
        if request.fits and not request.fits(self.view):
            return Outcome(self.view, "The table has moved on: look again", stale=True)
        refusal = self.actor.act(request.action, request.revision)
        self._publish()
        return Outcome(self.view, refusal)

    def _publish(self) -> None:
        if self._table.view is not self.view:
            self.view = self._table.view
            for watcher in self._watchers:
                watcher(self.view)
