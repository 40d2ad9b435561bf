"""Where dice are dumped for the next player, a turn that may never have been played gets a "?"."""

import pytest

from tests.table.helpers import Players

THIRTY = "throw 6 6 6 1 1 2; take 6 6 6; throw 5 4 3; take all; tap"
DUMP = "throw 1 2 3 4 4 5"
UNLIKELY_STOP = "throw 6 6 6 1 1 2; throw 6 1 1; take all; tap"
FARKLE = "throw 1 2 3 4 4 6; take 1; throw 2 2 3 4 6; take all"


@pytest.mark.parametrize(
    "since", ["throw 5 5 5 5 2 3; tap; take all; tap", "tap; throw 2 2 3 3 4 6; tap"], ids=["bank", "miss"]
)
def test_a_turn_of_one_throw_may_be_a_dump_that_got_the_last_players_tap(since):
    dumped = f"{FARKLE}; tap; throw 1 2 2 3 3 6"
    table = Players("farkle").play(f"{dumped}; {dumped}; {FARKLE}; tap; {FARKLE}; {since}")
    assert table.view.unconfirmed == (5,)


@pytest.mark.parametrize(("follows", "scores"), [("throw 5 4; tap", (0, 0)), (THIRTY, (4, 0))])
def test_an_unlikely_stop_is_marked_until_the_next_throw_settles_it(follows, scores):
    table = Players().play(f"{THIRTY}; {DUMP}; {THIRTY}; {UNLIKELY_STOP}")
    assert table.view.unconfirmed == (3,)
    assert (table.play(follows).game.scores, table.view.unconfirmed) == (scores, ())


def test_the_same_stop_has_no_mark_at_a_tidy_table():
    assert Players().play(f"{THIRTY}; {THIRTY}; {UNLIKELY_STOP}").view.unconfirmed == ()


def test_a_stop_keeps_its_mark_if_a_short_throw_belies_it():
    table = Players("farkle", rules={"opening": 0})
    table.play("throw 1 3 4 4 5 6; tap; tap; throw 2 3 4; tap; throw 1 2 3 3 4 6; tap")
    assert table.view.unconfirmed == (1,)


def test_a_double_tap_after_the_first_dump_ever_is_marked():
    table = Players("farkle").play(f"{FARKLE}; throw 1 1 1 4 5 3; tap; tap")
    assert (table.game.scores, table.view.unconfirmed) == ((0, 1050), (2,))


def test_the_first_dump_ever_may_get_the_tap_that_was_meant_for_a_bank():
    table = Players("farkle").play("throw 2 1 1 5 1 5; tap; take 2; tap; take all; throw 5 3 5 5 3 1; tap")
    table.play("take all; throw 2 5 4 5 6 3; tap")
    assert (table.game.scores, table.view.unconfirmed) == ((1100, 600), (2,))


def test_a_bank_is_marked_if_the_throw_after_it_may_be_the_same_players_first():
    table = Players("farkle").play(f"{FARKLE}; tap; throw 1 2 2 3 3 6" + f"; {FARKLE}; tap" * 3)
    table.play("throw 6 3 3 3 3 3; take 6; take all; throw 4 2 3 1 6 4; tap")
    assert (table.game.scores, table.view.unconfirmed) == ((2000, 0), (5,))


def test_the_first_dump_ever_may_score_as_it_falls():
    table = Players("scouting").play("throw 1 2 3 5 5; take 5 5; add 4 4; take all; throw 1 2 3 4 5; tap")
    assert 2 in table.view.unconfirmed


@pytest.mark.parametrize(("since", "marks"), [("throw 4 5 5", (1,)), ("throw 4 5 5 1 1", ())])
def test_a_wild_move_picked_after_a_short_throw_may_be_for_other_dice(since, marks):
    table = Players("scouting").play(
        f"throw 6 6 6 6 1; take all; tap; {since}; wild 1; wild 1; wild 2; wild 2"
    )
    assert table.view.unconfirmed == marks


def test_a_die_thrown_after_an_unlikely_last_stop_puts_the_end_in_doubt():
    table = Players(rules={"limit": 5}).play("throw 5 5 5 5 1 2; take 5 5 5 5; throw 1 3; take all; tap")
    assert (table.game.over, table.view.unconfirmed) == (True, ())
    assert table.play("throw 5").view.unconfirmed == (1,)


def test_a_scored_turn_that_the_draft_finishes_otherwise_is_marked_until_the_tap():
    table = Players().play("throw 6 6 6 6 5 2; take all; tap; throw 2 3 4 4 5 6; tap")
    table.play("throw 6 6 6 5 5 1; take all; tap; throw 1")
    assert (table.view.draft.startswith("takes back B 29"), table.view.unconfirmed) == (True, (2,))
    assert table.play("tap").view.unconfirmed == ()
