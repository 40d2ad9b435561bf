"""Stored games as CSV for a spreadsheet, or as JSON with every entry."""

import csv
import re
import unicodedata
from collections.abc import Iterable
from dataclasses import asdict
from typing import TextIO

from companion.games.log import Log
from companion.games.moves import spell
from companion.store.codec import dump, encode
from companion.store.history import PastGame
from companion.store.sheet import score_sheet

JSON_VERSION = 1  # rises only when a key goes or changes its meaning
COLUMNS = (
    "game_id", "game", "started", "turn", "player", "phase", "move", "dice", "words", "source", "camera_read",
    "unsure", "turn_result", "scores", "game_result",
)  # fmt: skip

Games = Iterable[tuple[PastGame, Log]]


def as_text(cell: str) -> str:
    """Players' words, such that a spreadsheet neither runs them nor turns them into a number."""
    first = unicodedata.normalize("NFKC", cell)[:1]
    # Where the list separator is a semicolon, a spreadsheet starts a new cell after each one.
    cell = re.sub(r';(?=[\s"]*[-=+@])', ";'", cell)
    return f"'{cell}" if first and first.isascii() and not first.isalpha() else cell


def write_csv(games: Games, out: TextIO) -> None:
    """One row a move that stands. A turn's last move carries its result, and a game's last the game's."""
    writer = csv.DictWriter(out, COLUMNS)
    writer.writeheader()
    for past, log in games:
        rows = _csv_rows(log) or [{}]
        rows[-1]["game_result"] = as_text(past.result)
        writer.writerows(
            {"game_id": past.id, "game": past.game, "started": past.started} | row for row in rows
        )


def _csv_rows(log: Log) -> list[dict[str, object]]:
    sheet = score_sheet(log)
    rows: list[dict[str, object]] = []
    for row in sheet.rows:
        rows += (
            {
                "turn": row.turn,
                "player": as_text(row.player),
                "phase": line.phase,
                "move": line.kind,
                "dice": spell(line.dice) if line.dice else "",
                "words": as_text(line.words),
                "source": line.source,
                "camera_read": spell(line.read) if line.read else "",
                "unsure": int(line.unsure),
            }
            for line in row.lines
        )
        scores = ", ".join(f"{name} {score}" for name, score in zip(sheet.players, row.scores, strict=False))
        rows[-1] |= {"turn_result": as_text(row.marked_words), "scores": as_text(scores)}
    return rows


def write_json(games: Games, out: TextIO) -> None:
    """One object on one line, written a game at a time so that memory does not grow with the history."""
    out.write(f'{{"format":"dice-companion-games","version":{JSON_VERSION},"games":[')
    for place, (past, log) in enumerate(games):
        game = game_as_json(past, log) | {"setup": encode(log.setup), "entries": encode(log.entries)}
        out.write("," * bool(place) + dump(game))
    out.write("]}\n")


def game_as_json(past: PastGame, log: Log) -> dict[str, object]:
    return asdict(past) | {"sheet": [asdict(row) for row in score_sheet(log).rows]}
