"""Things on a table that are not dice."""

from __future__ import annotations

from dataclasses import replace

import cv2
import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from models.render.bodies import BLANK, SYMBOL, Body, Vector, rotation
from models.render.prints import legend
from models.render.styles import random_style
from models.render.surfaces import Floats, any_colour, hsv, noise, spread

SKIN = (0.5, 0.6, 0.82)


def random_thing(rng: Generator, place: Vector) -> list[Body]:
    """A coin, a cap, a bead, a pawn, a pen or a block, standing at `place`."""
    style = replace(random_style(rng), corner_radius=9.0, colour=any_colour(rng), red_faces=())
    turned = rotation((0, 0, 1), rng.uniform(0, 360))
    radius, kind = rng.uniform(0.3, 0.9), rng.integers(6)

    def standing(half: tuple[float, float, float], lift: float = 0.0) -> Body:
        return Body(np.array([place[0], place[1], half[2] + lift]), style, turned, half)

    ball = replace(style, edge_radius=0.99)
    if kind == 0:
        metal = hsv(rng.uniform(0.05, 0.14), rng.uniform(0, 0.6), rng.uniform(0.4, 0.85))
        style = replace(style, colour=metal, pip_colour=hsv(0.1, 0.3, rng.uniform(0.25, 0.9)))
    if kind <= 1:
        top = int(rng.choice([BLANK, SYMBOL, SYMBOL]))
        disc = standing((radius, radius, 0.06 if kind == 0 else rng.uniform(0.1, 0.4)))
        return [replace(disc, cylinder=True, faces=(0, 0, 0, 0, top, 0))]
    if kind == 2:
        return [replace(standing((radius * 0.7,) * 3), style=ball)]
    if kind == 3:
        base, head = standing((0.45, 0.45, 0.25)), standing((0.28, 0.28, 0.28), lift=0.6)
        return [replace(base, cylinder=True), replace(head, style=ball)]
    if kind == 4:
        return [replace(standing((rng.uniform(1.5, 3), 0.22, 0.22)), style=ball)]
    return [standing((radius * rng.uniform(1, 2), radius * 0.8, rng.uniform(0.1, 0.5)))]


def random_gadget(rng: Generator, place: Vector) -> list[Body]:
    """Boxes and drums of any size, stuck together: a phone, a mug, a tripod's foot, a tray's corner."""
    style = replace(random_style(rng), corner_radius=9.0, colour=any_colour(rng), translucency=0.0, ring=0.0)
    style = replace(style, clarity=0.0)
    turned, parts = rotation((0, 0, 1), rng.uniform(0, 360)), []
    for _ in range(rng.integers(1, 6)):
        half = spread(rng, 0.15, 2.5), spread(rng, 0.15, 1.2), spread(rng, 0.1, 0.7)
        centre = np.array([*(place[:2] + rng.normal(0, 0.7, 2)), half[2]])
        tipped = turned @ rotation((0, 1, 0), float(rng.choice([0, rng.normal(0, 25)])))
        look = replace(style, edge_radius=spread(rng, 0.05, 0.95))
        look = replace(look, colour=any_colour(rng)) if rng.random() < 0.3 else look
        drum = rng.random() < 0.25
        parts.append(Body(centre, look, tipped, (half[1], *half[1:]) if drum else half, cylinder=drum))
    return parts


def jumble(table: Floats, other: Floats, rng: Generator, unit: float) -> Floats:
    """Shaded, overlapping shapes of every size, which have the edges and corners of a room's clutter."""
    side = table.shape[0]
    palette = [np.array(any_colour(rng), np.float32) for _ in range(rng.integers(1, 6))]
    shading = np.exp(noise(rng, (side, side), unit * spread(rng, 0.4, 3)) * spread(rng, 0.05, 0.5))[..., None]
    sizes = [unit * spread(rng, 0.1, 4) for _ in range(int(spread(rng, 4, 70)))]
    for size in sorted(sizes, reverse=True):
        middle, mask = rng.uniform(0, side, 2), np.zeros((side, side), np.uint8)
        box = middle.tolist(), (size * spread(rng, 1, 5), size), rng.uniform(0, 180)
        kind = rng.random()
        if kind < 0.3:
            cv2.ellipse(mask, box, 255, -1 if kind < 0.22 else 1 + int(size / 8), cv2.LINE_AA)
        else:
            points = cv2.boxPoints(box) if kind < 0.7 else rng.normal(middle, size, (rng.integers(3, 8), 2))
            cv2.fillPoly(mask, [points.astype(np.int32)], 255, cv2.LINE_AA)
        x, y, width, height = cv2.boundingRect(mask)
        near = np.s_[max(0, y - 12) : y + height + 12, max(0, x - 12) : x + width + 12]
        cover = mask[near] / np.float32(255)
        shadow = cv2.blur(np.roll(cover, (2, 3), (0, 1)), (7, 7))[..., None] * rng.uniform(0, 0.7)
        paint = other[near] if rng.random() < 0.25 else palette[rng.integers(len(palette))]
        paint = paint * shading[near] * spread(rng, 0.6, 1.4)
        table[near] += (
            cover[..., None] * (paint - table[near]) - (1 - cover[..., None]) * shadow * table[near]
        )
    return np.clip(table, 0.02, 1)


def _tag(rng: Generator, unit: float) -> NDArray[np.uint8]:
    height = int(unit * spread(rng, 0.6, 1.5))
    tag = np.full(
        (height, int(height * spread(rng, 1.15, 3.5)), 3), np.array(any_colour(rng)) * 255, np.uint8
    )
    ink = [255 * channel for channel in any_colour(rng)]
    for _ in range(rng.integers(1, 4)):
        x, y = (int(rng.uniform(0.05, 0.8) * side) for side in tag.shape[1::-1])
        size = height * spread(rng, 0.1, 0.4)
        if rng.random() < 0.7:
            text = "".join(map(chr, rng.integers(48, 123, rng.integers(2, 10))))
            cv2.putText(tag, text, (x // 2, y + int(size)), 0, size / 22, ink, 1 + int(size / 6), cv2.LINE_AA)
        else:
            for top in range(y // 2, height, int(size * 1.3) + 2):
                cv2.rectangle(tag, (x, top), (x + int(size), top + int(size * 0.6)), ink, -1)
    return tag


def tags(table: Floats, rng: Generator, unit: float) -> Floats:
    """The table with small oblongs that carry print or slots: plugs, erasers, tiles and labels."""
    side = table.shape[0]
    for _ in range(rng.integers(2, 9)):
        tag = cv2.cvtColor(_tag(rng, unit), cv2.COLOR_BGR2BGRA).astype(np.float32) / 255
        turn = cv2.getRotationMatrix2D((0, 0), rng.uniform(0, 360), 1)
        turn[:, 2] = rng.uniform(0.1, 0.9, 2) * side
        laid = cv2.warpAffine(tag, turn, (side, side))
        shadow = cv2.blur(np.roll(laid[..., 3], (3, 2), (0, 1)), (5, 5)) * rng.uniform(0, 0.8)
        table = np.asarray(table * ((1 - shadow) * (1 - laid[..., 3]))[..., None] + laid[..., :3], np.float32)
    return table


def inscribe(table: Floats, rng: Generator, unit: float) -> Floats:
    """The table with large numbers, letters and icons printed on it, some of them in boxes or rings."""
    side = table.shape[0]
    for _ in range(rng.integers(2, 8)):
        mask, frame = legend(rng), rng.random()
        size = len(mask)
        if frame < 0.25:
            cv2.rectangle(mask, (3, 3), (size - 4, size - 4), 255, int(rng.integers(1, 6)))
        elif frame < 0.35:
            cv2.circle(mask, (size // 2, size // 2), size // 2 - 4, 255, int(rng.integers(1, 6)))
        turn = cv2.getRotationMatrix2D((0, 0), rng.uniform(0, 360), unit * spread(rng, 0.7, 1.8) / size)
        turn[:, 2] = rng.uniform(0.1, 0.9, 2) * side
        cover = cv2.warpAffine(cv2.blur(mask, (3, 3)), turn, (side, side))[..., None] / np.float32(255)
        table = table + cover * (np.array(any_colour(rng), np.float32) - table)
    return table


def gleam(table: Floats, rng: Generator, unit: float) -> Floats:
    """The table with a lamp's sheen on it, in soft patches that bring out its grain."""
    side = table.shape[0]
    places = np.arange(side, dtype=np.float32)
    glitter = np.exp(noise(rng, (side, side), rng.uniform(1.2, 3)) * spread(rng, 0.03, 0.6))
    for _ in range(rng.integers(1, 5)):
        (x, y), width = rng.uniform(0, side, 2), unit * spread(rng, 0.15, 1)
        across, down = (places - x) / width, (places - y) / (width * spread(rng, 0.5, 2))
        sheen = np.exp(-(across[None] ** 2) - down[:, None] ** 2) * glitter * spread(rng, 0.15, 0.9)
        table = table + sheen[..., None] * np.array(hsv(0.11, rng.uniform(0, 0.5), 1))
    return np.clip(table, 0.02, 1).astype(np.float32)


def scribble(table: Floats, rng: Generator, unit: float) -> Floats:
    """The table with cables, pen strokes, crumbs, holes and stickers on it."""
    sheet = cv2.convertScaleAbs(table, alpha=255)
    for _ in range(rng.integers(1, 9)):
        ink = [channel * 255 for channel in any_colour(rng)]
        start, kind = rng.uniform(0, table.shape[0], 2), rng.integers(5)
        if kind == 0:
            heading = np.cumsum(rng.normal(rng.normal(0, 0.15), 0.2, 60)) + rng.uniform(0, 7)
            steps = np.column_stack([np.cos(heading), np.sin(heading)]) * unit * spread(rng, 0.05, 0.4)
            line = (start + np.cumsum(steps, axis=0)).astype(np.int32)
            cv2.polylines(sheet, [line], False, ink, int(unit * spread(rng, 0.02, 0.35)) + 1, cv2.LINE_AA)
        elif kind == 1:
            reach, size = unit * spread(rng, 0.3, 4), unit * spread(rng, 0.02, 0.12)
            for spot in rng.normal(start, reach, (int(spread(rng, 1, 60)), 2)).astype(int):
                cv2.circle(sheet, spot.tolist(), int(size * rng.uniform(0.6, 1.4)), ink, -1, cv2.LINE_AA)
        elif kind == 2:
            weight = int(rng.choice([-1, -1, 2, 4]))
            cv2.circle(sheet, start.astype(int).tolist(), int(unit * spread(rng, 0.1, 1)), ink, weight, 16)
        else:
            outline = rng.normal(start, unit * spread(rng, 0.3, 3), (rng.integers(3, 6), 2))
            cv2.fillConvexPoly(sheet, cv2.convexHull(outline.astype(np.int32)), ink, cv2.LINE_AA)
    return sheet.astype(np.float32) / np.float32(255)


def draw_hand(
    picture: NDArray[np.uint8],
    palm: tuple[float, float],
    heading: float,
    unit: float,
    skin: tuple[float, float, float] = SKIN,
    fan: float = 14.0,
) -> NDArray[np.uint8]:
    """The picture with a hand over it, whose fingers point `heading` degrees clockwise from the right."""

    def reach(degrees: float, edges: float) -> tuple[int, int]:
        angle = np.radians(heading + degrees)
        return int(palm[0] + np.cos(angle) * edges * unit), int(palm[1] + np.sin(angle) * edges * unit)

    mask, nails = np.zeros((2, *picture.shape[:2]), np.uint8)
    cv2.line(mask, reach(0, 0), reach(180, 30), 255, int(unit * 3.2), cv2.LINE_AA)
    cv2.circle(mask, reach(0, 0), int(unit * 2.2), 255, -1, cv2.LINE_AA)
    for finger, length in ((-1.5, 5.0), (-0.5, 5.9), (0.5, 6.2), (1.5, 5.7), (4.5, 4.2)):
        cv2.line(
            mask, reach(finger * 25, 1.6), reach(finger * fan, length), 255, int(unit * 0.95), cv2.LINE_AA
        )
        nail = reach(finger * fan, length - 0.15), reach(finger * fan, length + 0.1)
        cv2.line(nails, *nail, 255, int(unit * 0.55), cv2.LINE_AA)
    width = int(unit * 0.7) | 1
    bulge = cv2.blur(mask, (width, width)).astype(np.float32)[..., None] / 255
    flesh = np.array(skin, np.float32) * 255 * (0.3 + 0.7 * bulge) + nails[..., None] * np.float32(0.1)
    cover = mask[..., None] / np.float32(255)
    return np.clip(picture * (1 - 0.7 * bulge) * (1 - cover) + flesh * cover, 0, 255).astype(np.uint8)
