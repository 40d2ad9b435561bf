"""The weights of the scouting estimate, by fitted value iteration.

Again and again, the weights are set so that the estimate of some positions agrees with what playing one
turn from them, perfectly, makes of the estimate. Wins are exact, and so the truth spreads back from the end.
"""

from functools import partial

import numpy as np

from companion.games.scouting.odds.board import PLAN_MOVES, board_for, plans_for
from companion.games.scouting.odds.bulk_turn import BulkTurn
from companion.games.scouting.odds.positions import estimate, features
from companion.games.scouting.odds.turn import DICE, turn_dice
from companion.games.scouting.rules import COLUMNS, ScoutingRules
from companion.odds.rolls import Floats, Ints, roll_chances

SEED = 30
STAGES = (400, 2000)  # positions: a rough fit first, so that the second has well-played games to learn from
GAMES = 100  # played side by side for those positions
CARELESS = 0.25  # the share of games with wild moves placed anyhow, as people sometimes do
SWEEPS_PER_ROW = 10  # about the turns of a long game
RIDGE = 1e-3  # some features add up to others; this picks the smallest weights among equals


def fit(rules: ScoutingRules, default_table: Ints) -> Floats:
    fitter = _Fitter(rules, default_table)
    for count in STAGES:
        fitter.settle(fitter.positions_from_play(count))
    return fitter.weights


class _Fitter:
    def __init__(self, rules: ScoutingRules, default_table: Ints) -> None:
        self._rules = rules
        self._board, self._dice, self._turn = board_for(rules), turn_dice(rules), BulkTurn(rules)
        self._plans = [plans_for(result) for result in self._dice.results]
        self._features = partial(features, rules, default_table=default_table)
        self._opening = self._board.position((0,) * len(COLUMNS), (0,) * len(COLUMNS))
        self._rng = np.random.default_rng(SEED)
        self.weights: Floats = np.zeros_like(self._features(self._opening))

    def settle(self, positions: Ints) -> None:
        ends = self._board.after_plans(positions).swapaxes(0, 1)
        won = self._board.won(ends)
        here, ahead = self._features(positions).astype(float), self._features(self._board.turned[ends])
        for _ in range(SWEEPS_PER_ROW * self._rules.rows):
            worths = np.where(won, 1, 1 - estimate(ahead, self.weights))
            wanted = self._turn.worth(np.array([worths[plans].max(axis=0) for plans in self._plans]))
            self.weights += _newton_step(here, self.weights, wanted)

    def positions_from_play(self, count: int) -> Ints:
        """From games in which both stand on their first roll. A game that ends starts again."""
        seen = [np.tile(self._opening, (GAMES, 1))]
        for _ in range(SWEEPS_PER_ROW * self._rules.rows):
            seen.append(self._play_a_turn(seen[-1]))
        return self._rng.choice(np.concatenate(seen), count, replace=False)

    def _play_a_turn(self, positions: Ints) -> Ints:
        results = self._rng.choice(self._dice.result_of, size=GAMES, p=roll_chances(DICE))
        plans = [self._plans[result] for result in results]
        game = np.repeat(np.arange(GAMES), [len(some) for some in plans])
        ends = self._board.moved[positions[game], PLAN_MOVES[np.concatenate(plans)]]
        theirs = estimate(self._features(self._board.turned[ends]), self.weights)
        theirs[game < CARELESS * GAMES] = 0
        best_first = np.lexsort((self._rng.random(len(game)), theirs, game))
        chosen = ends[best_first[np.searchsorted(game, np.arange(GAMES))]]
        return np.where(self._board.won(chosen)[:, None], self._opening, self._board.turned[chosen])


def _newton_step(features: Floats, weights: Floats, wanted: Floats) -> Floats:
    """One step of logistic regression."""
    chances = estimate(features, weights)
    curvature = (features.T * (chances * (1 - chances))) @ features + RIDGE * np.eye(len(weights))
    return np.linalg.solve(curvature, features.T @ (wanted - chances) - RIDGE * weights)
