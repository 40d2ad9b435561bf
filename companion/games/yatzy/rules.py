"""The rules of Yatzy."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

from companion.games.dice import Faces, handfuls, holds, ordered
from companion.games.game import BadSetup, Phase, Rules, house_rule, take_seats
from companion.games.moves import FACES, IllegalMove, Join, Keep, Leave, Move, Nature, Roll, Skip, spell
from companion.games.open_table import OpenTable, with_seat
from companion.games.yatzy.sheet import DICE, FURTHER_YATZY, SHEETS, Box, Column, Sheet

ROLLS = 3


@dataclass(frozen=True)
class Score(Move):
    """Fill a box with the five dice."""

    box: Box


@dataclass(frozen=True)
class Write(Move):
    """What a box got, in place of the turn's rolls. The points include any 100 for a further yatzy."""

    nature = Nature.RESULT
    box: Box
    points: int

    @property
    def words(self) -> str:
        return f"{self.box.words} {self.points}"


@dataclass(frozen=True)
class Show(Move):
    """The five dice are these, whatever was kept. It uses up no roll."""

    nature = Nature.RESULT
    faces: tuple[int, ...]

    @property
    def words(self) -> str:
        return f"the dice are {spell(self.faces)}"


@dataclass(frozen=True)
class YatzyRules(Rules):
    sheet: str = house_rule("nordic", tuple(SHEETS), "The score sheet")


@dataclass(frozen=True)
class YatzyTurn:
    """How a turn ended."""

    player: str
    box: Box | None  # None if the turn was skipped
    points: int = 0
    extra: int = 0  # for a further yatzy
    bonus: int = 0  # if this turn earned it


@dataclass(frozen=True, kw_only=True)
class Yatzy(OpenTable):
    name = "yatzy"
    title = "Yatzy"
    dice = DICE
    rules_type = YatzyRules
    fewest_players = 1

    rules: YatzyRules
    columns: tuple[Column, ...]  # by seat
    hand: Faces = ()  # the five dice as the last roll left them
    rolls_left: int = ROLLS
    standing: bool = False  # all five are kept
    last: YatzyTurn | None = None

    @classmethod
    def start(cls, players: Sequence[str], rules: YatzyRules | None = None, first: str | None = None) -> Self:
        if not players:
            raise BadSetup("Yatzy needs at least one player")
        names, seat = take_seats(players, first)
        rules = rules or YatzyRules()
        columns = ((None,) * len(SHEETS[rules.sheet].boxes),) * len(names)
        return cls(players=names, seat=seat, rules=rules, scores=(0,) * len(names), columns=columns)

    @property
    def sheet(self) -> Sheet:
        return SHEETS[self.rules.sheet]

    @property
    def column(self) -> Column:
        return self.columns[self.seat]

    @property
    def choosable(self) -> Faces:
        """All five dice: earlier keepers may be rolled again."""
        return self.hand if self.rolls_left and not self.standing else ()

    @property
    def offers(self) -> dict[Box, int]:
        return self.sheet.offers(self.column, self.hand) if self.hand else {}

    def legal_moves(self) -> tuple[Move, ...]:
        """Until the next roll, a box may still be filled, and ``play`` lets a player keep others."""
        sizes = range(self.dice + 1) if self.phase is Phase.CHOICE and self.choosable else ()
        return (*(Keep(*kept) for n in sizes for kept in handfuls(self.hand, n)), *map(Score, self.offers))

    def writable(self, box: Box) -> list[int]:
        """What ``Write`` may put in an empty box."""
        hands = [(face,) * self.dice for face in FACES]
        further = {
            offers[box] + FURTHER_YATZY
            for hand in hands
            if self.sheet.extra(self.column, hand) and box in (offers := self.sheet.offers(self.column, hand))
        }
        return [*self.sheet.possible(box), *sorted(further)]

    def play(self, move: Move) -> Self:
        match move:
            case _ if self.over:
                pass
            case Roll(faces):
                self._check_roll(move)
                hand, left = ordered(self.aside + faces), self.rolls_left - 1
                return replace(self, phase=Phase.CHOICE, rolled=faces, hand=hand, rolls_left=left)
            case Keep(faces) if self.hand and self.rolls_left:
                if not holds(self.hand, faces):
                    raise IllegalMove(f"cannot keep {spell(faces)}: the dice are {spell(self.hand)}")
                stands = len(faces) == self.dice
                phase = Phase.CHOICE if stands else Phase.ROLL
                return replace(self, phase=phase, aside=faces, rolled=(), standing=stands)
            case Show(faces) if self.hand:
                if len(hand := Roll(*faces).faces) != self.dice:
                    raise IllegalMove(f"show all {self.dice} dice, not {len(hand)}")
                return replace(self, phase=Phase.CHOICE, aside=(), rolled=hand, hand=hand)
            case Score(box) if self.hand:
                self._check_empty(box)
                if box not in self.offers:
                    raise IllegalMove(f"a further yatzy must go to {' or '.join(self.offers)}")
                return self._fill(Box(box), self.offers[box], self.sheet.extra(self.column, self.hand))
            case Write(box, points):
                self._check_empty(box)
                if points not in self.writable(box):
                    raise IllegalMove(f"no five dice give {points} in {box}")
                return self._fill(Box(box), points % FURTHER_YATZY, points - points % FURTHER_YATZY)
            case Skip():
                return self._end_turn(YatzyTurn(self.to_play, None))
            case Join(name):
                return self._join(name)
            case Leave(name):
                return self._leave(name)
        raise self._refuse()

    def _refuse(self) -> IllegalMove:
        if self.phase is not Phase.CHOICE:
            return super()._refuse()
        return IllegalMove(f"{self.to_play} must {'keep dice or ' if self.choosable else ''}pick a box")

    def _check_empty(self, box: Box) -> None:
        if box not in self.sheet.boxes:
            raise IllegalMove(f"the {self.sheet.name.capitalize()} sheet has no box {box}")
        if box not in self.sheet.empty(self.column):
            raise IllegalMove(f"{self.to_play} has filled {box} already")

    def _fill(self, box: Box, points: int, extra: int) -> Self:
        column = with_seat(self.column, self.sheet.boxes.index(box), points)
        bonus = self.sheet.earned_bonus(column) - self.sheet.earned_bonus(self.column)
        scores = with_seat(self.scores, self.seat, self.scores[self.seat] + points + extra + bonus)
        filled = replace(self, columns=with_seat(self.columns, self.seat, column), scores=scores)
        return filled._end_turn(YatzyTurn(self.to_play, box, points, extra, bonus))

    def _end_turn(self, result: YatzyTurn) -> Self:
        return replace(self, hand=(), rolls_left=ROLLS, standing=False, last=result)._pass_on()

    def _plays_again(self, seat: int) -> bool:
        return None in self.columns[seat]

    def _with_new_seat(self) -> Self:
        return replace(self, columns=(*self.columns, (None,) * len(self.sheet.boxes)))
