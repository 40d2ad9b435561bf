"""Light, focus and die size as figures and advice, for setting a camera up."""

from dataclasses import dataclass

import cv2
import numpy as np

from companion.vision.pictures import Picture
from companion.vision.sighting import Scene, Sighting

DIM = 0.2  # share of white; below it, sensor noise rivals the pips
BURNT = 0.25  # share of pixels that are pure white
SOFT = 0.5  # of ``focus``; the pips of a 6 then begin to run together
SMALL_DIE = 24  # pixels along an edge, which leaves four to a pip
_CROP = 48  # pixels to which each die is scaled, so that focus is judged against the size of its pips
_CRISP = 0.3  # the steepest step between two pixels of a sharp crop, as a share of its contrast


@dataclass(frozen=True)
class PictureCheck:
    light: float  # mean brightness, 0 to 1
    burnt: float  # share of pixels that are pure white
    focus: float | None  # 0 to 1; None until dice lie at rest, since bare cloth has no edges to judge
    die_size: float | None  # pixels along an edge

    @property
    def advice(self) -> str:
        """What to mend first, or "" if nothing is known to be wrong."""
        if self.light < DIM:
            return "Too dark: add light"
        if self.burnt > BURNT:
            return "Too bright: move the lamp, or use a darker cloth"
        if self.die_size is not None and self.die_size < SMALL_DIE:
            return "The dice are small: lower the camera"
        if self.focus is not None and self.focus < SOFT:
            return "Out of focus: turn the lens, or set focus_cm"
        return ""


def check_picture(picture: Picture, sighting: Sighting) -> PictureCheck:
    value = picture[::4, ::4]
    light, burnt = float(value.max(axis=2).mean()) / 255, float((value.min(axis=2) >= 254).mean())
    if sighting.scene not in (Scene.AT_REST, Scene.BLURRED):
        return PictureCheck(light, burnt, None, None)
    height, width = picture.shape[:2]
    boxes = [np.multiply(die.box, (width, height) * 2) for die in sighting.dice if die.box]
    crops = [picture[max(0, int(y0)) : int(y1), max(0, int(x0)) : int(x1)] for x0, y0, x1, y1 in boxes]
    sharpness = [_sharpness(crop) for crop in crops if crop.size]
    if not sharpness:
        return PictureCheck(light, burnt, 0.0 if sighting.scene is Scene.BLURRED else None, None)
    size = float(np.median([x1 - x0 for x0, _, x1, _ in boxes]))
    return PictureCheck(light, burnt, float(np.median(sharpness)), size)


def _sharpness(crop: Picture) -> float:
    scaled = cv2.resize(crop, (_CROP, _CROP), interpolation=cv2.INTER_AREA)
    grey = cv2.cvtColor(scaled, cv2.COLOR_BGR2GRAY).astype(np.float32)
    steepest = np.percentile(np.hypot(*np.gradient(grey)), 99)
    return min(1.0, float(steepest / max(float(np.ptp(grey)), 20) / _CRISP))
