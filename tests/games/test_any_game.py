"""Games that are unlike ours are played through their legal moves alone."""

import random

import pytest

from companion.games.catalogue import Level, Setup
from companion.odds.computer import choose
from companion.screens.picture import LAYOUTS, render
from companion.screens.terminal import render_text
from tests.games.playouts import play_out, random_setup
from tests.screens.played import views_of
from tests.table.helpers import Players

pytestmark = pytest.mark.usefixtures("rough_games")
KEPT = "roll 1 1 2 3 4 6; keep 1 1"


@pytest.mark.parametrize("name", ["greed", "boxes"])
def test_playouts_and_the_computer(name):
    for seed in range(10):
        rng = random.Random(seed)
        assert list(play_out(random_setup(name, rng), rng))
    game, kinds = Setup(name, ("A", "B")).start(), set()
    while not game.over:
        move = choose(game, Level.BEST, rng)
        kinds.add((bool(game.dice_due and game.legal_moves()), move.verb()))
        game = game.play(move)
    assert kinds >= ({(True, "roll"), (True, "bank")} if name == "greed" else {(False, "fill")})


@pytest.mark.parametrize("name", ["greed", "boxes"])
def test_fumbling_players_crash_nothing(name):
    for view in views_of(name, "AB", seed=1, steps=300)[::10]:
        assert render_text(view) and all(render(view, size, "RGB").getbbox() for size in LAYOUTS)


def test_a_move_that_is_due_beside_a_roll_is_reached_by_script_tap_and_menu():
    assert Players("greed").play(f"{KEPT}; bank").game.scores == (200, 0)
    assert Players("greed").play(f"{KEPT}; tap").pick("Bank").game.scores == (200, 0)
    assert Players("greed").play(f"{KEPT}; hold").pick("Bank").game.scores == (200, 0)
    assert Players("greed").play(f"{KEPT}; throw 2 3 4 4; tap").game.to_play == "B"


def test_a_move_that_is_made_by_passing_the_dice_is_drafted():
    table = Players("greed").play("throw 1 1 2 3 4 6; take 1 1; take all; throw 5 2 3 3 4 6; take 5; tap")
    assert (table.game.scores, table.game.aside) == ((200, 0), (5,))


def test_a_box_is_filled_from_a_roll_that_is_only_drafted():
    assert Players("boxes", "A").play("throw 2 3 6; take all; fill sum").game.scores == (11,)


def test_dice_that_cannot_be_kept_are_never_drafted_as_kept():
    table = Players("greed").play("throw 1 2 3 4 6 6; tap; take 6 6; tap; take all")
    assert set(table.game.aside) <= {1}


def test_a_score_sheet_offers_its_empty_boxes():
    table = Players("boxes", "A").play("roll 2 3 6")
    assert table.items == ("Fill highest", "Fill sum", "Menu")
    table.pick("Fill sum").play("roll 1 1 4")
    assert table.items == ("Fill highest", "Menu")
    assert table.play("fill highest").game.scores == (15,)
    assert "Sum         11" in render_text(table.view)
