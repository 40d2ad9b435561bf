"""A game as its set-up plus an append-only list of entries, from which every score is replayed."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import reduce
from typing import Self

from companion.games.catalogue import Setup
from companion.games.game import Game
from companion.games.moves import IllegalMove, Move


class Source(StrEnum):
    CAMERA = "camera"
    HAND = "hand"  # the menu, the keyboard or the phone
    COMPUTER = "computer"


@dataclass(frozen=True)
class Line:
    """One move on the score sheet.

    It names its player, turn and phase, so that a correction further up cannot turn one player's roll into
    the next one's.
    """

    player: str
    turn: int
    phase: str
    move: Move
    source: Source = Source.HAND
    read: tuple[int, ...] | None = None  # what the camera first read for a roll, sorted
    unsure: bool = False  # the camera doubted this roll before it was locked
    guessed: bool | None = None  # true marks its turn with a "?"; None is left out of what is stored

    @classmethod
    def of(cls, game: Game, move: Move, source: Source = Source.HAND) -> Self:
        return cls(game.to_play, game.turn, game.phase, move, source)

    def play(self, game: Game) -> Game:
        if (self.player, self.turn, self.phase) != (game.to_play, game.turn, game.phase):
            raise IllegalMove(
                f"{self.player}'s {self.phase} in turn {self.turn} does not follow: "
                f"the game is at {game.to_play}'s {game.phase} in turn {game.turn}"
            )
        return game.play(self.move)


@dataclass(frozen=True)
class Step:
    """What one tap or action committed."""

    lines: tuple[Line, ...]


@dataclass(frozen=True)
class Correction:
    """The sheet from line ``start`` on, written again. Undo takes it back like any step."""

    start: int
    lines: tuple[Line, ...]


@dataclass(frozen=True)
class Undo:
    """Take back the latest step or correction that stands."""


@dataclass(frozen=True)
class Redo:
    """Put back what the latest undo took."""


@dataclass(frozen=True)
class Symbol:
    """The face that a logo stands for in a game of format 1. Later formats keep it with the player."""

    face: int


Entry = Step | Correction | Undo | Redo | Symbol


@dataclass(frozen=True)
class _Sheet:
    lines: tuple[Line, ...]
    game: Game


def _marked_turns(lines: Iterable[Line]) -> set[int]:
    return {line.turn for line in lines if line.guessed}


def with_marks(lines: Sequence[Line], turns: Collection[int]) -> tuple[Line, ...]:
    """These lines with just these turns marked as guessed. A new mark goes on its turn's last line."""
    marked = [
        replace(line, guessed=None) if line.guessed and line.turn not in turns else line for line in lines
    ]
    unmarked = set(turns) - _marked_turns(marked)
    last_lines = {line.turn: place for place, line in enumerate(marked) if line.turn in unmarked}
    for place in last_lines.values():
        marked[place] = replace(marked[place], guessed=True)
    return tuple(marked)


def _replay(game: Game, lines: Iterable[Line]) -> Game:
    return reduce(lambda state, line: line.play(state), lines, game)


@dataclass(frozen=True)
class Log:
    setup: Setup
    entries: tuple[Entry, ...]
    symbol: int | None
    _done: tuple[_Sheet, ...]  # the opening position, then the sheet after each step that stands
    _undone: tuple[_Sheet, ...]

    @classmethod
    def start(cls, setup: Setup, entries: Iterable[Entry] = ()) -> "Log":
        return reduce(Log.append, entries, Log(setup, (), None, (_Sheet((), setup.start()),), ()))

    @property
    def game(self) -> Game:
        return self._done[-1].game

    @property
    def lines(self) -> tuple[Line, ...]:
        """The moves that stand, with undone ones left out and corrections applied."""
        return self._done[-1].lines

    @property
    def unconfirmed(self) -> tuple[int, ...]:
        """The turns that the table guessed, and that nobody has confirmed or corrected."""
        return tuple(sorted(_marked_turns(self.lines)))

    @property
    def can_undo(self) -> bool:
        return len(self._done) > 1

    @property
    def can_redo(self) -> bool:
        return bool(self._undone)

    @property
    def only_marks_were_added(self) -> bool:
        """Whether the last step that stands did nothing but put turns in doubt."""
        *_, before, now = self._done
        turns = _marked_turns(before.lines)
        return turns < _marked_turns(now.lines) and with_marks(now.lines, turns) == before.lines

    def replay(self) -> Iterator[tuple[Game, Line, Game]]:
        """Each line that stands, between the game before it and the game after it."""
        before = self._done[0].game
        for line in self.lines:
            after = line.play(before)
            yield before, line, after
            before = after

    def after_turn(self, number: int) -> Game:
        """The game after the last line of that turn."""
        later = (before for before, line, _ in self.replay() if line.turn > number)
        return self.game if self.lines[-1].turn <= number else next(later)

    def entry_for(self, lines: tuple[Line, ...]) -> "Step | Correction | None":
        """What makes these the lines that stand, if they are not already."""
        pairs = enumerate(zip(lines, self.lines, strict=False))
        start = next((n for n, (new, old) in pairs if new is not old), min(len(lines), len(self.lines)))
        if start < len(self.lines):
            return Correction(start, lines[start:])
        return Step(lines[start:]) if lines[start:] else None

    def append(self, entry: Entry) -> "Log":
        """The log with one more entry. Raises ``IllegalMove`` if it does not fit."""
        log = replace(self, entries=(*self.entries, entry))
        match entry:
            case Symbol(face):
                return replace(log, symbol=face)
            case Undo():
                if not self.can_undo:
                    raise IllegalMove("there is nothing to undo")
                return replace(log, _done=self._done[:-1], _undone=(*self._undone, self._done[-1]))
            case Redo():
                if not self.can_redo:
                    raise IllegalMove("there is nothing to redo")
                return replace(log, _done=(*self._done, self._undone[-1]), _undone=self._undone[:-1])
            case Step(lines):
                sheet = _Sheet(self.lines + lines, _replay(self.game, lines))
            case Correction(start, lines):
                rewritten = self.lines[:start] + lines
                sheet = _Sheet(rewritten, _replay(self._done[0].game, rewritten))
        return replace(log, _done=(*self._done, sheet), _undone=())
