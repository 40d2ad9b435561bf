"""What a camera hands to the tracker."""

from dataclasses import dataclass
from enum import StrEnum

from companion.vision.pictures import Picture

FRAME_GAP = 0.06  # seconds; frames closer than this add cost and tell nothing new, so they are skipped


class Shot(StrEnum):
    FILMED = "filmed"  # follows on from the frame before
    PHOTO = "photo"  # a still scene of its own, read at once
    CLEARED = "cleared"  # stands for the empty area between two photos; its picture is not looked at


@dataclass(frozen=True, eq=False)
class Frame:
    picture: Picture  # blue, green, red; nobody writes to it
    time: float  # seconds by the source's own clock, never falling
    shot: Shot = Shot.FILMED
