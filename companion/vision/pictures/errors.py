"""Why a file cannot be used as a picture."""

from companion.errors import CompanionError


class PictureError(CompanionError):
    """A file cannot be used as a picture."""


class NotAPicture(PictureError):
    """It is empty, or of another kind."""


class DamagedPicture(PictureError):
    """It starts as a picture but is cut short or corrupt."""

    def __init__(self, name: str) -> None:
        super().__init__(f"{name}: the picture is cut short or damaged")


class OversizedPicture(PictureError):
    """It has too many bytes or pixels, or decoding it would take too much memory."""
