"""Where random dice come to rest: apart, touching, in rows, leaning or one on another."""

from __future__ import annotations

import math
from dataclasses import replace

import cv2
import numpy as np
from numpy.random import Generator

from models.render.bodies import Body, Style, Vector, die_faces, resting_height, rotation
from models.render.camera import Camera
from models.render.clutter import random_gadget, random_thing
from models.render.pieces import random_piece
from models.render.prints import numerals
from models.render.styles import numeral_style, random_style, recoloured
from models.render.surfaces import any_colour, spread

NUMERAL_SHARES = {"mixed": 0.04, "awkward": 0.08, "figures": 0.74, "pieces": 0.6, "empty": 0.0}
ODD_CUBE_SHARE = 0.12


def _footprint(body: Body) -> cv2.typing.RotatedRect:
    turn = np.degrees(np.arctan2(body.rotation[1, 0], body.rotation[0, 0]))
    return (body.centre[0], body.centre[1]), (body.half[0] * 1.94, body.half[1] * 1.94), float(turn)


def _fits(body: Body, others: list[Body]) -> bool:
    return not any(
        cv2.rotatedRectangleIntersection(_footprint(body), _footprint(other))[0]
        for other in others
        if math.dist(body.centre[:2], other.centre[:2]) < 1.5 * (max(body.half) + max(other.half))
    )


def _anywhere(rng: Generator, camera: Camera) -> Vector:
    x, y = rng.uniform(0.08, 0.92, 2)
    return camera.point_at(x * camera.width, y * camera.height, 0.8)


def _die(rng: Generator, style: Style, edge: float, symbol_for: int | None) -> Body:
    top = symbol_for if symbol_for and rng.random() < 0.3 else int(rng.integers(1, 7))
    faces = die_faces(top, int(rng.integers(8)), symbol_for)
    turned = rotation((0, 0, 1), rng.uniform(0, 360))
    return Body(np.array([0, 0, edge / 2]), style, turned, (edge / 2,) * 3, faces, is_die=True)


def _with_a_figure_up(rng: Generator, die: Body) -> Body:
    """A die with pips shows its logo, and one with numerals may be a doubling cube or count on past 6."""
    if not die.style.numerals:
        logo = int(rng.choice([1, 6]))
        return replace(die, faces=die_faces(logo, int(rng.integers(8)), logo))
    if rng.random() > ODD_CUBE_SHARE:
        return die
    numbers = [2, 4, 8, 16, 32, 64] if rng.random() < 0.6 else [8, 0, *rng.integers(10, 30, 2), 10, 12]
    a, b, c, d, e, f = (int(number) for number in rng.permutation(numbers))
    texts = [str(n) if n else str(rng.choice(["0", "7"])) for n in (a, b, c, d, e, f)]
    return replace(die, faces=(a, b, c, d, e, f), prints=numerals(texts, die.style.symbol_seed))


def _moved(body: Body, place: Vector) -> Body:
    return replace(body, centre=np.array([place[0], place[1], body.centre[2]]))


def _beside(rng: Generator, die: Body, other: Body, aligned: bool, slack: float) -> Body:
    """The die pushed up against another. With no `slack`, aligned dice lie flush, like a domino's halves."""
    reach = die.half[0] + other.half[0]
    if aligned:
        side = other.rotation @ rotation((0, 0, 1), 90 * int(rng.integers(4)))
        turned = side @ rotation((0, 0, 1), 90 * int(rng.integers(4)) + rng.normal(0, 1.5) * slack)
        offset = side @ [reach * (1 + rng.uniform(0, 0.05) * slack), rng.normal(0, 0.12) * slack, 0]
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
    if kind < 0.75:
        shift = rotation((0, 0, 1), rng.uniform(0, 360)) @ [rng.uniform(0.22, 0.5), 0, 2 * support.half[2]]
        turned = rotation((0, 0, 1), rng.uniform(0, 360))
        return [replace(die, centre=die.centre + shift, rotation=turned, askew=True), support]
    if kind < 0.9:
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


def _dice(rng: Generator, camera: Camera, count: int, kind: str, overhead: bool) -> list[Body]:
    """Awkward dice are all of one make, so that colour does not part them, and are huddled or propped."""

    def new_style() -> Style:
        return numeral_style(rng) if rng.random() < NUMERAL_SHARES[kind] else random_style(rng)

    style, variety = new_style(), rng.random()
    symbol_for = int(rng.choice([1, 6])) if rng.random() < (0.5 if kind == "figures" else 0.1) else None
    huddle, order = rng.choice([0, 0.4, 0.9]), rng.choice([0.1, 0.4, 0.95])
    mixed_sizes, propped = rng.random() < 0.25, int(overhead and rng.random() < 0.3)
    if kind == "awkward":
        variety, huddle, order = 1.0, 0.85, rng.choice([0.3, 0.9, 1.0])
        mixed_sizes, propped = False, 6 * (overhead and rng.random() < 0.7)
    if kind == "figures":
        variety, propped = 0.0, 0
    slack = rng.choice([0.05, 0.4, 1.0])
    bodies: list[Body] = []
    apart = 0
    for number in range(count):
        if variety < 0.8:
            style = new_style() if variety < 0.65 else recoloured(style, rng)
        die = _die(rng, style, spread(rng, 0.62, 1.4) if mixed_sizes else 1.0, symbol_for)
        if kind == "figures":
            die = _with_a_figure_up(rng, die)
        if number < propped:
            pair = _propped(rng, _moved(die, _anywhere(rng, camera)), _die(rng, style, 1.0, symbol_for))
            bodies += pair if all(_fits(body, bodies) for body in pair) else []
            apart = len(bodies) if rng.random() < 0.6 else 0  # so that many such pairs stand free
            continue
        flat = [body for body in bodies[apart:] if body.is_die and not body.askew]
        touching = bool(flat) and rng.random() < huddle
        for _ in range(6):
            if touching:
                die = _beside(rng, die, flat[rng.integers(len(flat))], rng.random() < order, slack)
            else:
                die = _moved(die, _anywhere(rng, camera))
            if _fits(die, bodies):
                bodies.append(die)
                break
    return bodies


def random_bodies(rng: Generator, camera: Camera, count: int, kind: str, overhead: bool) -> list[Body]:
    """Up to `count` dice for one of `scatter.KINDS` of scene, and the clutter among them."""
    bodies = _dice(rng, camera, count, kind, overhead)
    makers = (random_thing, random_gadget, random_piece)
    shares = (0.0, 0.0, 1.0) if kind == "pieces" else (0.5, 0.35, 0.15)
    for _ in range(12 if kind == "pieces" else rng.choice([0, 0, 1, 2, 5] if count else [0, 2, 4, 8])):
        thing = makers[rng.choice(3, p=shares)](rng, _anywhere(rng, camera))
        if all(_fits(part, bodies) for part in thing):
            bodies += thing
    return bodies
