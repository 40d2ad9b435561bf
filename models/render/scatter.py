"""Random labelled scenes, varied far beyond any photo set."""

from __future__ import annotations

import math
from collections.abc import Sequence

import cv2
import numpy as np
from numpy.random import Generator

from companion.vision.crops import Spot
from models.labels import Example, Mark
from models.render.bodies import Body, Colour, rotation
from models.render.camera import Camera
from models.render.clutter import draw_hand, gleam, inscribe, jumble, scribble, tags
from models.render.layout import random_bodies
from models.render.pieces import printed_spots
from models.render.scene import SAMPLES, Lamp, Scene, render
from models.render.sensor import Picture, degrade
from models.render.surfaces import SURFACES, Floats, hsv, spread
from models.render.tracer import Triple

SIDE = 288  # pixels
KINDS = ("mixed", "empty", "awkward", "figures", "pieces")
"""Awkward dice huddle, lean and stack. Figures are numerals and logos. Pieces are those of other games."""
SIDES_SHOW = 0.45  # the slant from which the numbers on a cube's sides can be made out
SURFACE_WEIGHTS = {
    "plain": 5, "felt": 1, "carpet": 3, "flecked": 2.5, "wood": 5, "cloth": 2,
    "dotted": 1.3, "blotched": 2.5, "printed": 3, "keyboard": 2.5, "dusty": 3, "knitted": 1.5,
}  # fmt: skip
PIP_PLACES = np.array([(x, y, 1.0) for x in (-0.55, 0, 0.55) for y in (-0.55, 0, 0.55)])


def _surface(rng: Generator, unit: float, backdrops: Sequence[Picture]) -> Floats:
    if backdrops and rng.random() < 0.16:
        photo = backdrops[int(rng.integers(len(backdrops)))]
        photo = photo[..., rng.permutation(3)] if rng.random() < 0.4 else photo
        flat, zoom = photo.astype(np.float32) / np.float32(255), spread(rng, 0.7, 2.5)
    else:
        weights = np.array(list(SURFACE_WEIGHTS.values()))
        name = rng.choice(list(SURFACE_WEIGHTS), p=weights / weights.sum())
        flat, zoom = SURFACES[name](rng, (SIDE, SIDE), unit / 1.2), 1.2
    middle = np.array(flat.shape[1::-1]) / 2
    turn = cv2.getRotationMatrix2D(middle.tolist(), rng.choice([0, 90, *rng.uniform(0, 360, 4)]), zoom)
    turn[:, 2] += SIDE / 2 - middle
    return np.asarray(cv2.warpAffine(flat, turn, (SIDE, SIDE), borderMode=cv2.BORDER_REFLECT), np.float32)


def _table(rng: Generator, unit: float, backdrops: Sequence[Picture], empty: bool) -> Floats:
    table = _surface(rng, unit, backdrops)
    if rng.random() < 0.3:  # a tray, a book or a sheet of paper, with its rim
        middle, sides = rng.uniform(0, SIDE, 2).tolist(), rng.uniform(80, 400, 2).tolist()
        outline = cv2.boxPoints((middle, sides, rng.uniform(0, 90)))
        mask = cv2.fillConvexPoly(np.zeros((SIDE, SIDE), np.uint8), outline.astype(np.int32), 1)
        cv2.copyTo(_surface(rng, unit, backdrops), mask, table)
        rim = [rng.random()] * 3
        cv2.polylines(table, [outline.astype(np.int32)], True, rim, int(spread(rng, 1, unit / 2)))
    table = np.clip(table, 0.02, 1)
    if rng.random() < (0.5 if empty else 0.12):
        table = jumble(table, _surface(rng, unit, backdrops), rng, unit)
    if rng.random() < (0.5 if empty else 0.1):
        table = tags(table, rng, unit)
    if rng.random() < (0.3 if empty else 0.06):
        table = inscribe(table, rng, unit)
    if rng.random() < 0.4:
        table = scribble(table, rng, unit)
    if rng.random() < (0.35 if empty else 0.15):
        table = gleam(table, rng, unit)
    if rng.random() < (0.16 if empty else 0.07):
        skin = hsv(rng.uniform(0.02, 0.09), rng.uniform(0.2, 0.6), rng.uniform(0.35, 0.95))
        palm = rng.uniform(-unit, SIDE + unit), rng.uniform(-unit, SIDE + unit)
        sheet = (table * 255).astype(np.uint8)
        table[:] = draw_hand(sheet, palm, rng.uniform(0, 360), unit, skin, rng.uniform(8, 20)) / 255
    return table


def _direction(rng: Generator, lowest: float) -> Triple:
    x, y, z = (rotation((0, 0, 1), rng.uniform(0, 360)) @ rotation((1, 0, 0), rng.uniform(0, lowest)))[:, 2]
    return float(x), float(y), float(z)


def _lamp(rng: Generator) -> Lamp:
    # A flash, or a lamp beside the camera, shines straight back from the top faces.
    key, fill = _direction(rng, 20 if rng.random() < 0.15 else 68), _direction(rng, 68)
    ambient, fill_power = rng.uniform(0.08, 0.85), float(rng.choice([0, rng.uniform(0, 0.35)]))
    key_power = max(0.05, 1 - ambient - fill_power * fill[2]) / max(key[2], 0.55)
    return Lamp(key, fill, key_power, fill_power, ambient, spread(rng, 0.02, 0.35))


def _mark(die: Body, camera: Camera, depth: Floats) -> Mark:
    normal = die.rotation[:, 2]
    top = die.centre + normal * die.half[2]
    x, y = camera.project(top)
    scale = camera.pixels_per_edge(top)
    slant = (camera.project(top + normal * 0.01) - (x, y)) / (0.01 * scale)

    spots = die.centre + (PIP_PLACES * die.half) @ die.rotation.T
    columns, rows = np.clip(camera.project(spots) * SAMPLES, 0, SIDE * SAMPLES - 1).astype(int).T
    covered = depth[rows, columns] < np.linalg.norm(spots - camera.position, axis=1) - 0.25
    hidden = int(covered.sum()) if min(x, y) > 0 and max(x, y) < SIDE else 0
    leaning = bool(normal[2] < 0.99)
    face, stacked = die.faces[4], (die.askew and not leaning) or hidden > 2
    if die.prints and face in (2, 4):  # only its sides give such a doubling cube away
        face, stacked = (face, True) if math.hypot(*slant) > SIDES_SHOW else (Mark.UNREADABLE, stacked)
    elif die.prints:
        face = Mark.OTHER_NUMBER
    face = face if hidden < 4 else Mark.UNREADABLE
    return Mark(x, y, scale * die.half[0] * 2, face, stacked, slant[0], slant[1], die.style.numerals, leaning)


def _decoys(bodies: Sequence[Body], camera: Camera) -> list[Spot]:
    spots = [spot for body in bodies if body.prints and not body.is_die for spot in printed_spots(body)]
    found = [(*camera.project(top), edge * camera.pixels_per_edge(top)) for top, edge in spots]
    return [Spot(x, y, size) for x, y, size in found if min(x, y) > 0 and max(x, y) < SIDE]


def _camouflaged(table: Floats, colour: Colour, rng: Generator) -> Floats:
    """The table in nearly the colour of a die, as when white dice lie on paper."""
    grain = (table - table.mean(axis=(0, 1))) * rng.uniform(0, 0.3)
    return np.asarray(np.clip(grain + np.array(colour) * rng.uniform(0.85, 1.1), 0.02, 1), np.float32)


def random_scene(seed: int, backdrops: Sequence[Picture] = (), kind: str = "mixed") -> Example:
    """A square picture and its dice. `backdrops` are photos without dice to use as tables."""
    rng, empty, awkward = np.random.default_rng(seed), kind == "empty", kind == "awkward"
    unit = spread(rng, 24 if kind == "figures" else 19, 48)
    across = SIDE / unit
    tilted, turn = rng.random() < (0.1 if awkward else 0.3), rng.uniform(0, 360)
    # Only a tilted camera has an up; from overhead, side faces show in any direction.
    tilt, roll = (rng.uniform(28, 58), rng.normal(0, 14)) if tilted else (30 * rng.random() ** 1.4, turn)
    distance = across * spread(rng, 1.6 if tilt > 18 else 0.95, 5)
    stretch = spread(rng, 0.62, 1.6) if rng.random() < 0.1 else 1.0
    camera = Camera.looking_down(SIDE, SIDE, unit, distance, tilt, roll, stretch)
    count = int(across**2 * rng.uniform(0.05, 0.2)) + {"awkward": 7, "figures": 5}.get(kind, 1)
    count = {"empty": 0, "pieces": 2}.get(kind, min(count, 22))
    bodies = random_bodies(rng, camera, count, kind, tilt < 22)
    table = _table(rng, unit, backdrops, empty)
    if count and bodies and rng.random() < 0.08:
        table = _camouflaged(table, bodies[0].style.colour, rng)
    polish = rng.uniform(0.05, 0.3) if rng.random() < 0.08 else 0.0
    light, depth = render(Scene(camera, table, bodies, _lamp(rng), polish))
    marks = [_mark(body, camera, depth) for body in bodies if body.is_die]
    return Example(degrade(light, rng, unit), marks, decoys=_decoys(bodies, camera))
