"""The table's ledger: every step on disk before it is shown, and play going on when that cannot be."""

import sqlite3
import uuid
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from pathlib import Path
from typing import Any, Self, TypeVar

from companion.games.log import Log
from companion.games.words import capital
from companion.store import changes, evening, files, habits, players, records, rescue
from companion.store.counts import GameCounter, evening_topic
from companion.store.database import CHECK_LATER, Database
from companion.store.evening import Moment, StoredEvening
from companion.store.faults import FAULTS, DamagedGame, FolderInUse, MissingGame, NewerFile, cause
from companion.store.habits import Counts
from companion.store.players import MOST_NAMES
from companion.store.records import LARGEST_ID, Record

MOST_UNFINISHED = 8  # a list that one button can walk

T = TypeVar("T")


@dataclass
class _Held:
    """A game in memory: the one in play, or one that the disk has yet to take."""

    log: Log
    record: Record
    counter: GameCounter = field(default_factory=GameCounter)
    saved: bool = False


class Store:
    """Implements ``companion.table.ledger.Ledger``. Use it on the thread that opened it."""

    def __init__(self, database: Database, clock: Callable[[], Moment]) -> None:
        self._database = database
        self._clock = clock
        self._held: dict[int, _Held] = {}  # in the order of play
        self._unreadable: set[int] = set()
        self._fault = ""
        self._notice = ""
        self._announced: Path | None = None
        self._evening: StoredEvening | None = None
        self._learnt: Counts = {}  # not written yet

    @classmethod
    def open(
        cls, folder: Path | str, clock: Callable[[], Moment] = evening.now, check_later: float = CHECK_LATER
    ) -> Self:
        """Raises ``CompanionError`` if the folder is in use, is no folder, or is a newer version's."""
        folder = Path(folder).absolute()
        files.check_folder(folder)
        store = cls(Database(folder, check_later), clock)
        try:
            store._database.open()
        except (FolderInUse, NewerFile):
            store._database.close()
            raise
        except FAULTS as error:
            store._fault = f"Not saved: {cause(error, folder)}"
        return store

    def save_all(self) -> bool:
        """Try once more. True if every step of every game is on disk."""
        return self._flush()

    def close(self) -> None:
        self._flush()
        self._database.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def warning(self) -> str:
        kept = self._database.kept
        news = f"Saved games were damaged: kept as {kept.name}" if kept and kept != self._announced else ""
        return self._fault or news or self._notice

    def begin(self, log: Log) -> int:
        if any(held.record.over for held in self._held.values()):
            # News of damage has been on the screen for a whole game.
            self._announced, self._notice = self._database.kept, ""
        highest = self._read(records.highest_id, None)
        # While the disk cannot even be read, any positive id might be a stored game's.
        game_id = min([0, *self._held]) - 1 if highest is None else max([highest, *self._held]) + 1
        started = datetime.now().astimezone().isoformat(timespec="seconds")
        counter, number = GameCounter(), self._step(None)
        record = Record.of(log, uuid.uuid4().hex, started, number, counter.count(log, number))
        self._held[game_id] = _Held(log, record, counter)
        self._flush()
        return game_id

    def save(self, game_id: int, log: Log) -> bool:
        held = self._held.get(game_id) or self._load(game_id)
        if held is None:
            return False
        self._held[game_id] = held
        old = held.record
        if len(log.entries) != old.entries:
            number = self._step(old.evening)
            if old.over and log.game.over:
                number = old.evening  # mending an old result does not make it tonight's
            record = Record.of(log, old.uuid, old.started, number, held.counter.count(log, number))
            held.record = replace(record, renames=old.renames)
            held.log, held.saved = log, False
        return self._flush()

    def resume(self, game_id: int) -> Log | None:
        already = game_id == self.current()
        held = self._held.pop(game_id, None) or self._load(game_id)
        if held is None:
            return None
        held.saved &= already
        self._held[game_id] = held
        self._flush()
        return held.log

    def current(self) -> int | None:
        if self._held:
            return next(reversed(self._held))
        sql = "SELECT id FROM games WHERE NOT removed ORDER BY taken_up DESC LIMIT 1"
        row = self._read(lambda db: db.execute(sql).fetchone(), None)
        return row and row[0]

    def unfinished(self) -> Sequence[tuple[int, str]]:
        sql = (
            "SELECT id, record, checksum FROM games WHERE NOT over AND NOT removed "
            "ORDER BY taken_up DESC LIMIT ?"
        )
        rows = self._read(lambda db: db.execute(sql, (2 * MOST_UNFINISHED,)).fetchall(), list[Any]())
        games = {held.record.uuid: (game_id, held.record) for game_id, held in reversed(self._held.items())}
        for row in rows:
            try:
                record = Record.from_row(*row)
            except DamagedGame:
                continue
            games.setdefault(record.uuid, (row[0], record))
        return [
            (game_id, f"{record.title}, turn {record.turn}: {record.standing}")
            for game_id, record in games.values()
            if not record.over and game_id not in self._unreadable
        ][:MOST_UNFINISHED]

    def names(self) -> Sequence[str]:
        stored = self._read(players.recent_names, None) or []
        held = [held.record for held in reversed(self._held.values())]
        playing = [name for record in held for name in record.players if name not in record.setup.computers]
        names: dict[str, str] = {}
        for name in playing + stored:
            names.setdefault(name.casefold(), name)
        return list(names.values())[:MOST_NAMES]

    def habits(self, players: Sequence[str]) -> Counts:
        keys = {player.casefold() for player in players}
        stored = self._read(lambda db: habits.read(db, keys), None) or {}
        return {**stored, **{key: counts for key, counts in self._learnt.items() if key[0] in keys}}

    def learn(self, counts: Counts) -> None:
        self._learnt = {**self._learnt, **counts}

    def tally(self) -> Sequence[tuple[str, int]]:
        tonight = self._tonight()
        if tonight.has_lapsed(self._clock()):
            return []
        topic = evening_topic(tonight.number)
        stored = self._read(lambda db: records.total_rows(db, topic), None) or []
        names = {player: name for player, name, _, _ in stored}
        wins = Counter({player: count for player, _, _, count in stored})
        for held in list(self._held.values()):
            if not held.saved:
                names |= {players.key(name, held.record.setup): name for name in held.record.players}
                wins.update({key[1]: n for key, n in self._not_stored(held).items() if key[0] == topic})
        labels = players.labels(names)
        tally = [(labels[player], count) for player, count in wins.items() if count > 0]
        return sorted(tally, key=lambda pair: (-pair[1], pair[0].casefold()))

    def rename(self, old: str, new: str, game_id: int | None) -> tuple[int, str]:
        return self._change(lambda db: changes.rename(db, old, new, game_id))

    def remove(self, game_id: int) -> tuple[int, str]:
        return self._change(lambda db: changes.remove(db, game_id))

    def take_back(self, change: int) -> str:
        return self._change(lambda db: changes.take_back(db, change))

    def _change(self, change: Callable[[sqlite3.Connection], T]) -> T:
        """Unlike a step of play, this is on disk or has not happened. The game in play is then read again."""

        def write(db: sqlite3.Connection) -> T:
            rescue.go_on(db, self._database.folder, batch=LARGEST_ID)
            self._write(db, tonight)
            return change(db)

        tonight = self._tonight()
        try:
            answer = self._database.write(write)
        except FAULTS as error:
            raise changes.NotChanged(f"not changed: {cause(error, self._database.folder)}") from None
        self._held, self._learnt, self._fault = {}, {}, ""
        return answer

    def _not_stored(self, held: _Held) -> Counter[tuple[str, str, str]]:
        counts = held.record.totals
        if found := self._read(lambda db: records.by_uuid(db, held.record.uuid), None):
            counts.subtract(found[1].totals)
        return counts

    def _tonight(self) -> StoredEvening:
        if self._evening is None:
            row = self._read(
                lambda db: db.execute("SELECT number, boot, uptime FROM evening").fetchone(), None
            )
            match row:
                case (int(number), str(boot), float(uptime)):
                    self._evening = StoredEvening(number, Moment(boot, uptime))
                case _:
                    self._evening = StoredEvening()
        return self._evening

    def _step(self, in_game_of: int | None) -> int:
        self._evening = self._tonight().after_step(self._clock(), in_game_of)
        return self._evening.number

    def _load(self, game_id: int) -> _Held | None:
        def load(db: sqlite3.Connection) -> tuple[Record, Log] | None:
            try:
                return records.load(db, game_id)
            except DamagedGame:
                self._unreadable.add(game_id)
                self._notice = f"Game {game_id} is damaged: kept, but cannot be played"
            except MissingGame as missing:
                self._notice = capital(str(missing))
            return None

        if (found := self._read(load, None)) is None:
            return None
        record, log = found
        held = _Held(log, record, saved=True)
        held.counter.count(log, record.evening)  # now, so that the first press has nothing to catch up on
        return held

    def _read(self, query: Callable[[sqlite3.Connection], T], otherwise: T) -> T:
        try:
            answer = self._database.read(query)
        except FAULTS as error:
            self._fault = self._fault or f"Saved games cannot be read: {cause(error, self._database.folder)}"
            return otherwise
        if self._database.needs_rewrite and self._evening and not self._fault:
            self._flush()
        return answer

    def _flush(self) -> bool:
        behind = self._database.needs_rewrite or not all(held.saved for held in self._held.values())
        if self._held and (behind or self._fault or self._learnt):
            tonight = self._tonight()
            try:
                self._database.write(lambda db: self._write(db, tonight))
            except FAULTS as error:
                self._fault = f"Not saved: {cause(error, self._database.folder)}"
                return not behind
            self._fault, self._learnt = "", {}
        self._held = dict(list(self._held.items())[-1:])
        for held in self._held.values():
            held.saved = True
        return True

    def _write(self, db: sqlite3.Connection, tonight: StoredEvening) -> None:
        # The file says what is stored, not our memory: a commit that reported failure may have got through,
        # and the file may be a new one.
        for game_id, held in self._held.items():
            _write_game(db, game_id, held)
        habits.write(db, self._learnt)
        db.execute(
            "INSERT OR REPLACE INTO evening VALUES (1, ?, ?, ?)",
            (tonight.number, tonight.last_step.boot, tonight.last_step.uptime),
        )


def _write_game(db: sqlite3.Connection, game_id: int, held: _Held) -> None:
    """Store the rest of a game, and make it the one that was last in play."""
    record = held.record
    game_id, stored = records.by_uuid(db, record.uuid) or (_free_id(db, game_id), None)
    latest = db.execute("SELECT id, taken_up FROM games ORDER BY taken_up DESC LIMIT 1").fetchone() or (0, 0)
    taken_up = max(latest[1] + (latest[0] != game_id), 1)
    if stored and (game_id, taken_up) != latest:
        db.execute("UPDATE games SET taken_up = ? WHERE id = ?", (taken_up, game_id))
        players.seat(db, record.players, record.setup, taken_up)
    done = stored.entries if stored else 0
    if not stored or done < record.entries:
        rows = records.new_entry_rows(held.log.entries[done:], done)
        records.write(db, game_id, record, rows, stored, taken_up)


def _free_id(db: sqlite3.Connection, wanted: int) -> int:
    taken = wanted < 0 or db.execute("SELECT 1 FROM games WHERE id = ?", (wanted,)).fetchone()
    return records.highest_id(db) + 1 if taken else wanted
