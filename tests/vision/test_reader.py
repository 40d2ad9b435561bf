"""The shipped weights on rendered pictures, one for each thing that goes wrong at real tables."""

import json
import math
import statistics
import sys
from pathlib import Path

import cv2
import numpy as np
import pytest

from companion.errors import CompanionError
from companion.vision.network import WEIGHTS
from companion.vision.pictures import load_picture
from companion.vision.reader import Reader
from companion.vision.reading import Trouble

PICTURES = Path(__file__).parents[1] / "fixtures/pictures"
FIXTURES = [json.loads(line) for line in (PICTURES / "rendered.jsonl").read_text().splitlines()]
ONE_TO_SIX = (1, 2, 3, 4, 5, 6)


def expecting(outcome):
    chosen = [fixture for fixture in FIXTURES if fixture["expect"] == outcome]
    return pytest.mark.parametrize("fixture", chosen, ids=[fixture["file"] for fixture in chosen])


@pytest.fixture(scope="module")
def reader():
    return Reader()


@pytest.fixture
def six():
    return load_picture(PICTURES / "six.jpg")


def assert_right(reading, fixture):
    assert len(reading.dice) == len(fixture["dice"])
    for true in fixture["dice"]:
        nearest = min(reading.dice, key=lambda die: math.dist(die.centre, true["centre"]))
        assert math.dist(nearest.centre, true["centre"]) < 0.15 * nearest.size
        assert nearest.face == true["face"]


@expecting("sure")
def test_it_is_right_and_sure_alone_and_from_a_fixed_camera(reader, fixture):
    picture = load_picture(PICTURES / fixture["file"])
    alone = reader.read(picture)
    fixed = reader.read(picture, statistics.median([die.size for die in alone.dice] or [30]))
    for reading in (alone, fixed):
        assert_right(reading, fixture)
        assert reading.sure


@expecting("right or unsure")
def test_glare_is_never_surely_wrong(reader, fixture):
    reading = reader.read(load_picture(PICTURES / fixture["file"]))
    if reading.sure:
        assert_right(reading, fixture)


@expecting("no sure die")
def test_the_pieces_of_other_games_are_no_dice_or_unsure(reader, fixture):
    picture = load_picture(PICTURES / fixture["file"])
    for die_size in (None, 38):
        assert not [die for die in reader.read(picture, die_size).dice if die.sure]


@expecting("first unsure")
def test_a_die_that_does_not_lie_flat_in_view_is_pointed_out(reader, fixture):
    reading = reader.read(load_picture(PICTURES / fixture["file"]))
    pointed_out = [die for die in (*reading.dice, *reading.doubts) if not die.sure]
    assert not reading.sure
    assert pointed_out
    assert all(math.dist(die.centre, fixture["dice"][0]["centre"]) < die.size for die in pointed_out)


def test_each_die_has_a_size_and_another_face_to_offer(reader, six):
    for die in reader.read(six).dice:
        assert die.size == pytest.approx(38, rel=0.15)
        assert die.second in set(ONE_TO_SIX) - {die.face}


@pytest.mark.parametrize(
    "change",
    [
        lambda picture: (picture * (0.15, 0.25, 0.35)).astype(np.uint8),
        lambda picture: picture[..., ::-1],
        lambda picture: np.rot90(picture),
        lambda picture: cv2.resize(picture, None, fx=8, fy=8),
        lambda picture: cv2.resize(picture, None, fx=1, fy=1.4),
    ],
    ids=["dim and warm", "swapped colours", "on its side", "11 megapixels", "stretched"],
)
def test_the_camera_does_not_matter(reader, six, change):
    reading = reader.read(change(six))
    assert (reading.faces, reading.sure) == (ONE_TO_SIX, True)


def grainy(picture):
    return np.clip(picture + np.random.default_rng(0).normal(0, 2, picture.shape), 0, 255).astype(np.uint8)


@pytest.mark.parametrize(
    ("change", "trouble"),
    [
        (lambda picture: grainy(picture * 0.03), Trouble.DARK),
        (lambda picture: np.zeros_like(picture), Trouble.DARK),
        (lambda picture: grainy(picture * 0 + 35.0), Trouble.DARK),
        (lambda picture: grainy(picture * 0.0 + (15, 25, 150)), Trouble.BLURRED),
        (lambda picture: grainy(cv2.GaussianBlur(picture, (0, 0), 7)), Trouble.BLURRED),
        (lambda picture: grainy(cv2.GaussianBlur(picture, (0, 0), 16)), Trouble.BLURRED),
    ],
    ids=["lamp off", "lens cap", "sleeve", "finger", "out of focus", "far out of focus"],
)
@pytest.mark.parametrize("die_size", [None, 38])
def test_a_blind_camera_is_not_an_empty_table(reader, six, change, trouble, die_size):
    reading = reader.read(change(six), die_size)
    assert (reading.trouble, reading.sure) == (trouble, False)


@pytest.mark.parametrize(
    "name", ["six", "smallest", "glare", "soft-bars", "stacked", "numerals", "other-games"]
)
def test_a_fixed_camera_stays_within_its_budget(reader, name):
    picture = load_picture(PICTURES / f"{name}.jpg")
    _, effort = reader.profile(picture, 20 if name == "smallest" else 38)
    assert 50e6 < effort.multiply_adds <= 300e6


@pytest.mark.parametrize("clutter", ["keyboard", "dotted", "printed", "clutter"])
@pytest.mark.parametrize("die_size", [20, 38])
def test_clutter_does_not_raise_the_budget(reader, six, clutter, die_size):
    tile = load_picture(PICTURES / f"empty-{clutter}.jpg")
    picture = np.tile(tile, (4, 4, 1))[:960, :1280]
    picture[:360, :480] = six
    assert reader.profile(picture, die_size)[1].multiply_adds <= 300e6


@pytest.mark.parametrize("name", ["six", "numerals", "symbols"])
def test_without_onnx_runtime_the_answers_are_the_same(reader, monkeypatch, name):
    picture = load_picture(PICTURES / f"{name}.jpg")
    monkeypatch.setitem(sys.modules, "onnxruntime", None)
    usual, other = reader.read(picture), Reader().read(picture)
    assert (other.faces, other.sure) == (usual.faces, usual.sure)
    np.testing.assert_allclose([die.box for die in other.dice], [die.box for die in usual.dice], atol=0.1)


@pytest.mark.parametrize("shape", [(1, 1), (3, 2000), (2000, 3), (17, 19)])
def test_a_picture_too_small_for_a_die_has_none(reader, shape):
    assert reader.read(np.full((*shape, 3), 180, np.uint8)).dice == ()


def test_a_frame_with_four_channels_is_refused(reader):
    with pytest.raises(ValueError, match="BGR"):
        reader.read(np.zeros((48, 64, 4), np.uint8))


def test_the_weights_are_small_and_their_absence_is_explained(tmp_path):
    assert 0 < sum(file.stat().st_size for file in WEIGHTS.iterdir()) <= 5e6
    with pytest.raises(CompanionError, match="weights"):
        Reader(tmp_path)
