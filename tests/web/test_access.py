"""Every request here goes to the test's own server on loopback; other sites are only named in headers."""

import socket
from contextlib import ExitStack

import pytest

from companion.web import connections
from companion.web.access import (
    GUESS_WINDOW,
    GUESSES_EACH,
    GUESSES_IN_ALL,
    KEY_FILE,
    Door,
    TooManyGuesses,
    WrongCode,
)
from companion.web.guard import PASS_COOKIE
from tests.web.serving import PATIENCE

OPEN_PATHS = {"/", "/static", "/api/pair", "/v1/pair"}


def guarded_requests(table):
    """From the router itself, so that a new route is covered without being listed."""
    routes = table.server._application().router.routes()
    requests = [
        (r.resource.canonical, {} if r.method == "POST" else None) for r in routes if r.method != "HEAD"
    ]
    return [request for request in requests if request[0] not in OPEN_PATHS]


def test_loopback_needs_no_code_and_writes_no_key(serve):
    table = serve()
    assert table.server.invitation.url == table.url
    assert table.ask("/api/setup").status == 200
    assert not (table.folder / KEY_FILE).exists()


@pytest.mark.parametrize("cookie", ["", "x", "0123.abcd", "..", "é"])
def test_nothing_is_seen_or_changed_without_the_code(serve, cookie):
    table = serve(coded=True, camera=True)
    requests = guarded_requests(table)
    assert {"/api/live", "/api/camera", "/api/history", "/api/act"} < {path for path, _ in requests}
    for path, body in requests:
        assert table.ask(path, body, {"Cookie": f"{PASS_COOKIE}={cookie}"}).status == 401, path
    assert table.server.invitation.code.encode() not in table.ask("/").body


def test_a_phone_stays_paired_over_a_restart_until_the_key_is_deleted(serve):
    table = serve(coded=True)
    typed = " ".join(table.server.invitation.code.lower())
    cookie = table.ask("/api/pair", {"code": typed}).headers["Set-Cookie"]
    assert "HttpOnly" in cookie and "SameSite=Strict" in cookie
    paired = {"Cookie": cookie.partition(";")[0]}
    assert (table.folder / KEY_FILE).stat().st_mode & 0o077 == 0
    table.close()
    table = serve(coded=True)
    assert table.ask("/api/history", headers=paired).status == 200
    table.close()
    (table.folder / KEY_FILE).unlink()
    assert serve(coded=True).ask("/api/history", headers=paired).status == 401


@pytest.mark.parametrize("damage", ["", "[]", '{"version": 1, "key": ""}', '{"version": 1, "key": 3}'])
def test_a_damaged_key_is_replaced(tmp_path, damage):
    (tmp_path / KEY_FILE).write_text(damage)
    door = Door(tmp_path)
    assert Door(tmp_path).admits(door.pair(door.code, "phone"))


def test_pairing_works_when_the_key_cannot_be_stored(tmp_path, caplog):
    (tmp_path / KEY_FILE).mkdir()
    door = Door(tmp_path)
    assert door.admits(door.pair(door.code, "phone"))
    assert "pair again after a restart" in caplog.text


def test_guessing_makes_even_the_right_code_wait(serve):
    table = serve(coded=True)
    assert [table.ask("/api/pair", {"code": "é"}).status for _ in range(GUESSES_EACH)] == [403] * GUESSES_EACH
    answer = table.ask("/api/pair", {"code": table.server.invitation.code})
    assert answer.status == 429 and "Set-Cookie" not in answer.headers
    assert 0 < int(answer.headers["Retry-After"]) <= GUESS_WINDOW


def test_one_guesser_locks_out_only_itself_and_many_lock_out_all_for_a_while(tmp_path):
    now = 0.0
    door = Door(tmp_path, lambda: now)
    for guess in range(GUESSES_IN_ALL):
        granted = door.pair(door.code, "friend")
        with pytest.raises(WrongCode):
            door.pair("wrong", f"guesser {guess // GUESSES_EACH}")
    with pytest.raises(TooManyGuesses):
        door.pair(door.code, "friend")
    assert door.admits(granted)
    now += GUESS_WINDOW
    assert door.admits(door.pair(door.code, "guesser 0"))


@pytest.mark.parametrize("coded", [False, True])
@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "other.example"},
        {"Host": "127.0.0.1.other.example:80"},
        {"Host": "other.example@127.0.0.1"},
        {"Origin": "http://other.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "same-site"},
    ],
)
def test_other_sites_and_host_names_are_refused(serve, coded, headers):
    table = serve(coded=coded, camera=True)
    paired = table.pair() if coded else {}
    for path, body in [*guarded_requests(table), ("/api/pair", {"code": table.server.invitation.code})]:
        assert table.ask(path, body, paired | headers).status == 403, path
    own = {"Host": f"localhost:{table.port}", "Origin": f"http://localhost:{table.port}"}
    assert table.ask("/api/setup", headers=paired | own).status == 200


def test_a_plain_form_cannot_act(serve):
    table = serve()
    table.start()
    body = f'{{"action": {{"do": "skip"}}, "revision": {table.settle().revision}}}'
    assert table.ask("/api/act", body.encode(), {"Content-Type": "text/plain"}).status == 415
    assert table.game.turn == 1


def test_every_answer_has_the_content_policy_and_only_the_pages_files_are_served(serve):
    table = serve()
    statuses = {
        "/": 200,
        "/static/js/main.js": 200,
        "/api/setup": 200,
        "/static/../access.py": 404,
        "/x": 404,
    }
    for path, status in statuses.items():
        answer = table.ask(path)
        assert answer.status == status
        policy = answer.headers["Content-Security-Policy"]
        assert (
            "default-src 'none'" in policy and "frame-ancestors 'none'" in policy and "unsafe" not in policy
        )


def test_idle_connections_give_way_to_new_ones(serve, monkeypatch):
    monkeypatch.setattr(connections, "MOST_CONNECTIONS", 3)
    table = serve()
    with ExitStack() as stack:
        idle = [
            stack.enter_context(socket.create_connection(("127.0.0.1", table.port), PATIENCE))
            for _ in range(8)
        ]
        assert table.ask("/api/setup").status == 200
        assert idle[0].recv(1) == b""


def test_a_garbled_request_leaves_no_traceback_in_the_terminal(serve, caplog):
    table = serve()
    with socket.create_connection(("127.0.0.1", table.port), PATIENCE) as client:
        client.sendall(b"GET / HTTP/1.1\r\nnot a header\r\n\r\n")
        assert b" 400 " in client.recv(100)
    assert not caplog.records
