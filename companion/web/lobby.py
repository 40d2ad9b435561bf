"""What a page is told once: the games and their house rules, and how another phone joins."""

import segno

from companion.games.catalogue import GAMES, Level, Setup, spec_named
from companion.games.game import LONGEST_NAME, Game, HouseRule
from companion.table.view import Invitation
from companion.web.game_json import Json, plain
from companion.web.photos import UPLOAD_MEGABYTES


def lobby(invitation: Invitation, has_camera: bool) -> Json:
    rows = segno.make_qr(invitation.url).matrix if invitation.code else ()
    return {
        "games": [_game(kind) for kind in GAMES.values()],
        "levels": list(Level),
        "longestName": LONGEST_NAME,
        "uploadMegabytes": UPLOAD_MEGABYTES,
        "camera": has_camera,
        "invitation": {
            "address": invitation.address,
            "code": invitation.code,
            "qr": ["".join(map(str, row)) for row in rows],
        },
    }


def _game(kind: type[Game]) -> Json:
    game = Setup(kind.name, tuple(str(seat) for seat in range(kind.fewest_players))).start()
    return {
        "rulesText": plain(spec_named(kind.name).words.rules_text(game)),
        "fewestPlayers": kind.fewest_players,
        "name": kind.name,
        "title": kind.title,
        "mostPlayers": kind.most_players,
        "drawsLots": kind.draws_lots,
        "rules": [_rule(rule) for rule in kind.rules_type.house_rules()],
    }


def _rule(rule: HouseRule) -> Json:
    shown: Json = {"name": rule.name, "meaning": rule.meaning, "default": rule.default}
    if isinstance(rule.values, range):
        return shown | {"least": rule.values[0], "most": rule.values[-1]}
    return shown | {"values": rule.values}
