"""``photo`` and ``tap`` on other people's photos, which are not in the repository."""

import re
from collections import Counter
from pathlib import Path

import pytest

from companion.cli.scripted import Photos
from companion.table.script import ScriptPlayer
from models.labels import labelled_photos
from tests.table.helpers import Players

ROOT = Path(__file__).parents[2]
DEV = ROOT.parent / "shared/photos/dev"


def outcome(photo, photos):
    table = Players()
    table.script = ScriptPlayer(table.table, photos)
    if kept := 6 - len(photo.faces):
        table.play(f"roll 1 1 1 1 1 1; keep {'1 ' * kept}")
    before = len(table.view.log.lines)
    table.script.play(f"photo {photo.path}")
    locked = table.play("tap").view.log.lines[before:]
    return "refused" if not locked else "right" if locked[0].move.faces == photo.faces else "wrong"


@pytest.mark.skipif(not DEV.is_dir(), reason="needs the photos in ../shared")
def test_a_tap_locks_the_right_roll_or_is_refused():
    rolls = [
        photo for photo in labelled_photos(DEV) if photo.view == "overhead" and 0 < len(photo.faces) <= 6
    ]
    photos = Photos()
    outcomes = Counter(outcome(photo, photos) for photo in rolls)
    print(dict(outcomes))
    said = re.search(r"(\d+) locked rightly", (ROOT / "docs/figures.md").read_text("utf-8"))
    assert outcomes["right"] >= int(said[1])
    assert outcomes["wrong"] == 0
