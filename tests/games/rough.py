"""Two small games with what ours lack: a move that is due beside a roll, and a score sheet."""

from dataclasses import dataclass, replace
from enum import StrEnum

from companion.games.choices import Choices
from companion.games.dice import handfuls, ordered
from companion.games.game import Game, Phase, Rules, take_seats
from companion.games.moves import Keep, Move, Roll, Skip
from companion.games.scoreboard import BoxRow, Display
from companion.games.spec import GameSpec

POINTS = {1: 100, 5: 50}


@dataclass(frozen=True, kw_only=True)
class Scored(Game):
    rules_type = Rules
    scores: tuple[int, ...]

    @classmethod
    def start(cls, players, rules=None, first=None):
        names, seat = take_seats(players, first)
        return cls(players=names, seat=seat, rules=Rules(), scores=(0,) * len(names))

    def end_turn(self, points, over):
        scores = tuple(score + points * (seat == self.seat) for seat, score in enumerate(self.scores))
        ended = replace(self, scores=scores, aside=(), rolled=(), turn=self.turn + 1)
        if over:
            return replace(ended, phase=Phase.OVER, winners=(self.players[scores.index(max(scores))],))
        return replace(ended, phase=Phase.ROLL, seat=(self.seat + 1) % len(self.players))


@dataclass(frozen=True)
class Bank(Move):
    pass


@dataclass(frozen=True, kw_only=True)
class Greed(Scored):
    """Set aside 1s and 5s, then roll on or bank. A roll with neither loses the turn's points."""

    name, title, dice = "greed", "Greed", 6

    def legal_moves(self):
        scoring = [face for face in self.rolled if face in POINTS]
        keeps = [Keep(*kept) for size in range(1, 7) for kept in handfuls(scoring, size)]
        return (Bank(),) if self.aside and not self.rolled else tuple(keeps)

    def play(self, move):
        match move:
            case Roll(faces):
                self._check_roll(move)
                scores = set(faces) & set(POINTS)
                return replace(self, phase=Phase.CHOICE, rolled=faces) if scores else self.end_turn(0, False)
            case Keep(faces) if move in self.legal_moves():
                return replace(self, phase=Phase.ROLL, aside=ordered(self.aside + faces), rolled=())
            case Bank() if move in self.legal_moves():
                points = sum(map(POINTS.get, self.aside))
                return self.end_turn(points, self.scores[self.seat] + points >= 1000)
            case Skip() if not self.over:
                return self.end_turn(0, False)
        raise self._refuse()


class GreedChoices(Choices):
    passing = (Bank(),)


class Box(StrEnum):
    HIGHEST = "highest"
    SUM = "sum"


@dataclass(frozen=True)
class Fill(Move):
    box: Box


@dataclass(frozen=True, kw_only=True)
class Boxes(Scored):
    """Roll three dice, and write their highest face or their sum in an empty box."""

    name, title, dice, fewest_players = "boxes", "Boxes", 3, 1
    filled: tuple[tuple[int, Box, int], ...] = ()

    @property
    def choosable(self):
        return ()

    def cell(self, seat, box):
        return next((str(points) for *place, points in self.filled if place == [seat, box]), "")

    def points(self, box):
        return max(self.rolled) if box is Box.HIGHEST else sum(self.rolled)

    def legal_moves(self):
        return tuple(Fill(box) for box in Box if self.rolled and not self.cell(self.seat, box))

    def play(self, move):
        if isinstance(move, Roll):
            self._check_roll(move)
            return replace(self, phase="writing", rolled=move.faces)
        if move not in self.legal_moves():
            raise self._refuse()
        filled = (*self.filled, (self.seat, move.box, self.points(move.box)))
        return replace(self, filled=filled).end_turn(filled[-1][2], len(filled) == 2 * len(self.players))


class BoxesDisplay(Display):
    def scoreboard(self, game):
        def row(box):
            cells = tuple(game.cell(seat, box) for seat in range(len(game.players)))
            offer = (Fill(box), str(game.points(box))) if Fill(box) in game.legal_moves() else ()
            return BoxRow(box.capitalize(), cells, *offer)

        return replace(super().scoreboard(game), sheet=tuple(map(row, Box)))


GREED = GameSpec(Greed, moves=(Bank,), choices=GreedChoices())
BOXES = GameSpec(Boxes, moves=(Fill,), display=BoxesDisplay())
