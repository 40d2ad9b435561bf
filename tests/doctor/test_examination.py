import json
import socket
from dataclasses import replace

import cv2
import pytest
from gpiozero.pins.mock import MockFactory, MockPWMPin

from companion.bench.reader import PICTURE
from companion.cli.main import main
from companion.devices.pins import Pins
from companion.doctor import link, opening
from companion.doctor.examination import Examination
from companion.doctor.report import NoReport, Report, Seen, fingerprint
from companion.settings.file import save_roll_area
from companion.settings.schema import Settings
from companion.vision.picture_check import PictureCheck
from companion.vision.sighting import Scene

SEEN = Seen((1280, 720), Scene.AT_REST, (2, None), True, PictureCheck(0.5, 0.0, 0.9, 60.0))
WELL = Report(fingerprint(Settings()), SEEN, panel_works=True, has_pins=True)


@pytest.fixture
def folder(tmp_path_factory, monkeypatch):
    monkeypatch.delenv("RUNTIME_DIRECTORY", raising=False)
    return tmp_path_factory.mktemp("d")  # a socket's path must be short


@pytest.fixture
def header(monkeypatch):
    factory = MockFactory(pin_class=MockPWMPin)
    monkeypatch.setattr(opening, "Pins", lambda _: Pins(factory=factory))
    return factory


def examine(folder, **options):
    return {result.check: result for result in Examination(folder, sleep=lambda _: None, **options).results()}


def doctor(capsys, folder, camera):
    (folder / "settings.toml").write_text('panel.model = "none"')
    status = main(["doctor", "--json", "--data", str(folder), "--camera", str(camera)])
    return status, {line["check"]: line for line in map(json.loads, capsys.readouterr().out.splitlines())}


def test_the_running_game_is_asked_and_no_device_is_opened(folder, header):
    with link.answering(folder, lambda: WELL):
        assert link.ask(folder) == WELL
        results = examine(folder)
    assert (results["game"].status, results["dice"].found) == ("ok", "reads 2 symbol")
    assert header.pins == {}
    assert link.ask(folder) is None
    assert list(folder.iterdir()) == []


def test_changed_settings_need_a_restart_but_a_new_roll_area_does_not(folder):
    with link.answering(folder, lambda: WELL):
        save_roll_area(folder / "settings.toml", [(0, 0), (1, 0), (1, 1)])
        assert examine(folder)["game"].status == "ok"
        (folder / "settings.toml").write_text("camera.width = 640")
        assert "restart" in examine(folder)["game"].cure


def test_a_camera_that_is_still_starting_is_waited_for(folder):
    reports = iter([replace(WELL, seen=None, camera_problem="starting")] * 5)
    with link.answering(folder, lambda: next(reports, WELL)):
        assert examine(folder)["camera"].status == "ok"


def test_dice_are_asked_for_and_waited_for(folder):
    reports, said = iter([replace(WELL, seen=replace(SEEN, faces=()))] * 9), []
    with link.answering(folder, lambda: next(reports, WELL)):
        assert examine(folder, prompt=said.append)["dice"].status == "ok"
    assert "for dice" in said[0]


def test_a_socket_left_by_a_power_cut_is_no_game_and_no_obstacle(folder):
    with socket.socket(socket.AF_UNIX) as dead:
        dead.bind(str(folder / link.SOCKET_NAME))
    assert link.ask(folder) is None
    with link.answering(folder, lambda: WELL):
        assert link.ask(folder) == WELL


def test_a_game_goes_on_where_no_socket_can_be_made(folder):
    with link.answering(folder / "missing", lambda: WELL):
        assert link.ask(folder / "missing") is None


def test_a_report_that_fails_does_not_silence_the_next(folder):
    reports = iter([None, WELL])
    with link.answering(folder, lambda: next(reports)):
        with pytest.raises(NoReport, match="does not answer"):
            link.ask(folder)
        assert link.ask(folder) == WELL


def test_a_hung_game_is_not_waited_for(folder):
    with socket.socket(socket.AF_UNIX) as hung:
        hung.bind(str(folder / link.SOCKET_NAME))
        hung.listen()
        with pytest.raises(NoReport, match="does not answer"):
            link.ask(folder, patience=0.01)


@pytest.mark.parametrize(("answer", "said"), [(b'{"version": 2}', "another version"), (b"[", "no sense")])
def test_an_answer_that_cannot_be_used_is_named(answer, said):
    with pytest.raises(NoReport, match=said):
        Report.decode(answer)


def test_a_starting_service_keeps_its_pins_and_a_stopped_one_is_a_fault(folder, header, monkeypatch):
    (folder / "settings.toml").write_text('panel.model = "none"\ncamera.source = "none"')
    monkeypatch.setenv("RUNTIME_DIRECTORY", str(folder))
    assert "starting" in examine(folder)["game"].found
    assert header.pins == {}
    monkeypatch.setenv("RUNTIME_DIRECTORY", str(folder / "gone"))
    results = examine(folder)
    assert (results["game"].status, results["button"].status) == ("fail", "ok")


@pytest.mark.parametrize(("wired_to", "status"), [(17, "ok"), (4, "warn")])
def test_a_press_must_arrive_on_the_buttons_pin(folder, header, wired_to, status):
    def tap(_):
        assert header.pin(27).state  # the LED is lit meanwhile
        header.pin(wired_to).drive_low()
        header.pin(wired_to).drive_high()

    (folder / "settings.toml").write_text('panel.model = "none"')
    assert examine(folder, camera="none", prompt=tap)["button"].status == status


def test_bad_settings_are_a_finding_and_the_rest_is_still_checked(folder):
    (folder / "settings.toml").write_text("[camra]")
    results = examine(folder)
    assert list(results) == ["settings", "storage", "speed"]
    assert "did you mean [camera]" in results["settings"].found


def test_real_dice_pass(folder, capsys):
    _, results = doctor(capsys, folder, PICTURE)
    assert {results[check]["status"] for check in ("camera", "light", "focus", "die size", "dice")} == {"ok"}
    assert len(results["dice"]["found"].split()) == 1 + 6


@pytest.mark.parametrize(
    ("check", "spoil"),
    [
        ("light", lambda picture: picture // 100),
        ("focus", lambda picture: cv2.GaussianBlur(picture, (0, 0), 6)),
    ],
)
def test_a_spoilt_picture_fails(folder, capsys, check, spoil):
    cv2.imwrite(str(folder / "spoilt.png"), spoil(cv2.imread(str(PICTURE))))
    status, results = doctor(capsys, folder, folder / "spoilt.png")
    assert (status, results[check]["status"]) == (1, "fail")


def test_a_camera_file_that_is_not_there(folder, capsys):
    status, results = doctor(capsys, folder, folder / "gone.mp4")
    assert status == 1
    assert "gone.mp4" in results["camera"]["found"]


@pytest.mark.parametrize(("size", "mode"), [((128, 64), "1"), ((64, 128), "1"), ((320, 240), "RGB")])
def test_the_test_card_reaches_every_corner(size, mode):
    card = opening.draw_test_card(size, mode)
    assert (card.size, card.mode, card.getbbox()) == (size, mode, (0, 0, *size))
