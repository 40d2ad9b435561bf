"""Looking after stored games: renaming a player, removing a game, and taking either back.

Each function is for use inside one transaction. A change that cannot be made raises ``NotChanged``.
"""

import json
import sqlite3
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace

from companion.errors import CompanionError
from companion.games.catalogue import spec_of
from companion.games.words import count_of
from companion.store import players, records
from companion.store.codec import checksum, dump
from companion.store.faults import DamagedGame, MissingGame
from companion.store.records import Record
from companion.store.renaming import Renaming, renamed

TABLE = "changes"


class NotChanged(CompanionError):
    pass


@dataclass(frozen=True)
class Change:
    """What was done, with all that it takes to undo it."""

    words: str
    removed: str = ""  # the game's uuid
    new_name: str = ""
    old_names: dict[str, str] = field(default_factory=dict)  # by each game's uuid
    habits_from: str = ""  # the player whose habits went to the new name


def remove(db: sqlite3.Connection, game_id: int) -> tuple[int, str]:
    """The change's number, and what it did in words."""
    record = _readable(db, game_id)
    _rewrite(db, [(game_id, record)], lambda _, old: replace(old, removed=True))
    verb = "Deleted" if record.over else "Discarded"
    return _note(db, Change(f"{verb} game {game_id} ({record.title}: {record.standing})", record.uuid))


def rename(db: sqlite3.Connection, old: str, new: str, game_id: int | None) -> tuple[int, str]:
    """In one game, or a person in all. If the new name is another person's, the two become one."""
    if game_id is None:
        games = [pair for pair in records.every(db) if old.casefold() in _keys(pair[1])]
    else:
        games = [(game_id, _readable(db, game_id))]
    old_names = {record.uuid: name for _, record in games if (name := _spelling(record, old))}
    if not old_names:
        raise NotChanged(f"nobody is called {old}")
    if set(old_names.values()) == {new}:
        raise NotChanged(f"{new} has that name already")
    _rewrite(db, games, lambda number, record: _renamed(db, number, record, old, new))
    left_behind = not db.execute("SELECT 1 FROM players WHERE player = ?", (old.casefold(),)).fetchone()
    habits_from = old if left_behind and _move_habits(db, old, new) else ""
    where = count_of(len(games), "game") if game_id is None else f"game {game_id}"
    return _note(db, Change(f"Renamed {old} to {new} in {where}", "", new, old_names, habits_from))


def take_back(db: sqlite3.Connection, number: int) -> str:
    change = dict(recent(db)).get(number)
    if change is None:
        raise NotChanged("that has been undone already")

    def undone(game_id: int, record: Record) -> Record:
        if change.removed:
            return replace(record, removed=False)
        if not _spelling(record, change.new_name):
            raise NotChanged(f"{change.new_name} is no longer in game {game_id}: undo the later change first")
        return _renamed(db, game_id, record, change.new_name, change.old_names[record.uuid])

    found = (records.by_uuid(db, uuid) for uuid in change.old_names or [change.removed])
    _rewrite(db, [*filter(None, found)], undone)
    if change.habits_from:
        _move_habits(db, change.new_name, change.habits_from)
    db.execute(f"DELETE FROM {TABLE} WHERE id = ?", (number,))
    return f"Undone: {change.words[0].lower()}{change.words[1:]}"


def recent(db: sqlite3.Connection) -> list[tuple[int, Change]]:
    """The changes that stand, newest first."""
    rows = db.execute(f"SELECT id, change, checksum FROM {TABLE} ORDER BY id DESC")
    return [(number, Change(**json.loads(text))) for number, text, check in rows if checksum(text) == check]


def _note(db: sqlite3.Connection, change: Change) -> tuple[int, str]:
    text = dump(vars(change))
    cursor = db.execute(f"INSERT INTO {TABLE} VALUES (NULL, ?, ?)", (text, checksum(text)))
    return cursor.lastrowid or 0, change.words


def _readable(db: sqlite3.Connection, game_id: int) -> Record:
    try:
        record = records.by_id(db, game_id)
    except DamagedGame as damage:
        raise NotChanged(str(damage)) from None
    if record is None or record.removed:
        raise NotChanged(f"there is no game {game_id}")
    return record


def _keys(record: Record) -> set[str]:
    return {players.key(name, record.setup) for name in record.players}


def _spelling(record: Record, name: str) -> str | None:
    return next((player for player in record.players if player.casefold() == name.casefold()), None)


def _rewrite(
    db: sqlite3.Connection, games: Iterable[tuple[int, Record]], change: Callable[[int, Record], Record]
) -> None:
    concerned: set[str] = set()
    for game_id, stored in games:
        record = change(game_id, stored)
        records.update(db, game_id, record, stored)
        concerned |= _keys(stored) ^ _keys(record) or _keys(record)
    records.seat_again(db, concerned)


def _renamed(db: sqlite3.Connection, game_id: int, record: Record, old: str, new: str) -> Record:
    old = _spelling(record, old) or old
    if _spelling(record, new) not in (None, old):
        raise NotChanged(f"{old} and {new} both play in game {game_id}, so they are two players")
    rename = Renaming(record.entries, old, new)
    counts = {
        (topic, new.casefold() if player == old.casefold() else player, measure): amount
        for (topic, player, measure), amount in record.counts.items()
    }
    return replace(
        record,
        setup=rename.in_setup(record.setup),
        players=tuple(map(rename.swap, record.players)),
        winners=tuple(map(rename.swap, record.winners)),
        result=_renamed_result(db, game_id, record, rename),
        counts=Counter(counts),
        renames=(*record.renames, rename),
    )


def _renamed_result(db: sqlite3.Connection, game_id: int, record: Record, rename: Renaming) -> str:
    """Replaying is slow, so it is for a result in which the name might be part of other words."""
    if record.result.count(rename.old) == (rename.old in record.winners):
        return record.result.replace(rename.old, rename.new)
    try:
        log = records.replay(db, game_id, record)
    except (DamagedGame, MissingGame):
        return record.result.replace(rename.old, rename.new)
    game = log.start(rename.in_setup(log.setup), renamed([*log.entries], [rename])).game
    return spec_of(game).words.result(game)


def _move_habits(db: sqlite3.Connection, old: str, new: str) -> bool:
    """Unless the new name has habits of its own."""
    sql = "UPDATE OR IGNORE habits SET player = ? WHERE player = ?"
    return db.execute(sql, (new.casefold(), old.casefold())).rowcount > 0
