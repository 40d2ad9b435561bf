"""``companion odds``: each player's chance to win from a position."""

import argparse
import json
import re

from companion.cli.rules import named_rules
from companion.errors import CompanionError
from companion.games.game import Game
from companion.games.plugins import installed
from companion.games.spec import GameSpec

HELP = "Each player's chance to win at the start of a turn, with best play."
DIGITS = 5  # the tables are right to about one in the last of these


def _specs() -> dict[str, GameSpec]:
    return {name: spec for name, spec in installed().specs.items() if spec.position and spec.load_solver}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("game", type=str.lower, choices=_specs())
    options = [(name, spec.position) for name, spec in _specs().items() if spec.position]
    for flag in dict.fromkeys(option.name for _, option in options):
        users = [(name, option) for name, option in options if option.name == flag]
        meanings = (f"{name}: {o.meaning}, such as {o.example} (default: {o.default})" for name, o in users)
        parser.add_argument(f"--{flag}", metavar=users[0][1].metavar, help="; ".join(meanings))
    names = "; ".join(
        f"{name}: {', '.join(rule.name for rule in spec.game.rules_type.house_rules())}"
        for name, spec in _specs().items()
    )
    parser.add_argument(
        "--rule",
        action="append",
        default=[],
        metavar="NAME=VALUE",
        help=f"a house rule; repeat for more ({names})",
    )
    parser.add_argument("--json", action="store_true", help='print {"win": [...], "exact": true or false}')
    # Otherwise argparse takes "-1,0" for an option, and its complaint does not name the score.
    parser._negative_number_matcher = re.compile(r"-\d")


def run(args: argparse.Namespace) -> int:
    from companion.odds.advice import win_chances
    from companion.odds.wording import percent

    game = _position(args)
    odds = win_chances(game)
    assert odds is not None, "every game on offer has a solver"
    if args.json:
        print(json.dumps({"win": [round(win, DIGITS) for win in odds.win], "exact": odds.exact}))
        return 0
    width = max(map(len, game.players))
    for player, win in zip(game.players, odds.win, strict=True):
        print(f"{player:{width}}  {f'{win:.2%}' if odds.exact else percent(win, exact=False):>7}")
    print(f"{'Exact' if odds.exact else 'An estimate'}, with best play. The first in the list is to roll.")
    return 0


def _position(args: argparse.Namespace) -> Game:
    spec = _specs()[args.game]
    own = spec.position
    assert own, "every game on offer has positions"
    for other in _specs().values():
        if (option := other.position) and option.name != own.name and getattr(args, option.name) is not None:
            takes = f"{spec.game.title} takes --{own.name}, such as {own.example}"
            raise CompanionError(f"--{option.name} is for {other.game.title}; {takes}")
    given = getattr(args, own.name)
    return own.parse(
        own.default if given is None else given, spec.game.rules_type.parse(named_rules(args.rule))
    )
