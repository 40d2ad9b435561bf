"""One way to explain all that has been seen: legal moves, and a role for each landing."""

from collections import Counter
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from companion.drafting.events import Event, Ids, Landed, LandedDie, Left
from companion.drafting.habits import Habits
from companion.drafting.weights import DUMPS, ODD_SIZE
from companion.games.catalogue import spec_of
from companion.games.dice import Faces
from companion.games.game import Game, Phase
from companion.games.log import Line, Source
from companion.games.moves import Keep, Move, Roll

REMEMBERED = 512  # moves and positions; explanations share most of theirs


@dataclass(frozen=True)
class Setting:
    """What holds for every explanation."""

    computers: frozenset[str] = frozenset()
    hands_free: bool = False
    sparing: bool = False  # with questions, since the players have had many

    def waits(self, game: Game) -> bool:
        """Whether dice can do nothing for the game as it stands."""
        return game.over or game.only_moves_due or game.to_play in self.computers


class Played(NamedTuple):
    before: Game
    line: Line
    after: Game
    ends_turn: bool  # as far as dice go: moves that dice cannot make may still be due
    dice: tuple[LandedDie, ...] = ()  # of a roll, as they were read
    doubtful: bool = False  # something before it is not explained


class Stage(Enum):
    """What a roll, and any choice after it, led to."""

    SAME_PHASE = auto()
    NEW_PHASE = auto()
    TURN_END = auto()
    MISS = auto()  # the turn ended, and no score changed

    @classmethod
    def of(cls, before: Game, after: Game) -> "Stage":
        if after.turn != before.turn:
            scores = spec_of(after).records.scores
            return cls.MISS if scores(before) == scores(after) and not before.rolled else cls.TURN_END
        if after.only_moves_due:
            return cls.TURN_END
        usual = after.phase in (before.phase, Phase.ROLL, Phase.CHOICE)
        return cls.SAME_PHASE if usual else cls.NEW_PHASE

    @property
    def ends_turn(self) -> bool:
        return self in (Stage.TURN_END, Stage.MISS)


class Interval(NamedTuple):
    """What has happened since the last roll, apart from the handling of its dice."""

    player: str = ""  # who rolled; nobody before the first roll
    stage: Stage = Stage.TURN_END
    by_choice: bool = False  # a choice led to that stage, not the roll itself
    entered: bool = False  # by hand, so no tap is wanted
    early_taps: int = 0  # while the roll lay untouched
    late_taps: int = 0
    tap_in_hand: bool = False  # one of those came once the whole roll had been picked up
    taps_after_dump: int = 0
    dumps: int = 0
    put_back: bool = False
    slipped: bool = False
    short_throw: int = 0  # dice in the last throw that was too small to be a roll


class Lot(NamedTuple):
    """Dice of a roll that were moved together."""

    faces: Faces
    slid: bool


class Explanation(NamedTuple):
    """A set-aside is decided only by the next throw, so until then one explanation stands for them all."""

    game: Game
    habits: Habits
    weight: float = 1.0
    played: tuple[Played, ...] = ()
    interval: Interval = Interval(entered=True)
    lying: Mapping[int, int] = {}  # the faces of the dice in play that are in view, by id
    roll: Mapping[int, int] = {}  # the last roll's, while their handling may show what was kept
    moved: Ids = frozenset()
    lots: tuple[Lot, ...] = ()
    forced: Faces = ()  # of that roll, what the rules set aside
    earlier: Faces = ()  # what was aside before it
    throw: tuple[Landed, ...] = ()  # the parts of a throw that is not complete
    refused: bool = False  # a tap on that throw
    rethrown: bool = False  # a die of it was picked up to be thrown again
    turned: tuple[tuple[int, Move], ...] = ()  # moves made by turning a die, by its id
    promised: tuple[Keep, float] | None = None  # a set-aside that was committed, and the weight of any other
    watched: bool = False  # whatever happened to the roll has been seen
    doubtful: bool = False  # something since the last roll is not explained
    queued: tuple[Event, ...] = ()  # what has happened while the game waits
    committed_wait: bool = False  # the log, too, has the game waiting there
    passed: Move | None = None  # a passing move that was committed
    rolled_before: Faces = ()  # in this turn, before the last roll
    overruled: float = 1.0  # the part of its weight that is due only to a question that nobody answered

    @property
    def key(self) -> Hashable:
        """Explanations with the same key have the same future."""
        thrown = tuple(die.id for part in self.throw for die in part.dice)
        dice = (tuple(self.roll.items()), len(self.lying), thrown, self.rethrown, len(self.queued))
        return self.game, self.interval, dice, self.promised, self.passed, self.doubtful

    @property
    def thrown(self) -> tuple[LandedDie, ...]:
        return tuple(die for part in self.throw for die in part.dice)

    @property
    def choosing(self) -> bool:
        return bool(plausible_keeps(self.game))

    @property
    def only_last_dice_count(self) -> bool:
        return spec_of(self.game).choices.only_last_dice_count

    @property
    def among_dumps(self) -> bool:
        """Whether anyone at the table has been seen to dump the dice."""
        return any(self.habits.seen(player, DUMPS) for player in self.game.players)

    @property
    def dump_is_gone(self) -> bool:
        """Whether the next player has begun to pick up the dice that were dumped."""
        if self.queued:
            return isinstance(self.queued[-1], Left)
        return len(self.lying) < self.game.dice

    @property
    def pledged(self) -> tuple[Move, ...]:
        """Committed moves that follow its own, and that the next throw may yet overturn."""
        return tuple(move for move in (self.promised and self.promised[0], self.passed) if move)

    def times(self, factor: float) -> "Explanation":
        return Explanation(self.game, self.habits, self.weight * factor, *self[3:])

    def play(self, move: Move, source: Source = Source.CAMERA) -> "Explanation":
        """Raises ``IllegalMove``."""
        after, stage = play(self.game, move)
        line = Line.of(self.game, move, source)
        played = Played(self.game, line, after, stage.ends_turn, doubtful=self.doubtful)
        return self._replace(game=after, played=(*self.played, played))


def shared_start(one: Sequence[Played], other: Sequence[Played]) -> int:
    """How many moves the two begin with in common."""
    for place, (mine, theirs) in enumerate(zip(one, other, strict=False)):
        if mine is not theirs and mine.line.move != theirs.line.move:
            return place
    return min(len(one), len(other))


def rolls_in(played: Sequence[Played]) -> list[Move]:
    return [move.line.move for move in played if isinstance(move.line.move, Roll)]


@lru_cache(maxsize=REMEMBERED)
def play(game: Game, move: Move) -> tuple[Game, Stage]:
    after = game.play(move)
    return after, Stage.of(game, after)


@lru_cache(maxsize=REMEMBERED // 4)
def plausibility(game: Game) -> Mapping[Move, float]:
    return spec_of(game).choices.plausibility(game)


@lru_cache(maxsize=REMEMBERED // 4)
def plausible_keeps(game: Game) -> Mapping[Faces, float]:
    return {move.faces: chance for move, chance in plausibility(game).items() if isinstance(move, Keep)}


@lru_cache(maxsize=REMEMBERED // 4)
def strategies(game: Game) -> Sequence[Mapping[Faces, float]]:
    return spec_of(game).choices.strategies(game)


@lru_cache(maxsize=REMEMBERED // 4)
def keep_chances(game: Game) -> Mapping[Faces, tuple[float, float]]:
    """Of each set-aside: its chance as a usual choice, and as an odd one, which mostly has a usual size."""
    keeps = plausible_keeps(game)
    ways = Counter(map(len, keeps))
    sizes = {size: sum(chance for keep, chance in keeps.items() if len(keep) == size) for size in ways}
    return {
        keep: (chance, (1 - ODD_SIZE) * sizes[len(keep)] / ways[len(keep)] + ODD_SIZE / len(keeps))
        for keep, chance in keeps.items()
    }
