"""``companion export``: stored games as CSV or JSON."""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, TextIO

from companion.errors import CompanionError
from companion.store.folder import add_data_option

if TYPE_CHECKING:
    from companion.games.log import Log
    from companion.store.history import PastGame

HELP = "Write stored games as CSV for a spreadsheet (one row a move), or as JSON."


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("ids", nargs="*", type=int, metavar="ID", help="the games to write (default: all)")
    parser.add_argument(
        "--output",
        type=Path,
        metavar="FILE",
        help="a new file to write, as JSON if its name ends in .json (default: standard output)",
    )
    add_data_option(parser)
    parser.add_argument("--json", action="store_true", help="write JSON, with undone and corrected steps too")


def run(args: Namespace) -> int:
    from companion.store import export, history

    left_out: list[int] = []
    games: export.Games
    if args.ids:
        games = [history.load_game(args.data, game_id) for game_id in args.ids]
    else:
        games = _readable(args.data, history.game_ids(args.data), left_out)
    as_json = args.json or (args.output is not None and args.output.suffix.lower() == ".json")
    write = export.write_json if as_json else export.write_csv
    try:
        if args.output is None:
            write(games, sys.stdout)
            sys.stdout.flush()
        else:
            # Excel takes a CSV file for UTF-8 only if it starts with a byte order mark.
            _write_file(args.output, "utf-8" if as_json else "utf-8-sig", lambda out: write(games, out))
    except BrokenPipeError:
        raise
    except OSError as error:
        raise CompanionError(f"cannot write {args.output or 'the export'}: {error.strerror}") from None
    return 1 if left_out else 0


def _readable(folder: Path, ids: list[int], left_out: list[int]) -> Iterator[tuple["PastGame", "Log"]]:
    from companion.store.history import load_game

    for game_id in ids:
        try:
            yield load_game(folder, game_id)
        except CompanionError as error:
            left_out.append(game_id)
            print(f"companion: left out game {game_id}: {error}", file=sys.stderr)


def _write_file(path: Path, encoding: str, write: Callable[[TextIO], None]) -> None:
    try:
        file = path.open("x", encoding=encoding, newline="")
    except FileExistsError:
        raise CompanionError(f"{path} exists already: name a new file") from None
    try:
        with file:
            write(file)
    except BaseException:
        path.unlink()  # half an export would pass for a whole one
        raise
