"""What one game adds to the statistics. Only lines that stand count, so each thrown die counts once."""

from collections import Counter
from collections.abc import Iterator

from companion.games.catalogue import spec_of
from companion.games.game import Game
from companion.games.log import Line, Log, Source
from companion.games.moves import Roll

Key = tuple[str, str, str]  # topic, case-folded player or "", measure
Counts = Counter[Key]

# A game's own topic is its name. The colons keep these apart from any game's.
FACES = ":faces"
CAMERA = ":camera"


def evening_topic(number: int) -> str:
    return f":evening {number}"


class GameCounter:
    """Follows one game. It replays only new lines, so a late press costs what an early one did."""

    def __init__(self) -> None:
        self._lines: tuple[Line, ...] = ()
        self._game: Game | None = None
        self._counts: Counts = Counter()

    def count(self, log: Log, evening: int) -> Counts:
        if self._game is None or log.lines[: len(self._lines)] != self._lines:
            self._lines, self._game, self._counts = (), log.setup.start(), Counter()
        for line in log.lines[len(self._lines) :]:
            after = line.play(self._game)
            for key, amount in _line_counts(self._game, line, after):
                self._counts[key] += amount
            self._game = after
        self._lines = log.lines
        return self._counts + _final_counts(log.game, evening)


def _line_counts(before: Game, line: Line, after: Game) -> Iterator[tuple[Key, int]]:
    if isinstance(line.move, Roll) and line.source is not Source.COMPUTER:
        yield from (((FACES, "", str(face)), 1) for face in line.move.faces)
        if line.source is Source.CAMERA or line.read is not None:
            yield (CAMERA, "", "rolls"), 1
            yield (CAMERA, "", "unsure"), line.unsure
            yield (CAMERA, "", "corrected"), line.read not in (None, line.move.faces)
    if after.turn != before.turn:
        for player, measure, amount in spec_of(after).records.turn_counts(after):
            yield (after.name, player.casefold(), measure), amount


def _final_counts(game: Game, evening: int) -> Counts:
    counts: Counts = Counter()
    if not game.over:
        counts[game.name, "", "unfinished"] = 1
        return counts
    counts[game.name, "", "finished"] = 1
    for name in game.players:
        counts[game.name, name.casefold(), "games"] = 1
    for name in game.winners:
        counts[game.name, name.casefold(), "wins"] = 1
        counts[evening_topic(evening), name.casefold(), "wins"] = 1
    for name, measure, amount in spec_of(game).records.final_counts(game):
        counts[game.name, name.casefold(), measure] += amount
    return counts
