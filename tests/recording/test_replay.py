"""A recording replays all that happened."""

import json
from dataclasses import replace
from typing import get_args

import pytest

from companion import demo
from companion.devices.cameras.replay import INDEX
from companion.drafting.habits import Habits
from companion.errors import CompanionError
from companion.games.catalogue import GAMES, Level, Setup
from companion.games.log import Log, Source
from companion.games.moves import Join, Keep, Roll
from companion.recording.notes import read_action, write_action
from companion.table.actions import (
    Action,
    Command,
    Confirm,
    Correct,
    FixDie,
    NameLogo,
    NewGame,
    Photo,
    Pick,
    Press,
    Rename,
    Resume,
    Upkeep,
)
from companion.table.counter.requests import Aim, CountLogo, CountPhoto, Recount, Verdict
from companion.table.view import Invitation
from companion.vision.pictures import load_picture
from companion.vision.sighting import SeenDie
from tests.recording.recorded import ANN_AND_BO, PICTURES, replayed


def replays_alike(table):
    """With no help from the recorded sheet. Returns what the replay said."""
    view, remarks = replayed(table.recorder.folder, table.folder / "replay")
    assert [remark for remark in remarks if "the replay has" in remark] == []
    assert (view.log, view.headline, view.draft) == (table.view.log, table.view.headline, table.view.draft)
    return remarks


def test_a_phones_corrections_and_photos(record):
    table = record()
    table.throw()
    table.do(FixDie(0, 6), "tap", "keep 6 6")
    table.witness.photo(load_picture(PICTURES / "six.jpg"))
    table.do(Photo(Roll(1, 2, 3, 5), (1, 2, 3, 4), unsure=True), Correct(2, 1, (Roll(1, 2, 3, 6),)))
    table.do(Join("Zoë # 2"), "undo", "redo")
    assert replays_alike(table) == [
        "At 3.0 s, a player corrected “roll 1 2 3 4 5 6” to “roll 2 3 4 5 6 6”.",
        "At 5.0 s, photos/000001.jpg reads 1 2 3 4 5 6.",
        "At 6.0 s, a player corrected “roll 1 2 3 4” to “roll 1 2 3 5”.",
        "At 7.0 s, a player corrected “roll 1 2 3 5” to “roll 1 2 3 6”.",
    ]


@pytest.mark.parametrize("game", GAMES)
def test_a_new_game_of_any_kind_with_a_computer_player(record, game):
    table = record()
    table.do(NewGame(Setup(game, ("Cy", "Robot"), computers={"Robot": Level.EASY})))
    for _ in range(2):
        table.wait(60)
        table.do("skip")
    table.wait(60)
    table.do("undo")
    assert Source.COMPUTER in {line.source for line in table.view.log.lines}
    replays_alike(table)


def test_games_that_were_stored_before_and_drafts_that_outlast_a_change_of_game_or_name(record):
    earlier = Log.start(replace(ANN_AND_BO, players=("Ann", "Di")))
    table = record(before=lambda store: store.begin(earlier))
    table.throw()
    table.do(Resume(1), "roll 6 6 6 6 6 1", Resume(2), Rename("Ann", "Anna"), "tap")
    assert (table.view.log.lines[0].player, table.view.log.lines[0].source) == ("Anna", Source.CAMERA)
    replays_alike(table)


def test_menus_of_a_device_with_other_equipment(record):
    table = record(muted=False, shut_down=print)
    table.table.invite = lambda: Invitation("http://pi/", "pi", "ABC234")
    table.throw()
    table.do("tap", "hold")
    table.pick("More", "Shut down", "Back", "Join by phone")
    table.do("tap", "hold")
    table.pick("Undo")
    table.throw("touching-row")
    table.do("tap")
    replays_alike(table)


def test_a_tap_that_was_refused_because_the_display_lagged(record):
    table = record()
    table.throw()
    shown = table.view.revision
    table.throw("touching-row")
    table.throw()
    table.loop.press(Press.TAP, shown)
    table.wait(1)
    assert not table.view.log.lines
    replays_alike(table)


def test_what_was_learnt_of_the_players_is_known(record):
    table = record(before=lambda store: store.learn(Habits({}).with_logo("Ann", 6).counts))
    table.throw("symbols")
    table.do("tap")
    assert table.view.log.lines[0].move == Roll(2, 3, 4, 5, 6, 6)
    replays_alike(table)


def test_hands_free_scoring_and_a_dialog_that_holds_it(record):
    table = record(hands_free=True)
    table.loop.pause(True)
    table.follow(demo.rendered("thirty"), until=32, presses=False)
    table.wait(10)
    table.do("hint")
    assert not table.view.log.lines
    replays_alike(table)
    table.loop.pause(False)
    table.wait(10)
    assert table.view.log.game.turn > 1
    replays_alike(table)


def test_counting(record):
    table = record()
    table.do(Command.COUNT, Aim(3))
    table.throw()
    table.do(Recount(table.view.counter.roll.dice[0].id, None))
    assert len(replays_alike(table)) == 1


def test_where_the_dice_are_read_otherwise_it_says_so_and_follows_the_table(record):
    table = record()
    table.throw()
    table.do("tap", "keep 4 5")
    for frame in table.recorder.folder.glob("frames/*"):
        frame.write_bytes((PICTURES / "touching-row.jpg").read_bytes())
    view, (remark,) = replayed(table.recorder.folder, table.folder / "replay")
    assert "“roll 1 2 2 3 3 6” where the table had “roll 1 2 3 4 5 6”" in remark
    assert view.log == table.view.log


def test_every_kind_of_action_is_written_and_read_back():
    actions = [
        *Press,
        *Command,
        *Verdict,
        Pick(2),
        Keep(),
        FixDie(1, 4),
        Correct(0, 2, (Roll(1, 2), Keep(2)), "Go ahead?"),
        Confirm(3),
        NameLogo(6),
        Photo(Roll(1, 2)),
        Aim(4),
        CountPhoto((SeenDie(0, None, False, 3, box=(0.1, 0.2, 0.3, 0.4)),), True, 1),
        Recount(None, 3),
        CountLogo(1),
    ]
    assert [read_action(json.loads(json.dumps(write_action(a))), "thirty") for a in actions] == actions
    untried = {kind for kind in get_args(Action) if not any(isinstance(a, kind) for a in actions)}
    assert untried == {NewGame, Resume, *get_args(Upkeep)}  # of these, the resulting game is recorded


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ({"press": "pick x"}, "means nothing"),
        ({"press": {"type": "Dance"}}, "means nothing"),
        ({"press": {"type": "FixDie", "index": "x", "face": 2}}, "means nothing"),
        ({"press": {"type": "Photo", "roll": None}}, "means nothing"),
        ({"press": {"type": "Correct", "start": 0, "count": 0, "moves": 3}}, "means nothing"),
        ({"game": {}}, "does not describe a game"),
        ({"game": 3}, "does not describe a game"),
        ({"entries": [{"type": "Undo"}]}, "does not fit its game"),
        ({"correction": []}, "damaged correction"),
        ({"photo": "photos/gone.jpg"}, "no such file"),
    ],
)
def test_nonsense_is_named(record, line, message):
    table = record()
    with (table.recorder.folder / INDEX).open("a") as index:
        print(json.dumps({"time": 1, **line}), file=index)
    with pytest.raises(CompanionError, match=message):
        replayed(table.recorder.folder, table.folder / "replay")
