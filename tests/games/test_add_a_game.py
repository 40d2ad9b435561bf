"""The guide's third game, installed as the package of its own that the page describes."""

import json
import os
import random
import re
import subprocess
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect

from companion.games.plugins import installed
from companion.screens.picture import LAYOUTS
from companion.screens.terminal import render_text
from tests.games.playouts import play_out, random_setup
from tests.screens.lettered import draw
from tests.table.helpers import Players
from tests.web.conftest import browse, chromium, serve  # noqa: F401

ROOT = Path(__file__).parents[2]
SCRIPT = """
throw 6 1 2
take 6
throw 5 1
take 1
add 4
tap
roll 1 2 3
keep all
throw 6 6 6
tap
tap
"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    source, site = tmp_path_factory.mktemp("source"), tmp_path_factory.mktemp("site")
    guide = (ROOT / "docs/add-a-game.md").read_text()
    for name, code in re.findall(r"```(?:python|toml)\n# (\S+)\n(.*?)```", guide, re.DOTALL):
        (source / name).parent.mkdir(exist_ok=True)
        (source / name).write_text(code)
    offline = ["--no-index", "--no-deps", "--no-build-isolation"]
    subprocess.run(
        [sys.executable, "-m", "pip", "install", "-q", *offline, "--target", site, source], check=True
    )
    return site


@pytest.fixture
def boston(site, monkeypatch):
    monkeypatch.syspath_prepend(site)
    installed.cache_clear()
    yield
    installed.cache_clear()


@pytest.fixture
def python(site, tmp_path):
    def run(*arguments, script=""):
        environment = {**os.environ, "PYTHONPATH": f"{site}{os.pathsep}{ROOT}"}
        options = {"cwd": tmp_path, "env": environment, "input": script, "capture_output": True, "text": True}
        done = subprocess.run([sys.executable, *arguments], check=False, **options)
        assert (done.returncode, done.stderr) == (0, "")
        return done.stdout

    return run


def test_it_is_played_resumed_and_remembered(python):
    def companion(arguments, script=""):
        return python("-m", "companion", *arguments.split(), "--data", "data", script=script)

    companion("play boston --players Ann,Bo --rule goal=20 --script -", SCRIPT + "undo")
    end = json.loads(companion("play --script - --json", "keep all").splitlines()[-1])
    assert (end["game"], end["scores"], end["winners"]) == ("boston", [33, 6], ["Ann"])
    assert "roll 1 2 6, keep 6" in companion("history 1")
    assert "Boston" in companion("stats")


def test_it_passes_the_playouts(boston):
    for seed in range(20):
        rng = random.Random(seed)
        assert list(play_out(random_setup("boston", rng), rng))


def test_its_scores_show_on_every_panel(boston):
    before, after = (Players("boston", computers={"B": "best"}) for _ in range(2))
    after.play("roll 6 6 5; keep all")
    assert after.game.scores[1] and "17" in render_text(after.view)
    for size in LAYOUTS:
        assert draw(before.view, size).tobytes() != draw(after.view, size).tobytes()


def test_it_is_played_on_the_page(boston, serve, browse):  # noqa: F811
    phone = browse(serve().url + "#new")
    phone.page.get_by_role("radio", name="Boston").check()
    for place, name in enumerate(("Ann", "Bo"), 1):
        phone.page.get_by_label(f"Name of player {place}").fill(name)
    phone.page.get_by_label("The score that wins").select_option("20")
    phone.press("Start Boston")
    for faces in ((6, 6, 5), (1, 2, 3), (4, 4, 4)):
        phone.sees("roll 3")
        phone.roll(*faces)
        phone.press("Keep all")
    phone.check("Ann wins", "over")
    expect(phone.page.locator(".score")).to_have_text(["29 points", "6 points"])
    phone.go("Rules")
    phone.sees("The first to 20 wins")
