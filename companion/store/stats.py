"""Statistics over all stored games, from running totals."""

import sqlite3
from dataclasses import dataclass
from pathlib import Path

from companion.games.catalogue import GAMES, spec_named
from companion.games.game import Game
from companion.games.moves import FACES
from companion.store import counts
from companion.store.fairness import Fairness, fairness
from companion.store.history import read
from companion.store.records import totals


@dataclass(frozen=True)
class Column:
    key: str
    label: str


@dataclass(frozen=True)
class PlayerStats:
    name: str
    games: int  # finished ones
    wins: int  # a shared win counts for each
    values: tuple[float | None, ...]  # by column; None for a mean of nothing


@dataclass(frozen=True)
class GameStats:
    game: str
    title: str
    finished: int
    unfinished: int
    columns: tuple[Column, ...]
    players: tuple[PlayerStats, ...]  # most wins first


@dataclass(frozen=True)
class CameraStats:
    rolls: int
    unsure: int
    corrected: int

    @property
    def words(self) -> str:
        if not self.rolls:
            return "The camera has read no rolls yet."
        return (
            f"The camera read {self.rolls:,} roll{'s' * (self.rolls != 1)}: "
            f"unsure of {self.unsure:,} ({self.unsure / self.rolls:.1%}), "
            f"corrected on {self.corrected:,} ({self.corrected / self.rolls:.1%})."
        )


@dataclass(frozen=True)
class Stats:
    games: tuple[GameStats, ...]  # those that have been played
    camera: CameraStats
    dice: Fairness


def statistics(folder: Path) -> Stats:
    """For any thread or process. Raises ``CompanionError`` if the games cannot be read."""
    return read(folder, _statistics)


def _statistics(db: sqlite3.Connection) -> Stats:
    games = (_game_stats(kind, totals(db, name)) for name, kind in GAMES.items())
    camera = totals(db, counts.CAMERA).get("", {})
    faces = totals(db, counts.FACES).get("", {})
    return Stats(
        tuple(game for game in games if game.finished or game.unfinished),
        CameraStats(camera.get("rolls", 0), camera.get("unsure", 0), camera.get("corrected", 0)),
        fairness([faces.get(str(face), 0) for face in FACES]),
    )


def _game_stats(kind: type[Game], by_name: dict[str, dict[str, int]]) -> GameStats:
    measures = spec_named(kind.name).records.measures
    played = by_name.pop("", {})
    players = [
        PlayerStats(name, own.get("games", 0), own.get("wins", 0), tuple(m.of(own) for m in measures))
        for name, own in by_name.items()
    ]
    return GameStats(
        game=kind.name,
        title=kind.title,
        finished=played.get("finished", 0),
        unfinished=played.get("unfinished", 0),
        columns=tuple(Column(measure.key, measure.label) for measure in measures),
        players=tuple(sorted(players, key=lambda player: (-player.wins, player.name.casefold()))),
    )
