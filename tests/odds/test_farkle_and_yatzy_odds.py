import random

import pytest

from companion.games import Keep, Roll
from companion.games.catalogue import Level, Setup
from companion.games.farkle import Bank, FarkleRules
from companion.games.farkle.odds import turn
from companion.games.farkle.odds.solver import SOLVER, banks_at
from companion.games.log import Line, Log, Step
from companion.games.solver import gain
from companion.games.yatzy.odds.solver import SOLVER as YATZY_SOLVER
from companion.games.yatzy.odds.solver import to_come
from companion.odds import stored, tournament
from companion.odds.advice import advise
from companion.odds.computer import choose
from companion.odds.review import review
from companion.odds.rolls import roll_chances, rolls


@pytest.mark.parametrize(("sheet", "published"), [("nordic", 248.63), ("american", 254.59)])
def test_best_yatzy_play_is_worth_what_others_have_published(sheet, published):
    game = Setup("yatzy", ("A",), rules={"sheet": sheet}).start()
    assert to_come(game.sheet, game.column) == pytest.approx(published, abs=0.25)


@pytest.mark.parametrize("sheet", ["nordic", "american"])
def test_the_yatzy_table_agrees_with_a_turn_played_by_the_rules(sheet):
    rng, game = random.Random(3), Setup("yatzy", ("A",), rules={"sheet": sheet}).start()
    game = game.play(Roll(2, 2, 2, 2, 2)).play(advise(game.play(Roll(2, 2, 2, 2, 2))).move)
    while not game.over:
        if not game.hand:
            total = game.scores[0] + to_come(game.sheet, game.column)
            assert float(YATZY_SOLVER.advise(game).text.split()[-1]) == pytest.approx(total, abs=0.52)
        game = game.play(choose(game, Level.EASY, rng))


def test_the_yatzy_table_is_small():
    assert (stored.folder_of("companion.games.yatzy.odds") / "yatzy.npz").stat().st_size < 3_000_000


def test_farkle_chances_are_those_of_the_rules():
    chances = [turn.farkle_chance(FarkleRules(), dice) * 6**dice for dice in range(1, 7)]
    assert chances == pytest.approx([4, 16, 60, 204, 600, 1080])


def test_a_fair_roll_gains_nothing_in_farkle():
    game = tournament.position("farkle", "3000,4000").play(Roll(1, 2, 3, 3, 5, 6)).play(Keep(1, 5))
    gains = [gain(SOLVER, game, game.play(Roll(*roll)), 0) for roll in rolls(4)]
    assert abs(roll_chances(4) @ gains) < 0.002 < max(gains)


@pytest.mark.parametrize(("scores", "move"), [("2000,2000", Bank()), ("2000,10000", None)])
def test_farkle_advice_banks_a_good_turn_unless_that_loses(scores, move):
    game = tournament.position("farkle", scores).play(Roll(1, 1, 1, 5, 2, 3)).play(Keep(1, 1, 1, 5))
    assert advise(game).move == move


def test_best_farkle_beats_banking_at_300():
    starts = tournament.each_starting(tournament.position("farkle", "0,0"))
    assert tournament.play(starts, banks_at(300), games=8, seed=1).without_luck.mean > 0.51


@pytest.mark.parametrize(
    "setup", [Setup("farkle", ("A", "B"), rules={"goal": 4000}), Setup("yatzy", ("A", "B"))]
)
def test_the_review_tells_good_play_from_easy_play(setup):
    rng, game, lines = random.Random(1), setup.start(), []
    while not game.over:
        lines.append(Line.of(game, choose(game, Level.EASY if game.seat else Level.BEST, rng)))
        game = game.play(lines[-1].move)
    best, easy = review(Log.start(setup, [Step(tuple(lines))])).players
    assert easy.skill < best.skill == pytest.approx(0, abs=0.002)
