import io
import json
import threading
from concurrent.futures import ThreadPoolExecutor

import cv2
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from companion.errors import CompanionError
from companion.games.catalogue import move_kinds
from companion.games.moves import Keep, Roll
from companion.games.thirty import Total
from companion.web import orders, routes
from companion.web.camera import SHORTEST_GAP, WIDTH, Viewfinder
from companion.web.photos import UPLOAD_MEGABYTES, ReadPhoto
from tests.web.serving import PATIENCE, PICTURES, StillCamera

TRAY = [[0.1, 0.1], [0.9, 0.1], [0.9, 0.9]]


@pytest.fixture
def table(serve):
    table = serve(camera=True)
    table.start()
    return table


def test_ten_people_tapping_at_once_make_one_move(table):
    table.handle("throw 6 6 5 2 3 4")
    revision = table.settle().revision
    with ThreadPoolExecutor(10) as people:
        answers = list(people.map(lambda _: table.act({"do": "tap"}, revision), range(10)))
    assert sorted(answer.status for answer in answers) == [200] + [409] * 9
    assert [line.move for line in table.loop.view.log.lines] == [Roll(6, 6, 5, 2, 3, 4)]


@pytest.mark.parametrize(
    ("action", "status", "cause"),
    [
        ({"do": "roll", "faces": [1, 2]}, 422, "roll of 6 dice is due"),
        ({"do": "roll", "faces": [7]}, 400, "1 to 6, not 7"),
        ({"do": "roll", "faces": [True]}, 400, "each of faces must be a whole number"),
        ({"do": "fix", "index": 0, "face": 0}, 400, "1 to 6, not 0"),
        ({"do": "pick", "index": -1}, 400, "index must be a whole number"),
        ({"do": "resume", "game": 99}, 422, "Game 99"),
        ({"do": "resume", "game": 10**30}, 400, "game must be a whole number"),
        ({"do": "correct", "start": 5, "count": 1, "moves": []}, 422, "no such line"),
        ({"do": "correct", "start": 0, "count": 0, "moves": [{"do": "undo"}]}, 400, "no action 'undo'"),
        ({"do": "join", "name": "\ud800"}, 400, "cannot be shown"),
        ({"do": "new-game", "game": "thirty", "players": ["Ann", " ann"]}, 400, "two players are called"),
        (
            {"do": "new-game", "game": "thirty", "players": ["A", "B"], "rules": {"limit": []}},
            400,
            "5 to 200",
        ),
        (
            {"do": "new-game", "game": "thirty", "players": ["A", "B"], "computers": {"B": 3}},
            400,
            "easy or best",
        ),
        ({}, 400, "do must be text"),
    ],
)
def test_a_bad_action_names_its_cause_and_changes_nothing(table, action, status, cause):
    log = table.loop.view.log
    answer = table.act(action)
    assert (answer.status, cause in answer.json["error"]) == (status, True), answer.json
    assert table.settle().log is log


@pytest.mark.parametrize(
    ("body", "status"), [(b"{", 400), (b"\xff", 400), (b"[" * 9000, 400), (b"[]", 400), (b" " * 20000, 413)]
)
def test_a_bad_body_is_refused(table, body, status):
    assert table.ask("/api/act", body, {"Content-Type": "application/json"}).status == status


VALUES = st.recursive(
    st.none() | st.booleans() | st.integers(-1, 7) | st.floats() | st.sampled_from(["thirty", "A", "B", ""]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(["do", "A", "limit"]), inner),
    max_leaves=4,
)
FIELDS = (
    "faces column total hits columns wilds name index face start count moves game players rules computers"
)


@settings(max_examples=100, derandomize=True, deadline=None, database=None)
@given(
    st.sampled_from(sorted([*orders._ACTIONS, *move_kinds(), "correct"])),
    st.fixed_dictionaries(dict.fromkeys(FIELDS.split(), VALUES)),
)
def test_any_json_is_an_action_or_a_clear_error(verb, fields):
    try:
        assert orders.parse_action({"do": verb, **fields}) is not None
    except CompanionError as error:
        assert "\n" not in str(error)


def test_an_action_that_the_table_never_took_is_withdrawn(table, monkeypatch):
    monkeypatch.setattr(routes, "TABLE_SECONDS", 0.01)
    stuck, released = threading.Event(), threading.Event()
    on_table = lambda: threading.current_thread() is not threading.main_thread()  # noqa: E731
    table.loop.watch(lambda _: on_table() and (stuck.set(), released.wait(PATIENCE)))
    table.loop.press(Total(30))
    stuck.wait(PATIENCE)
    assert table.act({"do": "skip"}, table.loop.view.revision).status == 503
    released.set()
    assert table.settle().game.turn == 2


def test_sheet_history_and_review(table):
    table.do(Roll(6, 6, 5, 2, 3, 4), Keep(2), Total(7), Total(30), Total(6))
    first = table.loop.view.game_id
    table.start("scouting")
    sheet = table.ask(f"/api/sheet?game={first}").json
    assert [row["figures"] for row in sheet["rows"]] == [[23, 0], [23, 0], [47, 0]]
    assert sheet["rows"][0]["lines"][1]["choosable"] == [2, 3, 4, 5, 6, 6]
    assert table.ask(f"/api/review?game={first}").json["costliest"]["player"] == "Ann"
    assert table.ask("/api/review").json is None
    history = table.ask("/api/history").json
    assert [game["result"] for game in history["games"]] == ["unfinished, turn 1", "Bo won"]
    assert history["names"] == ["Ann", "Bo"]
    assert [table.ask(f"/api/sheet?game={game}").status for game in ("77", "x", "9" * 30)] == [404, 400, 400]


def test_before_the_first_game_there_is_nothing_to_show(serve):
    table = serve()
    assert [table.ask(f"/api/{path}").json for path in ("sheet", "review", "hint")] == [None] * 3
    assert table.ask("/api/history").json["games"] == []


def test_a_frame_comes_with_its_dice_and_hints(table):
    table.handle("throw 1 2", sure=False)
    answer = table.ask("/api/camera?hints")
    assert cv2.imdecode(np.frombuffer(answer.body, np.uint8), cv2.IMREAD_COLOR).shape[1] == WIDTH
    seen = json.loads(answer.headers["X-Seen"])
    assert [(die["face"], die["sure"]) for die in seen["dice"]] == [(1, True), (2, False)]
    assert "focus" in seen["hints"]["advice"]
    table.camera.picture = None
    assert table.ask("/api/camera").status == 204


def test_a_frame_is_encoded_once_however_many_ask():
    camera, now = StillCamera(), 0.0
    viewfinder = Viewfinder(camera, lambda: now)
    first, _ = viewfinder.look(False)
    now += 9
    assert viewfinder.look(False)[0] is first
    camera.picture = camera.picture // 2
    second, _ = viewfinder.look(False)
    camera.picture = camera.picture // 2
    assert viewfinder.look(False)[0] is second != first
    now += 2 * SHORTEST_GAP
    assert viewfinder.look(False)[0] != second


def test_a_bad_roll_area_is_refused_and_one_that_cannot_be_saved_is_still_used(serve):
    def full(_):
        raise CompanionError("the disk is full")

    table = serve(camera=True, save_roll_area=full)
    assert "3 to 64 corners" in table.ask("/api/roll-area", {"corners": TRAY[:2]}).json["error"]
    assert table.camera.roll_area == ()
    assert "the disk is full" in table.ask("/api/roll-area", {"corners": TRAY}).json["error"]
    assert table.camera.roll_area == tuple(map(tuple, TRAY))


def send_photo(table, data):
    return table.ask("/api/photo", data)


def png(size, colour):
    file = io.BytesIO()
    Image.new("1", size, colour).save(file, "PNG")
    return file.getvalue()


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (lambda: b"hello", "not a picture"),
        (lambda: (PICTURES / "six.jpg").read_bytes()[:3000], "cut short"),
        (lambda: png((8000, 8000), 1), "too large"),
        (lambda: png((64, 64), 0), "too dark"),
        (lambda: (PICTURES / "empty-felt.jpg").read_bytes(), "no dice"),
        (lambda: bytes(UPLOAD_MEGABYTES * 2**20 + 1), f"at most {UPLOAD_MEGABYTES} MB"),
        (lambda: iter([bytes(2**20)] * (UPLOAD_MEGABYTES + 1)), f"at most {UPLOAD_MEGABYTES} MB"),
    ],
)
def test_a_bad_photo_names_its_cause(table, data, cause):
    assert cause in send_photo(table, data()).json["error"]
    assert table.settle().dice == ()


def test_photos_are_read_one_at_a_time_while_play_goes_on(table, monkeypatch):
    reading, released = threading.Event(), threading.Event()

    def slowly(*_):
        reading.set()
        released.wait(PATIENCE)
        return ReadPhoto((), True, b"")

    monkeypatch.setattr(routes, "read_photo", slowly)
    with ThreadPoolExecutor() as phone:
        first = phone.submit(send_photo, table, b"first")
        reading.wait(PATIENCE)
        assert send_photo(table, b"second").status == 503
        assert table.act({"do": "skip"}).status == 200
        released.set()
        assert first.result().json == {"dice": [], "countSure": True}
    assert send_photo(table, b"third").status == 200


@pytest.mark.parametrize("name", ["a" * 400, "%C3%A9" * 200, "a%00b"])
def test_a_file_that_cannot_exist_is_not_found(serve, name):
    assert serve().ask(f"/static/{name}").status == 404
