"""A log as a score sheet: one row a turn, with the scores after it."""

from dataclasses import dataclass
from itertools import groupby

from companion.games.catalogue import spec_of
from companion.games.game import Game
from companion.games.log import Line, Log
from companion.games.moves import Keep, Roll
from companion.games.records import Score
from companion.games.turns import describe, turns


@dataclass(frozen=True)
class SheetLine:
    index: int  # in ``Log.lines``
    kind: str  # the move's type in lower case: "roll", "keep"...
    phase: str
    dice: tuple[int, ...]  # of a roll or a keep
    words: str  # "roll 1 3 6"
    source: str
    read: tuple[int, ...] | None  # what the camera first read
    unsure: bool
    corrected: bool  # the camera first read something else

    @classmethod
    def of(cls, index: int, line: Line) -> "SheetLine":
        dice = line.move.faces if isinstance(line.move, Roll | Keep) else ()
        return cls(
            index=index,
            kind=type(line.move).__name__.lower(),
            phase=str(line.phase),
            dice=dice,
            words=describe(line),
            source=line.source.value,
            read=line.read,
            unsure=line.unsure,
            corrected=line.read not in (None, dice),
        )


@dataclass(frozen=True)
class SheetRow:
    """A turn, or something between turns such as a player joining, which has no ``turn`` or ``player``."""

    turn: int | None
    player: str
    start: int  # ``start`` and ``count`` are what a correction of the whole turn replaces
    count: int
    lines: tuple[SheetLine, ...]
    words: str  # "total 31, 3 hits: Bo +3"
    scores: tuple[Score, ...]  # afterwards, by seat; shorter than ``players`` before somebody joined
    finished: bool
    unconfirmed: bool = False  # the table guessed it

    @property
    def marked_words(self) -> str:
        return f"{self.words} ?" if self.unconfirmed else self.words


@dataclass(frozen=True)
class ScoreSheet:
    players: tuple[str, ...]
    rows: tuple[SheetRow, ...]


def score_sheet(log: Log) -> ScoreSheet:
    turn_at = {turn.start + n: turn for turn in turns(log) for n in range(turn.count)}
    games = [after for _, _, after in log.replay()]
    rows = []
    for start, group in groupby(range(len(games)), key=lambda at: turn_at[at].start if at in turn_at else at):
        lines = tuple(SheetLine.of(at, log.lines[at]) for at in group)
        after, turn = games[lines[-1].index], turn_at.get(start)
        scores = spec_of(after).records.scores(after)
        if turn is None:
            rows.append(SheetRow(None, "", start, 1, lines, lines[0].words, scores, finished=True))
        else:
            finished = _has_ended(turn.number, log.game)
            guessed = any(line.guessed for line in turn.lines)
            words = _result(turn.number, after) if finished else "in play"
            rows.append(
                SheetRow(turn.number, turn.player, start, turn.count, lines, words, scores, finished, guessed)
            )
    return ScoreSheet(log.game.players, tuple(rows))


def _has_ended(turn: int, game: Game) -> bool:
    return game.turn > turn or game.over


def _result(turn: int, after: Game) -> str:
    # A turn also ends when its player leaves, which is no line of it.
    return spec_of(after).words.turn(after) if _has_ended(turn, after) else "not finished"
