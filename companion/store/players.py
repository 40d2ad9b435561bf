"""Who is who in the statistics. A computer player is never the person of the same name."""

import sqlite3
from collections.abc import Mapping, Sequence

from companion.games.catalogue import Setup

COMPUTER = "\t"  # in front of a computer's key; no name can hold a tab
MOST_NAMES = 30  # a club's worth; older ones can be typed again


def key(name: str, setup: Setup) -> str:
    """A player's key in the tables ``totals`` and ``players``."""
    folded = name.casefold()
    return COMPUTER + folded if folded in map(str.casefold, setup.computers) else folded


def labels(names: Mapping[str, str]) -> dict[str, str]:
    """What to call each key. A computer is marked as one, unless its name alone shows it."""

    def plain(player: str) -> bool:
        return player.startswith(f"{COMPUTER}computer") and player.removeprefix(COMPUTER) not in names

    return {
        player: f"{name} (computer)" if player.startswith(COMPUTER) and not plain(player) else name
        for player, name in names.items()
    }


def seat(db: sqlite3.Connection, names: Sequence[str], setup: Setup, taken_up: int) -> None:
    """Note a game's players. The latest game has the say on how a name is spelt."""
    db.executemany(
        "INSERT INTO players VALUES (?1, ?2, ?3, ?4, ?5) ON CONFLICT DO UPDATE "
        "SET name = ?2, computer = ?3, taken_up = ?4, seat = ?5 WHERE taken_up <= ?4",
        ((key(name, setup), name, name in setup.computers, taken_up, at) for at, name in enumerate(names)),
    )


def recent_names(db: sqlite3.Connection, most: int = MOST_NAMES) -> list[str]:
    sql = "SELECT name FROM players WHERE NOT computer ORDER BY taken_up DESC, seat LIMIT ?"
    return [str(name) for (name,) in db.execute(sql, (most,))]
