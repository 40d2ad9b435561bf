"""The guide's third game, put into a copy of the package just as the page says."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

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


def patched(text, diff):
    """Each run of added lines goes before the context line after it, or in place of the removed one."""
    for added, kept in re.findall(r"^((?:\+.*\n)+) (.*\n)", diff, re.MULTILINE):
        assert kept in text
        text = text.replace(kept, re.sub(r"(?m)^\+", "", added) + kept)
    for old, new in re.findall(r"^-(.*\n)\+(.*\n)", diff, re.MULTILINE):
        assert old in text
        text = text.replace(old, new)
    return text


@pytest.fixture(scope="module")
def python(tmp_path_factory):
    copy = tmp_path_factory.mktemp("boston")
    shutil.copytree(ROOT / "companion", copy / "companion", ignore=shutil.ignore_patterns("weights", "*.npz"))
    guide = (ROOT / "docs/add-a-game.md").read_text()
    for kind, name, code in re.findall(r"```(python|diff)\n# (\S+)\n(.*?)```", guide, re.DOTALL):
        assert Path(name).parts[1] in ("games", "table", "screens")
        (copy / name).write_text(code if kind == "python" else patched((copy / name).read_text(), code))

    def run(*arguments, script=""):
        environment = {**os.environ, "PYTHONPATH": f"{copy}{os.pathsep}{ROOT}"}
        options = {"cwd": copy, "env": environment, "input": script, "capture_output": True, "text": True}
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


def test_it_passes_the_playouts_and_shows_its_scores(python):
    shown = python(
        "-c",
        """
import random
from companion.screens.picture import render
from companion.screens.terminal import render_text
from tests.games.playouts import play_out, random_setup
from tests.table.helpers import Players

for seed in range(20):
    rng = random.Random(seed)
    assert list(play_out(random_setup("boston", rng), rng))
table = Players("boston", computers={"B": "best"}).play("roll 6 6 5; keep all")
assert table.game.scores[1] and render(table.view, (128, 64), "1").getbbox()
print(render_text(table.view, 60))
""",
    )
    assert "17" in shown
