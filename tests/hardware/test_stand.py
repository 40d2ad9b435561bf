import re

import pytest

from hardware.diagrams import FOLDER
from hardware.heights import CAMERAS, Camera, table
from tests.programs import run_program


def openscad(output, **values):
    settings = [f"-D{name}={value!r}".replace("'", '"') for name, value in values.items()]
    return run_program("openscad", "--hardwarnings", *settings, "-o", output, FOLDER / "stand.scad")


def test_a_right_angle_sees_twice_as_far_across_as_it_is_high():
    camera = Camera("square", 90, 90)
    assert camera.height_cm((17, 10)) == 12  # 10 cm above the dice, rounded up
    assert camera.die_pixels(11.6) == 102  # 1.6 cm of 20, in 1280 pixels


def test_the_manual_has_the_calculated_heights():
    assert table() in (FOLDER / "camera.md").read_text("utf-8")


@pytest.mark.parametrize("camera", [c for c in CAMERAS if "webcam" not in c.name], ids=lambda c: c.name)
def test_the_stand_holds_the_camera_at_the_height_in_the_manual(camera, tmp_path):
    openscad(tmp_path / "stand.echo", camera=camera.name, tray_long=300, tray_short=220)
    assert f"lens_height = {10 * camera.height_cm((30, 22))}," in (tmp_path / "stand.echo").read_text()


@pytest.mark.parametrize("part", ["foot", "elbow", "head", "console"])
def test_each_part_is_one_solid_that_stands_on_the_bed(part, tmp_path):
    result = openscad(tmp_path / "part.stl", part=part, sides=8)
    assert result.returncode == 0, result.stderr
    assert re.search(r"Simple: +yes", result.stderr)
    assert re.search(r"Volumes: +2\b", result.stderr)  # the part, and the air around it
    lines = (tmp_path / "part.stl").read_text().splitlines()
    assert min(float(line.split()[3]) for line in lines if "vertex" in line) == pytest.approx(0, abs=1e-6)
