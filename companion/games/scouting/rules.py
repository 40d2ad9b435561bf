"""The rules of the scouting game."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cache
from itertools import combinations_with_replacement
from typing import Self

from companion.games.dice import Faces, handfuls, holds, ordered
from companion.games.game import BadSetup, Game, Phase, Rules, house_rule, take_seats
from companion.games.moves import FACES, IllegalMove, Keep, Move, Nature, Roll, Skip, spell

COLUMNS = range(1, 6)
WILD_FACE = 6
SHORTEST_RUN = 3
ACROSS_TO_WIN = 3


def wild_moves(number: int) -> str:
    return "1 wild move" if number == 1 else f"{number} wild moves"


def run_of(scoring: Faces) -> Faces:
    """The columns that these scoring dice move by themselves."""
    return tuple(face for face in scoring if face != WILD_FACE)


@dataclass(frozen=True)
class Wild(Move):
    """Place one wild move in a column, 1 to 5."""

    column: int


@dataclass(frozen=True)
class Advance(Move):
    """What the turn scored, in place of its rolls."""

    nature = Nature.RESULT
    columns: tuple[int, ...] = ()
    wilds: int = 0

    @property
    def words(self) -> str:
        parts = (self.columns and f"advance {spell(self.columns)}", self.wilds and wild_moves(self.wilds))
        return " and ".join(part for part in parts if part) or "no score"


class Effect(StrEnum):
    ADVANCE = "advance"
    PUSH = "push"
    LOST = "lost"  # the opposing figure is on its own edge row


@dataclass(frozen=True)
class ScoutingRules(Rules):
    rows: int = house_rule(3, range(2, 7), "Rows on each side of the centre line")
    triples: bool = house_rule(False, (False, True), "Three or more of a face all score")
    six_in_runs: bool = house_rule(True, (True, False), "4 5 6 is a run")
    rerolls: str = house_rule("any", ("any", "one"), "How often a player may roll again")
    saves: str = house_rule("more_dice", ("more_dice", "run_or_six"), "What a roll again needs to be safe")

    @property
    def reach(self) -> int:
        """What the two advances in a column add up to once the figures face each other."""
        return 2 * self.rows - 2

    def scoring(self, faces: Sequence[int]) -> Faces:
        """The dice that score: each 6 is a wild move, each other die moves its column."""
        return _scoring(ordered(faces), self.triples, self.six_in_runs)

    def bar(self, hand: Faces) -> tuple[int, ...]:
        """What a roll again has to better in at least one place. A hand that scores nothing has none."""
        return _bar(self, hand)

    @staticmethod
    def clears(bar: tuple[int, ...], new: tuple[int, ...]) -> bool:
        return bool(new) and (not bar or any(now > before for before, now in zip(bar, new, strict=True)))

    def runs(self) -> Mapping[Faces, Sequence[int]]:
        """Each set of columns that five dice can move, with the numbers of wild moves that can go with it."""
        return _runs(self)

    def step(self, mine: int, theirs: int) -> tuple[int, int, Effect]:
        """Both advances in a column after one move of mine."""
        if mine + theirs < self.reach:
            return mine + 1, theirs, Effect.ADVANCE
        return (mine, theirs - 1, Effect.PUSH) if theirs else (mine, theirs, Effect.LOST)

    def across(self, advance: Sequence[int]) -> int:
        return sum(squares >= self.rows for squares in advance)


def _in_run(faces: Faces, six_in_runs: bool) -> set[int]:
    shown = {face for face in faces if six_in_runs or face != WILD_FACE}
    windows = (set(range(low, low + SHORTEST_RUN)) for low in FACES)
    return {face for window in windows if window <= shown for face in window}


@cache
def _scoring(faces: Faces, triples: bool, six_in_runs: bool) -> Faces:
    in_run = _in_run(faces, six_in_runs)
    all_score = {face for face in faces if face == WILD_FACE or (triples and faces.count(face) >= 3)}
    return ordered([*(in_run - all_score), *(face for face in faces if face in all_score)])


@cache
def _bar(rules: ScoutingRules, hand: Faces) -> tuple[int, ...]:
    if not (scoring := rules.scoring(hand)):
        return ()
    if rules.saves == "more_dice":
        return (len(scoring),)
    return len(_in_run(hand, rules.six_in_runs)), hand.count(WILD_FACE)


@cache
def _runs(rules: ScoutingRules) -> dict[Faces, list[int]]:
    scores = {rules.scoring(hand) for hand in combinations_with_replacement(FACES, Scouting.dice)}
    runs: dict[Faces, list[int]] = {}
    for scoring in sorted(scores, key=lambda dice: (len(run_of(dice)), run_of(dice), len(dice))):
        runs.setdefault(run_of(scoring), []).append(scoring.count(WILD_FACE))
    return runs


class Ending(StrEnum):
    MOVED = "moved"
    NO_SCORE = "no score"
    BUST = "bust"
    SKIPPED = "skipped"


@dataclass(frozen=True)
class ScoutingTurn:
    """How a turn ended, or, while wild moves are being placed, what it has done so far."""

    player: str
    ending: Ending
    steps: tuple[tuple[int, Effect], ...] = ()  # each move's column and what it did


@dataclass(frozen=True, kw_only=True)
class Scouting(Game):
    name = "scouting"
    title = "Scouting"
    dice = 5
    rules_type = ScoutingRules
    most_players = 2
    draws_lots = True

    rules: ScoutingRules
    advance: tuple[tuple[int, ...], ...] = ((0,) * 5, (0,) * 5)  # by seat, then column
    hand: Faces = ()  # the five dice that a roll again has to better
    wilds: int = 0  # wild moves still to place
    last: ScoutingTurn | None = None

    @classmethod
    def start(
        cls, players: Sequence[str], rules: ScoutingRules | None = None, first: str | None = None
    ) -> Self:
        if len(players) != 2:
            raise BadSetup(f"the scouting game is for two players, not {len(players)}")
        names, seat = take_seats(players, first)
        return cls(players=names, seat=seat, rules=rules or ScoutingRules())

    @property
    def choosable(self) -> Faces:
        """All five dice: earlier keepers may be rolled again, and a player may think again until they do."""
        return self.hand

    def legal_moves(self) -> tuple[Move, ...]:
        if self.phase is Phase.WILD:
            return tuple(map(Wild, COLUMNS))
        if self.phase is Phase.CHOICE:
            return tuple(Keep(*kept) for size in range(self.dice + 1) for kept in handfuls(self.hand, size))
        return ()

    def play(self, move: Move) -> Self:
        match move:
            case Roll():
                self._check_roll(move)
                return self._roll(move.faces)
            case Keep() if self.hand:
                return self._keep(move.faces)
            case Wild(column) if self.phase is Phase.WILD and column in COLUMNS:
                return replace(self, wilds=self.wilds - 1)._move(
                    (column,), self.last.steps if self.last else ()
                )
            case Advance(columns, wilds) if self.phase in (Phase.ROLL, Phase.CHOICE):
                return self._enter(columns, wilds)
            case Skip() if self.phase is Phase.WILD:
                return self._end_turn(self.last)
            case Skip() if not self.over:
                return self._end_turn(ScoutingTurn(self.to_play, Ending.SKIPPED))
        raise self._refuse()

    def _refuse(self) -> IllegalMove:
        if self.phase is Phase.WILD:
            return IllegalMove(f"{self.to_play} must place a wild move, in a column from 1 to 5")
        return super()._refuse()

    def _roll(self, faces: Faces) -> Self:
        hand = ordered(self.aside + faces)
        if not self.rules.clears(self.rules.bar(self.hand), self.rules.bar(hand)):
            return self._end_turn(ScoutingTurn(self.to_play, Ending.BUST if self.hand else Ending.NO_SCORE))
        if self.rules.scoring(hand) == hand or (self.hand and self.rules.rerolls == "one"):
            return self._stand(hand)
        return replace(self, phase=Phase.CHOICE, hand=hand, rolled=faces)

    def _keep(self, faces: Faces) -> Self:
        if not holds(self.hand, faces):
            raise IllegalMove(f"cannot keep {spell(faces)}: the dice are {spell(self.hand)}")
        if len(faces) == self.dice:
            return self._stand(faces)
        return replace(self, phase=Phase.ROLL, aside=faces, rolled=())

    def _enter(self, columns: Sequence[int], wilds: int) -> Self:
        if wilds not in range(self.dice + 1 - len(columns)) or any(c not in COLUMNS for c in columns):
            raise IllegalMove("a turn makes at most five moves, in columns 1 to 5")
        dice = ordered([*columns, *[WILD_FACE] * wilds])
        if self.rules.scoring(dice) != dice:
            raise IllegalMove(f"{spell(dice)} do not all score: a run is three or more faces in a row")
        if not dice:
            return self._end_turn(ScoutingTurn(self.to_play, Ending.BUST if self.hand else Ending.NO_SCORE))
        return self._stand(dice)

    def _stand(self, hand: Faces) -> Self:
        scoring = self.rules.scoring(hand)
        standing = replace(self, aside=hand, rolled=(), hand=(), wilds=scoring.count(WILD_FACE))
        return standing._move(run_of(scoring), ())

    def _move(self, columns: Sequence[int], steps: tuple[tuple[int, Effect], ...]) -> Self:
        mine, theirs = list(self.advance[self.seat]), list(self.advance[1 - self.seat])
        won = False
        for column in columns:
            mine[column - 1], theirs[column - 1], effect = self.rules.step(
                mine[column - 1], theirs[column - 1]
            )
            steps += ((column, effect),)
            if won := self.rules.across(mine) >= ACROSS_TO_WIN:
                break
        sides = (tuple(mine), tuple(theirs))
        result = ScoutingTurn(self.to_play, Ending.MOVED, steps)
        moved = replace(self, advance=sides[::-1] if self.seat else sides, last=result)
        if won:
            return replace(moved._end_turn(result), phase=Phase.OVER, seat=self.seat, winners=(self.to_play,))
        return replace(moved, phase=Phase.WILD) if self.wilds else moved._end_turn(result)

    def _end_turn(self, result: ScoutingTurn | None) -> Self:
        cleared = replace(self, aside=(), rolled=(), hand=(), wilds=0, last=result)
        return replace(cleared, phase=Phase.ROLL, seat=1 - self.seat, turn=self.turn + 1)
