"""Tables, and how sprites and their shadows are put on them."""

from functools import lru_cache

import cv2
import numpy as np

from companion.vision.pictures import Picture
from models.render.surfaces import SURFACES, noise
from models.stage.sprites import Floats, Sprite

WIDTH, HEIGHT = 640, 480
EDGE = 40.0  # pixels of a die
MATS = {"black mat": (0.13, 0.13, 0.13), "red mat": (0.12, 0.12, 0.7)}  # with no texture at all
RIM = 26  # pixels of the tray's wooden wall


@lru_cache
def table(surface: str, seed: int) -> Picture:
    """The surface is "tray", one of ``MATS``, or one of the renderer's."""
    rng = np.random.default_rng(seed)
    if surface in MATS:
        colours = np.full((HEIGHT, WIDTH, 3), MATS[surface], np.float32)
    else:
        colours = _tray(rng) if surface == "tray" else SURFACES[surface](rng, (HEIGHT, WIDTH), EDGE)
    y, x = np.linspace(-1, 1, HEIGHT)[:, None], np.linspace(-1, 1, WIDTH)
    lamp = 1 - 0.1 * ((x + 0.2) ** 2 + (y + 0.2) ** 2)
    return np.clip(colours * lamp[..., None] * 255, 0, 255).astype(np.uint8)


def _tray(rng: np.random.Generator) -> Floats:
    shape = HEIGHT, WIDTH
    wood = (1 + 0.07 * noise(rng, shape, 90, 2.5))[..., None] * (0.2, 0.34, 0.52)
    felt = (1 + 0.012 * noise(rng, shape, 3) + 0.012 * noise(rng, shape, 60))[..., None] * (0.27, 0.43, 0.14)
    floor = np.zeros(shape, np.float32)
    floor[RIM:-RIM, RIM:-RIM] = 1
    inside = np.clip(cv2.GaussianBlur(floor, (0, 0), 9) * 14 - 6.5, 0, 1)[..., None]
    lit = np.asarray(cv2.GaussianBlur(np.roll(floor, (6, 5), (0, 1)), (0, 0), 7))[..., None]
    return np.asarray(wood * (1 - inside) + felt * inside * (0.45 + 0.55 * lit), np.float32)


def _overlap(
    shape: tuple[int, ...], left: int, top: int
) -> tuple[tuple[slice, slice], tuple[slice, slice]] | None:
    x0, y0, x1, y1 = max(left, 0), max(top, 0), min(left + shape[1], WIDTH), min(top + shape[0], HEIGHT)
    if x0 >= x1 or y0 >= y1:
        return None
    return np.s_[y0:y1, x0:x1], np.s_[y0 - top : y1 - top, x0 - left : x1 - left]


def put(picture: Picture, sprite: Sprite, x: float, y: float, smear: tuple[float, float] = (0, 0)) -> None:
    """``smear`` is how far it moves while the shutter is open."""
    if overlap := _overlap(sprite.coverage.shape, round(x - sprite.anchor[0]), round(y - sprite.anchor[1])):
        on, of = overlap
        box = int(abs(smear[0])) | 1, int(abs(smear[1])) | 1
        clear = cv2.cvtColor(1 - cv2.blur(sprite.coverage[of], box), cv2.COLOR_GRAY2BGR)
        picture[on] = cv2.convertScaleAbs(picture[on] * clear + cv2.blur(sprite.colour[of], box))


def cast(picture: Picture, sprite: Sprite, x: float, y: float, softness: float, depth: float) -> None:
    """The sprite's shadow, blurred over ``softness`` pixels."""
    blur = int(softness) | 1
    left, top = round(x - sprite.anchor[0]), round(y - sprite.anchor[1])
    if overlap := _overlap(sprite.coverage.shape, left, top):
        on, of = overlap
        shade = cv2.blur(cv2.blur(sprite.coverage[of], (blur, blur)), (blur, blur))
        picture[on] = cv2.convertScaleAbs(picture[on] * cv2.cvtColor(1 - depth * shade, cv2.COLOR_GRAY2BGR))
