"""Score sheets, history and the coach's words as JSON. These are slow, so they run on a worker."""

from dataclasses import asdict
from pathlib import Path

from companion.games.catalogue import spec_of
from companion.games.game import Game
from companion.games.log import Log
from companion.games.moves import Keep
from companion.odds.advice import advise
from companion.odds.review import review as review_game
from companion.store.history import known_names, past_games
from companion.store.sheet import score_sheet
from companion.store.stats import statistics
from companion.web.game_json import Json, game_json, offers, plain


def sheet(log: Log) -> Json:
    spec, played = spec_of(log.game), list(log.replay())
    rows = [asdict(row) for row in score_sheet(log).rows]
    for row in rows:
        for line in row["lines"]:
            before, written, _ = played[line["index"]]
            line["choosable"] = before.choosable
            line["others"] = offers(before) if written.move in spec.choices.offers(before) else []
        row["figures"] = spec.display.figures(played[row["start"] + row["count"] - 1][2])
    return {
        "game": game_json(log.game, log.setup.computers),
        "rows": rows,
        "resultForm": plain(spec.results.form(log.game, whole_turn=True)),
    }


def history(folder: Path, before: int | None) -> Json:
    stats = statistics(folder)
    return asdict(past_games(folder, before)) | {
        "stats": asdict(stats) | {"camera": stats.camera.words},
        "names": known_names(folder),
    }


def review(log: Log) -> Json | None:
    found = review_game(log)
    return asdict(found) if found else None


def hint(game: Game) -> Json | None:
    advice = advise(game)
    if advice is None:
        return None
    return {"detail": advice.detail, "keep": advice.move.faces if isinstance(advice.move, Keep) else None}
