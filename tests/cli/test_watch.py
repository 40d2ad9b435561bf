import json
import shutil
import subprocess
import sys
from pathlib import Path

import cv2
import pytest

from companion.cli.main import main
from models.score_clips import score
from models.stage.film import Lens, film
from tests.devices.cameras.fake_picamera2 import Board
from tests.devices.cameras.files import tag_as_portrait, write_animation, write_video
from tests.vision.filming import REST, stage_with

PICTURES = Path(__file__).parents[1] / "fixtures/pictures"
SHARED = Path(__file__).parents[3] / "shared"
CLIPS, FAULTS = SHARED / "clips", SHARED / "faults"


def watch(capsys, *arguments, status=0):
    assert main(["watch", "--json", *map(str, arguments)]) == status
    return [json.loads(line) for line in capsys.readouterr().out.splitlines()]


def folder_of(folder, **pictures):
    for name, picture in pictures.items():
        shutil.copy(PICTURES / f"{picture}.jpg", folder / f"{name}.jpg")
    return folder


def test_a_video_gives_a_line_for_each_roll_and_none_for_the_empty_area(capsys, tmp_path):
    stage, cubes = stage_with(3, 5)
    stage.take(*cubes)
    stage.wait(0.3)
    stage.throw(5, 3)
    landed = stage.now
    stage.wait(REST)
    video = write_video(tmp_path / "a.mp4", (frame.picture for frame in film(stage, Lens(rate=24))), 24)
    lying, thrown = watch(capsys, video)
    assert lying == {"time": pytest.approx(0.25, abs=0.25), "faces": [3, 5], "sure": True}
    assert thrown == {"time": pytest.approx(landed + 0.25, abs=0.25), "faces": [3, 5], "sure": True}


def test_the_roll_area_of_a_rotated_video_is_that_of_the_upright_picture(capsys, tmp_path):
    stage, _ = stage_with(2, 6, at=(150 + 240j, 490 + 240j))
    video = write_video(tmp_path / "a.mp4", (frame.picture for frame in film(stage)))
    tag_as_portrait(video)
    (tmp_path / "top.toml").write_text("camera.roll_area = [[0, 0], [1, 0], [1, 0.5], [0, 0.5]]")
    assert [roll["faces"] for roll in watch(capsys, video, "--config", tmp_path / "top.toml")] == [[2]]


def test_a_folder_is_read_in_counting_order_and_a_bad_picture_does_not_stop_it(capsys, tmp_path):
    folder_of(tmp_path, roll10="touching-row", roll2="six", roll3="empty-wood")
    (tmp_path / "roll4.jpg").write_text("no picture")
    (tmp_path / "notes.txt").touch()
    faces = [roll["faces"] for roll in watch(capsys, tmp_path, status=1)]
    assert faces == [[1, 2, 3, 4, 5, 6], [1, 2, 2, 3, 3, 6]]


def test_two_pictures_of_one_roll_give_one_line_and_the_same_faces_lying_otherwise_another(capsys, tmp_path):
    folder_of(tmp_path, a="six", b="six")
    cv2.imwrite(str(tmp_path / "c.jpg"), cv2.flip(cv2.imread(str(PICTURES / "six.jpg")), 0))
    assert [roll["time"] for roll in watch(capsys, tmp_path)] == [1, 9]


def test_what_was_passed_over_and_a_source_without_a_roll_are_said(capsys, tmp_path):
    folder_of(tmp_path, a="empty-wood")
    (tmp_path / "notes.txt").write_text("Ann won")
    (tmp_path / "older").mkdir()
    assert main(["watch", str(tmp_path)]) == 0
    assert capsys.readouterr() == (
        "",
        f"companion: passed over in {tmp_path}, as hidden or not a picture: notes.txt, older\n"
        f"companion: no roll was seen in {tmp_path}\n",
    )


def test_a_gif_that_has_no_frames_while_the_dice_lie_gives_its_roll_in_time(capsys, tmp_path):
    stage, _ = stage_with()
    stage.throw(2, 5)
    stage.wait(0.1)
    pictures = [frame.picture for frame in film(stage, Lens(noise=0))]
    gif = write_animation(tmp_path / "a.gif", pictures, [0.1] * (len(pictures) - 1) + [3])
    assert watch(capsys, gif) == [{"time": pytest.approx(1.55, abs=0.25), "faces": [2, 5], "sure": True}]
    assert main(["read", str(gif)]) == 0
    assert "a.gif is a film: only its first frame is read" in capsys.readouterr().err


def test_text_marks_what_is_unsure(capsys, tmp_path):
    assert main(["watch", str(folder_of(tmp_path, a="six", b="cut"))]) == 0
    sure, unsure = capsys.readouterr().out.splitlines()
    assert sure.endswith("s  1 2 3 4 5 6")
    assert unsure.endswith("(not sure)")


def test_a_camera_that_is_absent_at_the_start_is_an_error(capsys, monkeypatch, tmp_path):
    Board(sensor=None).install(monkeypatch)
    (tmp_path / "settings.toml").touch()
    assert main(["watch", "pi", "--config", str(tmp_path / "settings.toml")]) == 1
    assert "no Pi camera" in capsys.readouterr().err


def test_a_file_that_is_no_video_gives_one_line_and_none_from_the_decoder(tmp_path):
    (tmp_path / "a.mp4").write_bytes(bytes(range(256)) * 9)
    command = [sys.executable, "-m", "companion", "watch", "--json", tmp_path / "a.mp4"]
    ended = subprocess.run(command, capture_output=True, text=True, check=False)
    assert (ended.returncode, ended.stdout) == (1, "")
    assert ended.stderr == f"companion: {tmp_path}/a.mp4 is not a video, or is damaged\n"


@pytest.mark.skipif(not CLIPS.is_dir(), reason="needs other people's clips in ../shared")
def test_every_real_throw_is_reported_in_time_and_none_surely_wrong():
    for clip in score(CLIPS):
        assert (clip.file, clip.in_time, clip.sure_and_wrong) == (clip.file, len(clip.labels), [])
        assert not clip.repeated


@pytest.mark.skipif(not FAULTS.is_dir(), reason="needs other people's films in ../shared")
@pytest.mark.parametrize(
    ("name", "faces", "at_rest"),
    [
        ("films/smeared-frames.mp4", [2, 3, 4, 5, 6, 6], 1.6),
        ("films/flicker-bands.mp4", [2, 3, 4, 5, 6, 6], 1.6),
        ("films/hand-comes-back.mp4", [2, 2, 4, 4, 6], 2.03),
        ("films/no-frames-while-still.mp4", [2, 2, 2, 3, 5], 1.6),
        ("odd-files/throw.gif", [2, 2, 2, 3, 5], 1.6),
        ("odd-files/photo.jfif", [2, 4, 6], 1),
        ("odd-files/photo.avif", [1, 4, 4, 5, 6], 1),
        ("odd-files/no-end-marker.jpg", [1, 4, 4, 5, 6], 1),
    ],
)
def test_a_hard_file_gives_its_one_roll_in_time(capsys, name, faces, at_rest):
    (roll,) = watch(capsys, FAULTS / name)
    assert roll["faces"] == faces
    assert at_rest <= roll["time"] <= at_rest + REST


@pytest.mark.skipif(not FAULTS.is_dir(), reason="needs other people's films in ../shared")
def test_a_real_die_whose_side_shows_is_not_two_sure_faces(capsys):
    lines = watch(capsys, FAULTS / "films/side-face.avi")
    assert lines
    assert len({tuple(line["faces"]) for line in lines if line["sure"]}) <= 1
