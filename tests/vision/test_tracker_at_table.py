"""What the tracker's sightings of rendered films come to at the table."""

import pytest

from models.stage.acting import FilmedPlayer
from tests.table.helpers import Players


@pytest.fixture
def players():
    players = Players()
    players.script = FilmedPlayer(players.table)
    return players


def test_leftovers_that_equal_the_number_due_are_refused(players):
    players.play("throw 6 6 5 2 3 4; tap; take 6 6; tap; tap")
    assert "not fresh" in players.view.message
    assert (players.game.aside, players.game.dice_due) == ((6, 6), 4)


def test_dice_dropped_in_and_scooped_up_one_by_one_score_nothing_without_a_tap(players):
    players.play("add 6 6 5 5; add 4; add 1")
    assert (players.view.ready, players.view.log.lines) == (True, ())
    players.play("tap; take 1; take 4; take 5 5 6 6")
    assert (players.game.to_play, len(players.view.log.lines)) == ("A", 1)


def test_a_tap_under_a_hand_does_not_set_the_covered_dice_aside(players):
    stage = players.play("throw 6 6 5 2 3 4; tap").script.stage
    stage.reach(stage.lying[0].place.last)
    players.script.wait(0.5)
    players.play("tap").script.wait(1.5)
    assert "hand" in players.view.message
    assert players.game.aside == ()


def test_a_keeper_that_a_throw_knocks_over_keeps_its_face(players):
    stage = players.play("throw 6 6 5 2 3 4; tap; take 5 2 3 4; tap").script.stage
    keeper = stage.lying[0]
    stage.throw(1, 1, 2, 4, at=[100 + 100j * row for row in (0.7, 1.7, 2.7, 3.7)])
    stage.now -= 0.3
    stage.knock(keeper, 20 + 10j, face=3)
    players.script.wait(1)
    assert "turned over" in players.view.message
    assert players.game.aside == (6, 6)
