"""Past games, for any thread or process. Reading works beside a running game and creates nothing."""

import sqlite3
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from companion.errors import CompanionError
from companion.games.log import Log
from companion.games.records import Score
from companion.store import changes, files, players, records
from companion.store.faults import FAULTS, DamagedGame, NewerFile, is_damage
from companion.store.records import LARGEST_ID, Record

PAGE = 20  # games

T = TypeVar("T")


class NoSuchGame(CompanionError):
    pass


@dataclass(frozen=True)
class PastGame:
    id: int
    game: str = ""
    title: str = ""
    started: str = ""  # ISO 8601, by the device's clock
    players: tuple[str, ...] = ()
    scores: tuple[Score, ...] = ()  # by seat: a number, or the game's own text
    standing: str = ""  # "Ann 3, Bo 5"
    over: bool = False
    winners: tuple[str, ...] = ()
    result: str = "damaged"  # "Ann won", "unfinished, turn 4"
    damaged: bool = True  # then only ``id`` is known

    @classmethod
    def of(cls, game_id: int, record: Record) -> "PastGame":
        return cls(
            id=game_id,
            game=record.setup.game,
            title=record.title,
            started=record.started,
            players=record.players,
            scores=record.scores,
            standing=record.standing,
            over=record.over,
            winners=record.winners,
            result=record.result or f"unfinished, turn {record.turn}",
            damaged=False,
        )


@dataclass(frozen=True)
class HistoryPage:
    games: tuple[PastGame, ...]  # newest first
    older: int | None  # ``before`` for the next page; None on the last


def read(folder: Path, query: Callable[[sqlite3.Connection], T]) -> T:
    """Run a query, with every storage fault as a ``CompanionError``."""
    files.check_folder(folder)
    path = folder / files.DATABASE
    try:
        return files.read(path, query)
    except (DamagedGame, NewerFile):
        raise
    except FAULTS as error:
        if is_damage(error):
            raise CompanionError(
                f"{path} is damaged; `companion play` keeps it under another name and copies out what it can"
            ) from None
        raise CompanionError(f"cannot read {path}: {getattr(error, 'strerror', None) or error}") from None


def past_games(folder: Path, before: int | None = None, limit: int = PAGE) -> HistoryPage:
    """The latest games with an id below ``before``."""
    limit = max(1, min(limit, LARGEST_ID - 1))
    below = LARGEST_ID if before is None else max(0, min(before, LARGEST_ID))
    sql = "SELECT id, record, checksum FROM games WHERE id < ? AND NOT removed ORDER BY id DESC LIMIT ?"
    games = read(folder, lambda db: [_past_game(*row) for row in db.execute(sql, (below, limit + 1))])
    return HistoryPage(tuple(games[:limit]), games[limit - 1].id if len(games) > limit else None)


def _past_game(game_id: int, text: str, check: int) -> PastGame:
    try:
        return PastGame.of(game_id, Record.from_row(game_id, text, check))
    except DamagedGame:
        return PastGame(game_id)


def known_names(folder: Path) -> list[str]:
    """People who have played, most recent first."""
    return read(folder, players.recent_names)


def people(folder: Path) -> list[str]:
    """Everyone who has played, most recent first."""
    return read(folder, lambda db: players.recent_names(db, LARGEST_ID))


def recent_changes(folder: Path) -> list[tuple[int, str]]:
    """The renamings and removals that can be undone, newest first, each with its number."""
    return [(number, change.words) for number, change in read(folder, changes.recent)]


def game_ids(folder: Path) -> list[int]:
    """Oldest first."""
    sql = "SELECT id FROM games WHERE NOT removed ORDER BY id"
    return read(folder, lambda db: [row[0] for row in db.execute(sql)])


def load_game(folder: Path, game_id: int) -> tuple[PastGame, Log]:
    """Raises ``NoSuchGame``, or another ``CompanionError`` if it cannot be read."""
    found = read(folder, lambda db: records.load(db, game_id))
    if found is None:
        raise NoSuchGame(f"there is no game {game_id}; `companion history` lists them")
    return PastGame.of(game_id, found[0]), found[1]
