"""The random playout that every game must pass."""

import pickle

import pytest

from companion.games import IllegalMove, Phase, Roll
from companion.games.catalogue import GAMES, Setup
from companion.games.log import Line, Log, Step

MOST_MOVES = 5000


def random_setup(name, rng):
    kind = GAMES[name]
    players = tuple("ABCDE"[: rng.randint(2, kind.most_players or 5)])
    rules = {rule.name: rng.choice(rule.values[:40]) for rule in kind.rules_type.house_rules()}
    return Setup(name, players, rng.choice(players), rules)


def play_out(setup, rng):
    """Yields the game before and after each move, to the end."""
    game, lines = setup.start(), []
    while not game.over:
        assert len(lines) < MOST_MOVES
        assert bool(game.dice_due) != bool(game.legal_moves()), "either a roll or a choice is due"
        assert game.aside == tuple(sorted(game.aside)) and not game.winners
        with pytest.raises(IllegalMove):
            game.play(Roll(*[1] * (game.dice_due + 1)))
        move = rng.choice(game.legal_moves() or [Roll(*(rng.randint(1, 6) for _ in range(game.dice_due)))])
        copy = pickle.loads(pickle.dumps(game))
        after = game.play(move)
        assert game == copy and after == copy.play(move), "a move changes nothing, and holds no chance"
        assert after.turn - game.turn in (0, 1) and (after.turn != game.turn or after.seat == game.seat)
        lines.append(Line.of(game, move))
        yield game, after
        game = after
    assert (game.phase, game.dice_due, game.legal_moves()) == (Phase.OVER, 0, ())
    assert game.winners and set(game.winners) <= set(game.players)
    assert Log.start(setup, [Step(tuple(lines))]).game == game
