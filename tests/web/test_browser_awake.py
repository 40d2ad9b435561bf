"""The screen stays on during a game."""

from companion.games.thirty import Total

PLAIN_HTTP = "delete Navigator.prototype.wakeLock"  # as on any address but loopback
NOTE_LOCKS = """window.held = 0;
WakeLock.prototype.request = async () => (held++, { release: () => held-- })"""


def opened(browse, url, script):
    phone = browse("about:blank")
    phone.page.add_init_script(script)
    phone.page.goto(url)
    return phone.page


def test_a_wake_lock_is_held_while_a_game_is_in_play(serve, browse):
    table = serve()
    table.start(rules={"limit": 5})
    page = opened(browse, table.url, NOTE_LOCKS)
    page.wait_for_function("() => held === 1")
    table.do(Total(6))
    page.wait_for_function("() => held === 0")


def test_without_one_a_video_plays_that_meets_each_browsers_rule(serve, browse):
    table = serve()
    table.start(rules={"limit": 5})
    page = opened(browse, table.url, PLAIN_HTTP)
    page.wait_for_function("() => awake.currentTime > 0 && awake.webkitAudioDecodedByteCount > 0")
    assert page.locator("video").bounding_box() == {"x": 0, "y": 0, **page.viewport_size}
    page.evaluate("awake.currentTime = 9")
    page.wait_for_function("() => awake.currentTime < 5 && !awake.paused && !awake.loop")
    table.do(Total(6))
    page.wait_for_function("() => awake.paused")
    page.goto(table.url + "#tv")
    page.wait_for_function("() => !awake.paused")
