"""Count any roll, on every panel."""

import itertools
from dataclasses import replace

import pytest

from companion.screens.picture import LAYOUTS, OLED_SIZES, render
from companion.screens.terminal import render_text
from companion.table.actions import Command
from companion.vision.sighting import Scene, SeenDie, Sighting
from tests.screens.lettered import says, writings
from tests.table.helpers import Players

every_size = pytest.mark.parametrize("size", LAYOUTS, ids=lambda size: f"{size[0]}x{size[1]}")
SIXTY = [1] * 5 + [2] * 7 + [3] * 9 + [4] * 11 + [5] * 13 + [6] * 15


def counted(*rolls, **last):
    """The view after these rolls, which lie in rows of ten. ``last`` changes the last one's sighting."""
    table, ids = Players().table, itertools.count(1)
    table.act(Command.COUNT)
    for faces in rolls:
        corners = [(place % 10 / 10, place // 10 / 7) for place in range(len(faces))]
        dice = (
            SeenDie(next(ids), f, box=(x, y, x + 0.06, y + 0.08))
            for f, (x, y) in zip(faces, corners, strict=True)
        )
        sighting = Sighting(dice=tuple(dice))
        table.see(sighting)
    if last:
        table.see(replace(sighting, **last))
    return table.view


@every_size
def test_a_panel_has_the_successes_largest_and_each_face_the_total_and_the_roll_before(size):
    written = writings(counted([1, 6, 6], SIXTY), size)
    texts = [writing.text for writing in written]
    assert max(written, key=lambda writing: writing.box.height).text.startswith("39")
    assert says(written, "of 60") and says(written, "on 4+") and says(written, "245")
    assert texts[texts.index("5") :][:6] == ["5", "7", "9", "11", "13", "15"]
    assert says(written, "2/3 4+" if size in OLED_SIZES else "2 of 3 on 4+")


@every_size
def test_a_doubt_or_a_warning_is_said_whole_and_nothing_overlaps(size):
    rolls = [SIXTY] * 5
    unsure, dark = counted(*rolls, count_sure=False), counted(*rolls, scene=Scene.DARK)
    for view, words in (
        (counted(), "Roll for 4+"),
        (unsure, "Not sure that I see every die"),
        (replace(unsure, warning="No camera"), "!"),
        (dark, "Too dark to see the dice"),
        (counted([None, 1]), "Which face is the logo?"),
    ):
        written = writings(view, size)
        assert says(written, words) and not any("…" in writing.text for writing in written), view.prompt
        boxes = [writing.box for writing in written]
        assert all(
            0 <= box.x <= box.right <= size[0] and 0 <= box.y <= box.bottom <= size[1] for box in boxes
        )
        for a, b in itertools.combinations(boxes, 2):
            assert a.right <= b.x or b.right <= a.x or a.bottom <= b.y or b.bottom <= a.y, view.prompt


@pytest.mark.parametrize("size", [size for size in LAYOUTS if size not in OLED_SIZES])
def test_a_colour_panel_shows_where_the_successes_lie(size):
    assert render(counted(SIXTY), size, "1") != render(counted(SIXTY[::-1]), size, "1")


def test_the_terminal():
    lines = render_text(counted([1, 6, 6], SIXTY)).splitlines()
    assert lines[0] == "39 of 60 on 4+"
    assert lines[2:5] == ["1s: 5, 2s: 7, 3s: 9, 4s: 11, 5s: 13, 6s: 15", "Total 245", "Before: 2 of 3 on 4+"]
