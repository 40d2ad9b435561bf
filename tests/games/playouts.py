"""The random playout that every game must pass."""

import pickle

import pytest

from companion.games import IllegalMove, Phase, Roll
from companion.games.catalogue import GAMES, Setup, spec_named
from companion.games.log import Line, Log, Step
from companion.odds.computer import fair_roll
from companion.store.codec import decode_entry, encode
from companion.table.script import parse, words

MOST_MOVES = 5000


def random_setup(name, rng):
    kind = GAMES[name]
    players = tuple("ABCDE"[: rng.randint(kind.fewest_players, kind.most_players or 5)])
    rules = {rule.name: rng.choice(rule.values[:40]) for rule in kind.rules_type.house_rules()}
    return Setup(name, players, rng.choice(players), rules)


def play_out(setup, rng):
    """Yields the game before and after each move, to the end."""
    game, lines, spec = setup.start(), [], spec_named(setup.game)
    while not game.over:
        assert len(lines) < MOST_MOVES
        assert game.dice_due or game.legal_moves(), "a roll or a choice is due"
        assert game.aside == tuple(sorted(game.aside)) and not game.winners
        with pytest.raises(IllegalMove):
            game.play(Roll(*[1] * (game.dice_due + 1)))
        move = rng.choice([*game.legal_moves(), *[fair_roll(game, rng)] * bool(game.dice_due)])
        assert parse(words(move), game.name) == move, "a script can make every move"
        assert set(spec.choices.plausibility(game)) == set(game.legal_moves())
        assert set(spec.display.scoreboard(game).moves) <= set(game.legal_moves())
        copy = pickle.loads(pickle.dumps(game))
        after = game.play(move)
        assert game == copy and after == copy.play(move), "a move changes nothing, and holds no chance"
        assert after.turn - game.turn in (0, 1) and (after.turn != game.turn or after.seat == game.seat)
        lines.append(Line.of(game, move))
        yield game, after
        game = after
    assert (game.phase, game.dice_due, game.legal_moves()) == (Phase.OVER, 0, ())
    assert game.winners and set(game.winners) <= set(game.players)
    assert Log.start(setup, [decode_entry(encode(Step(tuple(lines))), setup.game)]).game == game
