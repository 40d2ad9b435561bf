"""Picture files as people have them, decoded to upright 8-bit BGR."""

from companion.vision.pictures.errors import DamagedPicture, NotAPicture, OversizedPicture, PictureError
from companion.vision.pictures.loading import Loaded, decode_picture, load_picture, load_with_scale, printable
from companion.vision.pictures.pixels import Picture

__all__ = [
    "DamagedPicture",
    "Loaded",
    "NotAPicture",
    "OversizedPicture",
    "Picture",
    "PictureError",
    "decode_picture",
    "load_picture",
    "load_with_scale",
    "printable",
]
