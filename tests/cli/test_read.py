import json
import shutil
from pathlib import Path

import pytest
from PIL import Image

from companion.bench.reader import measure
from companion.cli.main import main

PICTURES = Path(__file__).parents[1] / "fixtures/pictures"
SIX = str(PICTURES / "six.jpg")


def records(capsys):
    return [json.loads(line) for line in capsys.readouterr().out.splitlines()]


def test_json_has_one_line_a_picture_in_order(capsys):
    assert main(["read", SIX, str(PICTURES / "symbols.jpg"), "--json"]) == 0
    six, symbols = records(capsys)
    assert (six["file"], six["faces"], six["sure"]) == (SIX, [1, 2, 3, 4, 5, 6], True)
    assert six["ms"] > 0
    assert all(die["confidence"] > 0.9 for die in six["dice"])
    assert symbols["faces"] == [2, 3, 4, 5, None, None]


def test_text_says_what_is_unsure(capsys, tmp_path):
    Image.new("RGB", (64, 48)).save(tmp_path / "night.png")
    main(["read", SIX, str(PICTURES / "cut.jpg"), str(tmp_path / "night.png")])
    six, cut, night = capsys.readouterr().out.splitlines()
    assert six == f"{SIX}: 1 2 3 4 5 6"
    assert "(unsure: " in cut
    assert night.endswith("night.png: no dice (unsure: too dark)")


def test_a_bad_file_is_reported_and_the_rest_are_read(capsys):
    assert main(["read", "missing.jpg", SIX, "--json"]) == 1
    out, err = capsys.readouterr()
    missing, six = map(json.loads, out.splitlines())
    assert err == "companion: missing.jpg: no such file or directory\n"
    assert "error" in missing
    assert six["sure"]


def test_boxes_are_in_the_pixels_of_the_upright_original(capsys, tmp_path):
    exif = Image.Exif()
    exif[0x0112] = 6
    Image.open(SIX).resize((3840, 2880)).rotate(90, expand=True).save(tmp_path / "phone.jpg", exif=exif)
    main(["read", str(tmp_path / "phone.jpg"), "--json"])
    x0, y0, x1, y1 = next(die["box"] for die in records(capsys)[0]["dice"] if die["face"] == 6)
    assert ((x0 + x1) / 2, (y0 + y1) / 2) == pytest.approx((390 * 8, 275 * 8), abs=30)


def test_drawing_never_overwrites_a_photo(tmp_path):
    photo = Path(shutil.copy(SIX, tmp_path))
    assert main(["read", str(photo), "--draw", str(tmp_path)]) == 0
    assert photo.read_bytes() == Path(SIX).read_bytes()
    around_the_six = Image.open(tmp_path / "six-2.jpg").crop((350, 225, 430, 305))
    assert (
        sum(count for count, (red, green, _) in around_the_six.getcolors(80 * 80) if green > 180 > red) > 200
    )


def test_a_folder_that_cannot_be_made_is_one_line(capsys):
    assert main(["read", SIX, "--draw", SIX]) == 1
    assert capsys.readouterr().err.startswith("companion: cannot draw into")


def test_the_benchmark_gives_stages_and_work():
    figures = {figure.name: figure.value for figure in measure()}
    assert 0 < figures["read a photo: detect"] < figures["read a photo"]
    assert figures["read a camera frame: multiply-adds"] <= 300
