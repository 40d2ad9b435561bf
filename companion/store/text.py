"""History and statistics for a terminal."""

from collections.abc import Container, Sequence

from wcwidth import ljust, rjust, width

from companion.games.game import spell_value
from companion.games.log import Log
from companion.games.moves import spell
from companion.store.history import PastGame
from companion.store.sheet import SheetLine, SheetRow, score_sheet
from companion.store.stats import GameStats, Stats

BAR = 30  # characters for the commonest face
MOVES_WIDTH = 44  # characters of moves on one line, so that a sheet for three fits 100 columns


def _table(rows: Sequence[Sequence[str]], right: Container[int]) -> list[str]:
    """Aligned columns; those numbered in ``right`` hold numbers."""
    widths = [max(map(width, column)) for column in zip(*rows, strict=True)]

    def pad(column: int, cell: str) -> str:
        return (rjust if column in right else ljust)(cell, widths[column])

    return ["  ".join(pad(*cell) for cell in enumerate(row)).rstrip() for row in rows]


def _when(game: PastGame) -> str:
    return game.started[:16].replace("T", " ")


def games_text(games: Sequence[PastGame]) -> str:
    rows = [(str(game.id), _when(game), game.title, game.result, game.standing) for game in games]
    return "\n".join(_table([("Id", "Started", "Game", "Result", "Scores"), *rows], right={0}))


def sheet_text(past: PastGame, log: Log) -> str:
    rules = ", ".join(f"{name}={spell_value(value)}" for name, value in log.setup.rules.items())
    heading = f"Game {past.id}: {past.title}, {_when(past)}" + (f", house rules {rules}" if rules else "")
    seats = len(past.players)
    rows = [["Turn", "Player", "Moves", "Result", *past.players]]
    for row in score_sheet(log).rows:
        first, *more = _moves(row)
        scores = [*map(str, row.scores), *[""] * (seats - len(row.scores))]
        rows.append([str(row.turn or ""), row.player, first, row.marked_words, *scores])
        rows += (["", "", moves, "", *[""] * seats] for moves in more)
    table = _table(rows, right={0, *range(4, 4 + seats)})
    return "\n".join([heading, "", *table, "", f"Result: {past.result}."])


def _moves(row: SheetRow) -> list[str]:
    lines = [""]
    for words in map(_move, row.lines if row.turn else ()):
        if lines[-1] and len(lines[-1]) + len(words) + 2 > MOVES_WIDTH:
            lines[-1] += ","
            lines.append(words)
        else:
            lines[-1] += f", {words}" if lines[-1] else words
    return lines


def _move(line: SheetLine) -> str:
    return f"{line.words} (read as {spell(line.read or ())})" if line.corrected else line.words


def stats_text(stats: Stats) -> str:
    dice = stats.dice
    lines = [line for game in stats.games for line in (*_game_stats(game), "")]
    lines += [stats.camera.words, ""]
    if dice.dice:
        rows = [
            (str(face), f"{count:,}", f"{count / dice.dice:.1%}", "#" * round(BAR * count / max(dice.faces)))
            for face, count in enumerate(dice.faces, 1)
        ]
        lines += _table([("Face", "Thrown", "Share", ""), *rows], right={0, 1, 2})
    if dice.chi_squared is not None:
        lines.append(f"Chi-squared {dice.chi_squared:.2f} on 5 degrees of freedom, p = {dice.p_value:.3g}.")
    return "\n".join([*lines, dice.words])


def _game_stats(game: GameStats) -> list[str]:
    heading = f"{game.title}: {game.finished:,} finished, {game.unfinished:,} unfinished"
    header = ["Player", "Games", "Wins", *(column.label for column in game.columns)]
    rows = [[p.name, *map(_number, (p.games, p.wins, *p.values))] for p in game.players]
    return [heading, *(_table([header, *rows], right=range(1, len(header))) if rows else [])]


def _number(value: float | None) -> str:
    if value is None:
        return "-"
    return f"{value:,}" if isinstance(value, int) else f"{value:.2f}"
