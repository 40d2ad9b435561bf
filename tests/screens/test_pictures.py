import itertools
from dataclasses import replace

import cv2
import numpy as np
import pytest

from companion.screens.picture import LAYOUTS, OLED_SIZES, render
from companion.table.view import ShownDie, View
from tests.screens.gallery import TOLERANCE, difference, reference
from tests.screens.lettered import draw, says, writings
from tests.screens.played import views_of
from tests.screens.scenes import CROWD, LOCK, SCENES, dice, scouting, thirty
from tests.table.helpers import Players

every_size = pytest.mark.parametrize("size", LAYOUTS, ids=lambda size: f"{size[0]}x{size[1]}")


@pytest.fixture(scope="module")
def played():
    return [*views_of("thirty", ("Ann", "Bo", "Cy"), 1, 400), *views_of("scouting", ("Ann", "Bo"), 2, 300)]


@pytest.fixture(scope="module")
def stretched():
    return [
        *views_of("thirty", CROWD, 3, 120),
        *views_of("farkle", CROWD[:5], 5, 40),
        *views_of("yatzy", CROWD[:3], 6, 40),
        *views_of("scouting", ("Maximiliana-Theodora", "François"), 4, 120, {"rows": 6}),
    ]


@every_size
def test_every_scene_matches_the_gallery(size):
    changed = [
        n for n, view in SCENES.items() if difference(draw(view, size), reference(n, size)) > TOLERANCE
    ]
    assert changed == [], "if that is meant, run: python -m tests.screens.gallery"


@every_size
@pytest.mark.parametrize(
    "change",
    [{"dice": dice(1, 3, 4, 5)}, {"game": thirty((13, 7, 21))}, {"draft": "rolled 1 2 4 6"}],
    ids=["a pip", "a total", "a letter"],
)
def test_the_comparison_notices(size, change):
    assert difference(draw(replace(LOCK, **change), size), reference("lock", size)) > TOLERANCE


@every_size
def test_an_empty_view_names_the_product(size):
    assert says(writings(View(), size), "Dice Companion")


def test_an_unknown_size_is_refused():
    with pytest.raises(ValueError, match="no layout for 240x135, only for 128x64"):
        render(LOCK, (240, 135), "RGB")


@every_size
def test_real_games_say_whole_what_a_press_does_and_what_is_asked(size, played):
    assert any(view.asking for view in played) and any(view.message for view in played)
    for view in played:
        written = writings(view, size)
        wanted = [view.tap, view.hold, view.message]
        if view.listing:
            wanted.append(view.listing.items[view.listing.cursor])
            wanted.append("" if view.listing.on_board else view.listing.title)
        elif size != (64, 128):
            wanted.append(view.headline)
        assert [text for text in wanted if not says(written, text)] == [], view.prompt


@every_size
def test_no_words_overlap_or_leave_the_panel(size, played, stretched):
    for view in [*SCENES.values(), *played[::3], *stretched]:
        boxes = [writing.box for writing in writings(view, size)]
        for box in boxes:
            assert 0 <= box.x <= box.right <= size[0] and 0 <= box.y <= box.bottom <= size[1], view.prompt
        for a, b in itertools.combinations(boxes, 2):
            assert a.right <= b.x or b.right <= a.x or a.bottom <= b.y or b.bottom <= a.y, view.prompt


@every_size
@pytest.mark.parametrize("scene", ["crowd", "winner"])
def test_twelve_players_all_have_a_total_and_a_name_of_their_own(size, scene):
    scores = tuple(range(10, 22))
    game = replace(SCENES[scene].game, players=CROWD, scores=scores)
    texts = [writing.text for writing in writings(replace(SCENES[scene], game=game), size)]
    assert len({texts[texts.index(str(score)) - 1] for score in scores}) == 12


@every_size
def test_a_crowd_too_large_shows_the_player_and_counts_the_rest(size):
    game = thirty(tuple(range(100, 160)), tuple(f"Player {n}" for n in range(60)), seat=41)
    texts = [writing.text for writing in writings(replace(LOCK, game=game), size)]
    shown = [text for text in texts if text in map(str, game.scores)]
    assert shown[0] == "141"
    assert f"+{60 - len(shown)}" in texts


@every_size
def test_totals_are_the_largest_thing_written(size):
    tallest = max(writings(replace(LOCK, game=thirty((29, 28, 27))), size), key=lambda w: w.box.height)
    assert tallest.text == "29"
    assert tallest.box.height >= min(size) / 8


def test_on_an_oled_a_numbered_name_does_not_run_into_its_total():
    game = thirty((3, 12, 0, 25), [f"Player {n}" for n in (1, 2, 3, 4)])
    assert says(writings(replace(LOCK, game=game), (128, 64)), "1: 3")


@every_size
def test_the_running_total_counts_dice_set_aside_and_being_kept(size):
    view = replace(LOCK, game=thirty((0, 0)), dice=dice(1, 2, 4, 5, kept=[5]))
    written = writings(view, size)
    assert "17" in [writing.text for writing in written]
    assert size in OLED_SIZES or says(written, "all: 24")
    assert says(writings(replace(view, aside=(), dice=dice(2, 3, 4, 5, 6, 6)), size), "=26")


@every_size
def test_a_sheet_shows_each_box_that_would_score_and_a_long_count_is_whole(size):
    texts = " ".join(writing.text for writing in writings(SCENES["yatzy"], size))
    assert all(part in texts for part in ("FH", "17", "2P", "14", "3x"))
    assert says(writings(Players("farkle").play("throw 1 1 1 5 2 3").view, size), "1050")


@every_size
def test_a_warning_is_never_wholly_hidden(size):
    for name, view in SCENES.items():
        written = writings(replace(view, warning="No camera"), size)
        assert name == "invitation" or says(written, "No camera") or "!" in [w.text for w in written], name


@every_size
def test_every_kind_of_die_looks_different_without_colour(size):
    kinds = [ShownDie(face, kept=kept) for face in (None, 1, 2, 3, 4, 5, 6) for kept in (False, True)]
    views = [replace(SCENES["lock"], aside=(), dice=(die,)) for die in [*kinds, ShownDie(4, sure=False)]]
    assert len({render(view, size, "1").tobytes() for view in views}) == len(views)


@every_size
def test_every_square_of_the_deepest_grid_can_be_told_apart(size):
    def board(mine, theirs):
        game = scouting(((0, 0, mine, 0, 0), (0, 0, theirs, 0, 0)), rows=6)
        return render(replace(SCENES["deep"], game=game), size, "1").tobytes()

    places = [(mine, theirs) for mine in range(11) for theirs in range(11 - mine)]
    assert len({board(*place) for place in places}) == len(places)


@every_size
def test_the_invitation_can_be_scanned(size):
    picture = np.asarray(draw(SCENES["invitation"], size).convert("L"))
    photo = cv2.resize(np.pad(picture, 8), None, fx=4, fy=4, interpolation=cv2.INTER_NEAREST)
    assert cv2.QRCodeDetector().detectAndDecode(photo)[0] == SCENES["invitation"].invitation.url


@every_size
@pytest.mark.parametrize("name", ["李明", "🎲" * 24, "e" + "\u0301" * 23, "A\u202eB\x1b[2J", "W" * 24])
def test_any_name_leaves_the_totals_standing(size, name):
    game = replace(thirty((29, 28)), players=(name, "Bo"))
    texts = [w.text for w in writings(replace(LOCK, game=game, headline=f"{name}: roll 4"), size)]
    assert {"29", "28"} <= set(texts)
