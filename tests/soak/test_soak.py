"""A short evening. ``python -m tests.soak`` plays the whole one."""

import sys
from collections import Counter
from contextlib import closing
from dataclasses import replace

import pytest

from companion.drafting.area import Area
from tests.soak.audit import slips
from tests.soak.evening import Evening
from tests.soak.pen_and_paper import Winning

MISHAPS = {"bounce", "doubled tap", "bus error", "phone came", "phone went", "hand", "doubt", "glitch"}
MISHAPS |= {"dark", "camera lost", "kill", "undo and redo", "pick by phone"}


@pytest.fixture
def evening(tmp_path):
    with closing(Evening(tmp_path / "data")) as evening:
        yield evening


def test_each_game_by_button_and_hands_free_has_no_wrong_turn_without_a_mark(evening):
    counts = sum((evening.play(seed).counts for seed in range(8)), Counter())
    evening.check_what_is_stored()
    assert (counts["games"], counts["hands-free games"], counts["differ without"]) == (8, 4, 0)
    assert counts.keys() >= MISHAPS


@pytest.mark.skipif(sys.platform != "linux", reason="reads its memory from /proc")
def test_the_same_games_again_take_no_more_memory(evening):
    footprints = []
    for _ in range(2):
        for seed in (0, 1):
            evening.play(seed, kills=False)
        footprints.append(evening.footprint())
    assert not footprints[1].outgrows(footprints[0])


def test_the_evening_notices_dice_that_are_misread(evening, monkeypatch):
    see = Area.see

    def see_fives_as_sixes(area, sighting):
        dice = tuple(replace(die, face=6) if die.face == 5 else die for die in sighting.dice)
        return see(area, replace(sighting, dice=dice))

    monkeypatch.setattr(Area, "see", see_fives_as_sixes)
    assert evening.play(0).audit.unmarked


@pytest.mark.parametrize(
    ("device", "marked", "found"),
    [
        ([1, 2], set(), ()),
        ([1, 9, 3], {1, 3}, ((2, False),)),
        ([1, 9, 3], {2}, ((2, True),)),
        ([1, 9, 2, 3], set(), ((2, False),)),
        ([1, 3, 4], {1}, ((2, True),)),
    ],
)
def test_a_wrong_extra_or_missing_turn_is_one_slip(device, marked, found):
    assert slips(device, [1, 2, 3, 4], marked) == found


def test_a_winning_turn_may_lack_only_the_moves_that_the_win_cut_off():
    assert slips([Winning((1, 2))], [(1, 2, 3)], set()) == slips([(1, 2, 3)], [Winning((1, 2))], set()) == ()
    assert slips([Winning((1, 4))], [(1, 2, 3)], set()) == ((1, False),)
    assert slips([(1, 2)], [Winning((1, 2, 3))], set()) == ((1, False),)
