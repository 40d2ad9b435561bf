"""A game's row and its entries: every statement that reads or writes them."""

import json
import sqlite3
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

from companion.errors import CompanionError
from companion.games.catalogue import Setup, spec_named, spec_of
from companion.games.game import BadSetup
from companion.games.log import Entry, Log
from companion.games.records import Score
from companion.store.codec import checksum, decode_entry, decode_setup, dump, encode
from companion.store.counts import Counts
from companion.store.faults import DamagedGame, MissingGame

LARGEST_ID = 2**63 - 1  # SQLite's
MOST_NAMES = 30  # a club's worth; older ones can be typed again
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
    if (record := by_id(db, game_id)) is None:
        return None
    try:
        spec_named(record.setup.game)
    except BadSetup as missing:
        raise MissingGame(game_id, str(missing)) from None
    texts = [text for _, text, _ in entry_rows(db, game_id, record)]
    try:
        entries = [decode_entry(json.loads(text), record.setup.game) for text in texts]
        return record, Log.start(record.setup, entries)
    except _UNREADABLE:
        raise DamagedGame(game_id) from None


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
    text = record.to_text()
    if stored:
        sql = "UPDATE games SET over = ?, record = ?, checksum = ? WHERE id = ?"
        db.execute(sql, (record.over, text, checksum(text), game_id))
    elif db.execute("SELECT 1 FROM entries WHERE game_id = ?", (game_id,)).fetchone():
        raise DamagedGame(game_id)  # stray entries would spoil the new game
    else:
        row = (game_id, record.uuid, taken_up, record.over, text, checksum(text))
        db.execute("INSERT INTO games VALUES (?, ?, ?, ?, ?, ?)", row)
    db.executemany("INSERT INTO entries VALUES (?, ?, ?, ?)", ((game_id, *row) for row in rows))
    change = record.counts.copy()
    change.subtract(stored.counts if stored else {})
    db.executemany(
        "INSERT INTO totals VALUES (?, ?, ?, ?) ON CONFLICT DO UPDATE SET value = value + excluded.value",
        ((*key, amount) for key, amount in change.items() if amount),
    )
    if not stored or stored.players != record.players:
        seat_players(db, record, taken_up)


def seat_players(db: sqlite3.Connection, record: Record, taken_up: int) -> None:
    db.executemany(
        "INSERT INTO players VALUES (?1, ?2, ?3, ?4, ?5) ON CONFLICT DO UPDATE "
        "SET name = ?2, computer = ?3, taken_up = ?4, seat = ?5 WHERE taken_up <= ?4",
        (
            (name.casefold(), name, name in record.setup.computers, taken_up, seat)
            for seat, name in enumerate(record.players)
        ),
    )


def recent_names(db: sqlite3.Connection) -> list[str]:
    sql = "SELECT name FROM players WHERE NOT computer ORDER BY taken_up DESC, seat LIMIT ?"
    return [str(name) for (name,) in db.execute(sql, (MOST_NAMES,))]


def totals(db: sqlite3.Connection, topic: str) -> dict[str, dict[str, int]]:
    """A topic's measures by player's name. Those that are nobody's are under ""."""
    found: dict[str, dict[str, int]] = {}
    for name, measure, value in db.execute(
        "SELECT ifnull(name, player), measure, value FROM totals LEFT JOIN players USING (player) "
        "WHERE topic = ? AND value > 0 AND typeof(value) = 'integer'",
        (topic,),
    ):
        found.setdefault(name, {})[measure] = value
    return found
