import random
from dataclasses import replace

import pytest
from pytest import approx

from companion.games.catalogue import Level, Setup
from companion.games.log import Correction, Line, Log, Step, Undo
from companion.games.moves import Join, Keep, Leave, PlayOn, Roll, Skip
from companion.games.scouting import Advance, Wild
from companion.games.thirty import Hits, Total
from companion.odds.advice import win_chances
from companion.odds.computer import choose
from companion.odds.review import review

THIRTY, SCOUTING = Setup("thirty", ("Ann", "Bo")), Setup("scouting", ("Ann", "Bo"))


def played(setup, *moves, log=None):
    log = log or Log.start(setup)
    for move in moves:
        log = log.append(Step((Line.of(log.game, move),)))
    return log


def best_against_easy(setup):
    log, rng = Log.start(setup), random.Random(3)
    while not log.game.over:
        log = played(setup, choose(log.game, Level.EASY if log.game.seat else Level.BEST, rng), log=log)
    return log


@pytest.mark.parametrize("setup", [THIRTY, SCOUTING])
def test_luck_and_skill_account_for_the_result(setup):
    log = best_against_easy(setup)
    ann, bo = review(log).players
    assert (ann.skill, ann.slips) == (0, 0) and bo.skill < 0 < bo.slips <= bo.choices
    explained = win_chances(setup.start()).win[0] + ann.luck - bo.luck - bo.skill
    assert explained == approx(float("Ann" in log.game.winners), abs=0.001)


@pytest.mark.parametrize(
    "setup", [Setup("thirty", ("Ann", "Bo", "Cy"), rules={"limit": 12}), replace(SCOUTING, rules={"rows": 5})]
)
def test_the_error_of_an_estimate_is_not_blamed_on_a_player(setup):
    result = review(best_against_easy(setup))
    assert result.players[0].skill == 0 < result.players[0].choices
    assert not result.exact and "estimated" in result.lines[-1]


def test_the_costliest_choice():
    log = played(THIRTY, Roll(6, 6, 5, 2, 3, 4), Keep(6, 6, 5), Roll(6, 6, 1), Keep(1))
    result = review(log)
    slip = result.costliest
    assert (slip.player, slip.turn) == ("Ann", 1)
    before, _, after = list(log.replay())[3]
    assert slip.cost == approx(win_chances(before).win[0] - win_chances(after).win[0])
    assert result.lines == (
        "Ann: luck +7, skill -16",
        "Bo: luck 0",
        "Costliest: Ann, turn 1, -15",
        "1 6 6: keep 6 6, not keep 1",
        "In % of a win",
    )


def test_a_wild_move_that_misses_a_win_is_a_slip():
    opening = (
        Advance((), 5),
        *map(Wild, (1, 1, 1, 2, 2)),
        Skip(),
        Advance((), 3),
        *map(Wild, (2, 3, 3)),
        Skip(),
    )
    slip = review(played(SCOUTING, *opening, Advance((), 1), Wild(5))).costliest
    assert (slip.turn, slip.text) == (5, "wild 3, not wild 5")


def test_a_slip_in_scouting_is_in_its_own_words():
    assert review(played(SCOUTING, Roll(1, 1, 3, 3, 6), Keep(1, 1, 3, 3, 6))).costliest.text.endswith(
        "not stand"
    )


def test_thinking_again_before_the_roll_is_one_choice():
    once = review(played(SCOUTING, Roll(1, 2, 3, 4, 4), Keep(1, 2, 3, 4, 4)))
    assert review(played(SCOUTING, Roll(1, 2, 3, 4, 4), Keep(), Keep(4), Keep(1, 2, 3, 4, 4))) == once
    assert once.players[0].choices == 1 and "Every choice was the best" in once.lines


def test_what_was_undone_or_corrected_does_not_count():
    right = played(THIRTY, Roll(6, 6, 5, 2, 3, 4), Keep(6, 6))
    wrong = played(THIRTY, Roll(6, 6, 5, 2, 3, 4), Keep(2))
    assert review(wrong) != review(right)
    assert review(wrong.append(Correction(1, right.lines[1:]))) == review(right)
    assert review(played(THIRTY, Keep(6, 6), log=wrong.append(Undo()))) == review(right)


def test_entered_results_skips_joins_and_playing_on():
    moves = (Total(35), Hits(4), Join("Cy"), Skip(), Join("Di"), Total(15), PlayOn(), Leave("Di"), Total(30))
    ann, bo, cy, di = review(played(THIRTY, *moves)).players
    assert ann.entered > 0 and ann.luck > 0 and ann.choices == 0
    assert (bo.luck, bo.entered, di.luck, di.entered) == (0, 0, 0, 0)
    assert cy.entered < 0 == cy.luck


def test_nothing_played_has_no_review():
    assert review(played(THIRTY)) is None
    assert review(played(THIRTY, Skip())) is None
