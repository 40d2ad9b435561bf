"""The checks of the camera and of what it sees."""

from collections.abc import Iterator

from companion.doctor.report import Report, Seen
from companion.doctor.result import Result, Status
from companion.vision.picture_check import BURNT, DIM, SMALL_DIE, SOFT
from companion.vision.sighting import Scene

AMPLE_DIE = 32  # pixels along an edge: a third above the least, which leaves room for smaller dice
_FIND_PI_CAMERA = (
    "Switch off and reseat both ends of the ribbon, or plug the webcam in again. Close any other program "
    "that uses it. `rpicam-hello --list-cameras` shows whether a Pi sees its camera."
)
_FIND_WEBCAM = (
    "Plug the webcam in again, and close any other program that uses it. On Windows and macOS, let this "
    "terminal use the camera in the system's privacy settings. For a second webcam, try --camera 1."
)
_NEEDS_DICE = "Put a few dice in the roll area, take your hand away, and run this again."


def check_camera(report: Report) -> Iterator[Result]:
    if seen := report.seen:
        yield Result("camera", Status.OK, f"sends pictures of {seen.size[0]}x{seen.size[1]}")
        yield from (_light(seen), _focus(seen), _die_size(seen), _dice(seen))
        return
    if report.camera_problem:
        cure = _FIND_PI_CAMERA if report.has_pins else _FIND_WEBCAM
        yield Result("camera", Status.FAIL, report.camera_problem, cure)
    else:
        yield Result("camera", Status.SKIP, "switched off, so rolls are entered by hand")
    for check in ("light", "focus", "die size", "dice"):
        yield Result(check, Status.SKIP, "needs a picture")


def _light(seen: Seen) -> Result:
    found = f"the picture is {seen.quality.light:.0%} bright"
    if seen.scene is Scene.DARK or seen.quality.light < DIM:
        # Dice on black felt read well in a picture that is dark on the whole.
        status = Status.WARN if seen.sure and seen.faces else Status.FAIL
        cure = "Uncover the lens, add a soft lamp to one side, or use a lighter cloth."
        return Result("light", status, f"too dark: {found}", cure)
    if seen.quality.burnt > BURNT:
        found = f"too bright: {seen.quality.burnt:.0%} of the picture is pure white"
        return Result("light", Status.WARN, found, "Move the lamp to one side, or use a darker cloth.")
    return Result("light", Status.OK, found)


def _focus(seen: Seen) -> Result:
    focus = seen.quality.focus
    if focus is None:
        return Result("focus", Status.SKIP, "needs dice at rest")
    if seen.scene is Scene.BLURRED or focus < SOFT:
        cure = (
            "Wipe the lens, and turn it while you watch the phone page. For a Camera Module 3, set focus_cm "
            "to its height above the dice."
        )
        return Result("focus", Status.FAIL, f"out of focus: sharpness {focus:.0%}", cure)
    return Result("focus", Status.OK, f"sharpness {focus:.0%}")


def _die_size(seen: Seen) -> Result:
    size = seen.quality.die_size
    if size is None:
        return Result("die size", Status.SKIP, "needs dice at rest")
    if size >= AMPLE_DIE:
        return Result("die size", Status.OK, f"{size:.0f} pixels")
    status = Status.FAIL if size < SMALL_DIE else Status.WARN
    found = f"{size:.0f} pixels; {SMALL_DIE} is the least and {AMPLE_DIE} is enough"
    return Result(
        "die size", status, found, "Lower the camera, or raise width under [camera] in the settings."
    )


def _dice(seen: Seen) -> Result:
    if seen.scene in (Scene.DARK, Scene.BLURRED):
        return Result("dice", Status.SKIP, "needs a clear picture")
    if seen.scene is not Scene.AT_REST:
        cure = "Keep hands out of view, steady the stand, and check mains_hz if a lamp flickers."
        return Result("dice", Status.WARN, f"the picture does not come to rest ({seen.scene})", cure)
    if not seen.faces:
        return Result("dice", Status.WARN, "none in the roll area", _NEEDS_DICE)
    found = "reads " + " ".join(str(face or "symbol") for face in seen.faces)
    if seen.sure:
        return Result("dice", Status.OK, found)
    cure = "Lay every die flat and wholly in view, clear other things away, and move any lamp that glares."
    return Result("dice", Status.WARN, f"{found}, but is not sure", cure)
