import codecs
import errno
import os

import pytest

from companion.settings.file import TEMPLATE, load_settings, save_roll_area
from companion.settings.parse import BadSettings

TRAY = ((0.1, 0.2), (0.9, 0.2), (0.9, 0.8), (0.1, 0.8))


@pytest.fixture
def path(tmp_path):
    return tmp_path / "settings.toml"


def area_in(path):
    return load_settings(path, path.parent).camera.roll_area


def test_a_missing_file_is_made_from_the_commented_one(tmp_path):
    path = tmp_path / "new" / "settings.toml"
    save_roll_area(path, TRAY)
    assert area_in(path) == TRAY
    save_roll_area(path, ())
    assert path.read_bytes() == TEMPLATE.read_bytes()


@pytest.mark.parametrize(
    "text",
    [
        "",
        "[play]\ncoach = True",
        "[CAMERA]\nRoll-Area = []  # mine\n[play]\ncoach = true\n",
        "camera.width = 640\nplay.coach = true\ncamera.mains_hz = 60\n",
        "camera = { width = 640 }\n",
    ],
)
def test_only_the_roll_area_changes(path, text):
    path.write_text(text)
    before = load_settings(path, path.parent)
    save_roll_area(path, TRAY)
    assert area_in(path) == TRAY
    save_roll_area(path, ())
    assert load_settings(path, path.parent) == before


def test_notepads_form_comments_links_and_permissions_are_kept(path, tmp_path):
    real = tmp_path / "real.toml"
    real.write_bytes(codecs.BOM_UTF16_LE + "# Zoë\r\n[camera]\r\nroll_area = [] # x\r\n".encode("utf-16-le"))
    real.chmod(0o640)
    path.symlink_to(real)
    save_roll_area(path, [[0, 0], [1 / 3, 0], [0, 1]])
    expected = "# Zoë\r\n[camera]\r\nroll_area = [[0.0, 0.0], [0.3333, 0.0], [0.0, 1.0]] # x\r\n"
    assert real.read_bytes() == codecs.BOM_UTF16_LE + expected.encode("utf-16-le")
    assert real.stat().st_mode & 0o777 == 0o640


def test_a_bad_area_is_not_saved(path):
    with pytest.raises(BadSettings, match="the roll area must be empty or 3 to"):
        save_roll_area(path, TRAY[:2])
    assert not path.exists()


def test_a_file_with_a_mistake_is_left_alone(path):
    path.write_text("[camera")
    with pytest.raises(BadSettings, match="line 1"):
        save_roll_area(path, TRAY)
    assert path.read_text() == "[camera"


def test_a_full_card_leaves_the_old_file_and_no_litter(path, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    save_roll_area(path, TRAY)
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(BadSettings, match="No space left"):
        save_roll_area(path, ())
    assert area_in(path) == TRAY
    assert list(path.parent.iterdir()) == [path]
