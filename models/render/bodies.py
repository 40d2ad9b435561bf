"""The solid things on a table. Lengths are in edges of an ordinary die; z points up."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field

import cv2
import numpy as np
from numpy.typing import NDArray

from models.render.polyhedra import Polyhedron

Colour = tuple[float, float, float]
"""Blue, green, red as displayed, from 0 to 1."""

Vector = NDArray[np.float64]

CUBE = np.array([(x, y, z) for x in (-1, 1) for y in (-1, 1) for z in (-1, 1)])


@dataclass(frozen=True)
class Style:
    """How a body looks. Lengths are in half-edges, so that a face spans -1 to 1."""

    colour: Colour = (0.9, 0.93, 0.94)
    pip_colour: Colour = (0.08, 0.08, 0.08)
    edge_radius: float = 0.16
    corner_radius: float = 1.55
    """Of the sphere that trims the corners: 1.41 leaves round faces, 1.73 sharp corners."""
    pip_radius: float = 0.185
    pip_spread: float = 0.49
    six_spread: tuple[float, float] = (1.0, 1.05)
    """A 6's spread across and along its rows, as shares of `pip_spread`."""
    two_spread: tuple[float, float] = (1.0, 1.0)
    """The same for a 2. On Asian dice its pips lie side by side, at (0, 0.8) or so."""
    three_spread: float = 1.0
    pip_depth: float = 0.5
    pip_hollow: float = 0.0
    """The unpainted share of a pip's radius."""
    pip_gloss: float = 0.4
    pip_wear: float = 0.0
    one_scale: float = 1.0
    few_scale: float = 1.0
    """How much larger the pips of a 2, 3 or 4 are than those of a 5 or 6."""
    red_faces: tuple[int, ...] = ()
    ring: float = 0.0
    """How strongly the rounded rim differs in tone from the flat face."""
    gloss: float = 0.4
    shine: float = 60.0
    sink: float = 0.0
    """How far moulded faces are from flat, which breaks a lamp's reflection into patches."""
    translucency: float = 0.0
    """How milky it is: light comes through, and far pips show as faint patches."""
    clarity: float = 0.0
    """How plainly the far sides show, if it is clear as glass."""
    vein_colour: Colour = (1.0, 1.0, 1.0)
    veining: float = 0.0
    vein_scale: tuple[float, float, float] = (2.0, 2.0, 2.0)
    symbol_seed: int = 0
    """Picks the logo, and the typeface of numerals."""
    numerals: bool = False


WHITE = Style()
RED = Style(colour=(0.12, 0.1, 0.8), pip_colour=(0.95, 0.95, 0.95))
BLACK = Style(colour=(0.1, 0.1, 0.1), pip_colour=(0.95, 0.95, 0.95))
BLUE = Style(colour=(0.7, 0.3, 0.1), pip_colour=(0.95, 0.95, 0.95))

SYMBOL = 7
"""Stands for a logo wherever a face is a number."""
BLANK = 0
Faces = tuple[int, int, int, int, int, int]
"""What is on the sides +x, -x, +y, -y, +z and -z."""


@dataclass(frozen=True)
class Body:
    """A rounded box, cylinder or polyhedron: a die, or clutter such as a coin or a wall."""

    centre: Vector
    style: Style
    rotation: Vector = field(default_factory=lambda: np.eye(3))
    half: tuple[float, float, float] = (0.5, 0.5, 0.5)
    faces: Faces = (BLANK,) * 6
    cylinder: bool = False
    is_die: bool = False
    askew: bool = False
    """It leans on something or lies on another die."""
    shape: Polyhedron | None = None
    prints: Sequence[NDArray[np.uint8]] = ()
    """Masks of paint for each side, in place of `faces`."""

    def corners(self) -> Vector:
        return self.centre + (CUBE * self.half) @ self.rotation.T


@dataclass(frozen=True)
class Placed:
    """A die as `Overhead.render` takes it."""

    face: int | None
    x: float
    y: float
    turn: float = 0.0
    style: Style = WHITE
    lean: float = 0.0
    """Degrees by which it is tipped up on one edge."""
    lift: float = 0.0
    """Its height above the table, in edges."""


def rotation(axis: tuple[float, float, float], degrees: float) -> Vector:
    return np.asarray(cv2.Rodrigues(np.array(axis, float) * np.radians(degrees))[0], dtype=np.float64)


def die_faces(top: int, variant: int = 0, symbol_for: int | None = None) -> Faces:
    """A die with `top` up and opposite sides adding to 7; `variant` (0 to 7) arranges the sides."""
    a, b = (n for n in (1, 2, 3) if n not in (top, 7 - top))
    if variant & 1:
        a, b = b, a
    a = 7 - a if variant & 2 else a
    b = 7 - b if variant & 4 else b
    x, mx, y, my, z, mz = (SYMBOL if n == symbol_for else n for n in (a, 7 - a, b, 7 - b, top, 7 - top))
    return x, mx, y, my, z, mz


def resting_height(edge: float, lean: float) -> float:
    """How high the centre of a die is when it stands on one edge, tipped by `lean` degrees."""
    return float(edge / 2 * (np.cos(np.radians(lean)) + np.sin(np.radians(abs(lean)))))
