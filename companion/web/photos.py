"""A roll photographed with a phone goes through the same reader as the camera's frames."""

from companion.errors import CompanionError
from companion.table.actions import Photo
from companion.vision.pictures import decode_picture
from companion.vision.reader import Reader
from companion.web.heap import returning_memory

UPLOAD_MEGABYTES = 12  # a phone's own full-size photo, for a browser that cannot shrink it
# Bytes for a photo and its decoding. A Pi Zero can spare 260 MB in all: live play takes up to 170 MB of them,
# and the decoders' libraries about 10 MB.
PHOTO_MEMORY = 72_000_000


class UnreadablePhoto(CompanionError):
    """There is no roll to be had from it."""


def read_photo(data: bytes) -> Photo:
    with returning_memory():
        # A reader that is kept holds buffers for each shape of picture that it has seen, 100 MB after a few
        # photos. A new one takes a few milliseconds, and is made only once the decoder's memory is free.
        picture = decode_picture(data, "the photo", most_memory=PHOTO_MEMORY - len(data))
        reading = Reader().read(picture)
        del picture
    if reading.trouble:
        raise UnreadablePhoto(f"the photo is {reading.trouble.value}: take another")
    if not reading.dice:
        raise UnreadablePhoto("there are no dice in the photo: take it from above, and closer")
    dice = tuple((die.face, die.sure, die.second) for die in reading.dice)
    return Photo(dice, count_sure=not reading.doubts)
