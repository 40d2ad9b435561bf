import itertools
import re
from functools import cache

import numpy as np
import pytest

from hardware.diagrams import FOLDER, builds
from hardware.heights import CAMERAS, Camera, table
from tests.programs import run_program

WIRING = {"cheapest": "OLED build", "nicest": "LCD build"}
PI_HOLES = {"cheapest": (58, 23), "nicest": (58, 49)}  # mm between the holes of a Zero, and of a Pi 4 or 5
PICTURES = {"cheapest": (21.7, 10.9), "nicest": (40.8, 30.6)}  # mm: of a 0.96" OLED, and of a 2" LCD


def openscad(output, source=FOLDER / "stand.scad", **values):
    settings = [f"-D{name}={value!r}".replace("'", '"') for name, value in values.items()]
    return run_program("openscad", "--hardwarnings", *settings, "-o", output, source)


@pytest.fixture(scope="module")
def printed(tmp_path_factory):
    """OpenSCAD's report on a part, and the corners of its triangles."""

    @cache
    def printed(build, part):
        output = tmp_path_factory.mktemp("stand") / "part.stl"
        result = openscad(output, build=build, part=part, sides=8)
        assert result.returncode == 0, result.stderr
        corners = re.findall(r"vertex (\S+) (\S+) (\S+)", output.read_text())
        return result.stderr, np.array(corners, float)

    return printed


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


@pytest.mark.parametrize(("build", "camera"), [("cheapest", "Module 1 (OV5647)"), ("nicest", "Module 3")])
def test_the_listed_dowel_and_ribbon_are_long_enough(build, camera, tmp_path):
    openscad(tmp_path / "stand.echo", build=build)
    said = (tmp_path / "stand.echo").read_text()
    lengths = {name: float(length) for name, length in re.findall(r"(\w+) = ([\d.]+)", said)}
    assert max(lengths["column"] + lengths["arm"], lengths["ribbon"]) < 500
    assert lengths["lens_height"] == 10 * next(c for c in CAMERAS if c.name == camera).height_cm((20, 15))


@pytest.mark.parametrize(
    ("build", "part"),
    [*itertools.product(WIRING, ("foot", "console")), ("nicest", "elbow"), ("nicest", "head")],
)
def test_each_part_is_one_solid_that_stands_on_the_bed(printed, build, part):
    report, corners = printed(build, part)
    assert re.search(r"Simple: +yes", report)
    assert re.search(r"Volumes: +2\b", report)  # the part, and the air around it
    assert corners[:, 2].min() == pytest.approx(0, abs=1e-6)


@pytest.mark.parametrize("build", WIRING)
def test_the_foot_has_the_holes_of_the_builds_pi(printed, build):
    _, corners = printed(build, "foot")
    floors = corners[np.isclose(corners[:, 2], 1), :2]  # of the four holes for the Pi's screws
    assert np.ptp(floors, axis=0) - 2.3 == pytest.approx(PI_HOLES[build], abs=0.01)


@pytest.mark.parametrize("build", WIRING)
def test_the_console_has_an_opening_for_each_part_that_is_wired(printed, build):
    _, corners = printed(build, "console")
    points, triangles = len(np.unique(corners, axis=0)), len(corners) // 3
    openings = 1 - (points - triangles / 2) / 2  # by Euler's formula
    assert openings == len({wire.part for wire in builds()[WIRING[build]]})


@pytest.mark.parametrize("build", WIRING)
def test_the_bought_parts_touch_neither_the_prints_nor_the_table_and_the_picture_shows(build, tmp_path):
    (tmp_path / "clash.scad").write_text(f"""
        use <{FOLDER / "stand.scad"}>
        intersection() {{ foot(); pi_on_the_foot(); }}
        intersection() {{ union() {{ console(); under_the_table(); }} console_parts(); }}
        intersection() {{ console(); at_the_panel() cube({[*PICTURES[build], 10]}, center = true); }}
    """)
    result = openscad(tmp_path / "clash.stl", tmp_path / "clash.scad", build=build, sides=8)
    assert "top level object is empty" in result.stderr
