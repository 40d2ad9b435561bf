"""A roll photographed with a phone goes through the same reader as the camera's frames."""

from companion.errors import CompanionError
from companion.table.actions import Photo
from companion.vision.pictures import decode_picture
from companion.vision.reader import Reader

UPLOAD_MEGABYTES = 12  # a phone's own full-size photo, for a browser that cannot shrink it
MOST_PIXELS = 16_500_000  # of any kind but JPEG: more would not fit beside the game on a Pi Zero


class UnreadablePhoto(CompanionError):
    """There is no roll to be had from it."""


def read_photo(data: bytes) -> Photo:
    # A reader that is kept holds buffers for each shape of picture that it has seen, 100 MB after a few
    # photos. A new one takes a few milliseconds.
    reading = Reader().read(decode_picture(data, "the photo", MOST_PIXELS))
    if reading.trouble:
        raise UnreadablePhoto(f"the photo is {reading.trouble.value}: take another")
    if not reading.dice:
        raise UnreadablePhoto("there are no dice in the photo: take it from above, and closer")
    dice = tuple((die.face, die.sure, die.second) for die in reading.dice)
    return Photo(dice, count_sure=not reading.doubts)
