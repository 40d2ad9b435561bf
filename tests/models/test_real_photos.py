"""The shipped weights against other people's photos and clips, which are not in the repository."""

import json
from pathlib import Path

import cv2
import pytest

from companion.vision.pictures import load_picture
from companion.vision.reader import Reader
from models.labels import labelled_photos

SHARED = Path(__file__).parents[3] / "shared"
pytestmark = pytest.mark.skipif(not (SHARED / "photos/dev").is_dir(), reason="needs the photos in ../shared")


@pytest.mark.parametrize(
    ("view", "least_right", "least_sure"), [("overhead", 0.97, 0.92), ("tilted", 0.8, 0.5)]
)
def test_whole_photos_are_right_and_seldom_surely_wrong(view, least_right, least_sure):
    reader = Reader()
    photos = [photo for photo in labelled_photos(SHARED / "photos/dev") if photo.view == view]
    readings = {photo: reader.read(load_picture(photo.path)) for photo in photos}
    right = [reading for photo, reading in readings.items() if reading.faces == photo.faces]
    surely_wrong = [photo.name for photo, r in readings.items() if r.sure and r.faces != photo.faces]
    assert len(right) >= least_right * len(photos)
    assert sum(reading.sure for reading in right) >= least_sure * len(photos)
    assert len(surely_wrong) <= 1, surely_wrong


def test_every_roll_in_the_clips_is_read_while_it_lies_still():
    reader = Reader()
    for clip in map(json.loads, (SHARED / "clips/labels.jsonl").read_text().splitlines()):
        video = cv2.VideoCapture(str(SHARED / "clips" / clip["file"]))
        for roll in clip["rolls"]:
            video.set(cv2.CAP_PROP_POS_MSEC, (roll["still_from"] + roll["still_until"]) * 500)
            reading = reader.read(video.read()[1])
            assert (list(reading.faces), reading.sure) == (roll["faces"], True), clip["file"]
        video.release()
