"""A moment of a game, as the page's scoreboard takes it. The only part of the server that knows each game."""

from collections.abc import Mapping
from dataclasses import asdict
from functools import cache
from itertools import combinations_with_replacement
from typing import Any

from companion.games.catalogue import Level
from companion.games.dice import Faces
from companion.games.game import Game, Phase
from companion.games.moves import FACES
from companion.games.scouting import WILD_FACE, Scouting, ScoutingRules
from companion.games.thirty import Thirty

Json = dict[str, Any]


def board(game: Game, computers: Mapping[str, Level]) -> Json:
    shown: Json = {
        "name": game.name,
        "title": game.title,
        "rules": asdict(game.rules),
        "players": [{"name": name, "computer": computers.get(name)} for name in game.players],
        "seat": game.seat,
        "turn": game.turn,
        "phase": game.phase,
        "over": game.over,
        "winners": game.winners,
        "diceDue": game.dice_due,
    }
    if isinstance(game, Thirty):
        _add_thirty(shown, game)
    elif isinstance(game, Scouting):
        _add_scouting(shown, game)
    return shown


def scores(game: Game) -> tuple[int, ...]:
    """One figure for each seat, to follow over a game."""
    if isinstance(game, Scouting):
        return tuple(map(sum, game.advance))
    return game.scores if isinstance(game, Thirty) else (0,) * len(game.players)


def _add_thirty(shown: Json, game: Thirty) -> None:
    seats_in = game.seats_in
    for seat, player in enumerate(shown["players"]):
        player.update(score=game.scores[seat], gone=seat in game.gone, out=seat not in seats_in)
    shown.update(
        limit=game.rules.limit,
        target=game.target,
        victim=game.victim if game.phase is Phase.ATTACK else None,
        playingOn=game.playing_on,
        canPlayOn=game.can_play_on,
        biggestLosers=game.biggest_losers,
        canJoin=not game.over,
    )


def _add_scouting(shown: Json, game: Scouting) -> None:
    for player, advance in zip(shown["players"], game.advance, strict=True):
        player.update(advance=advance, across=game.rules.across(advance))
    facing = zip(game.advance[game.seat], game.advance[1 - game.seat], strict=True)
    shown.update(
        rows=game.rules.rows,
        wilds=game.wilds,
        wildEffects=[game.rules.step(mine, theirs)[2] for mine, theirs in facing],
        runs=_runs(game.rules),
    )


@cache
def _runs(rules: ScoutingRules) -> list[Faces]:
    """Every set of columns that one turn's dice can move."""
    hands = combinations_with_replacement(FACES, Scouting.dice)
    scoring = {tuple(face for face in rules.scoring(hand) if face != WILD_FACE) for hand in hands}
    return sorted(scoring, key=lambda columns: (len(columns), columns))
