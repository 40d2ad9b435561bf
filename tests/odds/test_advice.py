import random
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np
import pytest
from pytest import approx

from companion.games.catalogue import Level, Setup
from companion.games.moves import IllegalMove, Join, Keep, Leave, PlayOn, Roll
from companion.games.scouting import Wild
from companion.games.solver import gain
from companion.games.thirty import Thirty, Total
from companion.odds.advice import Odds, advise, solver_for, win_chances
from companion.odds.computer import choose
from companion.odds.wording import percent
from tests.odds.positions import position

SETUPS = [
    Setup("thirty", ("A", "B")),
    Setup("thirty", ("A", "B"), "B", {"limit": 12, "after_six_hits": "continue", "hit_scores": "one"}),
    Setup("thirty", ("A", "B", "C"), rules={"limit": 5, "attack": "right"}),
    Setup("thirty", tuple("ABCDEFGH"), rules={"limit": 5, "play_on": True}),
    Setup("scouting", ("A", "B")),
    Setup("scouting", ("A", "B"), "B", {"rows": 2, "triples": True, "rerolls": "one"}),
    Setup("scouting", ("A", "B"), rules={"rows": 6, "six_in_runs": False}),
]


def moments(setup, seed=1):
    rng, game = random.Random(seed), setup.start()
    while not game.over:
        yield game
        game = game.play(choose(game, rng.choice(list(Level)), rng))


@pytest.mark.parametrize("setup", SETUPS)
def test_every_moment_of_a_game_has_chances_and_a_short_hint_that_no_choice_beats(setup):
    for game in moments(setup):
        odds, advice = win_chances(game), advise(game)
        assert sum(odds.win) == approx(1, abs=1e-6) and min(odds.win) >= 0
        assert len(advice.text) <= 60 and advice.text.isascii()
        assert not (odds.exact and "~" in advice.text)
        assert odds.exact or advice.text.endswith(("win 0%", "win 100%")) or "win ~" in advice.text
        gains = {
            move: gain(solver_for(game), game, game.play(move), game.seat) for move in game.legal_moves()
        }
        if gains:
            assert advice.move == choose(game, Level.BEST, random.Random())
            assert gains[advice.move] == approx(0, abs=1e-7) and max(gains.values()) < 1e-7


def test_a_hint_in_thirty():
    advice = advise(position("0,0").play(Roll(6, 6, 5, 2, 3, 4)))
    assert advice.move == Keep(6, 6)
    assert advice.text == "Keep 6 6: 71% for 30+, win 53%"
    assert advice.detail == (
        "Keep 6 6. Under 30: 29%, exactly 30: 12%, over: 59%. Chance to win: 53%. "
        '"Keep 6" would lose 1.0% of a win.'
    )


def test_the_best_keep_depends_on_the_scores():
    def keep_at(scores):
        return advise(
            position(scores).play(Roll(6, 6, 6, 5, 1, 1)).play(Keep(6, 6, 6, 5)).play(Roll(4, 3))
        ).move

    assert keep_at("0,0") == Keep(4)  # a die is worth more than 3 on average
    assert keep_at("30,30") == Keep(4, 3)  # 30 is safe, and a single point would lose


def test_with_three_players_it_can_pay_not_to_attack():
    game = position("15,30,10").play(Roll(6, 6, 6, 5, 1, 1)).play(Keep(6, 6, 6, 5)).play(Roll(6, 6))
    assert advise(game).move == Keep(6)  # a hit would end the game while the third player leads


def test_a_hint_in_an_attack():
    advice = advise(position("0,0").play(Total(32)).play(Roll(2, 2, 2, 2, 1, 1)))
    assert advice.move is None
    assert advice.text.startswith("Roll 2 dice for 2s: 31% to hit, win ")  # 11 in 36


def test_a_hint_in_scouting_gives_the_chance_of_a_bust():
    game = position("00000/33220").play(Roll(1, 2, 3, 4, 4))
    assert advise(game).text.startswith("Stand on 1 2 3 4: win ")
    assert advise(game.play(Keep(1, 2, 3, 4))).move == Keep(1, 2, 3, 4, 4)  # there is time to think again
    game = position("00000/00000").play(Roll(2, 2, 4, 4, 6))
    assert advise(game).text == "Keep 4 6, roll 3: bust 21%, win 60%"  # 46 of 216 rolls: no 5, 6, or 2 with 3
    assert advise(game.play(advise(game).move)).move is None


def test_wild_moves_take_the_shortest_way_to_a_win():
    advice = advise(position("33002/00220").play(Roll(6, 6, 6, 6, 6)))
    assert (advice.move, advice.text) == (Wild(5), "Wild in column 5: win 100%")
    advice = advise(position("33002/00222").play(Roll(6, 6, 6, 6, 6)))
    assert advice.text == "Wild in columns 5, 5: win 100%"


def test_a_shared_win_is_split():
    game = position("7,7,30").play(Total(30)).play(Total(30)).play(Total(29))
    assert win_chances(game) == Odds((0.5, 0.5, 0), exact=True)
    assert advise(game) is None
    with pytest.raises(IllegalMove, match="over"):
        choose(game, Level.EASY, random.Random())


def test_chances_are_exact_whenever_only_two_are_in():
    two = win_chances(position("12,20")).win
    assert not win_chances(position("12,20").play(Join("Cy"))).exact
    assert win_chances(position("12,3,20").play(Leave("player 2"))) == Odds(approx((two[0], 0, two[1])), True)
    playing_on = position("30,11,19").play(Total(25)).play(PlayOn())
    assert win_chances(playing_on) == Odds(approx((0, *two)), True)  # out at 30 is a point sooner


@pytest.mark.parametrize("rules", [(), ("play_on=true",)])
def test_the_estimate_for_many_players_treats_all_alike(rules):
    wins = np.array(win_chances(position(",".join("5" * 40), *rules)).win)
    assert wins.min() > 0.5 / 40 and wins.max() < 2 / 40


def test_threads_get_the_same_answers():
    games = [game for setup in SETUPS[2::2] for game in list(moments(setup, seed=2))[:12]]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(advise, games)) == [advise(game) for game in games]


@pytest.mark.parametrize("level", Level)
def test_a_game_without_a_solver_has_no_odds_but_can_be_played(level):
    class Variant(Thirty):
        pass

    game = Variant.start("AB").play(Roll(1, 2, 3, 4, 5, 6))
    assert win_chances(game) is None and advise(game) is None
    moves = {choose(game, level, random.Random(seed)) for seed in range(20)}
    assert {Keep(6), Keep(5, 6)} <= moves <= set(game.legal_moves())


def test_the_computer_rolls_fair_dice_of_the_number_due():
    rng, game = random.Random(1), replace(Thirty.start("AB"), aside=(6, 6))
    counts = np.bincount([face for _ in range(3000) for face in choose(game, Level.BEST, rng).faces])[1:]
    assert counts.sum() == 4 * 3000
    assert ((counts - 2000) ** 2 / 2000).sum() < 20.5  # chi-squared, passed by 999 in 1,000 fair dice


@pytest.mark.parametrize(
    ("chance", "exact", "text"),
    [
        (0.544, True, "54%"),
        (0.544, False, "~54%"),
        (0.999, True, ">99%"),
        (1e-4, True, "<1%"),
        (1, True, "100%"),
    ],
)
def test_only_a_certainty_reads_as_one(chance, exact, text):
    assert percent(chance, exact) == text
