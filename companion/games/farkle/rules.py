"""The rules of Farkle."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

from companion.games.dice import Faces, holds, ordered
from companion.games.farkle.scoring import STEP, FarkleRules
from companion.games.game import BadSetup, Phase, take_seats
from companion.games.moves import IllegalMove, Join, Keep, Leave, Move, Nature, Roll, Skip, spell
from companion.games.open_table import OpenTable, with_seat

MOST_POINTS = 50_000  # of a turn entered by hand; more is a slip of the finger
FARKLES_PUNISHED = 3


@dataclass(frozen=True)
class Bank(Move):
    """Add the turn's points to the score, and pass the dice."""


@dataclass(frozen=True)
class Points(Move):
    """What the whole turn banked, or 0 for a farkle, in place of the rolls still to come."""

    nature = Nature.RESULT
    points: int

    @property
    def words(self) -> str:
        return f"bank {self.points}" if self.points else "farkle"


@dataclass(frozen=True)
class FarkleTurn:
    """How a turn ended."""

    player: str
    banked: int | None  # 0 for a farkle, and None if the turn was skipped
    lost: int = 0  # the turn's points before a farkle
    penalty: int = 0


@dataclass(frozen=True, kw_only=True)
class Farkle(OpenTable):
    name = "farkle"
    title = "Farkle"
    dice = 6
    rules_type = FarkleRules

    rules: FarkleRules
    farkles: tuple[int, ...]  # running, by seat
    opened: frozenset[int] = frozenset()  # the seats of those who have banked
    turn_points: int = 0
    passed_over: bool = False  # the last set-aside left points on the table
    finished: frozenset[int] = frozenset()  # once the goal is reached: the seats with no turn left
    last: FarkleTurn | None = None

    @classmethod
    def start(
        cls, players: Sequence[str], rules: FarkleRules | None = None, first: str | None = None
    ) -> Self:
        if len(players) < 2:
            raise BadSetup("Farkle needs at least two players")
        names, seat = take_seats(players, first)
        zeros = (0,) * len(names)
        return cls(players=names, seat=seat, rules=rules or FarkleRules(), scores=zeros, farkles=zeros)

    @property
    def least_bank(self) -> int:
        return STEP if self.seat in self.opened else max(STEP, self.rules.opening)

    @property
    def at_stake(self) -> int:
        """The turn's points, with all that scores in a roll that waits."""
        return self.turn_points + self.rules.best_points(self.rolled)

    @property
    def lead(self) -> int:
        """The highest score among the others."""
        return max(self.scores[seat] for seat in self.seats_in if seat != self.seat)

    def legal_moves(self) -> tuple[Move, ...]:
        if self.rolled:
            return tuple(Keep(*keep) for keep in self.rules.keeps(self.rolled))
        return (Bank(),) if self.turn_points >= self.least_bank else ()

    def play(self, move: Move) -> Self:
        match move:
            case _ if self.over:
                pass
            case Roll(faces):
                self._check_roll(move)
                scores = self.rules.keeps(faces)
                return replace(self, phase=Phase.CHOICE, rolled=faces) if scores else self._farkle()
            case Keep(faces) if self.rolled:
                return self._keep(faces)
            case Bank() if self.turn_points and not self.rolled:
                return self._bank(self.turn_points)
            case Points(points):
                if points not in range(0, MOST_POINTS + 1, STEP):
                    raise IllegalMove(f"a turn scores a multiple of {STEP} up to {MOST_POINTS}, not {points}")
                return self._bank(points) if points else self._farkle()
            case Skip():
                return self._end_turn(FarkleTurn(self.to_play, None))
            case Join(name):
                return self._join(name)
            case Leave(name):
                return self._leave(name)
        raise self._refuse()

    def _keep(self, faces: Faces) -> Self:
        keeps = self.rules.keeps(self.rolled)
        if not holds(self.rolled, faces):
            raise IllegalMove(f"cannot keep {spell(faces)}: the roll is {spell(self.rolled)}")
        if faces not in keeps:
            best = spell(self.rules.best_keep(self.rolled))
            raise IllegalMove(f"keep only dice that score, such as {best}")
        aside = ordered(self.aside + faces)
        points = self.turn_points + keeps[faces]
        return replace(
            self,
            phase=Phase.ROLL,
            aside=aside if len(aside) < self.dice else (),
            rolled=(),
            turn_points=points,
            passed_over=points < self.at_stake,
        )

    def _bank(self, points: int) -> Self:
        if points < self.least_bank:
            raise IllegalMove(f"a first bank needs {self.least_bank}, and this is {points}")
        banked = replace(
            self, opened=self.opened | {self.seat}, farkles=with_seat(self.farkles, self.seat, 0)
        )
        return banked._end_turn(FarkleTurn(self.to_play, points))

    def _farkle(self) -> Self:
        running = (self.farkles[self.seat] + 1) % FARKLES_PUNISHED
        result = FarkleTurn(self.to_play, 0, self.turn_points, 0 if running else self.rules.three_farkles)
        return replace(self, farkles=with_seat(self.farkles, self.seat, running))._end_turn(result)

    def _end_turn(self, result: FarkleTurn) -> Self:
        score = self.scores[self.seat] + (result.banked or 0) - result.penalty
        closing = self.finished or score >= self.rules.goal
        return replace(
            self,
            scores=with_seat(self.scores, self.seat, score),
            finished=self.finished | {self.seat} if closing else self.finished,
            turn_points=0,
            passed_over=False,
            last=result,
        )._pass_on()

    def _plays_again(self, seat: int) -> bool:
        return seat not in self.finished

    def _with_new_seat(self) -> Self:
        return replace(self, farkles=(*self.farkles, 0))
