"""Yatzy for the coach, the review and the computer player."""

import random
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from typing import Any

import numpy as np

from companion.games.catalogue import spec_of
from companion.games.game import Phase
from companion.games.moves import Keep, Move, spell
from companion.games.open_table import with_seat
from companion.games.solver import Advice, Solver, Trials
from companion.games.yatzy.odds import table, turn
from companion.games.yatzy.rules import ROLLS, Score, Yatzy
from companion.games.yatzy.sheet import SHEETS, UPPER, Box, Column, Sheet
from companion.odds import stored
from companion.odds.races import race, share_out
from companion.odds.rolls import Floats, Ints
from companion.odds.wording import percent, to_win

# A lead of so many points makes the odds e times better, with one box empty on each of two sheets.
BOX_SCALE = {"nordic": 8.5, "american": 12.0}
NO_SCALE = 1e-3  # with all sheets full
POINT = 1e-9  # of a win: it decides only between choices with the same chance
EASY_CARE = 2  # the easy player weighs each choice by this power of its plausibility


def to_come(sheet: Sheet, column: Column) -> float:
    return (
        float(stored.shipped(__package__, Yatzy.name)[sheet.name][table.place(sheet, column)]) / table.PARTS
    )


def _totals(game: Yatzy) -> Floats:
    """Each player's mean final total. Those who left cannot win."""
    totals = np.array([to_come(game.sheet, column) for column in game.columns]) + game.scores
    totals[list(game.gone)] = -np.inf
    return totals


def _chances(game: Yatzy, totals: Floats, boxes_filled: int) -> Floats:
    empty = sum(game.columns[seat].count(None) for seat in game.seats_in) - boxes_filled
    return race(totals, max(BOX_SCALE[game.sheet.name] * (empty / len(game.seats_in)) ** 0.5, NO_SCALE))


@cache
def _points(sheet: Sheet) -> Ints:
    """By hand and box."""
    return np.array([[points[box] for box in sheet.boxes] for points in map(sheet.points, turn.HANDS)])


def _gain(sheet: Sheet, column: Column, box: Box, points: int) -> float:
    """The box's points, with the bonus and all that is to come."""
    after = with_seat(column, sheet.boxes.index(box), points)
    return points + sheet.earned_bonus(after) - sheet.earned_bonus(column) + to_come(sheet, after)


def _gains(sheet: Sheet, column: Column) -> Floats:
    """By hand and box, with minus infinity where the box is not on offer."""
    gains = np.full(_points(sheet).shape, -np.inf)
    for n, box in enumerate(sheet.boxes):
        points = _points(sheet)[:, n]
        if column[n] is None and (n < len(UPPER) or box is Box.YATZY):
            for amount in set(points.tolist()):
                gains[points == amount, n] = _gain(sheet, column, box, amount)
        elif column[n] is None:
            gains[:, n] = points + _gain(sheet, column, box, 0)
    for row in table.FIVE_ALIKE:
        if sheet.is_joker(column, hand := turn.HANDS[row]):
            gains[row] = -np.inf
            for box, amount in sheet.offers(column, hand).items():
                gains[row, sheet.boxes.index(box)] = _gain(sheet, column, box, amount) + sheet.extra(
                    column, hand
                )
    return gains


@dataclass(frozen=True)
class _Turn:
    """The best box is the one for the most points. The best keep is the one for the best chance to win."""

    gains: Floats  # by hand and box
    worths: list[list[Floats]]  # of each keep, as ``turn.by_rolls_left`` has them
    totals: list[list[Floats]]  # likewise, the mean final total of one who plays for points


@lru_cache(maxsize=16)
def _solved(start: Yatzy) -> _Turn:
    gains = _gains(start.sheet, start.column)
    own = start.scores[start.seat] + gains.max(axis=1)
    for_points = turn.by_rolls_left(own, ROLLS)
    if len(start.seats_in) == 1:
        return _Turn(gains, for_points, for_points)
    totals = np.tile(_totals(start), (len(own), 1))
    totals[:, start.seat] = own
    wins = _chances(start, totals, boxes_filled=1)[:, start.seat]
    return _Turn(gains, turn.by_rolls_left(wins + POINT * own, ROLLS), for_points)


def _turn(game: Yatzy) -> _Turn:
    return _solved(
        replace(game, phase=Phase.ROLL, aside=(), rolled=(), hand=(), rolls_left=ROLLS, standing=False)
    )


def _of_keep(game: Yatzy, stages: list[list[Floats]], keep: tuple[int, ...]) -> float:
    """Keeping all five means filling a box."""
    stage = stages[game.rolls_left - 1 if len(keep) < game.dice else 0]
    return float(stage[len(keep)][turn.PLACES[keep]])


def _best_keep(game: Yatzy) -> tuple[int, ...]:
    """Where a roll is due, that is the dice already kept."""
    if game.dice_due:
        return game.aside
    keeps, worths = [move.faces for move in game.legal_moves() if isinstance(move, Keep)], _turn(game).worths
    return max([game.hand, *keeps], key=lambda keep: round(_of_keep(game, worths, keep), 13))


def mean_totals(game: Yatzy) -> dict[tuple[int, ...], float]:
    """For each keep, the mean final total of one who then plays for points."""
    totals = _turn(game).totals
    return {m.faces: _of_keep(game, totals, m.faces) for m in game.legal_moves() if isinstance(m, Keep)}


class YatzySolver(Solver[Yatzy]):
    def exact(self, game: Yatzy) -> bool:
        return len(game.seats_in) == 1

    def between_turns(self, game: Yatzy) -> tuple[float, ...]:
        return tuple(_chances(game, _totals(game), boxes_filled=0).tolist())

    def in_turn(self, game: Yatzy) -> tuple[float, ...]:
        others = _totals(game)
        if len(game.seats_in) > 1:
            others[game.seat] = -np.inf
        own = _of_keep(game, _turn(game).worths, _best_keep(game))
        return share_out(round(own, 5), game.seat, _chances(game, others, boxes_filled=1).tolist())

    def best_move(self, game: Yatzy) -> Move | None:
        if game.dice_due:
            return None
        if (keep := _best_keep(game)) != game.hand:
            return Keep(*keep)
        return Score(game.sheet.boxes[_turn(game).gains[turn.PLACES[game.hand]].argmax()])

    def easy_move(self, game: Yatzy, rng: random.Random) -> Move | None:
        if game.dice_due:
            return None
        chances = spec_of(game).choices.plausibility(game)
        return rng.choices([*chances], [chance**EASY_CARE for chance in chances.values()])[0]

    def advise(self, game: Yatzy) -> Advice:
        move = self.best_move(game)
        if isinstance(move, Score):
            text = f"{move.box.words.capitalize()} {game.offers[move.box]}"
        elif isinstance(move, Keep):
            text = f"Keep {spell(move.faces)}" if move.faces else "Roll all again"
        else:
            text = f"Roll {game.dice_due}"
        total = _of_keep(game, _turn(game).totals, _best_keep(game))
        detail = f"{text}. Best play then ends on {total:.0f} on average."
        if len(game.seats_in) == 1:
            return Advice(move, f"{text}: on course for {total:.0f}", detail)
        win = self.in_turn(game)[game.seat]
        return Advice(move, f"{text}: win {percent(win, exact=False)}", f"{detail} {to_win(win, False)}")

    def trials(self) -> Trials:
        return Trials(alone=[f"sheet={name}" for name in SHEETS])

    def solve_tables(self) -> Iterator[tuple[str, Any]]:
        return ((name, table.solve(sheet)) for name, sheet in SHEETS.items())


SOLVER = YatzySolver()
