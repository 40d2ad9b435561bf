"""The shipped tables agree with the rules. After a change to a rule: python -m companion.odds.rebuild"""

import random
from dataclasses import replace
from itertools import product

import numpy as np
import pytest
from pytest import approx

from companion.games.moves import Keep, Roll
from companion.games.scouting import Scouting, ScoutingRules
from companion.games.scouting.odds import fit_estimate as scouting_estimate
from companion.games.scouting.odds import positions
from companion.games.scouting.odds import solve_table as scouting_table
from companion.games.scouting.odds.board import board_for
from companion.games.thirty import Thirty, ThirtyRules, Total
from companion.games.thirty.odds import duel
from companion.games.thirty.odds import solve_table as thirty_table
from companion.odds import stored
from companion.odds.advice import solver_for, win_chances
from tests.odds.oracle import one_turn
from tests.odds.positions import position

ROUNDING = 2 / stored.CERTAIN  # one stored chance on each side of the equation
DAMAGE_RULES = [
    ThirtyRules(hit_scores=scores, after_six_hits=after, limit=200)
    for scores, after in product(("face", "one"), ("stop", "continue"))
]
SCOUTING_RULES = [
    ScoutingRules(*values) for values in product(*(r.values for r in ScoutingRules.house_rules()))
]


def scouting_positions(rules, count):
    rng = random.Random(1)
    while count:
        advance = tuple(zip(*rng.choices(board_for(rules).pairs, k=5), strict=True))
        if max(map(rules.across, advance)) < 3:
            count -= 1
            yield replace(Scouting.start("AB", rules), advance=advance, seat=count % 2)


def largest_gap(games):
    return max(abs(win_chances(game).win[0] - solver_for(game).between_turns(game)[0]) for game in games)


@pytest.mark.parametrize(
    "game",
    [
        *scouting_positions(ScoutingRules(), 2),
        position("01100/10020", "rows=2", "triples=true", "six_in_runs=false", "rerolls=one"),
        position("21,26"),
    ],
)
def test_a_table_meets_the_one_step_equation_played_through_the_rules(game):
    played = one_turn(game)
    assert solver_for(game).between_turns(game) == approx(played, abs=ROUNDING)
    assert win_chances(game).win == approx(played, abs=1e-7)


@pytest.mark.parametrize(
    "game",
    [
        position("28,12", "play_on=true", "hit_scores=one").play(Roll(6, 6, 6, 5, 2, 1)).play(Keep(6, 6)),
        position("4,9", "after_six_hits=continue")
        .play(Total(32))
        .play(Roll(*[2] * 6))
        .play(Roll(*[2] * 4, 1, 1)),
        position("20,29,10", "attack=right").play(Roll(6, 6, 6, 2, 2, 1)).play(Keep(6, 6, 6)),
        position("24431/31224", "rows=5").play(Roll(3, 4, 5, 6, 6)),
        position("01200/10030", "triples=true").play(Roll(1, 2, 3, 3, 5)).play(Keep(3, 3)),
    ],
)
def test_chances_within_a_turn_are_those_of_playing_it_out(game):
    assert win_chances(game).win == approx(one_turn(game), abs=1e-7)


@pytest.mark.parametrize("rules", [rules for rules in SCOUTING_RULES if positions.is_solved(rules)])
def test_a_sample_of_each_scouting_table_is_settled(rules):
    assert largest_gap(scouting_positions(rules, 300 if rules == ScoutingRules() else 10)) < ROUNDING


@pytest.mark.parametrize("rules", DAMAGE_RULES)
def test_a_sample_of_each_thirty_table_is_settled(rules):
    rng = random.Random(1)
    scores = [(0, 0), (200, 200), *((score, score + rng.randrange(12)) for score in range(9, 190, 30))]
    assert largest_gap(replace(Thirty.start("AB", rules), scores=pair) for pair in scores) < ROUNDING


@pytest.mark.parametrize("rules", [rules for rules in SCOUTING_RULES if not positions.is_solved(rules)])
def test_every_other_house_rule_has_an_estimate_that_says_so_and_is_nearly_settled(rules):
    opening = Scouting.start("AB", rules)
    assert not win_chances(opening).exact
    assert 0.5 < win_chances(opening).win[0] < 0.65
    assert largest_gap([opening]) < 0.02


def test_rebuilding_gives_the_shipped_tables():
    small = ThirtyRules(limit=8)
    shipped = stored.shipped(duel.__package__, duel.TABLES)[duel.table_name(small)][:9, :9] / stored.CERTAIN
    assert thirty_table.solve(small) == approx(shipped, abs=ROUNDING)
    shallow = ScoutingRules(rows=2)
    shipped = (
        stored.shipped(positions.__package__, positions.TABLES)[positions.table_name(shallow)]
        / stored.CERTAIN
    )
    assert np.abs(scouting_table.solve(shallow) - shipped).max() < ROUNDING


def test_the_estimate_comes_close_where_the_truth_is_known_and_hidden_from_it(monkeypatch):
    monkeypatch.setattr(scouting_estimate, "STAGES", (600,))
    rules = ScoutingRules()
    table = stored.shipped(positions.__package__, positions.TABLES)[positions.table_name(rules)]
    blank = np.full_like(table, stored.CERTAIN // 2)
    sample = np.array([board_for(rules).position(*game.advance) for game in scouting_positions(rules, 500)])
    guessed = positions.estimate(
        positions.features(rules, sample, blank), scouting_estimate.fit(rules, blank)
    )
    assert np.abs(guessed - positions.look_up(table, sample)).mean() < 0.04


def test_the_scouting_tables_fit_in_two_megabytes():
    assert (stored.folder_of(positions.__package__) / "scouting.npz").stat().st_size <= 2_000_000


@pytest.mark.parametrize(
    "spoil", [lambda data: b"", lambda data: data[:300], lambda data: data.replace(b"\x07\x07", b"\x07\x08")]
)
def test_a_damaged_table_is_refused(tmp_path, spoil):
    path = tmp_path / "table.npz"
    stored.save(path, {"table": np.full(200, 7, dtype=np.uint8)})
    assert stored.read(path)["table"][0] == 7
    path.write_bytes(spoil(path.read_bytes()))
    with pytest.raises(stored.BadTable, match="missing or damaged"):
        stored.read(path)


def test_a_table_of_another_format_is_refused(tmp_path):
    np.savez(tmp_path / "table.npz", format=2)
    with pytest.raises(stored.BadTable, match="has format 2, not 1"):
        stored.read(tmp_path / "table.npz")
