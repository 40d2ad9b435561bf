"""Dice and hands as small pictures with coverage, seen from above."""

from __future__ import annotations

from dataclasses import dataclass
from enum import Enum
from functools import lru_cache

import cv2
import numpy as np
from numpy.typing import NDArray

from models.render.bodies import die_faces, rotation

Floats = NDArray[np.float32]
Colour = tuple[int, int, int]

FINE = 3  # pixels drawn for each one kept
LAMP = np.array([-0.35, -0.4, 0.85])
_PIPS = {
    1: [(0, 0)],
    2: [(-1, -1), (1, 1)],
    3: [(-1, -1), (0, 0), (1, 1)],
    4: [(-1, -1), (1, 1), (-1, 1), (1, -1)],
    5: [(-1, -1), (1, 1), (-1, 1), (1, -1), (0, 0)],
    6: [(-1, -1), (1, 1), (-1, 1), (1, -1), (-1, 0), (1, 0)],
}
_TURNS = np.linspace(0, 2 * np.pi, 24, endpoint=False)
_CIRCLE = np.column_stack([np.cos(_TURNS), np.sin(_TURNS)])
_ROUNDED_SQUARE = np.sign(_CIRCLE) * np.abs(_CIRCLE) ** 0.4


@dataclass(frozen=True)
class Paint:
    body: Colour
    pips: Colour


IVORY = Paint((222, 236, 242), (28, 26, 26))
RED = Paint((38, 34, 196), (240, 240, 244))


@dataclass(frozen=True, eq=False)
class Sprite:
    colour: Floats  # already multiplied by the coverage
    coverage: Floats
    anchor: tuple[float, float]  # the pixel that is put at the thing's place


def _floats(values: object) -> Floats:
    return np.asarray(values, np.float32)


def _fill(canvas: NDArray[np.uint8], points: NDArray[np.float64], colour: Colour, light: float) -> None:
    outline = cv2.convexHull(np.round(points * 8).astype(np.int32))
    cv2.fillConvexPoly(canvas, outline, (*(channel * light for channel in colour), 255), cv2.LINE_8, 3)


@lru_cache(maxsize=256)
def die(face: int, edge: float, turn: float, roll: float, lean: tuple[float, float], paint: Paint) -> Sprite:
    """``roll`` tips it over its edge, in degrees. ``lean`` shows its sides, as off a picture's middle."""
    side = int(edge * 2) * FINE
    canvas = np.zeros((side, side, 4), np.uint8)
    turned = rotation((0, 0, 1), turn) @ rotation((0.94, 0.34, 0), roll)
    eye = np.array([-lean[0], -lean[1], 1.0])

    def on_side(place: int, flat: NDArray[np.float64]) -> NDArray[np.float64]:
        upright = np.column_stack([np.full(len(flat), 1 - 2 * (place % 2)), flat])
        points = np.roll(upright, place // 2, axis=1) @ turned.T
        return (points[:, :2] + (points[:, 2:] - 1) * lean) * edge * FINE / 2 + side / 2

    _fill(canvas, np.vstack([on_side(place, _ROUNDED_SQUARE * 0.9) for place in range(6)]), paint.body, 0.8)
    for place, pips in enumerate(die_faces(face)):
        normal = turned[:, place // 2] * (1 - 2 * (place % 2))
        if normal @ eye > 0.02:
            light = 0.62 + 0.42 * max(0.0, float(normal @ LAMP))
            _fill(canvas, on_side(place, _ROUNDED_SQUARE * 0.88), paint.body, light)
            for spot in _PIPS[pips]:
                _fill(canvas, on_side(place, _CIRCLE * 0.185 + np.multiply(spot, 0.49)), paint.pips, light)
    small = _floats(cv2.resize(canvas, (side // FINE,) * 2, interpolation=cv2.INTER_AREA))
    small = _floats(cv2.GaussianBlur(small, (0, 0), 0.5))
    return Sprite(small[..., :3], _floats(small[..., 3] / 255), (side / FINE / 2,) * 2)


class Pose(Enum):
    """How far each finger reaches beyond its knuckle, in edges, from the first finger to the little one."""

    OPEN = (3.0, 3.4, 3.1, 2.4)
    CUPPED = (1.9, 2.1, 1.9, 1.5)
    FIST = (0.7, 0.8, 0.7, 0.5)
    POINTING = (3.2, 0.8, 0.7, 0.5)


@dataclass(frozen=True)
class Player:
    skin: Colour
    sleeve: Colour
    heading: float  # degrees clockwise from straight up the picture


ANN = Player((140, 168, 222), (120, 72, 52), -12)
BO = Player((72, 100, 150), (60, 60, 150), 168)
ARM = 13  # edges from the palm to where the sleeve is cut off, which is always out of the picture


def _limbs(pose: Pose) -> list[tuple[float, float, float, float, float]]:
    """Rounded bars, as two ends and a radius, with the palm at the origin and the fingers towards -y."""
    bars = [(0.1, 1.5, 0.2, 5.0, 1.25), (-0.5, -0.7, -0.3, 1.0, 1.15), (0.6, -0.6, 0.4, 1.0, 1.15)]
    spread = 0.2 if pose is Pose.OPEN else 0.04
    for knuckle, reach in zip((-1.25, -0.4, 0.45, 1.27), pose.value, strict=True):
        bars.append((knuckle, -1.2, knuckle * (1 + spread * reach), -1.4 - reach, 0.42))
    thumb = (-3.0, -0.9) if pose is Pose.OPEN else (-2.1, -1.3)
    return [*bars, (-0.9, 1.2, -1.8, 0.1, 0.6), (-1.8, 0.1, *thumb, 0.45)]


@lru_cache(maxsize=32)
def hand(pose: Pose, edge: float, player: Player) -> Sprite:
    """Anchored at the palm, or at the fingertip when it points."""
    across, down = np.arange(-4.5, 4.5, 1 / edge), np.arange(-6, ARM, 1 / edge)
    x, y = (_floats(axis) for axis in np.meshgrid(across, down))
    height = np.zeros_like(x)
    for x0, y0, x1, y1, radius in _limbs(pose):
        along = np.clip(
            ((x - x0) * (x1 - x0) + (y - y0) * (y1 - y0)) / ((x1 - x0) ** 2 + (y1 - y0) ** 2), 0, 1
        )
        inside = radius**2 - (x - x0 - along * (x1 - x0)) ** 2 - (y - y0 - along * (y1 - y0)) ** 2
        height = np.maximum(height, np.sqrt(np.maximum(inside, 0) / radius) * 0.6)
    cloth = np.sqrt(np.maximum(1.6**2 - (x - 0.2) ** 2, 0)) * (0.6 + 0.02 * np.sin(3 * y + 2 * x)) * (y > 3.8)
    height = np.maximum(height, cloth)
    slope_y, slope_x = np.gradient(_floats(cv2.GaussianBlur(height, (0, 0), edge / 9)), 1 / edge)
    facing = (LAMP[2] - slope_x * LAMP[0] - slope_y * LAMP[1]) / np.sqrt(1 + slope_x**2 + slope_y**2)
    colour = np.where(cloth[..., None] > 0, player.sleeve, player.skin) * (0.55 + 0.5 * facing[..., None])
    layers = _floats(np.dstack([colour, np.ones_like(x)]) * (height > 0)[..., None])
    grip = (-1.41, -4.6) if pose is Pose.POINTING else (0.0, -0.6)
    return _turned(layers, ((grip[0] + 4.5) * edge, (grip[1] + 6) * edge), player.heading)


def _turned(layers: Floats, anchor: tuple[float, float], degrees: float) -> Sprite:
    matrix = cv2.getRotationMatrix2D(anchor, -degrees, 1)
    height, width = layers.shape[:2]
    corners = np.array([(0, 0, 1), (width, 0, 1), (0, height, 1), (width, height, 1)]) @ matrix.T
    low, size = corners.min(axis=0), np.ptp(corners, axis=0).astype(int)
    matrix[:, 2] -= low
    turned = _floats(cv2.GaussianBlur(cv2.warpAffine(layers, matrix, tuple(size.tolist())), (0, 0), 0.8))
    return Sprite(turned[..., :3], turned[..., 3], (anchor[0] - low[0], anchor[1] - low[1]))
