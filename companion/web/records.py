"""Score sheets, history and the coach's words as JSON. These are slow, so they run on a worker."""

from dataclasses import asdict
from functools import lru_cache
from pathlib import Path

from companion.errors import CompanionError
from companion.games.catalogue import spec_of
from companion.games.game import Game
from companion.games.log import Log
from companion.games.moves import Keep
from companion.games.turns import is_seating
from companion.odds.advice import advise
from companion.odds.review import review as review_game
from companion.store.history import PAGE, PastGame, known_names, load_game, past_games, people, recent_changes
from companion.store.sheet import score_sheet
from companion.store.stats import statistics
from companion.web.game_json import Json, game_json, offers, plain
from companion.web.subjects import line_mark, turn_mark


def sheet(log: Log) -> Json:
    spec, played = spec_of(log.game), list(log.replay())
    rows = [asdict(row) for row in score_sheet(log).rows]
    for row in rows:
        for line in row["lines"]:
            before, written, _ = played[line["index"]]
            line["mark"] = line_mark(log, line["index"])
            line["move"] = plain(written.move)
            line["choosable"] = before.choosable
            line["others"] = offers(before) if written.move in spec.choices.offers(before) else []
        own = played[row["start"] : row["start"] + row["count"]]
        moves = [(before, line.move, after) for before, line, after in own if not is_seating(line)]
        row["mark"] = turn_mark(log, own[0][1].turn)
        row["results"] = plain(list(spec.results.played(moves))) if moves else []
        row["figures"] = spec.display.figures(played[row["start"] + row["count"] - 1][2])
    return {
        "game": game_json(log.game, log.setup.computers),
        "rows": rows,
        "resultForm": plain(spec.results.form(log.game, whole_turn=True)),
    }


def history(folder: Path, before: int | None) -> Json:
    stats = statistics(folder)
    page = past_games(folder, before)
    standings = ((past, (_final_standing if past.over else _standing)(folder, past)) for past in page.games)
    return {
        "games": [asdict(past) | {"standing": standing} for past, standing in standings],
        "older": page.older,
        "stats": asdict(stats) | {"camera": stats.camera.words},
        "names": known_names(folder),
        "people": people(folder),
        "changes": recent_changes(folder),
    }


def _standing(folder: Path, past: PastGame) -> str:
    """In the scoreboard's terms, and with who left. Only a replay knows those."""
    try:
        game = load_game(folder, past.id)[1].game
    except CompanionError:
        return past.standing
    board = spec_of(game).display.scoreboard(game)
    unit = f" {board.unit}" if board.board else ""
    return ", ".join(
        f"{one.name} {one.score}{unit}".strip() + ("" if one.name in game.present else " (left)")
        for one in board.standings
    )


_final_standing = lru_cache(4 * PAGE)(_standing)


def review(log: Log) -> Json | None:
    found = review_game(log)
    return asdict(found) if found else None


def hint(game: Game) -> Json | None:
    advice = advise(game)
    if advice is None:
        return None
    return {"detail": advice.detail, "keep": advice.move.faces if isinstance(advice.move, Keep) else None}
