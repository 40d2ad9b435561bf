"""``companion odds``: each player's chance to win from a position."""

import argparse
import json
import re

from companion.cli.rules import named_rules
from companion.errors import CompanionError
from companion.games.game import Game
from companion.games.scouting import Scouting, ScoutingRules
from companion.games.thirty import Thirty, ThirtyRules

HELP = "Each player's chance to win at the start of a turn, with best play."
DIGITS = 5  # the tables are right to about one in the last of these


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("game", type=str.lower, choices=(Thirty.name, Scouting.name))
    parser.add_argument(
        "--scores",
        metavar="A,B,...",
        help="Thirty: the scores in order of play, the roller first (default: 0,0)",
    )
    parser.add_argument(
        "--advance",
        metavar="ROLLER/OPPONENT",
        help="scouting: each side's advance in columns 1 to 5, such as 01200/10030, or with commas between "
        "the columns (default: 00000/00000)",
    )
    names = "; ".join(
        f"{game.name}: {', '.join(rule.name for rule in game.rules_type.house_rules())}"
        for game in (Thirty, Scouting)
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
    assert odds is not None, "both games on offer have a solver"
    if args.json:
        print(json.dumps({"win": [round(win, DIGITS) for win in odds.win], "exact": odds.exact}))
        return 0
    width = max(map(len, game.players))
    for player, win in zip(game.players, odds.win, strict=True):
        print(f"{player:{width}}  {f'{win:.2%}' if odds.exact else percent(win, exact=False):>7}")
    print(f"{'Exact' if odds.exact else 'An estimate'}, with best play. The first in the list is to roll.")
    return 0


def _position(args: argparse.Namespace) -> Game:
    from companion.odds.position import scouting_at, thirty_at

    if args.game == Thirty.name:
        if args.advance is not None:
            raise CompanionError("--advance is for scouting; Thirty takes --scores, such as 12,20")
        return thirty_at(
            "0,0" if args.scores is None else args.scores, ThirtyRules.parse(named_rules(args.rule))
        )
    if args.scores is not None:
        raise CompanionError("--scores is for Thirty; scouting takes --advance, such as 01200/10030")
    advance = "00000/00000" if args.advance is None else args.advance
    return scouting_at(advance, ScoutingRules.parse(named_rules(args.rule)))
