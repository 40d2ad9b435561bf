"""Start-up, a press and statistics, with no stored games and with ten thousand."""

import os
import random
import sqlite3
import tempfile
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, closing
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
REPEATS = 25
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


def _compare(name: str, rounds: Iterable[Sequence[float]]) -> list[Figure]:
    """Each round times both folders, so that a busy spell of the machine slows both alike."""
    labels = ("no past games", f"{MANY:,} past games")
    times = zip(labels, zip(*rounds, strict=True), strict=True)
    return [Figure(f"{name}, {label}", median(each), "ms") for label, each in times]


def _measure(*folders: Path) -> list[Figure]:
    setup = Setup("thirty", NAMES[:3], rules={"limit": 200})
    with ExitStack() as stack:
        stores = [stack.enter_context(Store.open(folder)) for folder in folders]
        games = [(store, store.begin(Log.start(setup))) for store in stores]
        logs = islice(_play(setup, random.Random(1)), PRESSES)
        figures = _compare(
            "Save a press", ([_milliseconds(_press, *game, log) for game in games] for log in logs)
        )
    for name, task in (("Open and resume", _start_up), ("Statistics", statistics)):
        figures += _compare(
            name, ([_milliseconds(task, folder) for folder in folders] for _ in range(REPEATS))
        )
    return figures


def measure() -> list[Figure]:
    with tempfile.TemporaryDirectory(dir=ON_DISK if os.access(ON_DISK, os.W_OK) else None) as name:
        empty, full = Path(name, "empty"), Path(name, "full")
        try:
            fill(full, MANY)
        except sqlite3.Error as error:
            raise CompanionError(f"the storage benchmark cannot fill {name}: {error}") from None
        size = (full / files.DATABASE).stat().st_size / MANY / 1000
        return [*_measure(empty, full), Figure("A stored game", size, "kB")]
