"""Thirty's chances, choices and hints: one turn worked out in full, on top of the chances between turns."""

import random
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from typing import Any

import numpy as np

from companion.games.dice import Faces
from companion.games.game import Phase
from companion.games.moves import Keep, count_dice, spell
from companion.games.solver import Advice, Solver, Trials, game_result
from companion.games.thirty.odds import solve_table
from companion.games.thirty.odds.attack import hit_chances
from companion.games.thirty.odds.building import Building
from companion.games.thirty.odds.crowd import crowd_chances
from companion.games.thirty.odds.duel import duel_chances
from companion.games.thirty.odds.trials import TRIALS
from companion.games.thirty.rules import MOST_HITS, PAR, TOTALS, Hits, Thirty, Total
from companion.odds.rolls import Floats
from companion.odds.wording import EQUAL, instead, percent, to_win

EASY_KEEPS = 4  # the lowest face that a beginner keeps: it is above a die's mean, but too low to make 30
POSITIONS_REMEMBERED = 2048  # all that two players can reach by default, which speeds a tournament
LATEST = 8  # answers kept because the bar, the hint and the review ask the same thing in a row
_SIDES = np.array([(total < PAR, total == PAR, total > PAR) for total in TOTALS], dtype=float)


class ThirtySolver(Solver[Thirty]):
    def exact(self, game: Thirty) -> bool:
        return len(game.seats_in) == 2

    def between_turns(self, game: Thirty) -> tuple[float, ...]:
        return _between_turns(_turn_start(game))

    def in_turn(self, game: Thirty) -> tuple[float, ...]:
        if game.phase is Phase.ATTACK:
            return tuple(_after_attack(game).clip(0, 1).tolist())
        kept = self.best_move(game).faces if game.phase is Phase.CHOICE else ()
        return _outlook(game, kept)[0]

    def best_move(self, game: Thirty) -> Keep:
        return Keep(*_ranked(game)[0])

    def easy_move(self, game: Thirty, rng: random.Random) -> Keep:
        return Keep(*([face for face in game.rolled if face >= EASY_KEEPS] or game.rolled[-1:]))

    def advise(self, game: Thirty) -> Advice:
        exact = self.exact(game)
        win = self.in_turn(game)[game.seat]
        if game.phase is Phase.ATTACK:
            return _advise_attack(game, win, exact)
        kept, *others = _ranked(game) or ((),)
        _, (under, level, over) = _outlook(game, kept)
        do = _words(game, kept)
        if len(game.aside + kept) == game.dice:
            brief = f"makes {sum(game.aside + kept)}"
            detail = f"{do}: that {brief}."
        else:
            brief = f"{percent(level + over)} for {PAR}+" if level + over else f"{PAR} is out of reach"
            sides = f"Under {PAR}: {percent(under)}, exactly {PAR}: {percent(level)}, over: {percent(over)}"
            detail = f"{do}. {sides}."
        detail += f" {to_win(win, exact)}"
        if others:
            second = _outlook(game, others[0])[0][game.seat]
            detail += f" {instead(_words(game, others[0]), win - second)}"
        move = Keep(*kept) if kept else None
        return Advice(move, f"{do}: {brief}, win {percent(win, exact)}", detail)

    def trials(self) -> Trials:
        return TRIALS

    def solve_tables(self) -> Iterator[tuple[str, Any]]:
        return solve_table.solve_all()


SOLVER = ThirtySolver()


def _turn_start(game: Thirty) -> Thirty:
    """The game with all that has no bearing on the chances taken out, so that equal positions are equal."""
    return replace(game, phase=Phase.ROLL, aside=(), rolled=(), target=0, turn=1, last=None)


@lru_cache(maxsize=POSITIONS_REMEMBERED)
def _between_turns(start: Thirty) -> tuple[float, ...]:
    return duel_chances(start) if len(start.seats_in) == 2 else crowd_chances(start)


def _after_turn(game: Thirty) -> tuple[float, ...]:
    return game_result(game) if game.over else _between_turns(_turn_start(game))


@lru_cache(maxsize=LATEST)
def _after_attack(game: Thirty) -> Floats:
    hits, chances = zip(*hit_chances(game.rules, len(game.aside)), strict=True)
    return np.array(chances) @ np.array([_after_turn(game.play(Hits(min(n, MOST_HITS)))) for n in hits])


def _solve_building(start: Thirty) -> Building:
    ends = (start.play(Total(total)) for total in TOTALS)
    wins = np.array([_after_attack(end) if end.phase is Phase.ATTACK else _after_turn(end) for end in ends])
    return Building.solve(wins[:, start.seat], np.hstack([wins, _SIDES]))


# A turn takes 12 kB for two players. With more it takes more, and hardly ever comes round again.
_building_for_two = lru_cache(maxsize=POSITIONS_REMEMBERED)(_solve_building)
_building_for_more = lru_cache(maxsize=LATEST)(_solve_building)


def _building(game: Thirty) -> Building:
    return (_building_for_two if len(game.players) == 2 else _building_for_more)(_turn_start(game))


def _outlook(game: Thirty, kept: Faces) -> tuple[tuple[float, ...], tuple[float, ...]]:
    """With these dice kept too: the chances to win by seat, and of under, exactly and over 30."""
    means = tuple(_building(game).mean(game.aside + kept).clip(0, 1).tolist())
    return means[: len(game.players)], means[len(game.players) :]


@lru_cache(maxsize=LATEST)
def _ranked(game: Thirty) -> tuple[Faces, ...]:
    """The legal keeps, best first. Of equal ones, the highest dice come first."""
    building = _building(game)
    keeps = [move.faces for move in game.legal_moves() if isinstance(move, Keep)]
    keeps.sort(key=lambda kept: kept[::-1], reverse=True)
    return tuple(sorted(keeps, key=lambda kept: -round(building.worth(game.aside + kept) / EQUAL)))


def _words(game: Thirty, kept: Faces) -> str:
    if not kept:
        return f"Roll {count_dice(game.dice_due)}"
    return "Keep all" if kept == game.rolled else f"Keep {spell(kept)}"


def _advise_attack(game: Thirty, win: float, exact: bool) -> Advice:
    chances = hit_chances(game.rules, len(game.aside))
    hit = percent(sum(chance for hits, chance in chances if hits > len(game.aside)))
    points = sum(chance * game.rules.damage(game.target, hits) for hits, chance in chances)
    do = f"Roll {count_dice(game.dice_due)} for {game.target}s"
    detail = (
        f"{do}. Chance of a hit: {hit}. On average {game.victim} gets {points:.1f} points from this attack. "
        f"{to_win(win, exact)}"
    )
    return Advice(None, f"{do}: {hit} to hit, win {percent(win, exact)}", detail)
