"""Questions, the "?" mark, taps that are taken back, and what is learnt."""

from companion.store.sheet import score_sheet
from companion.store.store import Store
from tests.table.helpers import Players

DOUBTFUL = "throw 6 6 1 1 2 4; take 6 6; throw 5?3 5 4 4; take all; tap"
TURN_OF_28 = "throw 6 6 1 2 3 1; take 6 6; throw 5 4 4 3; take all"
TWO_FULL_THROWS = f"throw 6 6 5 5 4 4; {TURN_OF_28}; tap"


def test_the_answers_name_the_outcome_and_the_likeliest_is_on_the_sheet():
    table = Players().play(DOUBTFUL)
    assert table.items[:2] == ("A 30", "A 28")
    assert (table.game.scores, table.view.unconfirmed) == ((0, 0), (1,))
    assert (table.pick("A 28").game.scores, table.view.unconfirmed) == ((2, 0), ())


def test_an_ignored_question_leaves_its_mark_until_the_turn_is_confirmed(tmp_path):
    with Store.open(tmp_path) as store:
        table = Players(ledger=store).play(f"{DOUBTFUL}; {TURN_OF_28}; tap")
        assert (table.game.scores, table.view.asking) == ((0, 2), False)
    with Store.open(tmp_path) as store:
        table = Players(None, ledger=store)
        assert [row.unconfirmed for row in score_sheet(table.view.log).rows] == [True, False]
        assert table.play("hold").pick("Check turn 1", "It is right").view.unconfirmed == ()


def test_a_scored_turn_yields_to_dice_that_nothing_else_explains_and_one_undo_restores_it():
    table = Players().play("throw 6 6 5 2 3 4; take all; tap; throw 5 5 4 4")
    assert table.view.draft.startswith("takes back A 26") and table.game.scores == (4, 0)
    assert (table.play("tap").game.scores, table.game.aside) == ((0, 0), (6, 6))
    assert table.play("undo").game.scores == (4, 0)


def test_what_was_entered_by_hand_never_yields():
    table = Players().play("roll 6 6 5 2 3 4; keep all; throw 5 5 4 4; tap")
    assert (table.game.scores, table.view.message) == ((4, 0), "I see 4 dice, need 6")


def test_redo_brings_back_the_draft():
    table = Players().play(f"{TURN_OF_28}; tap; {TURN_OF_28}; undo; redo")
    assert table.play("tap").game.scores == (2, 2)


def test_a_habit_is_remembered_by_name_in_the_next_game(tmp_path):
    dumped = f"{TURN_OF_28}; tap; throw 1 1 2 2 3 5; {TURN_OF_28}; tap"
    assert Players().play(f"{TURN_OF_28}; tap; {TWO_FULL_THROWS}").view.asking
    with Store.open(tmp_path) as store:
        Players(ledger=store).play("; ".join([dumped] * 5))
    with Store.open(tmp_path) as store:
        table = Players(players="a,b", ledger=store).play(f"{TURN_OF_28}; tap; {TWO_FULL_THROWS}")
    assert (table.game.scores, table.view.asking) == ((2, 2), False)


def test_a_tap_on_an_empty_tray_is_a_stop_for_a_player_who_taps_keepers_before_picking_up_the_rest():
    start = "throw 6 6 1 2 3 1; tap; take 6; take 6; tap; throw 5 5 1 2; tap; take 5; take 5; tap"
    table = Players()
    for _ in range(5):
        table.play(f"{start}; throw 4 4; tap; take 4; take 4; tap; total 30")
    assert table.play(f"{start}; throw 3 4; tap; take 4; take 3; tap").game.scores == (1, 0)


def test_redo_brings_back_an_open_question():
    table = Players("yatzy").play("throw 3 3 4 4 1; throw 6 2 1; throw 6 6 5; tap; score chance")
    answers = table.items
    assert table.play("undo; redo").items == answers
    assert table.pick("A chance 23").game.scores == (23, 0)


def test_a_last_turn_that_is_cleared_away_singly_is_ended_by_a_further_tap():
    table = Players(rules={"limit": 5}).play(
        "throw 6 6 1 2 3 4; take 6; take 6; take 1; take 2; take 3; take 4"
    )
    assert table.play("tap").game.aside == (6, 6)
    assert table.play("tap").game.winners == ("B",)
