"""A moment of a game as the page takes it: its scoreboard, its words, and the moves that it offers."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, fields, is_dataclass
from typing import Any

from companion.games.catalogue import Level, spec_of
from companion.games.game import Game
from companion.games.moves import Keep, Move
from companion.games.notation import to_fields
from companion.games.words import capital

Json = dict[str, Any]


def plain(value: Any) -> Any:
    """A game's data as JSON. A move becomes the order that makes it."""
    if isinstance(value, Move):
        return {"do": value.verb(), **to_fields(value)}
    if is_dataclass(value):
        return {field.name: plain(getattr(value, field.name)) for field in fields(value)}
    return [*map(plain, value)] if isinstance(value, tuple | list) else value


def game_json(game: Game, computers: Mapping[str, Level]) -> Json:
    spec = spec_of(game)
    players = [
        {"name": name, "computer": computers.get(name), "gone": name not in game.present}
        for name in game.players
    ]
    return {
        "name": game.name,
        "title": game.title,
        "rules": asdict(game.rules),
        "rulesText": plain(spec.words.rules_text(game)),
        "players": players,
        "seat": game.seat,
        "turn": game.turn,
        "over": game.over,
        "diceDue": game.dice_due,
        "scoreboard": plain(spec.display.scoreboard(game)),
        "measure": spec.display.measure,
        "endings": plain(list(spec.words.endings(game))),
        "canJoin": game.seats_change and not game.over,
        "fewestPlayers": game.fewest_players,
        "seatingNote": spec.words.seating_note,
    }


def offers(game: Game, leaving_out: Sequence[Move] = ()) -> list[Json]:
    """The legal moves that are not made by touching dice."""
    spec = spec_of(game)
    moves = (move for move in spec.choices.offers(game) if move not in leaving_out)
    return [{"label": capital(spec.words.move(game, move)), "move": plain(move)} for move in moves]


def keeps(game: Game) -> dict[str, str]:
    """What the main button says for each legal set-aside, by its faces: "56"."""
    words = spec_of(game).words
    faces = (move.faces for move in game.legal_moves() if isinstance(move, Keep))
    return {"".join(map(str, kept)): words.keep_button(game, kept) for kept in faces}
