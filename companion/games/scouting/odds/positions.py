"""The roller's chance to win at the start of a turn: from a table where there is one, else estimated.

The estimate is a logistic model of how many moves each figure needs to get across, and of what the default
game's table makes of the squares near the centre line. Each set of house rules has its own weights.
"""

from dataclasses import replace
from functools import cache
from itertools import combinations

import numpy as np

from companion.games.game import RuleValue, spell_value
from companion.games.scouting.odds.board import board_for
from companion.games.scouting.odds.turn import DICE, turn_dice
from companion.games.scouting.rules import ACROSS_TO_WIN, COLUMNS, WILD_FACE, ScoutingRules
from companion.odds.rolls import Floats, Ints, roll_chances
from companion.odds.stored import CERTAIN, shipped

TABLES = "scouting"
DEFAULT = ScoutingRules()
SUREST = 12.0  # log odds: an estimate stays short of a certainty, as the tables do
_WINNING_COLUMNS = np.array(
    [[c in some for some in combinations(COLUMNS, ACROSS_TO_WIN)] for c in COLUMNS], dtype=np.float32
)


def table_name(rules: ScoutingRules) -> str:
    values: tuple[RuleValue, ...] = (rules.rows, rules.triples, rules.six_in_runs, rules.rerolls)
    return "-".join(map(spell_value, values))


def is_solved(rules: ScoutingRules) -> bool:
    """Smaller boards have few positions. Any other table would be as large as the default one, or more."""
    return rules == DEFAULT or (rules.rows < DEFAULT.rows and rules.saves == DEFAULT.saves)


def roller_chances(rules: ScoutingRules, positions: Ints) -> Floats:
    """The rule ``saves`` has no tables: later turns are taken to be played under its default."""
    rules = replace(rules, saves=DEFAULT.saves)
    stored = shipped(__package__, TABLES)[table_name(rules)]
    if is_solved(rules):
        return look_up(stored, positions)
    return estimate(features(rules, positions, shipped(__package__, TABLES)[table_name(DEFAULT)]), stored)


def look_up(table: Ints, positions: Ints) -> Floats:
    return table[tuple(np.moveaxis(positions, -1, 0))] / CERTAIN


def estimate(features: Floats, weights: Floats) -> Floats:
    return 1 / (1 + np.exp(-(features @ weights).clip(-SUREST, SUREST).astype(float)))


def features(rules: ScoutingRules, positions: Ints, default_table: Ints) -> Floats:
    """What the estimate weighs, along the last axis in place of the columns."""
    mine, theirs = _needs(rules)[positions], _needs(rules)[board_for(rules).turned[positions]]
    my_waits, their_waits = mine * _slowness(rules), theirs * _slowness(rules)
    my_race, their_race = my_waits @ _WINNING_COLUMNS, their_waits @ _WINNING_COLUMNS
    near = look_up(default_table, _near_the_line(rules)[positions]).astype(np.float32)[..., None]
    parts = [
        theirs - mine,
        *map(np.sort, (my_waits, their_waits, their_waits - my_waits)),
        *map(_soft_least, (my_race, their_race)),
        np.log(near / (1 - near)),
        np.ones_like(near),
    ]
    plain = np.concatenate(parts, axis=-1)
    # As in any race, a lead counts for less the further there is to go.
    to_go = 1 + my_race.min(axis=-1, keepdims=True) + their_race.min(axis=-1, keepdims=True)
    return np.concatenate([plain, plain / np.sqrt(to_go)], axis=-1)


def _soft_least(races: Floats) -> Floats:
    """The shortest way to win, less a little for each other way that is nearly as short."""
    return -np.log(np.exp(-races).sum(axis=-1, keepdims=True))


@cache
def _slowness(rules: ScoutingRules) -> Floats:
    """By column: how long a move there takes to come, against the mean. Wild moves go to three columns."""
    dice = turn_dice(rules)
    moves = [[r.count(c) + r.count(WILD_FACE) / ACROSS_TO_WIN for c in COLUMNS] for r in dice.results]
    per_roll = roll_chances(DICE) @ np.array(moves)[dice.result_of]
    return (per_roll.mean() / per_roll).astype(np.float32)


@cache
def _needs(rules: ScoutingRules) -> Floats:
    """By state: the moves that take my figure across, pushes included."""
    board = board_for(rules)
    states = np.arange(len(board.pairs))
    needs = np.zeros(len(states), dtype=np.float32)
    while not board.across[states].all():
        needs += 1 - board.across[states]
        states = board.moved[states, 1]
    return needs


@cache
def _near_the_line(rules: ScoutingRules) -> Ints:
    """By state: the state on the default board that has its figures nearest to the same squares."""
    pairs = board_for(DEFAULT).pairs
    shifted = np.array(board_for(rules).pairs) - (rules.rows - DEFAULT.rows)
    return np.array([pairs.index(tuple(pair)) for pair in shifted.clip(0, np.max(pairs)).tolist()])
