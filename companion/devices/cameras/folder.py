"""Picture files, one after another, with an empty area before each. An animated one is played as a film."""

import logging
import re
from collections.abc import Generator, Iterator, Sequence
from pathlib import Path

import numpy as np

from companion.devices.cameras.pacing import paced
from companion.errors import CompanionError
from companion.vision.frame import Frame, Shot
from companion.vision.pictures import PictureError, load_with_scale, printable
from companion.vision.pictures.animation import animation_frames
from companion.vision.pictures.formats import format_of

CLEARED_FOR = 1.0  # seconds
SHOWN_FOR = 3.0  # seconds: time enough to look and tap when a game is played from a folder
MOST_NAMED = 10  # files in the note on those that were passed over

_NOTHING = np.zeros((3, 4, 3), np.uint8)
_PICTURE_SUFFIX = re.compile(r"\.(jpe?g|jfif|png|webp|hei[cf]|avif|bmp|tiff?|gif|p[pg]m)", re.IGNORECASE)
_JPEG_STREAMS = (".mjpg", ".mjpeg")  # films that are one JPEG after another, and so start like a picture
_log = logging.getLogger(__name__)


class BadPicture(CompanionError):
    """One picture cannot be used. The next ``read`` goes on with the rest."""


def is_picture(path: Path) -> bool:
    """By its content."""
    try:
        with path.open("rb") as file:
            return format_of(file) is not None and path.suffix.lower() not in _JPEG_STREAMS
    except OSError:
        return False


def is_named_as_picture(path: Path) -> bool:
    """If such a file is no picture, that is an error, and not a stray file."""
    return bool(_PICTURE_SUFFIX.fullmatch(path.suffix))


def pictures_in(folder: Path) -> list[Path]:
    """In counting order. Whatever else is there is named in a warning."""
    pictures: list[Path] = []
    others: list[Path] = []
    try:
        for path in sorted(folder.iterdir(), key=_counting_order):
            # A Mac leaves a hidden "._1.jpg" beside each picture, which is not one.
            visible = path.is_file() and not path.name.startswith(".")
            (pictures if visible and (is_named_as_picture(path) or is_picture(path)) else others).append(path)
    except OSError as error:
        raise CompanionError(f"cannot read {folder}: {error.strerror}") from error
    if not pictures:
        raise CompanionError(f"{folder} holds no pictures" + (f", only {_names(others)}" if others else ""))
    if others:
        _log.warning("passed over in %s, as hidden or not a picture: %s", printable(folder), _names(others))
    return pictures


def _counting_order(path: Path) -> tuple[list[str | int], str]:
    """2.jpg comes before 10.jpg."""
    parts = re.split(r"([0-9]+)", path.stem.casefold())
    return [int(part) if place % 2 else part for place, part in enumerate(parts)], path.name


def _names(paths: Sequence[Path]) -> str:
    """Hidden files come last, as they are the least likely to be missed."""
    ordered = sorted(paths, key=lambda path: path.name.startswith("."))
    names = ", ".join(printable(path.name) for path in ordered[:MOST_NAMED])
    return names + (f" and {len(paths) - MOST_NAMED} more" if len(paths) > MOST_NAMED else "")


class Folder:
    def __init__(self, name: str, pictures: Sequence[Path]) -> None:
        self.name = name
        self._shots = _shots(pictures)

    def read(self) -> Frame | None:
        shot = next(self._shots, None)
        if isinstance(shot, PictureError):
            raise BadPicture(str(shot)) from shot
        return shot

    def close(self) -> None:
        self._shots.close()


def _shots(pictures: Sequence[Path]) -> Generator[Frame | PictureError, None, None]:
    start = 0.0
    for path in pictures:
        yield Frame(_NOTHING, start, Shot.CLEARED)
        end = start + CLEARED_FOR + SHOWN_FOR
        try:
            loaded = load_with_scale(path)
            if loaded.animated:
                for frame in paced(_animation(path, start)):
                    end = max(end, frame.time + CLEARED_FOR)
                    yield frame
            else:
                yield Frame(loaded.picture, start + CLEARED_FOR, Shot.PHOTO)
        except PictureError as error:
            yield error
        start = end


def _animation(path: Path, time: float) -> Iterator[Frame]:
    """The last picture comes once more at the end, which tells for how long it is shown."""
    for picture, seconds in animation_frames(path):
        yield Frame(picture, time)
        time += seconds
    yield Frame(picture, time)
