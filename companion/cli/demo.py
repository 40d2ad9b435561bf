"""``companion demo``: recorded games through the real reader, tracker and table."""

import argparse
import math

from companion.errors import CompanionError

HELP = "Watch a rendered game of each kind being read and scored, or replay a recording of your own."


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("game", nargs="*", help="thirty, scouting, or a recording's folder or zip file (default: both games)")
    add("--speed", type=float, default=1.0, help="2 is twice as fast (default: 1)")
    add("--web", metavar="[HOST:]PORT", help="where to serve the page, or off (default: a free local port)")


def run(args: argparse.Namespace) -> int:
    if not 0 < args.speed < math.inf:
        raise CompanionError(f"--speed is a number above 0, not {args.speed}")
    from companion.cli.show import show_recordings

    show_recordings(args.game, args.speed, args.web or "0")
    return 0
