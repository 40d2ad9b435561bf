"""The compiled inner loop: sphere-traces and shades one body. Colours here are linear."""

from __future__ import annotations

import math
from typing import NamedTuple

import numpy as np
from numba import njit
from numpy.typing import NDArray

from models.render.bodies import SYMBOL, Vector

Triple = tuple[float, float, float]
Floats = NDArray[np.float32]

_CORNERS = [(-1, -1), (1, 1), (-1, 1), (1, -1)]
_LAYOUTS = [[], [(0, 0)], _CORNERS[:2], [*_CORNERS[:2], (0, 0)], _CORNERS, [*_CORNERS, (0, 0)]]
_LAYOUTS.append([*_CORNERS, (-1, 0), (1, 0)])
PIPS = np.array([layout + [(0, 0)] * (6 - len(layout)) for layout in _LAYOUTS], dtype=np.float64)
NOISE = np.random.default_rng(0).random((16, 16, 16))
RED_PAINT = (0.012, 0.01, 0.55)


class Solid(NamedTuple):
    """A body in its own frame, where its largest half-extent is 1. `Style` explains the fields."""

    half: Triple
    cylinder: bool
    faces: tuple[int, ...]
    red_faces: int
    colour: Triple
    pip_colour: Triple
    vein_colour: Triple
    vein_scale: Triple
    six_spread: tuple[float, float]
    edge_radius: float
    corner_radius: float
    pip_radius: float
    pip_spread: float
    pip_depth: float
    pip_hollow: float
    pip_gloss: float
    pip_wear: float
    one_scale: float
    ring: float
    gloss: float
    shine: float
    sink: float
    translucency: float
    veining: float
    phase: float
    """Shifts the noise, so that no two bodies have the same veins."""


class Lights(NamedTuple):
    """The surroundings in a body's frame."""

    key: Triple
    fill: Triple
    up: Triple
    ground: Triple
    key_power: float
    fill_power: float
    ambient: float


@njit(cache=True, fastmath=True, inline="always")
def _dot(a: Triple, b: Triple) -> float:
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]


@njit(cache=True, fastmath=True, inline="always")
def _along(p: Triple, d: Triple, t: float) -> Triple:
    return p[0] + d[0] * t, p[1] + d[1] * t, p[2] + d[2] * t


@njit(cache=True, fastmath=True, inline="always")
def _unit(a: Triple) -> Triple:
    return _along((0.0, 0.0, 0.0), a, 1 / math.sqrt(_dot(a, a) + 1e-18))


@njit(cache=True, fastmath=True, inline="always")
def _mix(a: Triple, b: Triple, share: float) -> Triple:
    return _along(a, _along(b, a, -1.0), share)


@njit(cache=True, fastmath=True, inline="always")
def _ramp(x: float) -> float:
    return min(1.0, max(0.0, x))


@njit(cache=True, fastmath=True)
def _noise(x: float, y: float, z: float) -> float:
    i, j, k = math.floor(x), math.floor(y), math.floor(z)
    total = 0.0
    for corner in range(8):
        a, b, c = corner & 1, corner >> 1 & 1, corner >> 2
        weight = abs(1 - a - x + i) * abs(1 - b - y + j) * abs(1 - c - z + k)
        total += weight * NOISE[(i + a) & 15, (j + b) & 15, (k + c) & 15]
    return total


@njit(cache=True, fastmath=True, inline="always")
def _distance(s: Solid, p: Triple) -> float:
    r = s.edge_radius
    x, y, z = abs(p[0]) - s.half[0] + r, abs(p[1]) - s.half[1] + r, abs(p[2]) - s.half[2] + r
    if s.cylinder:
        x, y = math.sqrt(p[0] ** 2 + p[1] ** 2) - s.half[0] + r, -1.0
    outside = math.sqrt(max(x, 0.0) ** 2 + max(y, 0.0) ** 2 + max(z, 0.0) ** 2)
    return max(outside + min(max(x, y, z), 0.0) - r, math.sqrt(_dot(p, p)) - s.corner_radius)


@njit(cache=True, fastmath=True, inline="always")
def _span(half: Triple, origin: Triple, ray: Triple) -> tuple[float, float]:
    """Where a ray enters and leaves the bounding box."""
    near, far = -1e9, 1e9
    for axis in range(3):
        inverse = 1 / (ray[axis] + 1e-12)
        middle, reach = -origin[axis] * inverse, half[axis] * abs(inverse)
        near, far = max(near, middle - reach), min(far, middle + reach)
    return near, far


@njit(cache=True, fastmath=True)
def _marking(s: Solid, symbol: Floats, p: Triple, softness: float) -> tuple[float, float, Triple, int]:
    """At a surface point: its paint, whether it is in a pip, the dimple's slope and the face."""
    x, y, z = abs(p[0]) / s.half[0], abs(p[1]) / s.half[1], abs(p[2]) / s.half[2]
    axis = 2 if z >= max(x, y) else 0 if x > y else 1
    face = s.faces[2 * axis + (p[axis] < 0)]
    u, v = p[(axis + 1) % 3], p[(axis + 2) % 3]
    if face == SYMBOL:
        last = symbol.shape[0] - 1
        paint = float(symbol[int(_ramp(v / 2 + 0.5) * last), int(_ramp(u / 2 + 0.5) * last)])
        return paint, 0.0, (0.0, 0.0, 0.0), face
    if axis < 2 and s.phase % 2 < 1:
        u, v = v, -u
    radius = s.pip_radius * (s.one_scale if face == 1 else 1.0)
    across, along = s.six_spread if face == 6 else (1.0, 1.0)
    for pip in range(face):
        du = (PIPS[face, pip, 0] * s.pip_spread * across - u) / radius
        dv = (PIPS[face, pip, 1] * s.pip_spread * along - v) / radius
        if du * du + dv * dv < (1 + softness) ** 2:
            r = math.sqrt(du * du + dv * dv)
            inside = _ramp((1 + softness - r) / (2 * softness))
            paint = inside * _ramp((r - s.pip_hollow) * 10 + 1)
            if axis < 2 and s.phase % 2 < 1:
                du, dv = -dv, du
            slope = (du, dv, 0.0) if axis == 2 else (0.0, du, dv) if axis == 0 else (dv, 0.0, du)
            return paint, inside, slope, face
    return 0.0, 0.0, (0.0, 0.0, 0.0), face


@njit(cache=True, fastmath=True)
def _plastic(s: Solid, symbol: Floats, lights: Lights, p: Triple, ray: Triple, normal: Triple) -> Triple:
    """The body's own colour, with its veins and whatever shows through it."""
    colour = s.colour
    if s.veining > 0:
        x, y, z = p[0] * s.vein_scale[0] + s.phase, p[1] * s.vein_scale[1], p[2] * s.vein_scale[2] - s.phase
        swirl = _noise(x + 2.5 * _noise(y, z, x), y + s.phase * 0.37, z)
        colour = _mix(colour, s.vein_colour, s.veining * _ramp((swirl - 0.42) * 3.5))
    if s.translucency > 0:
        inner = _unit(_along(ray, normal, -0.55))
        depth = _span(s.half, p, inner)[1]
        back = _along(p, inner, depth)
        glow = (
            0.25 + 1.3 * math.sqrt(lights.ground[1]) * _ramp(1.1 - _dot(back, back) / 3.5) + 0.6 / (1 + depth)
        )
        through = _along((0.0, 0.0, 0.0), colour, glow)
        ghost = _along(_along((0.0, 0.0, 0.0), _unit(colour), 0.3), s.pip_colour, 0.05)
        through = _mix(through, ghost, 0.8 * s.translucency * _marking(s, symbol, back, 0.25)[0])
        colour = _mix(colour, through, s.translucency)
    flatness = max(abs(normal[0]), abs(normal[1]), abs(normal[2]))
    return _mix(colour, s.pip_colour, s.ring * _ramp((0.99 - flatness) * 30))


@njit(cache=True, fastmath=True)
def _shade(s: Solid, symbol: Floats, lights: Lights, blockers: Vector, p: Triple, ray: Triple) -> Triple:
    e, here = 0.02, _distance(s, p)
    normal = _unit(
        (
            _distance(s, (p[0] + e, p[1], p[2])) - here,
            _distance(s, (p[0], p[1] + e, p[2])) - here,
            _distance(s, (p[0], p[1], p[2] + e)) - here,
        )
    )
    paint, in_pip, slope, face = _marking(s, symbol, p, 0.06)
    if paint > 0 and s.pip_wear > 0:
        paint *= 1 - s.pip_wear * _ramp(_noise(p[0] * 4 + s.phase, p[1] * 4, p[2] * 4) * 3 - 1.1)
    colour = _plastic(s, symbol, lights, p, ray, normal)
    colour = _mix(colour, RED_PAINT if s.red_faces >> face & 1 else s.pip_colour, paint)
    normal = _unit(_along(normal, slope, s.pip_depth * in_pip))

    lit, open_sky = 1.0, 1 - 0.25 * s.pip_depth * in_pip
    for b in range(blockers.shape[0]):
        to = (blockers[b, 0] - p[0], blockers[b, 1] - p[1], blockers[b, 2] - p[2])
        ahead, radius, squared = _dot(to, lights.key), blockers[b, 3], _dot(to, to)
        if ahead > 0:
            lit *= _ramp((math.sqrt(max(squared - ahead**2, 0.0)) / radius - 0.9) * 4)
        open_sky *= 1 - 0.7 * _ramp(_dot(to, normal) * radius**2 / (squared * math.sqrt(squared)))
    sky = 0.5 + 0.5 * _dot(normal, lights.up)
    light = lights.ambient * open_sky * (0.25 + 0.75 * sky)
    light += lights.key_power * lit * max(0.0, _dot(normal, lights.key))
    light += lights.fill_power * open_sky * max(0.0, _dot(normal, lights.fill))
    bounce = 0.6 * (1 - sky) * open_sky

    if s.sink != 0:
        ripple = _noise(p[0] * 1.7 + s.phase, p[1] * 1.7, p[2] * 1.7 - s.phase)
        normal = _unit(_along(normal, p, s.sink * (ripple - 0.25)))
    facing = -_dot(ray, normal)
    mirrored = _along(ray, normal, 2 * facing)
    glint = lit * lights.key_power * math.exp(s.shine * (_dot(mirrored, lights.key) - 1))
    glint += lights.fill_power * math.exp(s.shine * (_dot(mirrored, lights.fill) - 1))
    sheen = (0.02 + 0.5 * (1 - _ramp(facing)) ** 4) * lights.ambient
    glint = (glint * (0.15 + s.shine / 40) + sheen) * (s.gloss + (s.pip_gloss - s.gloss) * in_pip)
    return (
        colour[0] * (light + bounce * lights.ground[0]) + glint,
        colour[1] * (light + bounce * lights.ground[1]) + glint,
        colour[2] * (light + bounce * lights.ground[2]) + glint,
    )


@njit(cache=True, fastmath=True)
def trace(
    solid: Solid,
    symbol: Floats,
    lights: Lights,
    blockers: Vector,
    eye: Triple,
    rays: Vector,
    scale: float,
    bounds: tuple[int, int, int, int],
    layer: Floats,
    depth: Floats,
) -> None:
    """Draw one body into `layer` (BGR and coverage) wherever it is nearer than `depth`.

    `rays` takes a pixel to a direction in the body's frame, whose unit is `scale` edges long.
    `blockers` are spheres (centre, radius) that stand in for the neighbours' shadows.
    """
    for y in range(bounds[1], bounds[3]):
        for x in range(bounds[0], bounds[2]):
            pixel = (x + 0.5, y + 0.5, 1.0)
            ray = _unit(
                (
                    _dot((rays[0, 0], rays[0, 1], rays[0, 2]), pixel),
                    _dot((rays[1, 0], rays[1, 1], rays[1, 2]), pixel),
                    _dot((rays[2, 0], rays[2, 1], rays[2, 2]), pixel),
                )
            )
            t, far = _span(solid.half, eye, ray)
            far = min(far, depth[y, x] / scale)
            for _ in range(40):
                if not 0 < t < far:
                    break
                p = _along(eye, ray, t)
                gap = _distance(solid, p)
                if gap < 0.003:
                    blue, green, red = _shade(solid, symbol, lights, blockers, p, ray)
                    layer[y, x, 0], layer[y, x, 1], layer[y, x, 2], layer[y, x, 3] = blue, green, red, 1.0
                    depth[y, x] = t * scale
                    break
                t += gap
