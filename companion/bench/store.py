"""Start-up, a press and statistics, with no stored games and with ten thousand."""

import os
import random
import sqlite3
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import replace
from itertools import islice
from pathlib import Path
from statistics import median

from companion.bench.figure import Figure
from companion.errors import CompanionError
from companion.games.catalogue import Setup
from companion.games.game import Game
from companion.games.log import Line, Log, Source, Step
from companion.games.moves import Keep, Move, Roll
from companion.store import files, records, schema
from companion.store.counts import GameCounter
from companion.store.records import Record
from companion.store.stats import statistics
from companion.store.store import Store

MANY = 10_000  # games
PATTERNS = 12  # different games that the history repeats
NAMES = ("Ann", "Bo", "Cy", "Di", "Ed", "Flo")
PRESSES = 60
REPEATS = 15
COPY_ENTRIES = "INSERT INTO entries SELECT ?, number, entry, checksum FROM entries WHERE game_id = ?"
ON_DISK = "/var/tmp"  # /tmp may be in memory, where a sync costs nothing


def _move(game: Game, rng: random.Random) -> Move:
    if game.dice_due:
        return Roll(*rng.choices(range(1, 7), k=game.dice_due))
    if game.rolled and game.name == "thirty":
        return Keep(*[face for face in game.rolled if face >= 5] or game.rolled[-1:])
    return game.legal_moves()[-1] if game.rolled else rng.choice(game.legal_moves())


def _play(setup: Setup, rng: random.Random) -> Iterator[Log]:
    """The log after each press of a whole game."""
    log = Log.start(setup)
    while not log.game.over:
        move = _move(log.game, rng)
        read = move.faces if isinstance(move, Roll) else None
        log = log.append(Step((replace(Line.of(log.game, move, Source.CAMERA), read=read),)))
        yield log


def fill(folder: Path, games: int) -> None:
    """Store this many finished games, in one transaction."""
    rng, patterns = random.Random(0), []
    for place in range(PATTERNS):
        *_, log = _play(Setup(("thirty", "scouting")[place % 2], tuple(rng.sample(NAMES, 2))), rng)
        record = Record.of(log, "", "2025-01-01T20:00:00+00:00", 1, GameCounter().count(log, 1))
        patterns.append((record, records.new_entry_rows(log.entries, 0)))
    folder.mkdir(exist_ok=True)
    with closing(sqlite3.connect(folder / files.DATABASE, isolation_level=None)) as db:
        schema.migrate(db)
        db.execute("BEGIN")
        for game_id in range(1, games + 1):
            place = (game_id - 1) % PATTERNS
            record, rows = patterns[place]
            record = replace(record, uuid=f"{rng.getrandbits(128):032x}")
            records.write(db, game_id, record, rows if game_id <= PATTERNS else (), None, game_id)
            if game_id > PATTERNS:
                db.execute(COPY_ENTRIES, (game_id, place + 1))
        db.execute("COMMIT")
        db.execute("PRAGMA journal_mode = WAL")


def _milliseconds(work: Callable[..., object], *arguments: object) -> float:
    start = time.perf_counter()
    work(*arguments)
    return 1000 * (time.perf_counter() - start)


def _press(store: Store, game_id: int, log: Log) -> None:
    if not store.save(game_id, log):
        raise CompanionError(f"the storage benchmark cannot run: {store.warning}")
    store.tally()


def _start_up(folder: Path) -> None:
    with Store.open(folder) as store:
        store.resume(store.current() or 0)
        store.tally(), store.names(), store.unfinished()


def _measure(folder: Path, label: str) -> list[Figure]:
    setup = Setup("thirty", NAMES[:3], rules={"limit": 200})
    with Store.open(folder) as store:
        game_id = store.begin(Log.start(setup))
        logs = islice(_play(setup, random.Random(1)), PRESSES)
        press = median(_milliseconds(_press, store, game_id, log) for log in logs)
    tasks: dict[str, Callable[[Path], object]] = {
        "Start-up: open and resume": _start_up,
        "Statistics": statistics,
    }
    return [Figure(f"Save a press, {label}", press, "ms")] + [
        Figure(f"{name}, {label}", median(_milliseconds(task, folder) for _ in range(REPEATS)), "ms")
        for name, task in tasks.items()
    ]


def measure() -> list[Figure]:
    with tempfile.TemporaryDirectory(dir=ON_DISK if os.access(ON_DISK, os.W_OK) else None) as name:
        empty, full = Path(name, "empty"), Path(name, "full")
        try:
            fill(full, MANY)
        except sqlite3.Error as error:
            raise CompanionError(f"the storage benchmark cannot fill {name}: {error}") from None
        pairs = zip(_measure(empty, "no past games"), _measure(full, f"{MANY:,} past games"), strict=True)
        size = (full / files.DATABASE).stat().st_size / MANY / 1000
        return [*(figure for pair in pairs for figure in pair), Figure("A stored game", size, "kB")]
