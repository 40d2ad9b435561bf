"""The compiled inner loop: sphere-traces and shades one body. Colours here are linear."""

from __future__ import annotations

import math
from typing import NamedTuple

import numpy as np
from numba import njit
from numpy.typing import NDArray

from models.render.bodies import Vector
from models.render.prints import PIP_LAYOUTS

Triple = tuple[float, float, float]
Floats = NDArray[np.float32]

Prints = NDArray[np.uint8]

PRINTED = -1  # stands for the pips of a side that carries a print
REFRACTION = 1.5
PIPS = np.array([layout + [(0, 0)] * (6 - len(layout)) for layout in PIP_LAYOUTS], dtype=np.float64)
NOISE = np.random.default_rng(0).random((16, 16, 16))
RED_PAINT = (0.012, 0.01, 0.55)

# Nothing here allocates, so counting references to the arrays (_nrt) would only cost time.
compiled = njit(cache=True, fastmath=True, error_model="numpy", _nrt=False)
inlined = njit(cache=True, fastmath=True, error_model="numpy", _nrt=False, inline="always")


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
    two_spread: tuple[float, float]
    edge_radius: float
    inradius: float
    corner_radius: float
    pip_radius: float
    pip_spread: float
    three_spread: float
    pip_depth: float
    pip_hollow: float
    pip_gloss: float
    pip_wear: float
    one_scale: float
    few_scale: float
    ring: float
    gloss: float
    shine: float
    sink: float
    translucency: float
    clarity: float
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


@inlined
def _dot(a: Triple, b: Triple) -> float:
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]


@inlined
def _along(p: Triple, d: Triple, t: float) -> Triple:
    return p[0] + d[0] * t, p[1] + d[1] * t, p[2] + d[2] * t


@inlined
def _unit(a: Triple) -> Triple:
    return _along((0.0, 0.0, 0.0), a, 1 / math.sqrt(_dot(a, a) + 1e-18))


@inlined
def _mix(a: Triple, b: Triple, share: float) -> Triple:
    return _along(a, _along(b, a, -1.0), share)


@inlined
def _ramp(x: float) -> float:
    return min(1.0, max(0.0, x))


@compiled
def _noise(x: float, y: float, z: float) -> float:
    i, j, k = math.floor(x), math.floor(y), math.floor(z)
    total = 0.0
    for corner in range(8):
        a, b, c = corner & 1, corner >> 1 & 1, corner >> 2
        weight = abs(1 - a - x + i) * abs(1 - b - y + j) * abs(1 - c - z + k)
        total += weight * NOISE[(i + a) & 15, (j + b) & 15, (k + c) & 15]
    return total


@inlined
def _row(facets: Vector, facet: int, row: int) -> Triple:
    return facets[facet, row, 0], facets[facet, row, 1], facets[facet, row, 2]


@compiled
def _nearest_facet(facets: Vector, p: Triple) -> tuple[int, float, float]:
    """The facet that a point lies farthest along, how far, and how far along the next."""
    nearest, first, second = 0, -9.0, -9.0
    for facet in range(facets.shape[0]):
        height = _dot(_row(facets, facet, 0), p)
        if height > first:
            nearest, first, second = facet, height, first
        elif height > second:
            second = height
    return nearest, first, second


@inlined
def _distance(s: Solid, facets: Vector, p: Triple) -> float:
    r, trimmed = s.edge_radius, math.sqrt(_dot(p, p)) - s.corner_radius
    if facets.shape[0]:
        _, first, second = _nearest_facet(facets, p)
        return max(first - s.inradius + max(r - first + second, 0.0) ** 2 / (4 * r), trimmed)
    x, y, z = abs(p[0]) - s.half[0] + r, abs(p[1]) - s.half[1] + r, abs(p[2]) - s.half[2] + r
    if s.cylinder:
        x, y = math.sqrt(p[0] ** 2 + p[1] ** 2) - s.half[0] + r, -1.0
    outside = math.sqrt(max(x, 0.0) ** 2 + max(y, 0.0) ** 2 + max(z, 0.0) ** 2)
    return max(outside + min(max(x, y, z), 0.0) - r, trimmed)


@inlined
def _span(half: Triple, origin: Triple, ray: Triple) -> tuple[float, float]:
    """Where a ray enters and leaves the bounding box."""
    near, far = -1e9, 1e9
    for axis in range(3):
        inverse = 1 / (ray[axis] + 1e-12)
        middle, reach = -origin[axis] * inverse, half[axis] * abs(inverse)
        near, far = max(near, middle - reach), min(far, middle + reach)
    return near, far


@inlined
def _paint(prints: Prints, side: int, u: float, v: float) -> float:
    last = prints.shape[1] - 1
    return prints[side, int(_ramp(0.5 - v / 2) * last + 0.5), int(_ramp(u / 2 + 0.5) * last + 0.5)] / 255


@inlined
def _on_side(axis: int, du: float, dv: float) -> Triple:
    return (du, dv, 0.0) if axis == 2 else (0.0, du, dv) if axis == 0 else (dv, 0.0, du)


@compiled
def _marking(
    s: Solid, prints: Prints, facets: Vector, p: Triple, softness: float
) -> tuple[float, float, Triple, int]:
    """At a surface point: its paint, whether it is in a pip or groove, the slope there, and the pips."""
    if facets.shape[0]:
        facet = _nearest_facet(facets, p)[0]
        paint = _paint(prints, facet, _dot(_row(facets, facet, 1), p), _dot(_row(facets, facet, 2), p))
        return paint, paint, (0.0, 0.0, 0.0), 0
    x, y, z = abs(p[0]) / s.half[0], abs(p[1]) / s.half[1], abs(p[2]) / s.half[2]
    axis = 2 if z >= max(x, y) else 0 if x > y else 1
    side = 2 * axis + (p[axis] < 0)
    face = s.faces[side]
    u, v = p[(axis + 1) % 3], p[(axis + 2) % 3]
    if face == PRINTED:
        flip = -1.0 if p[axis] < 0 else 1.0
        u, v = flip * u / s.half[(axis + 1) % 3], v / s.half[(axis + 2) % 3]
        paint = _paint(prints, side, u, v)
        du = _paint(prints, side, u + 0.04, v) - _paint(prints, side, u - 0.04, v)
        dv = _paint(prints, side, u, v + 0.04) - _paint(prints, side, u, v - 0.04)
        return paint, paint, _on_side(axis, 0.6 * flip * du, 0.6 * dv), 0
    turned = axis < 2 and s.phase % 2 < 1
    if turned:
        u, v = v, -u
    radius = s.pip_radius * (s.one_scale if face == 1 else s.few_scale if face < 5 else 1.0)
    across, along = s.six_spread if face == 6 else s.two_spread if face == 2 else (1.0, 1.0)
    if face == 3:
        across, along = s.three_spread, s.three_spread
    for pip in range(face):
        du = (PIPS[face, pip, 0] * s.pip_spread * across - u) / radius
        dv = (PIPS[face, pip, 1] * s.pip_spread * along - v) / radius
        if du * du + dv * dv < (1 + softness) ** 2:
            r = math.sqrt(du * du + dv * dv)
            inside = _ramp((1 + softness - r) / (2 * softness))
            paint = inside * _ramp((r - s.pip_hollow) * 10 + 1)
            return paint, inside, _on_side(axis, -dv, du) if turned else _on_side(axis, du, dv), face
    return 0.0, 0.0, (0.0, 0.0, 0.0), face


@compiled
def _glass(
    s: Solid, prints: Prints, facets: Vector, lights: Lights, p: Triple, ray: Triple, normal: Triple
) -> Triple:
    """What shows through a clear body. The ray bends, and is mirrored by the sides that it grazes."""
    facing = -_dot(ray, normal)
    bent = math.sqrt(1 - (1 - facing**2) / REFRACTION**2)
    ray = _unit(_along(ray, normal, facing - REFRACTION * bent))
    path, ghost = 0.0, 0.0
    for _ in range(3):
        step = max(_span(s.half, p, ray)[1], 0.0)
        p, path = _along(p, ray, step), path + step
        ghost = max(ghost, _marking(s, prints, facets, p, 0.14)[0])
        x, y, z = abs(p[0]), abs(p[1]), abs(p[2])
        axis = 2 if z >= max(x, y) else 0 if x > y else 1
        if ray[axis] ** 2 > 1 - 1 / REFRACTION**2:
            break
        outward = (1.0 * (axis == 0), 1.0 * (axis == 1), 1.0 * (axis == 2))
        ray = _along(ray, outward, -2 * ray[axis])
    # The table beneath has the body's own shadow and patches of focused light. Rounded edges look dark.
    focus = _ramp(
        0.5 - 0.6 * _dot(p, lights.key) + 2 * (_noise(p[0] * 1.3 + s.phase, p[1] * 1.3, p[2]) - 0.5)
    )
    rim = _ramp((s.corner_radius**2 - _dot(p, p)) * 2.5 + 0.45)
    glow = (0.2 + 1.3 * focus) * (0.35 + 0.65 * rim)
    behind = _along((0.12, 0.12, 0.12), lights.ground, 1.0)
    behind = _along((0.0, 0.0, 0.0), behind, glow)
    behind = _mix(behind, _along((0.0, 0.0, 0.0), s.pip_colour, 0.2 + 0.6 * (s.phase % 1)), s.clarity * ghost)
    depth = min(0.4 + path / 3.5, 1.6)
    return (
        s.colour[0] ** depth * behind[0],
        s.colour[1] ** depth * behind[1],
        s.colour[2] ** depth * behind[2],
    )


@compiled
def _plastic(
    s: Solid, prints: Prints, facets: Vector, lights: Lights, p: Triple, ray: Triple, normal: Triple
) -> Triple:
    """The body's own colour, with its veins and whatever shows through it."""
    colour = _glass(s, prints, facets, lights, p, ray, normal) if s.clarity > 0 else s.colour
    if s.veining > 0:
        x, y, z = p[0] * s.vein_scale[0] + s.phase, p[1] * s.vein_scale[1], p[2] * s.vein_scale[2] - s.phase
        swirl = _noise(x + 2.5 * _noise(y, z, x), y + s.phase * 0.37, z)
        if s.phase % 3 < 1:  # pearl has fine streaks that follow the swirl
            swirl += 0.09 * math.sin(swirl * 38)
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
        through = _mix(through, ghost, 0.8 * s.translucency * _marking(s, prints, facets, back, 0.25)[0])
        colour = _mix(colour, through, s.translucency)
    flatness = max(abs(normal[0]), abs(normal[1]), abs(normal[2]))
    return _mix(colour, s.pip_colour, s.ring * _ramp((0.99 - flatness) * 30))


@compiled
def _shade(
    s: Solid, prints: Prints, facets: Vector, lights: Lights, blockers: Vector, p: Triple, ray: Triple
) -> Triple:
    e, here = 0.02, _distance(s, facets, p)
    normal = _unit(
        (
            _distance(s, facets, (p[0] + e, p[1], p[2])) - here,
            _distance(s, facets, (p[0], p[1] + e, p[2])) - here,
            _distance(s, facets, (p[0], p[1], p[2] + e)) - here,
        )
    )
    paint, in_pip, slope, face = _marking(s, prints, facets, p, 0.06)
    if paint > 0 and s.pip_wear > 0:
        paint *= 1 - s.pip_wear * _ramp(_noise(p[0] * 4 + s.phase, p[1] * 4, p[2] * 4) * 3 - 1.1)
    colour = _plastic(s, prints, facets, lights, p, ray, normal)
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


@compiled
def trace(
    solid: Solid,
    prints: Prints,
    facets: Vector,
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
    `prints` has the paint of each printed side, and `facets` is empty unless it is a polyhedron.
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
                gap = _distance(solid, facets, p)
                if gap < 0.003:
                    blue, green, red = _shade(solid, prints, facets, lights, blockers, p, ray)
                    layer[y, x, 0], layer[y, x, 1], layer[y, x, 2], layer[y, x, 3] = blue, green, red, 1.0
                    depth[y, x] = t * scale
                    break
                t += gap
