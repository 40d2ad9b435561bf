"""One button is enough for everything."""

import gc
import weakref
from concurrent.futures import Future
from types import SimpleNamespace

import pytest

from companion.games.catalogue import Level
from companion.games.log import Source
from companion.store.store import Store
from companion.table.actions import Command, Press
from companion.table.view import Cue, Invitation
from tests.table.helpers import Players

A_WINS = "roll 6 6 6 6 6 6; keep all; roll 6 6 6 6 6 6"
TURNS = "roll 6 6 5 2 3 4; keep all; roll 6 6 6 6 6 2; keep all; roll 2 1 1 1 1 1; roll 1 1 1 1 1"  # 6 to 0


@pytest.fixture
def store(tmp_path):
    with Store.open(tmp_path) as store:
        yield store


def test_the_menu_starts_on_the_draft_or_else_on_undo_and_keeps_its_order():
    assert Players().play("throw 6 6 5 2 3 4; tap; hold").items[0] == "Undo"
    items = Players().play("throw 6 6 5 2 3 4; hold").items
    order = ["Undo", "Discard the draft", "Fix a die", "Enter a roll", "Enter a result", "Skip A", "Hint"]
    order += ["Scores", "Rematch", "New game"]
    assert items[0] == "Lock" and [item for item in items if item in order] == order


def test_hold_hold_undoes_one_tap_however_much_it_committed():
    table = Players().play("roll 6 6 5 2 3 4; keep 6 6; throw 1 1 1 5; take 5; throw 1 1 1; tap")
    whole = table.scored
    assert table.play("hold; hold").scored == "roll 2 3 4 5 6 6, keep 6 6"
    assert table.play("hold").pick("Redo").scored == whole


def test_undo_and_redo_cross_turns_restarts_and_the_end():
    table = Players().play(f"{TURNS}; {A_WINS}")
    end = table.game
    for _ in range(9):
        table = table.restart().play("undo")
    assert table.scored == "" and "nothing to undo" in table.play("undo").view.message
    for _ in range(9):
        table = table.restart().play("redo")
    assert table.game == end and end.over


def test_the_next_button_opens_the_list_that_fits_and_moves_through_it():
    table = Players().play("throw 6 6 5 2 3 4; tap")
    for _ in range(2):
        table.table.act(Command.NEXT)
    assert table.play("hold").game.aside == (5, 6, 6)


def test_discarding_the_draft():
    table = Players().play("throw 6 6 5 2 3 4; hold").pick("Discard the draft")
    assert table.play("tap").scored == ""


def test_entering_results_and_skipping():
    table = Players().play("hold").pick("Enter a result", "Over 30", "32").play("hold")
    assert table.pick("Enter a result", "3 hits").game.scores == (0, 6)
    assert table.play("hold").pick("Skip B").game.to_play == "A"
    assert table.play("hold").pick("Scores").items == ("0 A", "6 B")
    table = Players("scouting").play("hold").pick("Enter a result", "Columns 2 3 4", "1 wild move", "5")
    assert table.game.advance[0] == (0, 1, 1, 1, 1)


def test_a_throw_closes_a_menu_that_was_left_open():
    assert Players().play("hold; throw 6 6 5 2 3 4; tap").scored == "roll 2 3 4 5 6 6"


def test_a_misread_die_three_turns_back():
    table = Players().play(TURNS.replace("roll 6 6 5 2 3 4", "throw 6 6 5 2 3 4; tap"))
    table.play("roll 5 5 5 5 5 4; keep all; hold").pick("More", "Correct a turn", "1.", "Roll", "2", "3")
    assert table.game.scores == (6, 0)
    assert table.view.log.lines[0].read == (2, 3, 4, 5, 6, 6)
    assert table.play("undo").game.scores == (7, 0)


def test_a_correction_asks_before_it_drops_later_moves():
    table = Players().play(TURNS)
    for answer, scores in (("Leave it", (6, 0)), ("Correct it", (4, 1))):
        table.play("hold").pick("More", "Correct a turn", "2.", "Roll", "6", "3")
        assert table.view.asking and "drop attack 1 1 1 1 1 2" in table.view.listing.title
        assert table.pick(answer).game.scores == scores


def test_correcting_a_result():
    table = Players().play(f"{TURNS}; hold")
    assert table.pick(
        "More", "Correct a turn", "1.", "Change the result", "Over", "33", "2 hits"
    ).game.scores == (2, 6)


def test_playing_on_is_offered_with_its_warning():
    table = Players(players="A,B,C").play(A_WINS)
    assert (table.view.headline, table.view.tap) == ("A and C win", "play on or new game")
    assert "Play on: 30 or more is out, and the winner may change" in table.play("tap").items
    assert table.pick("Play on").game.to_play == "C"


def test_setting_up_a_game():
    table = Players(None)
    table.pick("Thirty", "Players", "1. Player 1", "Spell a name", "A B", "B", "M N", "O", "Done: Bo")
    table.pick("Easy computer", "Done", "House rules", "limit", "45 to 54", "50", "Done")
    setup = table.pick("Who starts", "Bo", "Start").view.log.setup
    assert (setup.players, setup.first) == (("Player 2", "Bo", "Easy computer"), "Bo")
    assert (setup.rules, setup.computers) == ({"limit": 50}, {"Easy computer": Level.EASY})


def test_a_set_up_that_makes_no_game_stays_open():
    table = Players(None).pick("Scouting", "Players", "Computer", "Done", "Start")
    assert "two players, not 3" in table.view.message and table.view.listing.title == "Scouting"


def test_the_devices_own_switches():
    shut = []
    table = Players(muted=False, shut_down=lambda: shut.append(True))
    table.table.invite = lambda: Invitation("http://dice.local/#1234", "dice.local", "1234")
    assert table.play("hold").pick("More", "Turn the sound off").view.muted
    assert table.play("hold").pick("More", "Join by phone").view.invitation.code == "1234"
    assert table.play("tap").view.invitation is None
    assert table.play("hold").pick("More", "Shut down").view.listing.title == "Shut down?" and not shut
    assert table.pick("Shut down").view.message.startswith("Shutting down") and shut


def test_cues_and_calls():
    table = Players()
    heard = [(table.play(line).view.cue, table.view.call) for line in TURNS.split(";")[2:]]
    assert heard == [
        (Cue.LOCKED, ""),
        (Cue.LOCKED, "Thirty-two. Attack with twos"),
        (Cue.HIT, "1 hit"),
        (Cue.HIT, "B takes 2 from A, now 2"),
    ]
    assert Players("scouting").play("roll 6 1 1 2 2; keep 6; roll 1 1 2 2").view.cue is Cue.BUST
    assert Players().play(A_WINS).view.cue is Cue.WON


class TestAGamesNight:
    def test_rematches_pass_the_start_on_and_add_to_the_tally(self, store):
        table, starters = Players(ledger=store), []
        for _ in range(3):
            starters.append(table.game.to_play)
            tally = table.play(A_WINS).view.tally
            table.play("tap").pick("Rematch")
        assert (starters, tally) == (["A", "B", "A"], (("A", 2), ("B", 1)))

    def test_a_rematch_by_mistake_is_undone(self, store):
        assert Players(ledger=store).play(f"{TURNS}; rematch; hold; hold").game.scores == (6, 0)

    def test_names_are_offered_again(self, store):
        Players(players="Ann,Bo,Cy", ledger=store)
        table = Players(players="Di,Ed", ledger=store).play("hold").pick("More", "Someone joins")
        assert table.items[:3] == ("Ann", "Bo", "Cy")

    def test_joining_and_leaving_in_the_middle_of_a_turn(self):
        table = Players().play(f"{TURNS}; throw 6 6 5 2 3 4; hold").pick("More", "Someone joins", "Player 1")
        table.play("hold").pick("More", "Someone leaves", "B").play("tap; tap")
        assert (table.game.scores, table.game.to_play) == ((10, 0, 6), "Player 1")
        assert table.play("rematch").game.players == ("A", "Player 1")

    def test_parking_one_game_to_play_the_other(self, store):
        table = Players(ledger=store).play(f"{TURNS}; roll 6 6 5 2 3 4; keep 6; hold")
        parked = table.game
        table.pick("New game", "Scouting", "Start").play("roll 1 2 3 4 5; hold")
        assert table.pick("More", "Take up a parked game", "Thirty, turn 3").game == parked
        assert table.restart().game == parked

    def test_of_the_games_that_are_over_only_the_last_keeps_its_draft(self):
        table, drafters = Players(rules={"limit": 5}), []
        for _ in range(3):
            table.play("throw 5 5 5 5 1 2; take 5 5 5 5; throw 1 3; take all; tap; throw 5; take all")
            draft = table.view.draft
            drafters.append(weakref.ref(table.session.drafter))
            table.play("rematch")
        gc.collect()
        assert [drafter() is None for drafter in drafters] == [True, True, False]
        assert table.play("undo").view.draft == draft != ""


class TestCoach:
    def test_it_is_off_until_it_is_turned_on(self):
        table = Players()
        assert table.view.chances is None
        chances = table.play("hold").pick("More", "Turn the coach on").view.chances
        assert chances.exact and chances.win == pytest.approx((0.51012, 0.48988), abs=1e-4)

    def test_a_hint_is_about_the_dice_that_show_and_scores_nothing(self):
        table = Players().play("throw 6 6 1 2 3 1; hold").pick("Hint")
        assert "6" in table.view.message and "keep" in table.view.message.lower() and table.scored == ""

    def test_a_slow_hint_holds_up_no_press_and_is_dropped_once_the_game_moves_on(self):
        thinking = Future()
        table = Players(worker=SimpleNamespace(submit=lambda *job: thinking))
        assert table.play("roll 6 6 1 2 3 1; hint; tap").game.scores == (11, 0)
        thinking.set_result(SimpleNamespace(text="Keep 6 6"))
        assert table.play("take all").view.message == ""

    def test_the_review_after_the_game(self):
        table = Players().play(f"{TURNS}; {A_WINS}; tap").pick("Review")
        assert table.view.listing.title == "Review" and "luck" in " ".join(table.items).lower()
        assert table.play("hold").view.listing is None


class TestComputer:
    def start(self, game="thirty"):
        return Players(game, computers={"B": Level.BEST})

    @pytest.mark.parametrize(
        ("game", "turn"), [("thirty", "roll 5 5 5 5 5 5; keep all"), ("scouting", "roll 1 2 3 4 5")]
    )
    def test_it_plays_a_whole_game_with_its_own_dice(self, game, turn):
        table = self.start(game)
        while not table.game.over:
            table.play(turn)
        sources = {(line.player, line.source) for line in table.view.log.lines}
        assert sources == {("A", Source.HAND), ("B", Source.COMPUTER)}

    def test_each_roll_is_shown_before_it_counts_and_real_dice_are_ignored(self):
        table = self.start().play("roll 5 5 5 5 5 5")
        table.table.act(Command.KEEP_ALL)
        table.table.tick(100)
        shown = tuple(die.face for die in table.view.dice)
        assert table.table.act(Press.TAP) == "Wait: B is playing"
        table.table.tick(101)
        assert len(table.view.log.lines) == 2
        table.table.tick(102)
        assert table.view.log.lines[2].move.faces == shown

    def test_undo_goes_back_to_the_persons_move(self):
        assert self.start().play("roll 5 5 5 5 5 5; keep all; undo").scored == "roll 5 5 5 5 5 5"


def test_six_players_are_seated_in_at_most_twenty_presses():
    table = Players(None)
    presses, act = [], table.table.act
    table.table.act = lambda press: (presses.append(press), act(press))[1]
    table.pick("Thirty", "How many", "6 players", "Start")
    assert len(set(table.game.players)) == 6 and 4 <= len(presses) <= 20


def test_a_hold_shows_its_progress():
    players = Players()
    players.table.button_down(hold_seconds=1.0)
    players.table.tick(players.script.now + 0.5)
    assert players.view.holding == 0.5
    assert players.play("hold").view.holding == 0
