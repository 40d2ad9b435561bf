import doctest
import random

import pytest

import companion.games
from companion.games.catalogue import GAMES
from tests.games.playouts import play_out, random_setup


def thirty_holds(before, after):
    gains = [new - old for old, new in zip(before.scores, after.scores, strict=True)]
    assert min(gains) >= 0 and sum(gain > 0 for gain in gains) <= (after.turn != before.turn)
    assert after.over or after.seat in after.seats_in
    assert all(after.scores[after.players.index(name)] == min(after.scores) for name in after.winners)


def scouting_holds(before, after):
    squares = 2 * after.rules.rows
    assert all(min(pair) >= 0 and sum(pair) <= squares - 2 for pair in zip(*after.advance, strict=True))
    assert after.over == any(after.rules.across(side) >= 3 for side in after.advance)
    assert after.winners in ((), (before.to_play,))


@pytest.mark.parametrize("name", GAMES)
def test_random_playouts(name):
    holds = {"thirty": thirty_holds, "scouting": scouting_holds}.get(name, lambda before, after: None)
    for seed in range(60):
        rng = random.Random(seed)
        for before, after in play_out(random_setup(name, rng), rng):
            holds(before, after)


def test_the_package_example_runs():
    assert doctest.testmod(companion.games) == (0, 2)
