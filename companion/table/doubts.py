"""The "?" marks that depend on what happens after a commit, or on what the players have confirmed."""

from collections.abc import Collection, Iterable

from companion.drafting.choosing import needs_proof
from companion.drafting.draft import Draft
from companion.drafting.drafter import Commit, Drafter
from companion.games.log import Line, Log, Source
from companion.games.moves import Roll


def last_if_seen(log: Log) -> Line | None:
    """The log's last line, if it came from the camera."""
    return next((line for line in log.lines[-1:] if line.source is Source.CAMERA), None)


class Doubts:
    """Of one game. Each ``about_`` method gives the turns that need a mark and have none."""

    def __init__(self) -> None:
        self._confirmed: set[int] = set()  # turns, which a slight doubt does not mark again
        self._open_stops: frozenset[int] = frozenset()  # turns that are marked only until the next commit
        self._gaps: frozenset[int] = frozenset()  # marked turns in which a throw may have been missed

    def confirm(self, turn: int) -> None:
        self._confirmed.add(turn)

    def keep_every_mark(self) -> None:
        """The next commit will settle nothing."""
        self._open_stops = frozenset()

    def about_the_last_stop(self, log: Log, drafter: Drafter, refused: bool) -> set[int]:
        """Only the next full throw proves that a turn was over. A gap hides it; a short throw belies it."""
        last, taken_back = last_if_seen(log), drafter.draft.taken_back
        if not last or isinstance(last.move, Roll) or last.turn == log.game.turn:
            return set()
        gap, strays = drafter.missed_something, drafter.stray_throws
        if gap or (strays and not taken_back):
            self.keep_every_mark()
        if not ((gap or strays) and self._unmarked(log, [last.turn])):
            return set()
        moments = [before for before, _, _ in log.replay()]
        hand = next((len(game.choosable) for game in reversed(moments) if game.choosable), 0)
        belied = any(size < hand for size in strays)
        if not ((gap or belied) and (refused or needs_proof(moments[-1], last.move))):
            return set()
        self._open_stops = frozenset([last.turn] if taken_back and log.game.over else [])
        return {last.turn}

    def about_what_was_played_on(self, log: Log, draft: Draft) -> set[int]:
        """The draft has finished a scored turn in another way, which a restart would lose."""
        finished = {move.line.turn for move in draft.new if move.ends_turn and move.dice}
        turns = self.about_what_is_reopened(log, draft) & finished if draft.likeliest else set()
        self._open_stops |= turns
        return turns

    def about_what_is_reopened(self, log: Log, draft: Draft) -> set[int]:
        """For a refused tap: the throw that reopens a scored turn may now be picked up, and forgotten."""
        return self._unmarked(log, (move.line.turn for move in draft.taken_back if move.ends_turn))

    def marks_after(self, log: Log, commit: Commit, settled: Collection[int]) -> set[int]:
        """Every turn that has a mark once the commit stands."""
        self._gaps = (self._gaps & {*log.unconfirmed} | commit.gaps) - {*settled}
        disputed = commit.disputed if commit.answers else commit.disputed - self._confirmed
        doubted = commit.gaps | self._following_gaps(log, commit) | disputed
        marks = ({*log.unconfirmed} - self._open_stops | doubted) - {*settled}
        self._open_stops = commit.stops - marks - self._confirmed - {*settled}
        return marks | self._open_stops

    def _following_gaps(self, log: Log, commit: Commit) -> set[int]:
        """Until a turn with a gap is checked, the throws that make up the next one may belong to it."""
        following = {turn + 1 for turn in self._gaps} & (commit.ended - self._confirmed)
        if not following:
            return set()
        return following & {line.turn for line in (*log.lines, *commit.lines) if line.source is Source.CAMERA}

    def _unmarked(self, log: Log, turns: Iterable[int]) -> set[int]:
        return {*turns} - {*log.unconfirmed, *self._confirmed}
