"""The camera as the page sees it: the newest frame as a JPEG, made once however many phones ask."""

import time
from collections.abc import Callable
from dataclasses import asdict, dataclass
from typing import Protocol

import cv2

from companion.settings.schema import Polygon
from companion.vision import picture_check
from companion.vision.pictures import Picture
from companion.vision.sighting import Sighting
from companion.web.game_json import Json

WIDTH = 800  # pixels: sharp on a phone, and a few tens of kilobytes a frame
QUALITY = 70
SHORTEST_GAP = 0.15  # seconds between two encodings, which bounds what watchers cost the reader

SaveRollArea = Callable[[Polygon], None]


class CameraGlimpse(Protocol):
    @property
    def picture(self) -> Picture: ...

    @property
    def sighting(self) -> Sighting: ...


class LiveCamera(Protocol):
    """Safe on any thread, and never blocks."""

    @property
    def roll_area(self) -> Polygon: ...

    def set_roll_area(self, corners: Polygon) -> None: ...

    def glimpse(self) -> CameraGlimpse | None: ...


@dataclass(frozen=True)
class _Still:
    glimpse: CameraGlimpse
    jpeg: bytes
    made: float


class Viewfinder:
    """For one thread at a time."""

    def __init__(self, camera: LiveCamera, clock: Callable[[], float] = time.monotonic) -> None:
        self._camera = camera
        self._clock = clock
        self._still: _Still | None = None

    def look(self, with_hints: bool) -> tuple[bytes, Json] | None:
        """The picture and what lies in it, or None while there is no camera."""
        glimpse = self._camera.glimpse()
        if glimpse is None:
            return None
        still, now = self._still, self._clock()
        if still and still.glimpse.picture is glimpse.picture:
            still = _Still(glimpse, still.jpeg, still.made)
        elif not still or now - still.made >= SHORTEST_GAP:
            still = _Still(glimpse, small_jpeg(glimpse.picture), now)
        self._still = still
        sighting = still.glimpse.sighting
        return still.jpeg, {
            "scene": sighting.scene,
            "dice": [asdict(die) for die in sighting.dice if die.box],
            "hints": _hints(picture_check.check_picture(still.glimpse.picture, sighting))
            if with_hints
            else None,
        }


def small_jpeg(picture: Picture) -> bytes:
    height, width = picture.shape[:2]
    size = (WIDTH, max(1, height * WIDTH // width)) if width > WIDTH else (width, height)
    small = cv2.resize(
        picture, size, interpolation=cv2.INTER_LINEAR if width <= 2 * WIDTH else cv2.INTER_AREA
    )
    return cv2.imencode(".jpg", small, [cv2.IMWRITE_JPEG_QUALITY, QUALITY])[1].tobytes()


def _hints(check: picture_check.PictureCheck) -> Json:
    lit = check.light >= picture_check.DIM and check.burnt <= picture_check.BURNT
    gauges = [_gauge("Light", check.light, lit)]
    if check.focus is not None:
        gauges.append(_gauge("Focus", check.focus, check.focus >= picture_check.SOFT))
    if check.die_size is not None:
        share = check.die_size / (2 * picture_check.SMALL_DIE)
        gauges.append(_gauge("Size of the dice", share, check.die_size >= picture_check.SMALL_DIE))
    waiting = "Put a few dice in the tray to check the focus" if check.focus is None else ""
    return {"gauges": gauges, "advice": check.advice or waiting}


def _gauge(name: str, level: float, good: bool) -> Json:
    return {"name": name, "level": round(min(level, 1.0), 2), "good": good}
