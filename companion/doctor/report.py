"""What the devices are doing now, told by whoever holds them: the running game, or the doctor itself."""

import hashlib
import json
from dataclasses import asdict, dataclass, replace

from companion.devices.buttons import Buttons
from companion.devices.cameras.thread import CameraThread
from companion.devices.feedback import Feedback
from companion.devices.panels import Panel
from companion.devices.pins import Pins
from companion.errors import CompanionError
from companion.settings.schema import Settings
from companion.vision.picture_check import PictureCheck, check_picture
from companion.vision.sighting import Scene

REPORT_VERSION = 1


class NoReport(CompanionError):
    """A game is running, but does not say how its devices are."""


@dataclass(frozen=True)
class Seen:
    size: tuple[int, int]
    scene: Scene
    faces: tuple[int | None, ...]
    sure: bool
    quality: PictureCheck


@dataclass(frozen=True)
class Report:
    settings: str = ""  # the fingerprint of those in use
    seen: Seen | None = None
    camera_problem: str = ""  # why nothing is seen; "" if no camera is wanted
    panel_works: bool = False
    panel_problem: str = ""
    has_pins: bool = False
    button_problem: str = ""
    presses: int = 0
    feedback_problem: str = ""

    def encode(self) -> bytes:
        return json.dumps({"version": REPORT_VERSION, **asdict(self)}).encode()

    @classmethod
    def decode(cls, data: bytes) -> "Report":
        try:
            values = json.loads(data)
            if values.pop("version") != REPORT_VERSION:
                raise NoReport("the running game is another version of the program")
            if seen := values["seen"]:
                width, height = seen["size"]
                quality = PictureCheck(**seen["quality"])
                values["seen"] = Seen(
                    (width, height), Scene(seen["scene"]), tuple(seen["faces"]), seen["sure"], quality
                )
            return cls(**values)
        except (ValueError, TypeError, KeyError, AttributeError):
            raise NoReport("the running game gave an answer that makes no sense") from None


def fingerprint(settings: Settings) -> str:
    """Equal for settings that need no restart between them. The phone page changes the roll area live."""
    lasting = replace(settings, camera=replace(settings.camera, roll_area=()))
    return hashlib.sha256(repr(lasting).encode()).hexdigest()


@dataclass(frozen=True)
class Devices:
    settings: Settings  # as loaded, before any option overrules them
    pins: Pins
    camera: CameraThread | None
    panel: Panel
    buttons: Buttons
    feedback: Feedback

    def report(self) -> Report:
        """Safe on any thread."""
        seen = self._seen()
        return Report(
            settings=fingerprint(self.settings),
            seen=seen,
            camera_problem=(self.camera.sighting.reason or "no picture") if self.camera and not seen else "",
            panel_works=self.panel.shown is not None,
            panel_problem=self.panel.problem,
            has_pins=self.pins.present,
            button_problem=self.buttons.problem,
            presses=self.buttons.presses,
            feedback_problem=self.feedback.problem,
        )

    def _seen(self) -> Seen | None:
        glimpse = self.camera.glimpse() if self.camera else None
        if glimpse is None or glimpse.sighting.scene is Scene.NO_CAMERA:
            return None
        sighting, (height, width) = glimpse.sighting, glimpse.picture.shape[:2]
        faces = sorted((die.face for die in sighting.dice), key=lambda face: (face is None, face))
        quality = check_picture(glimpse.picture, sighting)
        return Seen((width, height), sighting.scene, tuple(faces), sighting.sure, quality)
