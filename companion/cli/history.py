"""``companion history``: past games, or one of them as a score sheet."""

import json
import sys
from argparse import ArgumentParser, Namespace
from dataclasses import asdict

from companion.errors import CompanionError
from companion.store.folder import add_data_option

HELP = "List past games, newest first, or show one as a turn-by-turn score sheet."


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("id", nargs="?", type=int, metavar="ID", help="the game to show, from the list")
    parser.add_argument(
        "--limit", type=int, default=20, metavar="N", help="games to list (default: 20; 0: all)"
    )
    add_data_option(parser)
    parser.add_argument("--json", action="store_true", help="print one JSON object a game")


def run(args: Namespace) -> int:
    from companion.store import export, history, text

    if args.id is None:
        _list_games(args)
    else:
        game = history.load_game(args.data, args.id)
        print(json.dumps(export.game_as_json(*game)) if args.json else text.sheet_text(*game))
    return 0


def _list_games(args: Namespace) -> None:
    from companion.store import files, history, text

    if args.limit < 0:
        raise CompanionError(f"--limit is a number of games, or 0 for all, not {args.limit}")
    page = history.past_games(args.data, limit=args.limit or sys.maxsize)
    if args.json:
        for game in page.games:
            print(json.dumps(asdict(game)))
    else:
        print(text.games_text(page.games) if page.games else f"No games are stored in {args.data}.")
        if page.older:
            print("There are older games: --limit 0 lists them all.")
    for kept in files.kept_files(args.data):
        print(f"companion: games may be missing: a damaged file was kept as {kept}", file=sys.stderr)
