"""The short evening. ``python -m tests.soak.evening`` plays the whole one."""

import sys
from contextlib import closing

import pytest

from tests.soak.evening import Evening, soak

MISHAPS = {"bounce", "doubled tap", "bus error", "phone came", "phone went", "hand", "doubt", "misread"}
MISHAPS |= {"camera hiccup", "camera lost", "kill", "undo and redo"}
MOST_NEW_OBJECTS = 1500  # by which a long game's log outweighs a short one's; four that leak hold more


@pytest.fixture
def evening(tmp_path):
    with closing(Evening(tmp_path / "data", seed=1)) as evening:
        yield evening


@pytest.mark.skipif(sys.platform != "linux", reason="reads its memory from /proc")
def test_ten_games_from_sightings(evening):
    first, *_, last = soak(evening, games=10)
    evening.check_what_is_stored()
    assert len(evening.sheet) == 10 and set(+evening.appliance.happened) == MISHAPS
    assert last.files == first.files and last.objects - first.objects < MOST_NEW_OBJECTS
