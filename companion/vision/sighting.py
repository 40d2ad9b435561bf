"""What the tracker knows of the roll area, with no notion of games."""

from dataclasses import dataclass
from enum import StrEnum

from companion.vision.reading import Reading, Trouble


class Scene(StrEnum):
    AT_REST = "at rest"  # an empty area too
    MOVING = "moving"
    COVERED = "covered"  # a hand is in the way
    DARK = "dark"
    BLURRED = "blurred"
    NO_CAMERA = "no camera"


def scene_of(reading: Reading) -> Scene:
    """What one still picture shows.

    A dark or blurred picture in which some dice read well is at rest, though its count is not sure.
    """
    if reading.trouble is None or any(die.sure for die in reading.dice):
        return Scene.AT_REST
    return Scene.DARK if reading.trouble is Trouble.DARK else Scene.BLURRED


class Arrival(StrEnum):
    """How a die came to lie in the area."""

    UNKNOWN = "unknown"  # a photo, a script, or a film that does not show it
    TUMBLED = "tumbled"  # it rolled in by itself
    PLACED = "placed"  # it lay still from the moment that a hand uncovered it


@dataclass(frozen=True)
class SeenDie:
    id: int  # lasts while the die lies, slides or is knocked over; a thrown die gets a new one
    face: int | None  # None for a symbol
    sure: bool = True
    second: int | None = None  # the next likeliest face
    slid: bool = False  # pushed well away from where it landed; a nudge is not a slide
    box: tuple[float, float, float, float] | None = None  # x0, y0, x1, y1 as shares of the frame's size
    arrival: Arrival = Arrival.UNKNOWN
    arrived_at: float | None = None  # when it first lay still, on the sighting's clock; None if unknown


@dataclass(frozen=True)
class Sighting:
    """The dice at rest. In any other scene they are those last seen at rest, and prove nothing."""

    scene: Scene = Scene.AT_REST
    dice: tuple[SeenDie, ...] = ()
    count_sure: bool = True  # no doubtful extra or missed die
    time: float = 0.0  # seconds, by the frames' clock
    reason: str = ""  # why there is no camera

    @property
    def sure(self) -> bool:
        return self.scene is Scene.AT_REST and self.count_sure and all(die.sure for die in self.dice)

    @property
    def faces(self) -> tuple[int | None, ...]:
        """Sorted, with symbols last."""
        return tuple(sorted((die.face for die in self.dice), key=lambda face: face or 7))
