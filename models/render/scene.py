"""Bodies, a table, a lamp and a camera, turned into a picture."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np

from models.render.bodies import CUBE, SYMBOL, Body, Colour, Vector
from models.render.camera import Camera
from models.render.prints import blank, numerals
from models.render.symbols import symbol
from models.render.tracer import PRINTED, Floats, Lights, Prints, Solid, Triple, trace

SAMPLES = 2  # rays a pixel along each axis
NO_FACETS = np.zeros((0, 3, 3))
SHADOW_REACH = 2.2  # edges; a neighbour farther away hardly shades a die


@dataclass(frozen=True)
class Lamp:
    key: Triple = (-0.35, 0.3, 0.89)
    """The direction towards the main light."""
    fill: Triple = (0.6, -0.3, 0.74)
    key_power: float = 0.55
    fill_power: float = 0.1
    ambient: float = 0.42
    softness: float = 0.1
    """The blur of shadows, in edges."""


@dataclass(frozen=True)
class Scene:
    camera: Camera
    table: Floats
    """The table as the camera sees it, in displayed colours from 0 to 1."""
    bodies: Sequence[Body]
    lamp: Lamp = Lamp()
    polish: float = 0.0
    """How strongly the table mirrors what lies on it."""


def _triple(values: Vector | Sequence[float]) -> Triple:
    return float(values[0]), float(values[1]), float(values[2])


def _linear(colour: Colour) -> Triple:
    return _triple(np.square(colour) + 1e-4)


def _prints(body: Body) -> Prints:
    if body.prints:
        return np.array(body.prints)
    seed = body.style.symbol_seed
    sides = numerals([str(face) for face in body.faces], seed) if body.style.numerals else [blank()] * 6
    sides = [symbol(seed) if face == SYMBOL else side for face, side in zip(body.faces, sides, strict=True)]
    return np.array([np.rot90(side, seed >> 2 * number & 3) for number, side in enumerate(sides)])


def _solid(body: Body) -> Solid:
    style = body.style
    half = _triple(np.array(body.half) / max(body.half))
    copied = {name: float(getattr(style, name)) for name in Solid._fields[12:-1]}
    printed = bool(body.prints) or style.numerals
    return Solid(
        half,
        body.cylinder,
        tuple(PRINTED if printed or face == SYMBOL else int(face) for face in body.faces),
        sum(1 << face for face in style.red_faces),
        _linear(style.colour),
        _linear(style.pip_colour),
        _linear(style.vein_colour),
        _triple(style.vein_scale),
        (float(style.six_spread[0]), float(style.six_spread[1])),
        (float(style.two_spread[0]), float(style.two_spread[1])),
        float(style.edge_radius * min(half)),
        body.shape.inradius if body.shape else 1.0,
        phase=float(style.symbol_seed % 97 + np.dot(body.faces, (1.3, 0, 2.9, 0, 5.1, 0))),
        **copied,
    )


def _draw_bodies(scene: Scene, bodies: Sequence[Body], samples: int) -> tuple[Floats, Floats]:
    """The bodies alone (premultiplied BGR and coverage), and their distance at each ray."""
    camera, lamp = scene.camera, scene.lamp
    size = np.array([camera.width, camera.height]) * samples
    layer = np.zeros((size[1], size[0], 4), np.float32)
    depth = np.full((size[1], size[0]), 1e6, np.float32)
    rays = np.linalg.inv(camera.matrix) @ np.diag([1 / samples, 1 / samples, 1])
    ground = _triple(np.square(scene.table[::16, ::16].mean(axis=(0, 1))))
    spheres = np.array([[*body.centre, min(body.half) * 1.15] for body in bodies]).reshape(-1, 4)
    for body in bodies:
        seen = camera.project(body.corners()) * samples
        x0, y0 = np.clip(seen.min(axis=0), 0, size).astype(int)
        x1, y1 = np.clip(seen.max(axis=0) + 1, 0, size).astype(int)
        scale, inward = float(max(body.half)), body.rotation.T
        apart = np.linalg.norm(spheres[:, :3] - body.centre, axis=1)
        near = spheres[(apart > 0) & (apart < SHADOW_REACH)]
        blockers = np.column_stack([(near[:, :3] - body.centre) @ body.rotation, near[:, 3]]) / scale
        key, fill, up = (_triple(inward @ way) for way in (lamp.key, lamp.fill, (0, 0, 1)))
        trace(
            _solid(body),
            _prints(body),
            body.shape.facets if body.shape else NO_FACETS,
            Lights(key, fill, up, ground, lamp.key_power, lamp.fill_power, lamp.ambient),
            np.ascontiguousarray(blockers),
            _triple(inward @ (camera.position - body.centre) / scale),
            inward @ rays,
            scale,
            (int(x0), int(y0), int(x1), int(y1)),
            layer,
            depth,
        )
    reduced = cv2.resize(layer, (camera.width, camera.height), interpolation=cv2.INTER_AREA)
    return np.asarray(reduced, np.float32), depth


def _outline(body: Body) -> Vector:
    """Points whose hull is close to the body's shape."""
    if body.shape:
        points = body.shape.vertices
    elif body.cylinder:
        turns = np.linspace(0, 2 * np.pi, 12, endpoint=False)
        points = np.array([(np.cos(turn), np.sin(turn), z) for turn in turns for z in (-1, 1)])
    else:
        cut = min(1 - body.style.edge_radius * 0.7, (body.style.corner_radius - 1.36) * 2.7)
        points = ((0.96 + np.eye(3) * (cut - 0.96))[:, None] * CUBE).reshape(-1, 3)
    return body.centre + (points * body.half) @ body.rotation.T


def _shadow(scene: Scene, outlines: Sequence[Vector], towards: Triple, blur: float) -> Floats:
    camera = scene.camera
    mask = np.zeros((camera.height, camera.width), np.uint8)
    for points in outlines:
        fallen = camera.project(points - points[:, 2:] * np.array(towards) / towards[2])
        hull = cv2.convexHull((np.clip(fallen - 0.5, -4000, 4000) * 8).astype(np.int32))
        cv2.fillConvexPoly(mask, hull, 255, cv2.LINE_AA, 3)
    width = int(blur * camera.pixels_per_edge(np.zeros(3)) * 2) | 1
    return cv2.blur(cv2.blur(mask, (width, width)), (width, width)).astype(np.float32) / np.float32(255)


def render(scene: Scene) -> tuple[Floats, Floats]:
    """The scene in linear light, and the distance to the nearest body along each ray."""
    lamp = scene.lamp
    outlines = [_outline(body) for body in scene.bodies]
    light = lamp.ambient * (1 - 0.75 * _shadow(scene, outlines, (0, 0, 1), 0.2))
    for way, power in ((lamp.key, lamp.key_power), (lamp.fill, lamp.fill_power)):
        light += power * way[2] * (1 - _shadow(scene, outlines, way, lamp.softness))
    picture = np.square(scene.table) * light[..., None]
    if scene.polish:
        flip = np.diag([1.0, 1.0, -1.0])
        under = [replace(b, centre=flip @ b.centre, rotation=flip @ b.rotation) for b in scene.bodies]
        picture += scene.polish * cv2.blur(_draw_bodies(scene, under, 1)[0], (3, 3))[..., :3]
    layer, depth = _draw_bodies(scene, scene.bodies, SAMPLES)
    return np.asarray(picture * (1 - layer[..., 3:]) + layer[..., :3], np.float32), depth
