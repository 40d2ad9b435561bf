"""Count any roll, with the one button."""

import random
from dataclasses import replace

import pytest

from companion.games.catalogue import GAMES, Level, Setup
from companion.table.actions import Command, NewGame
from companion.table.counter.requests import Aim, CountPhoto, Recount
from companion.vision.sighting import Arrival, Scene, SeenDie, Sighting
from tests.table.helpers import Players

FAILURES = "1 1 1 2 2 2 2"
TWENTY = f"{FAILURES} 3 3 3 4 4 4 4 5 5 5 6 6 6"
A_WINS = "roll 6 6 6 6 6 6; keep all; roll 6 6 6 6 6 6"


def counting(players=None, target=3):
    players = players or Players()
    assert not players.table.act(Command.COUNT) and not players.table.act(Aim(target))
    return players


def sees(players, *faces, first=1, **sighting):
    dice = (face if isinstance(face, SeenDie) else SeenDie(n, face) for n, face in enumerate(faces, first))
    players.table.see(Sighting(dice=tuple(dice), **sighting))
    return players.view.headline


def earlier(players):
    return [roll.words for roll in players.view.counter.earlier]


def test_a_roll_gives_each_face_the_total_and_the_successes():
    view = counting().play(f"throw {TWENTY}").view
    assert (view.headline, view.call) == ("13 of 20 on 3+", "13 of 20 on 3 or more")
    assert view.counter.lines == ["1s: 3, 2s: 4, 3s: 3, 4s: 4, 5s: 3, 6s: 3", "Total 69"]


def test_sixty_dice_are_counted_and_more_are_doubted():
    players = counting()
    assert sees(players, *[1, 2, 3, 4, 5, 6] * 10) == "40 of 60 on 3+"
    assert sees(players, *[6] * 61, first=100) == "61? of 61 on 3+"


def test_a_tap_changes_the_target():
    players = counting().play(f"throw {TWENTY}")
    seen = [players.play("tap").view.headline for _ in range(5)]
    assert seen == ["10 of 20 on 4+", "6 of 20 on 5+", "3 of 20 on 6+", "17 of 20 on 2+", "13 of 20 on 3+"]


@pytest.mark.parametrize(
    "before",
    [lambda: Players(), lambda: Players("scouting").play("roll 1 2 3 5 5"), lambda: Players().play(A_WINS)],
    ids=["thirty", "scouting", "over"],
)
def test_with_a_handful_in_the_tray_two_holds_count_it_and_two_go_back(before):
    players = before()
    log = players.view.log
    assert players.play(f"throw {TWENTY}; hold; hold").view.headline == "10 of 20 on 4+"
    players.play("take all; hold; hold")
    assert (players.view.counter, players.view.log, players.view.draft) == (None, log, "")


def test_after_the_end_of_a_game_two_holds_count_a_few_dice_too():
    players = Players(rules={"limit": 5}).play("total 20")
    assert players.play("throw 1 4 6; hold; hold").view.headline == "2 of 3 on 4+"


def test_it_is_in_the_first_list_the_menu_and_the_list_after_a_game():
    assert Players(None).play(f"throw {TWENTY}; hold").view.headline == "10 of 20 on 4+"
    for players in (Players(None), Players().play("hold"), Players().play(f"{A_WINS}; tap")):
        assert players.pick("Count any roll").view.headline == "Roll for 4+"


@pytest.mark.parametrize("hands_free", [False, True])
@pytest.mark.parametrize(
    "before",
    [
        "wait",
        "throw 6 6 5 2 3 4",
        "throw 6 6 5 2 3 4; tap",
        "throw 6 6 5 2 3 4; tap; take 6 6; throw 1 2 4 6",
    ],
)
@pytest.mark.parametrize("left_lying", ["take all", "throw 1 2 3 4 5 6"])
def test_the_game_and_its_draft_are_left_as_they_were(before, left_lying, hands_free):
    players = Players(hands_free=hands_free).play(before)
    was = players.view
    counting(players).play(f"throw {TWENTY}; tap; throw 6 6 6 6 6 6; tap; wait; undo; keep all; {left_lying}")
    now = players.play("hold; hold; wait").view
    assert (now.log, now.draft, now.aside) == (was.log, was.draft, was.aside)
    assert [die.face for die in now.dice] == [die.face for die in was.dice]


def test_the_game_goes_on_afterwards():
    players = counting(Players().play("throw 6 6 5 2 3 4; tap; take 6 6")).play(f"throw {TWENTY}; hold; hold")
    assert players.play("throw 1 2 5 5; tap").scored == "roll 2 3 4 5 6 6, keep 6 6, roll 1 2 5 5"


def test_the_computer_waits():
    players = Players(computers={"B": Level.EASY})
    players.play("roll 1 1 1 1 5 5").table.act(Command.KEEP_ALL)
    log = counting(players).view.log
    assert players.play("wait").view.log is log
    assert players.play("hold; hold").view.log is not log


def test_a_new_game_ends_the_counting():
    players = counting()
    players.table.act(NewGame(Setup("thirty", ("C", "D"))))
    assert players.play("throw 6 6 5 2 3 4; tap").scored == "roll 2 3 4 5 6 6"


@pytest.mark.parametrize("failures", [f"take {FAILURES}", f"slide {FAILURES}"])
def test_taking_out_the_failures_and_rolling_the_rest_is_the_next_roll(failures):
    players = counting().play(f"throw {TWENTY}; {failures}")
    assert players.view.headline == "13 of 20 on 3+"
    players.play("tap; take 3 3 3 4 4 4 4 5 5 5 6 6 6; add 1 1 2 2 3 3 4 4 5 5 6 6 6")
    assert (players.view.headline, earlier(players)) == ("7 of 13 on 4+", ["13 of 20 on 3+"])


def test_the_last_four_stay_in_view_also_after_a_spell_of_the_game():
    players = counting()
    for size in range(6, 0, -1):
        players.play("throw" + " 6" * size)
    counting(players.play("take all; hold; hold"))
    assert earlier(players) == [f"{size} of {size} on 3+" for size in (2, 3, 4, 5)]


def test_a_roll_in_two_handfuls_is_one_and_says_so():
    players = counting().play(f"throw {TWENTY}; add 1 5 6")
    assert (players.view.headline, earlier(players)) == ("15 of 23 on 3+", [])
    assert "With the 20 left lying" in players.view.prompt
    players.play("hold").pick("Count only the last 3")
    assert (players.view.headline, earlier(players)) == ("2 of 3 on 3+", ["13 of 20 on 3+"])


def test_failures_that_are_rolled_again_can_be_counted_with_the_rest():
    players = counting().play(f"throw {TWENTY}; take 1 1 1; add 1 5 6")
    assert players.view.headline == "2 of 3 on 3+" and "Without the 17 left lying" in players.view.prompt
    assert players.play("hold").pick("Count all 20").view.headline == "15 of 20 on 3+"


def test_a_die_that_is_knocked_over_or_moved_while_failures_are_picked_changes_nothing():
    players = counting()
    sees(players, 6, 5, 4, 1, 2)
    assert sees(players, 6, 1, 4, 1) == "3 of 5 on 3+"
    assert sees(players, 6, 1, SeenDie(9, 4, arrival=Arrival.PLACED)) == "3 of 5 on 3+"
    assert earlier(players) == []


@pytest.mark.parametrize(
    ("mend", "headline"),
    [
        (lambda players: players.play("turn 5 2"), "1 of 3 on 3+"),
        (lambda players: players.play("take 5; add 4"), "2 of 3 on 3+"),
        (lambda players: players.play("hold").pick("These dice are right"), "2 of 3 on 3+"),
        (lambda players: players.play("hold").pick("Fix a die", "A 5, not sure", "2"), "1 of 3 on 3+"),
        (lambda players: players.play("hold").pick("Fix a die", "A 5", "It is no die"), "1 of 2 on 3+"),
    ],
    ids=["nudged", "thrown again", "vouched for", "fixed", "no die"],
)
def test_doubt_is_said_until_it_is_mended(mend, headline):
    players = counting().play("throw 1 5?2 6")
    assert players.view.headline == "2? of 3 on 3+" and "Not sure of 1 die" in players.view.prompt
    assert mend(players).play("slide 6").view.headline == headline
    assert earlier(players) == []


def test_a_missed_die_is_added_and_stays():
    players = counting()
    assert sees(players, 6, 1, count_sure=False) == "1? of 2 on 3+"
    assert "Not sure that I see every die" in players.view.prompt
    players.play("hold").pick("Fix a die", "One that is missing", "4")
    assert sees(players, 6, 1, 5) == "3 of 4 on 3+"


def test_a_logo_is_asked_about_once_and_again_for_other_dice():
    players = counting()
    assert sees(players, None, None, 1, 4) == "3? of 4 on 3+"
    assert players.items[0] == "It is the 6"
    assert players.play("hold").view.headline == "3 of 4 on 3+" and "Logo is 6" in players.view.prompt
    assert sees(players, None, 2, first=10) == "1 of 2 on 3+"
    sees(players, None, 6, 2, first=20)
    assert players.pick("It is the 1").view.headline == "1 of 3 on 3+"
    assert earlier(players) == ["1 of 2 on 3+", "3 of 4 on 3+"]


def test_a_logo_that_was_named_in_the_game_is_not_asked_about():
    players = Players()
    sees(players, None, 2, 2, 3, 4, 6)
    players.pick("It is the 1")
    sees(players)
    assert sees(counting(players), None, 3, first=10) == "1 of 2 on 3+"


def test_a_photo_is_the_next_roll_whatever_lies_in_the_tray():
    players = counting().play("throw 1 2 6")
    players.table.act(CountPhoto((SeenDie(0, 5), SeenDie(0, 5)), count_sure=True, number=1))
    assert (players.play("take 1").view.headline, earlier(players)) == ("2 of 2 on 3+", ["1 of 3 on 3+"])
    assert players.play("hold").pick("Discard this roll").view.headline == "1 of 3 on 3+"


def test_it_says_when_it_cannot_see():
    players = counting(Players(None))
    sees(players, scene=Scene.DARK)
    assert players.view.warning == "Too dark to see the dice"
    sees(players, scene=Scene.NO_CAMERA)
    assert players.view.message.startswith("No camera")


def test_what_makes_no_sense_is_refused():
    players = Players()
    assert players.table.act(Aim(3)).startswith("Counting has stopped")
    assert counting(players).table.act(Recount(None, 3)) == "No roll has been counted"
    assert players.play("throw 1").table.act(Recount(77, 3)) == "There is no such die to fix"
    assert players.table.act(Aim(7)) == "A target is from 2 to 6"


@pytest.mark.parametrize("seed", range(10))
def test_any_presses_and_dice_keep_the_count_whole_and_the_game_untouched(seed):
    rng, players = random.Random(seed), counting()
    log, dice = players.view.log, []
    for number in range(0, 3000, 10):
        if rng.random() < 0.4:
            dice = [replace(die, slid=rng.random() < 0.1) for die in dice if rng.random() < 0.7]
            faces = rng.choices([None, *range(1, 7)], k=rng.choice([0, 1, 9]))
            dice += [SeenDie(number + n, face, rng.random() < 0.9) for n, face in enumerate(faces)]
            sees(players, *dice)
        else:
            players.play(rng.choice(["tap", "tap", "hold"]))
        if players.view.counter is None:
            counting(players)
        if roll := players.view.counter.roll:
            assert sum(roll.by_face.values()) == len({die.id for die in roll.dice}) == len(roll.dice) > 0
    assert players.view.log is log


@pytest.mark.parametrize("game", GAMES)
def test_every_game_gives_way_to_a_handful(game):
    players = Players(game).play(f"throw {TWENTY}; hold; hold")
    assert players.view.headline == "10 of 20 on 4+"
    assert players.play("take all; hold; hold").scored == ""
