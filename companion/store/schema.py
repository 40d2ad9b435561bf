"""The tables, and how an older file is brought up to date."""

import sqlite3

from companion.store import records

APPLICATION_ID = 0x44494345  # "DICE" in the file's header

# Script n makes version n out of version n - 1. A released script never changes: add one, and a fixture.
MIGRATIONS: tuple[str, ...] = (
    f"""
    PRAGMA application_id = {APPLICATION_ID};
    CREATE TABLE games (
        id INTEGER PRIMARY KEY,
        uuid TEXT NOT NULL UNIQUE,
        taken_up INTEGER NOT NULL,  -- highest for the game that was last in play
        over INTEGER NOT NULL,
        record TEXT NOT NULL,       -- JSON: the set-up, the result so far and what it adds to the totals
        checksum INTEGER NOT NULL
    );
    CREATE INDEX games_in_play ON games (taken_up);
    CREATE INDEX games_unfinished ON games (taken_up) WHERE NOT over;
    CREATE TABLE entries (
        game_id INTEGER NOT NULL,
        number INTEGER NOT NULL,
        entry TEXT NOT NULL,        -- JSON; never changed or deleted
        checksum INTEGER NOT NULL,
        PRIMARY KEY (game_id, number)
    ) WITHOUT ROWID;
    CREATE TABLE totals (           -- the sum of every game's counts, so that statistics replay nothing
        topic TEXT NOT NULL,
        player TEXT NOT NULL,
        measure TEXT NOT NULL,
        value INTEGER NOT NULL,
        PRIMARY KEY (topic, player, measure)
    ) WITHOUT ROWID;
    CREATE TABLE players (
        player TEXT PRIMARY KEY,    -- the name, case-folded; from version 2, after a tab for a computer
        name TEXT NOT NULL,
        computer INTEGER NOT NULL,
        taken_up INTEGER NOT NULL,
        seat INTEGER NOT NULL
    ) WITHOUT ROWID;
    CREATE INDEX players_recent ON players (taken_up DESC, seat) WHERE NOT computer;
    CREATE TABLE evening (          -- one row: when the latest step was made
        id INTEGER PRIMARY KEY CHECK (id = 1),
        number INTEGER NOT NULL,
        boot TEXT NOT NULL,
        uptime REAL NOT NULL
    );
    CREATE TABLE rescue (           -- one row while games are being copied out of a damaged file
        file TEXT NOT NULL,
        next_id INTEGER NOT NULL
    );
    """,
    # From version 2 on a line may be marked as guessed, which version 1 cannot read.
    """
    CREATE TABLE habits (
        player TEXT PRIMARY KEY,    -- the name, case-folded
        counts TEXT NOT NULL        -- JSON: by habit, how often the player did it each way
    ) WITHOUT ROWID;
    ALTER TABLE games ADD COLUMN removed INTEGER NOT NULL DEFAULT 0;
    CREATE TABLE changes (          -- renamed players and removed games, until that is undone
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        change TEXT NOT NULL,       -- JSON
        checksum INTEGER NOT NULL
    );
    """,
)
CONVERSIONS = {2: records.set_computers_apart}  # by version: what its script cannot do in SQL


def latest() -> int:
    return len(MIGRATIONS)


def version_of(db: sqlite3.Connection) -> int:
    return db.execute("PRAGMA user_version").fetchone()[0]


def migrate(db: sqlite3.Connection) -> None:
    """Each version is one transaction, so a power cut leaves a whole file of some version."""
    for done in range(version_of(db), latest()):
        with db:
            db.executescript(f"BEGIN IMMEDIATE; {MIGRATIONS[done]}; PRAGMA user_version = {done + 1}")
            if convert := CONVERSIONS.get(done + 1):
                convert(db)


def in_memory(source: sqlite3.Connection | None = None) -> sqlite3.Connection:
    """An up-to-date database in memory: an empty one, or a copy of ``source``."""
    db = sqlite3.connect(":memory:", isolation_level=None)
    if source:
        source.backup(db)
    migrate(db)
    return db
