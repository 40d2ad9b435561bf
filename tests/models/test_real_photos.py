"""The shipped weights against other people's photos and clips, which are not in the repository."""

import json
import re
from pathlib import Path

import cv2
import pytest

from companion.vision.pictures import load_picture
from companion.vision.reader import Reader
from models.evaluate import Tally, measure, measure_spoiled, photo_sets
from models.score_clips import score
from models.stage import spoil

ROOT = Path(__file__).parents[2]
SHARED = ROOT.parent / "shared"
pytestmark = pytest.mark.skipif(not (SHARED / "photos/dev").is_dir(), reason="needs the photos in ../shared")
SETS = photo_sets(SHARED / "photos")


@pytest.fixture(scope="module")
def reader():
    return Reader()


def assert_as_good_as_the_card_says(title, results):
    row = re.search(rf"^\| {title} \|(.*)", (ROOT / "models/README.md").read_text("utf-8"), re.M)[1]
    count, *usual, old, _ = row.split("|")
    cells = old.split("/") if cv2.__version__.startswith("4.6.") else usual
    said, found = Tally(*(int(cell.split()[0]) for cell in (count, *cells))), Tally.of(results)
    assert found.photos == said.photos
    assert found.right >= said.right
    assert found.sure_and_right >= said.sure_and_right
    assert found.sure_but_wrong <= said.sure_but_wrong


@pytest.mark.parametrize("title", SETS)
def test_photos_are_read_as_well_as_the_model_card_says(reader, title):
    assert_as_good_as_the_card_says(title, [measure(reader, photo) for photo in SETS[title]])


def test_spoiled_photos_are_read_as_well_as_the_model_card_says(reader):
    results = [result for photo in SETS["Overhead"] for result in measure_spoiled(reader, photo)]
    assert_as_good_as_the_card_says("Overhead, spoiled", results)


def test_a_fixed_camera_reads_up_to_ten_dice_within_its_budget(reader):
    photos = [photo for photos in SETS.values() for photo in photos if len(photo.faces) <= 10]
    assert max(measure(reader, photo, fixed=True).multiply_adds for photo in photos) <= 300e6


@pytest.mark.parametrize(
    ("name", "faces"),
    [
        ("side-face-flicker.png", (6,)),
        ("side-face-bright.png", (4,)),
        ("hard-shadow.png", (1, 2, 3, 4, 5)),
        ("dominoes.jpg", ()),
        ("playing-card.jpg", ()),
    ],
)
def test_a_misleading_picture_is_read_rightly_or_is_unsure(reader, name, faces):
    reading = reader.read(load_picture(SHARED / "faults/pictures" / name))
    assert reading.faces == faces or not reading.sure


def test_every_roll_in_the_clips_is_read_while_it_lies_still(reader):
    for clip in map(json.loads, (SHARED / "clips/labels.jsonl").read_text().splitlines()):
        video = cv2.VideoCapture(str(SHARED / "clips" / clip["file"]))
        for roll in clip["rolls"]:
            video.set(cv2.CAP_PROP_POS_MSEC, (roll["still_from"] + roll["still_until"]) * 500)
            reading = reader.read(video.read()[1])
            assert (list(reading.faces), reading.sure) == (roll["faces"], True), clip["file"]
        video.release()


def test_no_brief_roll_is_lost_in_a_dim_and_shaken_copy_of_the_clips(tmp_path):
    for labels in map(json.loads, (SHARED / "clips/labels.jsonl").read_text().splitlines()):
        clip = spoil.load(SHARED / "clips" / labels["file"], labels["rolls"])
        spoil.save(spoil.SPOILERS["all-at-once"](clip), tmp_path / f"{Path(labels['file']).stem}.mp4")
    for clip in score(tmp_path):
        assert (clip.in_time, clip.sure_and_wrong) == (len(clip.labels), []), clip.file
