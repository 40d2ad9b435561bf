"""The draft: the moves that explain what has been seen since the last tap."""

from dataclasses import dataclass, replace

from companion.drafting.area import Area
from companion.drafting.trail import Event, Ids, Trail
from companion.games.dice import holds, ordered, without
from companion.games.game import Game
from companion.games.log import Line, Source
from companion.games.moves import Keep, Move, Roll


@dataclass(frozen=True)
class Point:
    """A place in the area's events, and the moves that lead there from the last commit."""

    trail: Trail
    lines: tuple[Line, ...] = ()
    index: int = 0  # of the next event

    @property
    def game(self) -> Game:
        return self.trail.game

    def passing(self, event: Event) -> "Point":
        return replace(self, trail=self.trail.after(event), index=self.index + 1)

    def play(self, move: Move, source: Source = Source.CAMERA) -> "Point":
        trail = replace(self.trail, game=self.game.play(move), chosen=source is not Source.CAMERA)
        if not trail.game.choosable:
            trail = Trail(trail.game, trail.lying)
        return replace(self, trail=trail, lines=(*self.lines, Line.of(self.game, move, source)))

    def lock(self, roll: Roll, ids: Ids, area: Area, source: Source = Source.CAMERA) -> "Point":
        """Play a roll made of these dice, which are not known if there are none."""
        played = self.play(roll, source)
        line = played.lines[-1]
        if ids:
            read = ordered(area.dice[die].first_read or area.symbol or area.face(die) for die in ids)
            line = replace(line, read=read, unsure=any(area.dice[die].doubted for die in ids))
        trail = Trail(played.game, self.trail.lying | ids)
        if played.game.choosable:
            beside = (self.trail.roll | self.trail.keepers) & self.trail.lying
            kept = ids and holds(without(played.game.choosable, roll.faces), area.faces(beside))
            keepers, last = beside if kept else frozenset(), self._keepers_last(area)
            trail = replace(trail, roll=ids, keepers=keepers, watched=True, keepers_last=last)
        return replace(self, trail=trail, lines=(*self.lines, line))

    def _keepers_last(self, area: Area) -> bool:
        if len(self.trail.lots) < 2:
            return self.trail.keepers_last
        first, *_, last = (holds(self.game.aside, area.faces(lot)) for lot in self.trail.lots)
        return last and (self.trail.keepers_last or not first)

    def commit(self, area: Area) -> "Commit":
        return Commit(self.lines, area.resume_at(self.trail, area.events[self.index :]))


@dataclass(frozen=True)
class Commit:
    """Lines for the log, and the area as it is once they stand."""

    lines: tuple[Line, ...]
    area: Area


@dataclass(frozen=True)
class Question:
    title: str
    answers: tuple[tuple[str, Commit], ...]  # likeliest first
    by_hand: bool = False  # it is about keepers, so picking them by hand answers it too
    looks_back: bool = False  # it is about what came before the throw that raised it


@dataclass(frozen=True)
class Thrown:
    """A throw in the draft, and the point at which it was thrown."""

    at: Point
    ids: Ids


@dataclass(frozen=True)
class Draft:
    end: Point  # as far as the throws are explained
    keep: Keep | None = None  # the set-aside that the dice show after that
    thrown: Thrown | None = None  # the last throw explained, or the one that stops the draft
    stopped: bool = False  # ``thrown`` is not explained
    problem: str = ""  # why a tap is refused
    unsure: bool = False  # the problem is the reading, not the count
    question: Question | None = None
    misfits: tuple[int, ...] = ()  # the events at which a throw did not fit

    @property
    def whole(self) -> Point:
        """What a tap commits."""
        return self.end.play(self.keep) if self.keep is not None else self.end

    @property
    def fresh_roll(self) -> bool:
        """Whether it ends on a roll that lies untouched, ready to lock."""
        if self.stopped or self.question or self.keep is not None or self.thrown is None:
            return False
        return self.thrown.ids <= self.end.trail.lying

    def follows_from(self, shown: "Draft") -> bool:
        """Whether a tap made on that draft may commit this one: it came just before a roll settled."""
        if self.meaning == shown.meaning:
            return True
        # A full throw after something that wanted a tap may be dice dumped for the next player.
        full = self.thrown is not None and len(self.thrown.ids) == self.end.game.dice
        return self.fresh_roll and not (full and shown.whole.lines and not shown.fresh_roll)

    @property
    def meaning(self) -> object:
        """Equal for two drafts on which a press does the same."""
        asked = self.question and (self.question.title, tuple(label for label, _ in self.question.answers))
        return (
            tuple(line.move for line in self.end.lines),
            self.keep,
            self.problem,
            asked,
            self.thrown and self.thrown.ids,
        )
