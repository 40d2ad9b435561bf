"""Scouting's chances, choices and hints: one turn worked out in full, on top of the chances between turns."""

import random
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np

from companion.games.dice import Faces, without
from companion.games.game import Phase
from companion.games.moves import Keep, Move, count_dice, spell
from companion.games.scouting.odds import tables
from companion.games.scouting.odds.board import PLANS, board_for, plans_for
from companion.games.scouting.odds.positions import is_solved, roller_chances
from companion.games.scouting.odds.trials import TRIALS
from companion.games.scouting.odds.turn import HAND_NUMBER, KEEP_NUMBER, KEEPS, turn_dice
from companion.games.scouting.rules import COLUMNS, WILD_FACE, Scouting, ScoutingRules, Wild, run_of
from companion.games.solver import Advice, Solver, Trials
from companion.odds.rolls import Floats
from companion.odds.wording import EQUAL, instead, percent, to_win

EASY_STANDS_ON = 2  # scoring dice; a beginner rolls again only with a lone 6
TURNS_REMEMBERED = 64


@dataclass(frozen=True, eq=False)
class _Turn:
    """The mover's chance to win."""

    plans: Floats  # after each of ``PLANS``
    keeps: Floats  # by the bar to clear, and keep


class ScoutingSolver(Solver[Scouting]):
    def exact(self, game: Scouting) -> bool:
        return is_solved(game.rules)

    def between_turns(self, game: Scouting) -> tuple[float, ...]:
        return _by_seat(game, float(roller_chances(game.rules, np.array(_position(game)))))

    def in_turn(self, game: Scouting) -> tuple[float, ...]:
        if game.phase is Phase.WILD:
            return _by_seat(game, _worth_of_standing(game, (WILD_FACE,) * game.wilds))
        return _by_seat(game, _worth(game, _ranked(game)[0] if game.phase is Phase.CHOICE else game.aside))

    def best_move(self, game: Scouting) -> Move:
        if game.phase is Phase.WILD:
            return Wild(_best_wilds(game, (WILD_FACE,) * game.wilds)[0])
        return Keep(*_ranked(game)[0])

    def easy_move(self, game: Scouting, rng: random.Random) -> Move:
        if game.phase is Phase.CHOICE:
            scoring = game.rules.scoring(game.hand)
            return Keep(*(game.hand if len(scoring) >= EASY_STANDS_ON else scoring))
        wins = [column for column in COLUMNS if game.play(Wild(column)).over]
        behind = [c for c in COLUMNS if not game.rules.across([game.advance[game.seat][c - 1]])]
        return Wild(rng.choice(wins or behind))

    def advise(self, game: Scouting) -> Advice:
        if game.phase is Phase.WILD:
            return _advise_wilds(game)
        if not game.hand:
            return _advise_first_roll(game)
        kept, second, *_ = _ranked(game)
        if game.phase is Phase.ROLL and _worth(game, game.aside) >= _worth(game, kept) - EQUAL:
            return _advise_keep(game, None, game.aside, game.hand)
        # The choice that matters most is whether to stand, so standing is what a roll again is set against.
        return _advise_keep(game, Keep(*kept), kept, second if kept == game.hand else game.hand)

    def trials(self) -> Trials:
        return TRIALS

    def solve_tables(self) -> Iterator[tuple[str, Any]]:
        return tables.solve_all()


SOLVER = ScoutingSolver()


def _position(game: Scouting) -> tuple[int, ...]:
    mine, theirs = game.advance[game.seat], game.advance[1 - game.seat]
    return tuple(board_for(game.rules).position(mine, theirs).tolist())


def _by_seat(game: Scouting, win: float) -> tuple[float, ...]:
    win = min(win, 1.0)
    return (1 - win, win) if game.seat else (win, 1 - win)


@lru_cache(maxsize=TURNS_REMEMBERED)
def _solve_turn(rules: ScoutingRules, position: tuple[int, ...]) -> _Turn:
    board, dice = board_for(rules), turn_dice(rules)
    ends = board.after_plans(np.array(position))
    plans = np.where(board.won(ends), 1, 1 - roller_chances(rules, board.turned[ends]))
    return _Turn(plans, dice.keep_worths(np.array([plans[plans_for(r)].max() for r in dice.results])))


def _turn(game: Scouting) -> _Turn:
    return _solve_turn(game.rules, _position(game))


def _bar(game: Scouting) -> int:
    return turn_dice(game.rules).bars.index(game.rules.bar(game.hand))


def _worth_of_standing(game: Scouting, scoring: Faces) -> float:
    return float(_turn(game).plans[plans_for(scoring)].max())


def _worth(game: Scouting, kept: Faces) -> float:
    if len(kept) == game.dice:
        return _worth_of_standing(game, game.rules.scoring(kept))
    return float(_turn(game).keeps[_bar(game), KEEP_NUMBER[kept]])


def _ranked(game: Scouting) -> list[Faces]:
    """The keeps of the hand, best first. Of equal ones, those that keep the most dice come first."""
    may_keep = turn_dice(game.rules).may_keep[HAND_NUMBER[game.hand]]
    again = {KEEPS[number]: _turn(game).keeps[_bar(game), number] for number in np.flatnonzero(may_keep)}
    worths = {**again, game.hand: _worth(game, game.hand)}
    return sorted(worths, key=lambda kept: (round(worths[kept] / EQUAL), len(kept), kept), reverse=True)


def _best_wilds(game: Scouting, scoring: Faces) -> Faces:
    """The columns for the wild moves among these scoring dice; only as many as it takes to win."""
    run, plans = run_of(scoring), _turn(game).plans
    for wilds in range(scoring.count(WILD_FACE) + 1):
        choices = plans_for(run + (WILD_FACE,) * wilds)
        best = choices[plans[choices].argmax()]
        if plans[best] == 1:
            break
    return without(PLANS[best], run)


def _columns(columns: Faces) -> str:
    return f"{'column' if len(columns) == 1 else 'columns'} {', '.join(map(str, columns))}"


def _words(game: Scouting, kept: Faces) -> str:
    if kept == game.hand:
        return "Stand"
    return f"Keep {spell(kept)}, roll {game.dice - len(kept)}" if kept else f"Roll all {game.dice}"


def _advise_first_roll(game: Scouting) -> Advice:
    win, exact = _worth(game, ()), is_solved(game.rules)
    score = percent(1 - turn_dice(game.rules).bust_chance((), 0))
    do = f"Roll {count_dice(game.dice)}"
    detail = f"{do}. Chance of a score: {score}. {to_win(win, exact)}"
    return Advice(None, f"{do}: {score} to score, win {percent(win, exact)}", detail)


def _advise_keep(game: Scouting, move: Keep | None, kept: Faces, other: Faces) -> Advice:
    win, exact = _worth(game, kept), is_solved(game.rules)
    do = _words(game, kept)
    if kept == game.hand:
        scoring = game.rules.scoring(kept)
        brief = f" on {spell(scoring)}:"
        wilds = _best_wilds(game, scoring)
        detail = f"Stand on {spell(scoring)}{f', then wild in {_columns(wilds)}' if wilds else ''}."
    else:
        bust = percent(turn_dice(game.rules).bust_chance(kept, _bar(game)))
        brief = f": bust {bust},"
        detail = f"Roll {spell(without(game.hand, kept))} again. Chance of a bust: {bust}."
    detail += f" {to_win(win, exact)} {instead(_words(game, other), win - _worth(game, other))}"
    return Advice(move, f"{do}{brief} win {percent(win, exact)}", detail)


def _advise_wilds(game: Scouting) -> Advice:
    wilds = (WILD_FACE,) * game.wilds
    columns, win, exact = _best_wilds(game, wilds), _worth_of_standing(game, wilds), is_solved(game.rules)
    where = _columns(columns)
    detail = f"Move {where}. {'That wins the game.' if win == 1 else to_win(win, exact)}"
    return Advice(Wild(columns[0]), f"Wild in {where}: win {percent(win, exact)}", detail)
