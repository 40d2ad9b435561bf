"""A game's row and its entries: every statement that reads or writes them."""

import json
import sqlite3
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Self

from companion.errors import CompanionError
from companion.games.catalogue import Setup, spec_named, spec_of
from companion.games.game import BadSetup
from companion.games.log import Entry, Line, Log
from companion.games.moves import IllegalMove, Join, Version1Join
from companion.games.records import Score
from companion.store import players
from companion.store.codec import checksum, decode_entry, decode_setup, dump, encode
from companion.store.counts import Counts
from companion.store.faults import DamagedGame, MissingGame
from companion.store.renaming import Renaming, renamed, with_lines

LARGEST_ID = 2**63 - 1  # SQLite's
_UNREADABLE = (ValueError, LookupError, TypeError, CompanionError)


@dataclass(frozen=True)
class Record:
    """All that is known of a game without replaying it."""

    uuid: str
    setup: Setup
    started: str  # ISO 8601 by the device's clock; shown, but never used for order
    evening: int  # of its latest step, or of its end
    entries: int
    title: str
    players: tuple[str, ...]
    scores: tuple[Score, ...]
    turn: int
    over: bool
    winners: tuple[str, ...]
    result: str  # "Ann won", or "" while unfinished
    counts: Counts
    renames: tuple[Renaming, ...] = ()  # the fields above have the new names
    removed: bool = False  # it is out of the history and the statistics, and kept for an undo

    @classmethod
    def of(cls, log: Log, uuid: str, started: str, evening: int, counts: Counts) -> Self:
        game, spec = log.game, spec_of(log.game)
        return cls(
            uuid=uuid,
            setup=log.setup,
            started=started,
            evening=evening,
            entries=len(log.entries),
            title=game.title,
            players=game.players,
            scores=spec.records.scores(game),
            turn=game.turn,
            over=game.over,
            winners=game.winners,
            result=spec.words.result(game) if game.over else "",
            counts=counts,
        )

    @property
    def standing(self) -> str:
        """Such as "Ann 3, Bo 5"."""
        pairs = zip(self.players, self.scores, strict=True)
        return ", ".join(f"{name} {score}".strip() for name, score in pairs)

    @property
    def totals(self) -> Counts:
        """What it adds to the statistics."""
        counts = () if self.removed else self.counts.items()
        return Counter({(topic, players.key(who, self.setup), what): n for (topic, who, what), n in counts})

    def to_text(self) -> str:
        counts = [[*key, amount] for key, amount in self.counts.items()]
        return dump(vars(self) | {"setup": encode(self.setup), "counts": counts})

    @classmethod
    def from_row(cls, game_id: int, text: str, check: int) -> Self:
        if checksum(text) != check:
            raise DamagedGame(game_id)
        try:
            data = json.loads(text)
            data["setup"] = decode_setup(data["setup"])
            data["counts"] = Counter({tuple(count[:3]): count[3] for count in data["counts"]})
            data["renames"] = tuple(Renaming(*rename) for rename in data.get("renames", ()))
            return cls(**data | {key: tuple(data[key]) for key in ("players", "scores", "winners")})
        except _UNREADABLE:
            raise DamagedGame(game_id) from None


def by_id(db: sqlite3.Connection, game_id: int) -> Record | None:
    if not 0 < game_id <= LARGEST_ID:
        return None
    row = db.execute("SELECT id, record, checksum FROM games WHERE id = ?", (game_id,)).fetchone()
    return row and Record.from_row(*row)


def by_uuid(db: sqlite3.Connection, uuid: str) -> tuple[int, Record] | None:
    row = db.execute("SELECT id, record, checksum FROM games WHERE uuid = ?", (uuid,)).fetchone()
    return row and (row[0], Record.from_row(*row))


def every(db: sqlite3.Connection, containing: str = "") -> Iterator[tuple[int, Record]]:
    """Each record that can be read, if its JSON has this text in it."""
    sql = "SELECT id, record, checksum FROM games WHERE instr(record, ?)"
    for row in db.execute(sql, (containing,)):
        with suppress(DamagedGame):
            yield row[0], Record.from_row(*row)


def highest_id(db: sqlite3.Connection) -> int:
    """Counting games that still wait in a damaged file."""
    sql = "SELECT max(ifnull((SELECT max(id) FROM games), 0), ifnull((SELECT max(next_id) FROM rescue), 0))"
    return db.execute(sql).fetchone()[0]


def entry_rows(db: sqlite3.Connection, game_id: int, record: Record) -> list[tuple[int, str, int]]:
    """Raises ``DamagedGame`` unless all are there, each as it was written."""
    sql = "SELECT number, entry, checksum FROM entries WHERE game_id = ? ORDER BY number"
    rows = db.execute(sql, (game_id,)).fetchall()
    sound = all(check == checksum(at, text) for at, (_, text, check) in enumerate(rows))
    if not sound or len(rows) != record.entries:
        raise DamagedGame(game_id)
    return rows


def load(db: sqlite3.Connection, game_id: int) -> tuple[Record, Log] | None:
    record = by_id(db, game_id)
    return None if record is None or record.removed else (record, replay(db, game_id, record))


def replay(db: sqlite3.Connection, game_id: int, record: Record) -> Log:
    try:
        spec_named(record.setup.game)
    except BadSetup as missing:
        raise MissingGame(game_id, str(missing)) from None
    texts = [text for _, text, _ in entry_rows(db, game_id, record)]
    try:
        entries = [decode_entry(json.loads(text), record.setup.game) for text in texts]
        return _as_scored(record, renamed(entries, record.renames))
    except _UNREADABLE:
        raise DamagedGame(game_id) from None


def _as_scored(record: Record, entries: list[Entry]) -> Log:
    """A game in which someone joined is replayed by the rule that gives its stored scores."""

    def by_old_rule(line: Line) -> Line:
        return replace(line, move=Version1Join(line.move.name)) if isinstance(line.move, Join) else line

    with suppress(IllegalMove):
        log = Log.start(record.setup, entries)
        if spec_of(log.game).records.scores(log.game) == record.scores:
            return log
    return Log.start(record.setup, with_lines(entries, by_old_rule))


def new_entry_rows(entries: Iterable[Entry], first: int) -> list[tuple[int, str, int]]:
    texts = enumerate((dump(encode(entry)) for entry in entries), first)
    return [(number, text, checksum(number, text)) for number, text in texts]


def write(
    db: sqlite3.Connection,
    game_id: int,
    record: Record,
    rows: Iterable[tuple[int, str, int]],
    stored: Record | None,
    taken_up: int,
) -> None:
    """Add entries to a game that is ``stored`` so far, and move the totals by the difference."""
    if stored:
        update(db, game_id, record, stored)
    elif db.execute("SELECT 1 FROM entries WHERE game_id = ?", (game_id,)).fetchone():
        raise DamagedGame(game_id)  # stray entries would spoil the new game
    else:
        text = record.to_text()
        row = (game_id, record.uuid, taken_up, record.over, text, checksum(text), record.removed)
        db.execute("INSERT INTO games VALUES (?, ?, ?, ?, ?, ?, ?)", row)
        move_totals(db, record.totals, Counter())
    db.executemany("INSERT INTO entries VALUES (?, ?, ?, ?)", ((game_id, *row) for row in rows))
    if not record.removed and (not stored or stored.players != record.players):
        players.seat(db, record.players, record.setup, taken_up)


def update(db: sqlite3.Connection, game_id: int, record: Record, stored: Record) -> None:
    text = record.to_text()
    sql = "UPDATE games SET over = ?, record = ?, checksum = ?, removed = ? WHERE id = ?"
    db.execute(sql, (record.over, text, checksum(text), record.removed, game_id))
    move_totals(db, record.totals, stored.totals)


def move_totals(db: sqlite3.Connection, now: Counts, before: Counts) -> None:
    change = now.copy()
    change.subtract(before)
    db.executemany(
        "INSERT INTO totals VALUES (?, ?, ?, ?) ON CONFLICT DO UPDATE SET value = value + excluded.value",
        ((*key, amount) for key, amount in change.items() if amount),
    )


def seat_again(db: sqlite3.Connection, keys: Collection[str]) -> None:
    """Note these players from the latest game that each is in now. One who is in none is forgotten."""
    missing = set(keys)
    db.executemany("DELETE FROM players WHERE player = ?", ((key,) for key in missing))
    sql = "SELECT taken_up, id, record, checksum FROM games WHERE NOT removed ORDER BY taken_up DESC"
    for taken_up, *row in db.execute(sql):
        if not missing:
            break
        with suppress(DamagedGame):
            record = Record.from_row(*row)
            if found := missing & {players.key(name, record.setup) for name in record.players}:
                players.seat(db, record.players, record.setup, taken_up)
                missing -= found


def set_computers_apart(db: sqlite3.Connection) -> None:
    """Version 1 counted a computer player's results under its bare name."""
    keys: set[str] = set()
    for _, record in every(db, containing='"computers":{"'):
        move_totals(db, record.totals, record.counts)
        for name in record.setup.computers:
            keys |= {name.casefold(), players.key(name, record.setup)}
    seat_again(db, keys)


def totals(db: sqlite3.Connection, topic: str) -> dict[str, dict[str, int]]:
    """A topic's measures by player's name. Those that are nobody's are under ""."""
    rows = total_rows(db, topic)
    labels = players.labels({player: name for player, name, _, _ in rows})
    found: dict[str, dict[str, int]] = {}
    for player, _, measure, value in rows:
        found.setdefault(labels[player], {})[measure] = value
    return found


def total_rows(db: sqlite3.Connection, topic: str) -> list[tuple[str, str, str, int]]:
    """Each is a player's key and name, a measure and its value."""
    return db.execute(
        "SELECT CAST(player AS TEXT), ifnull(name, player), measure, value FROM totals "
        "LEFT JOIN players USING (player) WHERE topic = ? AND value > 0 AND typeof(value) = 'integer'",
        (topic,),
    ).fetchall()
