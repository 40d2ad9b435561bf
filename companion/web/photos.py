"""A roll photographed with a phone goes through the same reader as the camera's frames."""

from typing import TYPE_CHECKING

from companion.errors import CompanionError
from companion.table.actions import Photo

if TYPE_CHECKING:
    from companion.vision.reader import Reader

UPLOAD_MEGABYTES = 12  # a phone's own full-size photo, for a browser that cannot shrink it
MOST_PIXELS = 16_500_000  # decoding more would not fit beside the game in a Pi Zero's memory


class UnreadablePhoto(CompanionError):
    """There is no roll to be had from it."""


class PhotoReader:
    """For one thread at a time. The reader is loaded for the first photo, since most tables send none."""

    def __init__(self) -> None:
        self._reader: Reader | None = None

    def __call__(self, data: bytes) -> Photo:
        from companion.vision.pictures import decode_picture
        from companion.vision.reader import Reader

        picture = decode_picture(data, "the photo")
        self._reader = self._reader or Reader()
        reading = self._reader.read(picture)
        if reading.trouble:
            raise UnreadablePhoto(f"the photo is {reading.trouble.value}: take another")
        if not reading.dice:
            raise UnreadablePhoto("there are no dice in the photo: take it from above, and closer")
        dice = tuple((die.face, die.sure, die.second) for die in reading.dice)
        return Photo(dice, count_sure=not reading.doubts)
