"""All the checks, in order, on the running game's devices or on the doctor's own."""

import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path

from companion.doctor import link, machine, wiring
from companion.doctor.opening import open_devices
from companion.doctor.picture import check_camera
from companion.doctor.report import NoReport, Report, fingerprint
from companion.doctor.result import Result, Status
from companion.errors import CompanionError
from companion.settings.file import load_settings, settings_path
from companion.settings.parse import BadSettings
from companion.settings.schema import Settings
from companion.vision.sighting import Scene

LOOK_SECONDS = 0.1  # between two reports while waiting
CAMERA_SECONDS = 15.0  # for a Zero 2 W to start its camera and focus
DICE_SECONDS = 10.0
PRESS_SECONDS = 15.0
_RESTART = "Restart the game: `sudo systemctl restart dice-companion` on the Pi."
_READ_THE_LOG = f"`journalctl -u dice-companion -b` says why. {_RESTART}"


@dataclass(frozen=True)
class Examination:
    folder: Path
    config: Path | None = None
    camera: str | None = None  # overrules the settings
    prompt: Callable[[str], None] | None = None  # how to ask for a press, if anyone is there
    sleep: Callable[[float], None] = time.sleep

    def results(self) -> Iterator[Result]:
        path = settings_path(self.config, self.folder)
        try:
            settings = load_settings(self.config, self.folder)
        except BadSettings as error:
            yield Result(
                "settings", Status.FAIL, str(error), "Mend that. The devices cannot be checked until then."
            )
        else:
            yield Result(
                "settings", Status.OK, str(path) if path.exists() else f"the defaults, as there is no {path}"
            )
            try:
                yield from self._devices(settings)
            except NoReport as error:
                yield Result(
                    "game", Status.FAIL, str(error), _READ_THE_LOG if link.service_folder() else _RESTART
                )
        yield machine.check_storage(self.folder)
        yield machine.check_speed()

    def _devices(self, settings: Settings) -> Iterator[Result]:
        service = link.service_folder()
        if report := link.ask(self.folder):
            yield self._running_game(settings, report)
            yield from self._check(settings, self._ask)
        elif service and service.exists():
            # Taking the pins now would keep them from the service for the rest of its run.
            raise NoReport("the service is still starting, or is stuck: try again in a minute")
        else:
            if service:
                yield Result("game", Status.FAIL, "the service is not running", _READ_THE_LOG)
            yield from self._own_devices(settings)

    def _running_game(self, settings: Settings, report: Report) -> Result:
        if self.camera:
            cure = "Stop the game to try another camera."
            return Result("game", Status.WARN, "asking the running game, so --camera has no effect", cure)
        if report.settings != fingerprint(settings):
            return Result("game", Status.WARN, "asking the running game, which has other settings", _RESTART)
        return Result("game", Status.OK, "asking the running game, which holds the devices")

    def _ask(self) -> Report:
        if report := link.ask(self.folder):
            return report
        raise NoReport("the running game has just stopped")

    def _own_devices(self, settings: Settings) -> Iterator[Result]:
        with ExitStack() as stack:
            try:
                devices = stack.enter_context(open_devices(settings, self.camera))
            except CompanionError as error:
                yield Result("camera", Status.FAIL, str(error), "Mend --camera, or source in the settings.")
            else:
                yield from self._check(settings, devices.report)

    def _check(self, settings: Settings, look: Callable[[], Report]) -> Iterator[Result]:
        report = self._wait(look, _has_started, CAMERA_SECONDS)
        if not _can_be_judged(report):
            if self.prompt:
                self.prompt(
                    f"Waiting up to {DICE_SECONDS:.0f} seconds for dice to lie still in the roll area."
                )
            report = self._wait(look, _can_be_judged, DICE_SECONDS)
        yield from check_camera(report)
        yield wiring.check_panel(settings, report)
        yield self._button(settings, look)
        yield wiring.check_feedback(settings, report)
        yield machine.check_permissions(settings.panel, report.has_pins)

    def _button(self, settings: Settings, look: Callable[[], Report]) -> Result:
        before = look()
        result = wiring.check_button(settings, before)
        if self.prompt is None or result.status is not Status.OK:
            return result
        self.prompt(f"Tap the button within {PRESS_SECONDS:.0f} seconds. A game in play gets the tap too.")
        after = self._wait(look, lambda report: report.presses > before.presses, PRESS_SECONDS)
        return wiring.check_button(settings, after, pressed=after.presses > before.presses)

    def _wait(self, look: Callable[[], Report], done: Callable[[Report], bool], seconds: float) -> Report:
        for _ in range(round(seconds / LOOK_SECONDS)):
            if done(report := look()):
                return report
            self.sleep(LOOK_SECONDS)
        return look()


def _has_started(report: Report) -> bool:
    return report.camera_problem != "starting"


def _can_be_judged(report: Report) -> bool:
    seen = report.seen
    if seen is None or seen.scene in (Scene.DARK, Scene.BLURRED):
        return True
    return seen.scene is Scene.AT_REST and bool(seen.faces)
