"""A stage as a camera sees it, faults included."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

import cv2
import numpy as np

from companion.vision.frame import Frame
from companion.vision.pictures import Picture
from models.stage import sprites
from models.stage.canvas import EDGE, HEIGHT, WIDTH, cast, put, table
from models.stage.keys import Glide
from models.stage.stage import MIDDLE, Cube, Hand, Stage

SHUTTER = 1 / 100  # seconds
CAMERA_HEIGHT = 900  # pixels above the table
_ARM = sprites.Player((0, 0, 0), (0, 0, 0), 20)


@dataclass(frozen=True)
class Lens:
    rate: float = 10  # frames a second
    noise: float = 1.5  # grey levels
    flicker: float = 0.0  # depth of the bands that a pulsing lamp draws
    shake: float = 0.0  # pixels, as in someone's hand
    shadow_softness: float = 41  # pixels


STEADY = Lens()


def film(stage: Stage, lens: Lens = STEADY, first: int = 0) -> Iterator[Frame]:
    """From frame number ``first`` until the stage's present."""
    drawn: Picture | None = None
    still_from = stage.still_from
    for number in range(first, int(stage.now * lens.rate) + 1):
        time = number / lens.rate
        if drawn is None or (number - 1) / lens.rate <= still_from:
            drawn = draw(stage, time, lens.shadow_softness)
        yield Frame(_spoilt(drawn, stage, lens, number), time)


def draw(stage: Stage, time: float, shadow_softness: float) -> Picture:
    picture = table(stage.surface, stage.seed).copy()
    cubes = [cube for cube in stage.cubes if cube.shown.at(time)]
    for cube in cubes:
        if not cube.in_hand.at(time):
            _draw_cube(picture, stage, cube, time)
    if (shadow := stage.shadow.at(time)).real > -WIDTH:
        cast(
            picture,
            sprites.hand(sprites.Pose.FIST, EDGE, _ARM),
            shadow.real,
            shadow.imag,
            shadow_softness,
            0.4,
        )
    for hand in stage.hands:
        _draw_hand(picture, hand, time)
    for cube in cubes:
        if cube.in_hand.at(time):
            _draw_cube(picture, stage, cube, time)
    return picture


def _smear(place: Glide, time: float) -> tuple[float, float]:
    way = place.at(time + SHUTTER) - place.at(time)
    return min(abs(way.real), EDGE / 2), min(abs(way.imag), EDGE / 2)


def _draw_cube(picture: Picture, stage: Stage, cube: Cube, time: float) -> None:
    place = cube.place.at(time)
    lean = (place - MIDDLE) / CAMERA_HEIGHT
    turn, roll = cube.turn.at(time).real, cube.roll.at(time).real
    sprite = sprites.die(cube.face.at(time), EDGE, turn, roll, (lean.real, lean.imag), stage.paint)
    cast(picture, sprite, place.real + 5, place.imag + 6, 5, 0.45)
    put(picture, sprite, place.real, place.imag, _smear(cube.place, time))


def _draw_hand(picture: Picture, hand: Hand, time: float) -> None:
    place = hand.place.at(time)
    if place != hand.away:
        sprite = sprites.hand(hand.pose.at(time), EDGE, hand.player)
        cast(picture, sprite, place.real + 20, place.imag + 22, 19, 0.35)
        put(picture, sprite, place.real, place.imag, _smear(hand.place, time))


@lru_cache
def _grain(strength: float) -> Picture:
    """Twice a frame's height of noise about 128, from which each frame takes another part."""
    grain = np.random.default_rng(0).standard_normal((2 * HEIGHT, WIDTH, 3), np.float32)
    return np.clip(grain * strength + 128.5, 0, 255).astype(np.uint8)


def _spoilt(picture: Picture, stage: Stage, lens: Lens, number: int) -> Picture:
    time = number / lens.rate
    seen: cv2.typing.MatLike = picture
    slip = stage.view.at(time) + lens.shake * complex(math.sin(7 * time), math.cos(4.3 * time))
    if slip:
        matrix = cv2.getRotationMatrix2D((WIDTH / 2, HEIGHT / 2), 0.08 * lens.shake * math.sin(3 * time), 1)
        matrix[:, 2] += np.array([slip.real, slip.imag])
        seen = cv2.warpAffine(seen, matrix, (WIDTH, HEIGHT), borderMode=cv2.BORDER_REPLICATE)
    if blur := int(2 * stage.blur.at(time).real):
        seen = cv2.blur(cv2.blur(seen, (blur | 1,) * 2), (blur | 1,) * 2)
    if lens.flicker:
        bands = 1 + lens.flicker * np.sin(np.arange(HEIGHT, dtype=np.float32) / 25 + 2.4 * number)
        seen = cv2.convertScaleAbs(seen * bands[:, None, None])
    top = number * 97 % HEIGHT
    grain = _grain(lens.noise)[top : top + HEIGHT]
    return np.asarray(cv2.addWeighted(seen, stage.light.at(time).real, grain, 1, -128), np.uint8)
