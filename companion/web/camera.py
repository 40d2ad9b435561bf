"""The camera as the page sees it: the newest frame as a JPEG, made once however many phones ask."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol

from companion.vision.pictures import Picture
from companion.vision.sighting import Sighting

Corners = tuple[tuple[float, float], ...]  # shares of the frame; none for the whole picture


@dataclass(frozen=True)
class Glimpse:
    picture: Picture
    sighting: Sighting


class Camera(Protocol):
    def glimpse(self) -> Glimpse | None: ...


SaveRollArea = Callable[[Corners], None]
