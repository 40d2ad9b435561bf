"""Where random dice come to rest: apart, touching, in rows, leaning or one on another."""

from __future__ import annotations

from dataclasses import replace

import cv2
import numpy as np
from numpy.random import Generator

from models.render.bodies import Body, Style, Vector, die_faces, resting_height, rotation
from models.render.camera import Camera
from models.render.clutter import random_gadget, random_thing
from models.render.styles import random_style, recoloured
from models.render.surfaces import any_colour, spread


def _footprint(body: Body) -> cv2.typing.RotatedRect:
    turn = np.degrees(np.arctan2(body.rotation[1, 0], body.rotation[0, 0]))
    return (body.centre[0], body.centre[1]), (body.half[0] * 1.94, body.half[1] * 1.94), float(turn)


def _fits(body: Body, others: list[Body]) -> bool:
    return not any(
        cv2.rotatedRectangleIntersection(_footprint(body), _footprint(other))[0]
        for other in others
        if np.hypot(*(body.centre - other.centre)[:2]) < 1.5 * (max(body.half) + max(other.half))
    )


def _anywhere(rng: Generator, camera: Camera) -> Vector:
    x, y = rng.uniform(0.08, 0.92, 2)
    return camera.point_at(x * camera.width, y * camera.height, 0.8)


def _die(rng: Generator, style: Style, edge: float, symbol_for: int | None) -> Body:
    top = symbol_for if symbol_for and rng.random() < 0.3 else int(rng.integers(1, 7))
    faces = die_faces(top, int(rng.integers(8)), symbol_for)
    turned = rotation((0, 0, 1), rng.uniform(0, 360))
    return Body(np.array([0, 0, edge / 2]), style, turned, (edge / 2,) * 3, faces, is_die=True)


def _moved(body: Body, place: Vector) -> Body:
    return replace(body, centre=np.array([place[0], place[1], body.centre[2]]))


def _beside(rng: Generator, die: Body, other: Body, aligned: bool) -> Body:
    """The die pushed up against another."""
    reach = die.half[0] + other.half[0]
    if aligned:
        side = other.rotation @ rotation((0, 0, 1), 90 * int(rng.integers(4)))
        turned = side @ rotation((0, 0, 1), 90 * int(rng.integers(4)) + rng.normal(0, 1.5))
        offset = side @ [reach * rng.uniform(1, 1.05), rng.normal(0, 0.12), 0]
        return _moved(replace(die, rotation=turned), other.centre + offset)
    way = rotation((0, 0, 1), rng.uniform(0, 360))[:, 0]
    for gap in (1.0, 1.08, 1.16, 1.25, 1.4):
        die = _moved(die, other.centre + way * reach * gap)
        if _fits(die, [other]):
            break
    return die


def _propped(rng: Generator, die: Body, support: Body) -> list[Body]:
    """The die leaning on a wall or on the supporting die, or lying on top of that."""
    edge, kind = die.half[0] * 2, rng.random()
    support = _moved(replace(support, rotation=die.rotation), die.centre)
    if kind < 0.5:
        shift = rotation((0, 0, 1), rng.uniform(0, 360)) @ [rng.uniform(0.15, 0.5), 0, 2 * support.half[2]]
        turned = rotation((0, 0, 1), rng.uniform(0, 360))
        return [replace(die, centre=die.centre + shift, rotation=turned, askew=True), support]
    if kind < 0.78:
        paint = Style(colour=any_colour(rng), corner_radius=9.0, edge_radius=0.1, gloss=0.1)
        support = Body(die.centre, paint, die.rotation, (4.0, rng.uniform(0.15, 0.5), rng.uniform(0.5, 0.9)))
    lean = rng.uniform(22, 45)
    height = resting_height(edge, lean)
    place = die.centre + die.rotation[:, 1] * (height + support.half[1]) * 0.97
    tipped = die.rotation @ rotation((1, 0, 0), lean)
    return [
        replace(die, centre=np.array([*die.centre[:2], height]), rotation=tipped, askew=True),
        replace(support, centre=np.array([*place[:2], support.half[2]])),
    ]


def random_bodies(rng: Generator, camera: Camera, count: int, overhead: bool, awkward: bool) -> list[Body]:
    """Awkward dice are all of one make, so that colour does not part them, and are huddled or propped."""
    style, variety = random_style(rng), 1.0 if awkward else rng.random()
    symbol_for = int(rng.choice([1, 6])) if rng.random() < 0.12 else None
    huddle, order = rng.choice([0, 0.4, 0.9]), rng.choice([0.1, 0.4, 0.95])
    mixed_sizes, propped = rng.random() < 0.25, int(overhead and rng.random() < 0.3)
    if awkward:
        huddle, order, mixed_sizes, propped = 0.85, rng.choice([0.3, 0.9, 1.0]), False, 3 * overhead
    bodies: list[Body] = []
    for number in range(count):
        if variety < 0.8:
            style = random_style(rng) if variety < 0.65 else recoloured(style, rng)
        die = _die(rng, style, spread(rng, 0.62, 1.4) if mixed_sizes else 1.0, symbol_for)
        if number < propped:
            pair = _propped(rng, _moved(die, _anywhere(rng, camera)), _die(rng, style, 1.0, symbol_for))
            bodies += pair if all(_fits(body, bodies) for body in pair) else []
            continue
        flat = [body for body in bodies if body.is_die and not body.askew]
        touching = bool(flat) and rng.random() < huddle
        for _ in range(6):
            if touching:
                die = _beside(rng, die, flat[rng.integers(len(flat))], rng.random() < order)
            else:
                die = _moved(die, _anywhere(rng, camera))
            if _fits(die, bodies):
                bodies.append(die)
                break
    for _ in range(rng.choice([0, 0, 1, 2, 5] if count else [0, 2, 4, 8])):
        thing = (random_thing if rng.random() < 0.6 else random_gadget)(rng, _anywhere(rng, camera))
        if all(_fits(part, bodies) for part in thing):
            bodies += thing
    return bodies
