"""``companion play``: start or resume a game, live or from a script."""

import argparse
import os
import sys
from collections.abc import Sequence
from pathlib import Path

from companion.errors import CompanionError
from companion.games.catalogue import GAMES, Level
from companion.games.game import spell_value
from companion.games.plugins import installed
from companion.settings.file import load_settings
from companion.store.folder import default_folder

HELP = "Play a game. With no game named, go on where you left off."


def _house_rules() -> str:
    def values(rule_values: Sequence[bool | int | str]) -> str:
        if isinstance(rule_values, range):
            return f"{rule_values[0]}..{rule_values[-1]}"
        return "|".join(map(spell_value, rule_values))

    return "; ".join(
        f"{name}: {', '.join(f'{rule.name}={values(rule.values)}' for rule in game.rules_type.house_rules())}"
        for name, game in GAMES.items()
    )


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "game",
        nargs="?",
        type=str.lower,
        choices=[*GAMES, *(name for name in installed().faults if name not in GAMES)],
        help="start a new game; an unfinished one stays stored",
    )
    add("--players", metavar="A,B,C", help="in seating order (default: two names that are known)")
    add(
        "--first",
        metavar="NAME",
        help="who starts (default: the first player, or by lot where the game draws lots)",
    )
    add("--rule", metavar="NAME=VALUE", action="append", default=[], help=f"a house rule. {_house_rules()}")
    add("--computer", type=str.lower, choices=[*map(str, Level)], help="seat a computer player last")
    add(
        "--camera",
        metavar="SOURCE",
        help="pi, a webcam's number or path, a video, a folder of pictures, or none",
    )
    add("--hands-free", action="store_true", help="finished turns score themselves, with no tap")
    add("--web", metavar="[HOST:]PORT", help="where to serve the phone page, or off (default: the settings)")
    add("--script", metavar="FILE", help="play these lines (- is standard input), opening no device or port")
    add("--record", metavar="FOLDER", type=Path, help="save the frames and presses, for a bug report")
    add("--data", metavar="FOLDER", type=Path, help="where games are stored (default: your data folder)")
    add(
        "--config", metavar="FILE", type=Path, help="the settings (default: settings.toml in the data folder)"
    )
    add("--json", action="store_true", help="print the committed state as one JSON object a line")
    parser.epilog = (
        "In a terminal, space is a tap of the button and Enter a hold. You can also type a script's lines: "
        "roll 6 6 5 2 3 4, keep 6 6, keep all, wild 3, undo, redo, hint, play-on, rematch; or, in place of "
        "the camera, throw, add, take, slide and turn with their dice, wait, photo FILE, tap and hold."
    )


def run(args: argparse.Namespace) -> int:
    folder = (args.data or default_folder()).expanduser().absolute()
    if args.game is None and (args.players is not None or args.first or args.rule or args.computer):
        raise CompanionError(f"--players, --first, --rule and --computer need a game: {' or '.join(GAMES)}")
    for name, fault in installed().faults.items():
        if name != args.game or name in GAMES:  # else starting that game says so
            print(f"companion: {fault}", file=sys.stderr)
    if args.script is None and os.environ.get("NOTIFY_SOCKET"):  # systemd sets it for the service
        from companion.cli.unattended import play_unattended

        return play_unattended(args, folder)
    settings = load_settings(args.config, folder)
    if args.script is not None:
        from companion.cli.scripted import play_script

        if args.record:
            raise CompanionError("--record saves a camera's frames, and a script has none")
        return play_script(args, folder, settings)
    from companion.cli.live import play_live

    return play_live(args, folder, settings)
