"""``companion stats``: the players, the camera and the dice over all stored games."""

import json
from argparse import ArgumentParser, Namespace
from dataclasses import asdict

from companion.store.folder import add_data_option

HELP = "Show each player's wins and averages, how well the camera read, and whether the dice are fair."


def add_arguments(parser: ArgumentParser) -> None:
    add_data_option(parser)
    parser.add_argument("--json", action="store_true", help="print one JSON object")


def run(args: Namespace) -> int:
    from companion.store.stats import statistics
    from companion.store.text import stats_text

    stats = statistics(args.data)
    if not args.json:
        print(stats_text(stats) if stats.games else f"No games are stored in {args.data}.")
        return 0
    data = asdict(stats)
    for game in data["games"]:
        keys = [column["key"] for column in game.pop("columns")]
        for player in game["players"]:
            player.update(zip(keys, player.pop("values"), strict=True))
    print(json.dumps(data))
    return 0
