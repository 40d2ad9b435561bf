"""From what a user calls a camera to the camera."""

from pathlib import Path

from companion.devices.cameras.camera import Camera, CameraAbsent, CameraLost
from companion.devices.cameras.folder import Folder, is_named_as_picture, is_picture, pictures_in
from companion.devices.cameras.pi import PiCamera
from companion.devices.cameras.replay import Recording, RecordingCamera
from companion.devices.cameras.video import Video
from companion.devices.cameras.webcam import Webcam, find_webcams
from companion.errors import CompanionError
from companion.settings.schema import CameraSettings


def _webcam_number(source: str) -> int | None:
    return int(source) if source.isascii() and source.isdigit() and len(source) < 4 else None


def is_live(source: str) -> bool:
    """True for a device, which can be lost and come back, and does not wait for whoever reads it."""
    word = source.strip().lower()
    return (
        word in ("auto", "pi")
        or _webcam_number(word) is not None
        or word.startswith(("/dev/video", "/dev/v4l/"))
    )


def open_camera(source: str, settings: CameraSettings) -> Camera:
    """``source`` is "auto", "pi", a webcam's number or path, a video, a picture, a folder or a recording.

    Raises ``CameraLost`` for a device that is not there, and ``CompanionError`` for a bad file.
    """
    word = source.strip().lower()
    if word == "auto":
        return _find(settings)
    if word == "pi":
        return PiCamera(settings)
    if (number := _webcam_number(word)) is not None:
        return Webcam(number, settings)
    if is_live(source):
        return Webcam(source.strip(), settings)
    if not word:
        raise CompanionError("the camera's name is empty")
    try:
        return _open_path(Path(source).expanduser(), settings)
    except (OSError, RuntimeError) as error:
        raise CompanionError(f"cannot read {source}: {getattr(error, 'strerror', error)}") from error


def _open_path(path: Path, settings: CameraSettings) -> Camera:
    if path.is_dir():
        if Recording.is_in(path):
            return RecordingCamera(Recording.open(path))
        return Folder(str(path), pictures_in(path))
    if path.is_file():
        return _open_file(path)
    if path.is_char_device():
        return Webcam(str(path), settings)
    raise CompanionError(f"there is no file or folder {path}; a camera is 'pi', 'auto' or a webcam's number")


def _open_file(path: Path) -> Camera:
    if is_picture(path):
        return Folder(str(path), [path])
    if path.suffix.lower() == ".zip":
        return RecordingCamera(Recording.open(path))
    try:
        return Video(path)
    except CompanionError:
        if not is_named_as_picture(path):
            raise
        return Folder(str(path), [path])  # which says what is wrong with it as a picture


def _find(settings: CameraSettings) -> Camera:
    """The Pi's own camera, else the first webcam that works."""
    troubles = []
    for device in (None, *find_webcams()):
        try:
            return PiCamera(settings) if device is None else Webcam(device, settings)
        except CameraLost as trouble:
            troubles.append(trouble)
    # A camera that is there but fails says more than the ones that are absent.
    raise next(
        (trouble for trouble in troubles if not isinstance(trouble, CameraAbsent)),
        CameraAbsent("no camera found"),
    )
