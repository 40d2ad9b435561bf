"""Banking by passing the dice, and turns of which only the last dice count."""

import random

import pytest

from companion.games.catalogue import Level
from companion.games.corrections import fix_die
from companion.games.farkle import Points
from companion.screens.screen import screen_for
from companion.table.actions import Command, Correct
from tests.table.helpers import Players

TRIPLE = "throw 1 1 1 2 3 4"
HOT = "throw 1 2 3 4 5 6"
DUMPED = "throw 6 6 6 1 2; take 1 2; add 6 3; take 3; add 6; tap; score {}; throw 1 1 2 4 4"


def farkle(script, **rules):
    return Players("farkle", rules=rules).play(script)


@pytest.mark.parametrize(
    "script",
    [
        f"{TRIPLE}; take all; tap",
        f"{TRIPLE}; tap; tap",
        f"{TRIPLE}; take 1 1 1; tap; tap",
        f"{TRIPLE}; take 1 1 1; take all; tap",
        f"{TRIPLE}; take 1 1 1; bank",
        f"{TRIPLE}; take 1 1 1; take all; bank",
        f"{TRIPLE}; take 1 1 1; tap; bank",
        f"{TRIPLE}; take 1 1 1; throw 5 2 3 3 4 6; tap",
        f"{TRIPLE}; take 1 1 1; tap; throw 5 2 3 3 4 6; tap",
        f"{TRIPLE}; keep 1 1 1; throw 5 2 3 3 4 6; tap",
        "roll 1 1 1 2 3 4; keep 1 1 1; bank",
    ],
)
def test_ways_to_bank(script):
    table = farkle(script)
    assert (table.game.scores, table.game.to_play, table.view.unconfirmed) == ((1000, 0), "B", ())


def test_a_tap_only_sets_aside_while_the_rest_still_lie():
    table = farkle(f"{TRIPLE}; take 1 1 1; tap")
    assert (table.game.scores, table.game.turn_points, table.view.tap) == ((0, 0), 1000, "bank 1000")


@pytest.mark.parametrize(
    "tapped", ["take 1 1 1; take all; tap", "tap; tap; take 1 1 1", "take 1 1 1; tap; tap"]
)
def test_a_tapped_bank_yields_to_a_roll_of_the_rest(tapped):
    table = farkle(f"{TRIPLE}; {tapped}; throw 5 2 3; tap")
    assert (table.game.scores, table.game.to_play, table.game.at_stake) == ((0, 0), "A", 1050)


def test_six_dice_after_all_six_scored_are_the_same_players_unless_they_banked():
    assert farkle(f"{HOT}; throw 1 2 3 3 4 6; tap").game.at_stake == 1600
    banked = farkle(f"{HOT}; keep all; bank; throw 1 2 3 3 4 6; tap")
    assert (banked.game.scores, banked.game.at_stake) == ((1500, 0), 100)


def test_too_few_points_to_open_are_never_banked():
    table = farkle("throw 1 2 3 3 4 6; take all; tap; tap; bank")
    assert (table.game.to_play, table.view.message) == ("A", "A first bank needs 500, and this is 100")


def test_the_screen_marks_the_dice_that_score_and_counts_the_bank():
    view = farkle("throw 1 1 1 2 3 5").view
    assert [die.face for die in view.dice if die.scores] == [1, 1, 1, 5]
    assert (screen_for(view).count.figure, screen_for(view).count.caption) == ("1050", "bank")


def test_a_bank_is_called_and_can_be_corrected_later():
    table = farkle("roll 1 1 1 2 3 4; keep 1 1 1")
    table.table.act(table.game.legal_moves()[0])
    assert table.view.call == "A banked 1000, now 1000"
    table.play("points 600").table.act(Correct(0, 3, (Points(750),)))
    assert table.game.scores == (750, 600)


def test_a_house_rule_with_thousands_of_values_is_set_with_the_button():
    table = Players(None).pick("Farkle", "House rules", "goal", "5000", "opening", "Another number")
    assert len(table.items) < 20
    table.pick("600 to", "650 to", "650", "Done", "Start")
    assert (table.game.rules.goal, table.game.rules.opening) == (5000, 650)


def test_a_dumped_straight_is_found_out_though_every_roll_after_it_is_tapped():
    table = farkle(f"throw 2 2 3 3 4 6; tap; {HOT}; throw 2 4 3 4 1 2; tap; slide 1; tap; take 2 2 3 4 4")
    table.play("add 5 3 3 6 1; tap; slide 1 5; tap; take 3 3 6; add 5 4 3; tap; slide 5; tap")
    assert (table.game.scores, table.game.to_play, table.game.turn_points) == ((0, 0), "B", 300)


def test_a_turn_that_may_have_passed_for_a_dump_is_asked_about_though_the_next_scores_the_same():
    table = farkle("throw 2 2 3 3 4 6; tap; throw 4 1 4 6 4 3; throw 5 5 2 4 5 6; take all; tap")
    assert table.pick("B 500, A 500").game.scores == (500, 500)


def test_a_player_may_bank_less_to_stay_short_of_the_goal():
    table = farkle("points 9600; points 500; throw 1 1 5 2 3 4; tap; take 1; tap; throw 2 1 3 1 4; tap")
    table.play("take 1; tap; take 1; take 2; take 3; take 4; tap")
    assert table.pick("A 200").game.scores == (9800, 500)


def test_an_answer_names_every_turn_that_it_settles():
    throws = "655253 434154 245362 54425 2554 46 166534 14321 341 52 2 254443 443636 243534"
    table = farkle("; ".join(f"throw {' '.join(faces)}" for faces in throws.split()) + "; take all; tap")
    assert table.pick("A 500, B 550, A 0, B 0, A 450, B 1550").game.scores == (950, 2100)


def yatzy(script, players="A,B"):
    return Players("yatzy", players).play(script)


def test_the_sheet_shows_what_dice_would_score_before_any_tap():
    sheet = yatzy("throw 3 3 3 5 2; take 5 2; add 5 5").view.scoreboard.sheet
    assert {row.label: row.offer for row in sheet}.items() >= {("Full house", "19"), ("Ones", "0")}


def test_the_likeliest_box_is_first_and_a_hold_fills_it():
    table = yatzy("throw 6 6 6 1 2; take 1 2; add 6 3; take 3; add 6; tap")
    assert (table.view.listing.title, table.items[0]) == ("Which box for 6 6 6 6 6?", "Yatzy 50")
    assert table.play("hold").game.scores == (50, 0)


@pytest.mark.parametrize(
    "script",
    [
        "throw 6 6 6 1 2; take 6 6 6; add 3 3 4; take 3; add 5; tap",  # the worst keepers, left lying
        "throw 6 6 6 1 2; throw 3 3 4; throw 5; add 1 2 3 4; tap",  # scooped, and put back
        "throw 6 6 6 1 2; throw 3 3 4; throw 5; tap; add 1 2 3 4; tap",
        "throw 6 6 6 1 2; throw 3 3 4; throw 5; add 1; add 2; add 3; add 4; tap",
        "throw 6 6 6 1 2; throw 1 2 3 3 4; throw 1 2 3 4 5; tap",  # all five land each time
        "throw 6 6 6 1 2; take 6; add 3; take 6; add 4; take 6; add 5; tap",  # a roll too many
    ],
)
def test_five_dice_in_view_are_the_ones_that_count(script):
    table = yatzy(f"{script}; score small-straight")
    assert (table.game.scores, table.view.unconfirmed, table.view.listing) == ((15, 0), (), None)


def test_keepers_that_nobody_saw_are_asked_about_only_if_the_box_depends_on_them():
    scooped = "throw 3 3 4 4 1; throw 6 2 1; throw 6 6 5"
    assert yatzy(f"{scooped}; tap; score yatzy").view.listing is None
    table = yatzy(f"{scooped}; tap; score chance")
    assert {"A chance 25", "A chance 23"} <= set(table.items)
    assert table.pick("A chance 23").game.scores == (23, 0)


def test_a_keeper_can_be_fixed_like_any_die():
    table = yatzy("throw 3 3 4 4 1; take 4 4; throw 6 2 1; take 6; throw 6 6; tap")
    table.pick("Menu", "Fix a die", "4", "6", "Menu", "Fix a die", "4", "6")
    assert table.items[0] == "Yatzy 50"


def test_a_box_can_still_be_picked_after_dice_were_set_aside():
    table = yatzy("throw 3 3 3 5 5; take 3 3 3; tap; take all; tap").pick("Full house 19")
    assert table.game.scores == (19, 0)


def test_the_next_player_may_roll_before_the_box_is_picked():
    table = yatzy("throw 6 6 6 1 2; take 1 2; add 6 3; take 3; add 6; throw 1 1 2 4 5; tap; hold; tap")
    assert (table.game.scores, table.game.to_play, table.game.hand) == ((50, 0), "B", (1, 1, 2, 4, 5))


def test_a_misread_die_is_corrected_turns_later():
    table = yatzy("roll 3 3 3 5 2; score full-house; write chance 20")
    table.table.act(Correct(*fix_die(table.view.log, 0, 2, 5)))
    assert table.game.scores == (19, 20)


@pytest.mark.parametrize(("game", "turn"), [("farkle", "points 500"), ("yatzy", "write chance 20")])
def test_the_computer_plays_its_turn_and_the_coach_advises(game, turn):
    table = Players(game, computers={"B": Level.BEST}).play(turn)
    assert (table.game.turn, table.game.to_play) == (3, "A")
    table.play(f"roll {' '.join('111155'[: table.game.dice])}").table.act(Command.HINT)
    assert table.view.message.startswith("Keep 1 1 1 1")


def test_a_last_die_that_is_rolled_picked_up_and_tapped_did_not_slip():
    table = Players("farkle").play("throw 1 1 2 6 6 6; take all; throw 1; take all; tap")
    assert table.game.scores == (900, 0)


def test_the_button_reaches_every_answer_though_the_next_player_has_rolled():
    table = yatzy("throw 3 3 4 4 1; throw 6 2 1; throw 6 6 5; throw 1 1 2 3 3; tap; score chance")
    assert table.pick("A chance 23").game.scores == (23, 0)
    assert table.play("tap").game.hand == (1, 1, 2, 3, 3)


def test_an_early_throw_with_the_faces_of_the_last_hand_is_still_a_roll():
    table = yatzy("write yatzy 0; write large-straight 20; throw 2 3 3 4 6; take 3; add 5")
    table.play("throw 2 3 4 5 6; tap; score large-straight; take all; add 4; tap; take 4; add 4 6 3; tap")
    assert table.view.listing.title.startswith("Which box")


def test_a_double_tap_on_the_first_roll_lists_the_boxes_where_dice_are_dumped():
    table = yatzy("; ".join(DUMPED.format(box) for box in ("yatzy", "yatzy", "sixes", "sixes")))
    table.play("take all").play("throw 2 3 4 5 5; tap; tap")
    assert (table.view.listing.title, table.view.unconfirmed) == ("Which box for 2 3 4 5 5?", ())


def test_taps_do_not_swap_between_guesses_at_the_keepers():
    table = yatzy("throw 6 6 3 2 2; tap; throw 3 4 4; tap; throw 4 3 1; tap; throw 2 3 3 4 1; tap")
    assert not table.session.draft.taken_back
    assert table.view.listing.title.startswith("Which box")


def test_taps_do_not_swap_between_guesses_at_the_rolls():
    table = yatzy(f"{DUMPED.format('sixes')}; throw 2 2 2 1 4; throw 1 2 3 1 4; tap; tap")
    assert table.view.listing.title == "Which box for 1 1 2 3 4?"


def test_a_player_who_taps_again_gets_the_early_throw_that_passed_for_the_last_hand():
    table = yatzy("throw 2 3 4 5 2; take 2; add 6; throw 2 3 4 5 6; tap; score large-straight; take all")
    assert not table.view.draft
    assert table.play("tap").view.message == "If this was your roll, tap again"
    assert table.play("tap; score large-straight").game.scores == (20, 20)


def test_the_next_box_asks_about_a_turn_that_was_scored_on_an_early_throw():
    table = yatzy("throw 2 6 1 4 4; throw 3; throw 3 1 4 4 4; tap; score chance")
    assert (table.game.scores, table.view.listing) == ((16, 0), None)
    table.play("take 1 3; add 6 5; take 6 5; add 5 2; tap")
    assert (table.view.listing.title, table.view.unconfirmed) == ("Which box for 2 4 4 4 5?", (1,))
    table.play("score chance").pick("A chance 18, B chance 19")
    assert (table.game.scores, table.view.unconfirmed) == ((18, 19), ())


def test_three_taps_reach_the_boxes_however_an_early_throw_is_played_on():
    rng = random.Random(1)
    for _ in range(25):
        table = yatzy("throw 2 6 1 4 4; throw 3; throw 3 1 4 4 4; tap; score yatzy; take all")
        for _ in range(2):
            faces = [str(rng.randint(1, 6)) for _ in range(rng.randint(1, 4))]
            table.play(f"add {rng.choice([' ', '; add ']).join(faces)}; tap; take all")
        assert table.play("tap; tap; tap").view.listing.title.startswith("Which box")


def test_a_legal_roll_is_not_refused_however_odd_the_keepers():
    table = yatzy("throw 1 2 3 4 5; tap; throw 4 3 6 2; tap")
    assert (table.game.rolled, table.game.rolls_left) == ((2, 3, 4, 6), 1)


def test_dice_that_passed_for_a_dump_can_be_played_on():
    table = yatzy("; ".join(DUMPED.format(box) for box in ("yatzy", "yatzy", "sixes", "sixes")))
    table.play("throw 2 2 2 2 6; tap; throw 2 6 4 3 4; tap; take 4; add 5; tap")
    assert table.view.listing.title == "Which box for 2 3 4 5 6?"


def test_dice_that_are_all_lifted_singly_may_not_show_the_keepers():
    table = yatzy("throw 4 5 4 3 3; take 4; take 4; take 3; take 5; take 3; add 5 1 6; tap; score chance")
    assert table.pick("A chance 18").game.scores == (18, 0)


def test_a_box_may_be_picked_just_for_its_points():
    table = yatzy("write pair 12; write pair 12; write chance 20; write chance 20; write three-alike 9")
    table.play("write ones 1; throw 1 1 1 2 5; tap; tap")
    assert table.items.index("Fives 5") < table.items.index("Twos 2")


def test_a_slight_doubt_is_only_marked_once_there_have_been_many_questions():
    slight = "throw 5 6 1 2 6; throw 3 1 6; tap; score chance"
    assert yatzy(slight).view.listing.question
    table = yatzy("", players="A,B,C")
    for _ in "AB":
        table.play("throw 4 5 4 3 3; throw 5 1 6; tap; score chance; hold")
    assert (table.play(slight).view.listing, table.view.unconfirmed) == (None, (3,))
