"""What the tracker knows of the roll area, with no notion of games."""

from dataclasses import dataclass
from enum import StrEnum


class Scene(StrEnum):
    AT_REST = "at rest"  # an empty area too
    MOVING = "moving"
    COVERED = "covered"  # a hand is in the way
    DARK = "dark"
    BLURRED = "blurred"
    NO_CAMERA = "no camera"


@dataclass(frozen=True)
class SeenDie:
    id: int  # lasts while the die lies, slides or is knocked over; a thrown die gets a new one
    face: int | None  # None for a symbol
    sure: bool = True
    second: int | None = None  # the next likeliest face
    slid: bool = False  # pushed well away from where it landed; a nudge is not a slide
    box: tuple[float, float, float, float] | None = None  # x0, y0, x1, y1 as shares of the frame's size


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
