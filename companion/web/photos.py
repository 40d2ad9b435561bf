"""A roll photographed with a phone goes through the same reader as the camera's frames."""

from collections.abc import Callable
from dataclasses import dataclass

from companion.errors import CompanionError
from companion.vision.heap import returning_memory
from companion.vision.pictures import Picture, decode_picture
from companion.vision.reader import Reader
from companion.vision.sighting import SeenDie
from companion.web.camera import small_jpeg
from companion.web.game_json import Json

UPLOAD_MEGABYTES = 12  # a phone's own full-size photo, for a browser that cannot shrink it
# Bytes for a photo and its decoding. A Pi Zero can spare 260 MB in all: live play takes up to 170 MB of them,
# and the decoders' libraries about 10 MB.
PHOTO_MEMORY = 72_000_000

KeepPhoto = Callable[[Picture], None]  # for a recording


class UnreadablePhoto(CompanionError):
    """There is no roll to be had from it."""


@dataclass(frozen=True)
class ReadPhoto:
    dice: tuple[SeenDie, ...]
    count_sure: bool
    preview: bytes  # a small JPEG

    @property
    def json(self) -> Json:
        dice = [{"face": die.face, "sure": die.sure} for die in self.dice]
        return {"dice": dice, "countSure": self.count_sure}


def read_photo(data: bytes, keep: KeepPhoto | None = None) -> ReadPhoto:
    with returning_memory():
        # Keeping a reader would save about 40 ms a photo, which nobody notices, but would hold its memory
        # while the next photo is decoded. A new one is made only once the decoder's memory is free.
        picture = decode_picture(data, "the photo", most_memory=PHOTO_MEMORY - len(data))
        reading = Reader().read(picture)
        (height, width), preview = picture.shape[:2], small_jpeg(picture)
        if keep:
            keep(picture)
        del picture
    if reading.trouble:
        raise UnreadablePhoto(f"the photo is {reading.trouble.value}: take another")
    if not reading.dice:
        raise UnreadablePhoto("there are no dice in the photo: take it from above, and closer")
    dice = []
    for number, die in enumerate(reading.dice):
        x0, y0, x1, y1 = die.box
        box = x0 / width, y0 / height, x1 / width, y1 / height
        dice.append(SeenDie(number, die.face, die.sure, die.second, box=box))
    return ReadPhoto(tuple(dice), not reading.doubts, preview)
