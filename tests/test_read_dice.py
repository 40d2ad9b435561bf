"""``companion.read_dice``, as another program calls it."""

import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict
from pathlib import Path

import cv2
import numpy as np
import pytest

import companion
from companion.cli.main import main

PICTURES = Path(__file__).parent / "fixtures/pictures"
SIX = PICTURES / "six.jpg"


@pytest.mark.parametrize("name", ["six.jpg", "symbols.jpg", "cut.jpg"])
def test_it_gives_what_the_command_prints(name, capsys):
    main(["read", str(PICTURES / name), "--json"])
    printed = json.loads(capsys.readouterr().out)
    del printed["file"], printed["ms"]
    assert asdict(companion.read_dice(PICTURES / name)) == printed


def test_every_form_of_a_large_picture_gives_the_same_boxes(tmp_path):
    array = cv2.resize(cv2.imread(str(SIX)), (3840, 2880))
    path = tmp_path / "large.bmp"
    cv2.imwrite(str(path), array)
    array.flags.writeable = False
    reading = companion.read_dice(path)
    assert max(die.box[2] for die in reading.dice) > 2560
    for form in (str(path), path.read_bytes(), array, cv2.cvtColor(array, cv2.COLOR_BGR2BGRA)):
        assert companion.read_dice(form) == reading


def test_a_grey_array_and_a_view_of_one():
    grey = cv2.imread(str(SIX), cv2.IMREAD_GRAYSCALE)
    for array in (grey, grey[..., None], np.rot90(grey)):
        assert companion.read_dice(array).faces == [1, 2, 3, 4, 5, 6]


def test_threads_get_their_own_answers():
    pictures = [SIX, PICTURES / "symbols.jpg"] * 4
    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(companion.read_dice, pictures)) == list(map(companion.read_dice, pictures))


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ("missing.jpg", "no such file"),
        ("a\0.jpg", "null character"),
        (b"", "empty"),
        (SIX.read_bytes()[:2000], "cut short"),
        (None, "OpenCV gives when it cannot read"),
        (3, "not int"),
        (np.zeros((9, 9, 3)), "not float64"),
        (np.zeros((0, 9, 3), np.uint8), "shape"),
        (np.zeros((3, 9, 9), np.uint8), "shape"),
        (np.zeros(9, np.uint8), "shape"),
    ],
    ids=lambda value: value if isinstance(value, str) and value.isprintable() else "",
)
def test_a_bad_picture_names_the_cause(given, message):
    with pytest.raises(companion.CompanionError, match=message):
        companion.read_dice(given)


def test_importing_the_package_loads_no_large_library():
    program = "import sys, companion; print({'cv2', 'PIL', 'numpy', 'aiohttp'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "set()\n"
