"""What has been learnt of each player. It only saves questions, so an unreadable row is passed over."""

import json
import sqlite3
from collections.abc import Iterable, Mapping
from contextlib import suppress
from math import inf

from companion.store.codec import dump

Counts = Mapping[tuple[str, str], tuple[float, ...]]  # by case-folded player and habit
DIGITS = 3


def read(db: sqlite3.Connection, players: Iterable[str]) -> Counts:
    found: dict[tuple[str, str], tuple[float, ...]] = {}
    for player in players:
        for (text,) in db.execute("SELECT counts FROM habits WHERE player = ?", (player,)):
            with suppress(ValueError, TypeError, AttributeError):
                own = {
                    (player, habit): tuple(map(float, counts)) for habit, counts in json.loads(text).items()
                }
                found |= {key: counts for key, counts in own.items() if all(0 <= n < inf for n in counts)}
    return found


def write(db: sqlite3.Connection, counts: Counts) -> None:
    """These replace all that was stored of their players."""
    rows: dict[str, dict[str, list[float]]] = {}
    for (player, habit), numbers in counts.items():
        rows.setdefault(player, {})[habit] = [round(number, DIGITS) for number in numbers]
    db.executemany("INSERT OR REPLACE INTO habits VALUES (?, ?)", ((p, dump(own)) for p, own in rows.items()))
