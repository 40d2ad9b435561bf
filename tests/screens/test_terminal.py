from dataclasses import replace
from pathlib import Path

import pytest

from companion.screens.terminal import render_text
from tests.screens.played import views_of
from tests.screens.scenes import LOCK, SCENES, thirty


def test_a_roll_of_thirty_is_as_the_manual_shows_it():
    manual = (Path(__file__).parents[2] / "docs" / "screens.md").read_text("utf-8")
    assert f"```text\n{render_text(LOCK)}\n```" in manual


def test_the_grid_has_both_sides_the_centre_line_and_the_picked_column():
    lines = [line[:15] for line in render_text(SCENES["wild"]).splitlines()]
    assert lines[8:16] == [
        " ·  ▽  ·  ·  ▽ ",
        " ·  ·  ▽  ·  · ",
        " ▽  ▲  ·  ·  · ",
        "───────────────",
        " ·  ·  ▲  ▽  ·",
        " ▲  ·  ·  ·  ▲",
        " ·  ·  ·  ▲  · ",
        " 1  2 [3] 4  5",
    ]


@pytest.mark.parametrize("width", [20, 40, 80])
def test_no_line_is_wider_than_the_terminal(width):
    for view in SCENES.values():
        assert max(map(len, render_text(view, width).splitlines())) <= width


@pytest.mark.parametrize("game", ["thirty", "scouting"])
def test_a_real_game_fits_a_plain_terminal_above_the_prompt(game):
    for view in views_of(game, ("Ann", "Bo"), 5, 300):
        text = render_text(view)
        assert len(text.splitlines()) <= 22, text
        assert view.headline in text and view.message in text and view.tap in text


def test_a_name_cannot_steer_the_terminal():
    game = replace(thirty((0, 0)), players=("\x1b[2J\u202eAnn", "Bo"))
    text = render_text(replace(LOCK, game=game, headline=game.players[0]))
    assert "Ann" in text
    assert text.replace("\n", "").isprintable()


def test_wide_letters_keep_the_totals_in_a_column():
    assert "▶ 李明  12  to play\n  Bo     7" in render_text(
        replace(LOCK, game=thirty((12, 7), ("李明", "Bo")))
    )
