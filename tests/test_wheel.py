"""The package as a user gets it: built, away from the checkout, and with no Pi library."""

import json
import os
import shutil
import subprocess
import sys
import zipfile
from importlib.metadata import Distribution
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PI_LIBRARIES = ("gpiozero", "luma", "picamera2", "lgpio")


def files_in(folder):
    return {
        path.relative_to(folder)
        for path in folder.rglob("*")
        if path.is_file() and "__pycache__" not in path.parts
    }


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    source, site = tmp_path_factory.mktemp("source"), tmp_path_factory.mktemp("site")
    shutil.copytree(ROOT / "companion", source / "companion", ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", "LICENSE", "NOTICE"):
        shutil.copy(ROOT / name, source)
    build = "from setuptools.build_meta import build_wheel; build_wheel('dist')"
    subprocess.run([sys.executable, "-c", build], cwd=source, check=True, capture_output=True)
    with zipfile.ZipFile(next(source.glob("dist/*.whl"))) as wheel:
        wheel.extractall(site)
    for name in PI_LIBRARIES:
        (site / f"{name}.py").write_text(f"raise ModuleNotFoundError(name={name!r})")
    return site


def test_the_wheel_holds_every_file_of_the_package(site):
    assert files_in(site / "companion") == files_in(ROOT / "companion")


def test_it_has_the_licences_and_is_typed_and_newer_than_the_first_release(site):
    (folder,) = site.glob("*.dist-info")
    assert {path.name for path in files_in(folder / "licenses")} == {
        "LICENSE",
        "NOTICE",
        "LICENSE-DejaVu.txt",
    }
    assert (site / "companion/py.typed").exists()
    assert tuple(map(int, Distribution.at(folder).version.split("."))) > (0, 1, 0)


def test_it_reads_a_roll_and_locks_it(site, tmp_path):
    shutil.copy(ROOT / "tests/fixtures/pictures/six.jpg", tmp_path)
    played = subprocess.run(
        [sys.executable, "-m", "companion", "play", "thirty", "--script", "-", "--json", "--data", "data"],
        input="photo six.jpg\ntap\nkeep 6 5\n",
        cwd=tmp_path,
        env={**os.environ, "PYTHONPATH": str(site)},
        capture_output=True,
        text=True,
        check=True,
    )
    assert json.loads(played.stdout.splitlines()[-1])["aside"] == [5, 6]
