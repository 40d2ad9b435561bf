"""Notes what happens at the table: what players do, and what comes of it."""

import time
from collections import deque
from collections.abc import Callable
from dataclasses import asdict

from companion.devices.cameras.recent import CLIP_SECONDS
from companion.devices.cameras.recorder import RecordingSink
from companion.recording.misreads import find_misread
from companion.recording.notes import Checkpoint, write_action
from companion.store.codec import encode
from companion.table.actions import Action, Command, NewGame, Pick, Press, Resume, Upkeep
from companion.table.table import Table
from companion.vision.pictures import Picture


def checkpoint(table: Table) -> Checkpoint:
    view = table.view
    habits = table.session.drafter.habits.counts if table.session else {}
    counting = view.counter.target if view.counter else None
    return Checkpoint(view.log, view.game_id, habits, view.hands_free, view.coach, counting)


class Witness:
    """Stands between the loop and the table, on the game's thread."""

    def __init__(
        self, table: Table, *sinks: RecordingSink, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self._table = table
        self._sinks = sinks
        self._clock = clock
        self._last = checkpoint(table)
        self._menu_open = table.menu_open
        # When the sheet changed, and how long it was until then.
        self._growth: deque[tuple[float, int]] = deque(maxlen=100)
        self._mark(self._last)

    def act(self, action: Action, shown: int | None = None) -> str:
        table = self._table
        before, draft = table.view, table.session.draft if table.session else None
        self._note_action(action, shown)
        refusal = table.act(action, shown)
        self.look()
        if not refusal:
            since = self._clock() - CLIP_SECONDS
            lines = len(before.log.lines) if before.log else 0
            first_line = min([lines, *(length for when, length in self._growth if when >= since)])
            if misread := find_misread(action, before, draft, table.view, first_line):
                self._note(correction=asdict(misread))
        return refusal

    def pause(self, paused: bool) -> None:
        self._note(paused=paused)
        self._table.pause(paused)

    def photo(self, picture: Picture) -> None:
        """From a phone. Safe on any thread."""
        for sink in self._sinks:
            sink.photo(picture)

    def look(self, *_: object) -> None:
        """Call it with each new view."""
        last, now = self._last, checkpoint(self._table)
        if self._menu_open and not self._table.menu_open:
            self._note(menu="closed")
        self._last, self._menu_open = now, self._table.menu_open
        if now.log and not (last.log and last.log.setup is now.log.setup):
            self._growth.clear()
            self._note(game=now.to_json())
        elif now.log and last.log and last.log is not now.log:
            self._growth.append((self._clock(), len(last.log.lines)))
            self._note(entries=encode(now.log.entries[len(last.log.entries) :]))
        elif (last.hands_free, last.coach, last.counting) == (now.hands_free, now.coach, now.counting):
            return
        self._mark(now)

    def _note_action(self, action: Action, shown: int | None) -> None:
        view = self._table.view
        if isinstance(action, NewGame | Resume | Upkeep):
            return  # these depend on the stored games, so the game that comes of them is noted instead
        if view.invitation and isinstance(action, Press):
            return  # it only puts the code away
        context: dict[str, object] = {}
        if shown is not None and shown < view.revision:
            context["behind"] = view.revision - shown
        if (listing := view.listing) and (isinstance(action, Press | Pick) or action is Command.NEXT):
            context["list"] = listing.title
            at = action.index if isinstance(action, Pick) else listing.cursor if action is Press.HOLD else -1
            if 0 <= at < len(listing.items):
                context["item"] = listing.items[at]
        self._note(press=write_action(action), **context)

    def _note(self, **event: object) -> None:
        for sink in self._sinks:
            sink.note(**event)

    def _mark(self, now: Checkpoint) -> None:
        for sink in self._sinks:
            sink.checkpoint(now.to_json)
