"""Pieces from other games, which carry pips or numbers and are not six-sided dice."""

from __future__ import annotations

from dataclasses import replace

import numpy as np
from numpy.random import Generator

from models.render.bodies import Body, Style, Vector, rotation
from models.render.polyhedra import polyhedron
from models.render.prints import blank, domino, legend, numerals, playing_card
from models.render.styles import numeral_style, random_style, recoloured
from models.render.surfaces import hsv, spread
from models.render.typefaces import Mask


def _polyhedral_die(rng: Generator, place: Vector) -> Body:
    sides = int(rng.choice([4, 8, 8, 10, 10, 10, 12, 12, 20, 20]))
    shape, radius, style = polyhedron(sides), rng.uniform(0.62, 0.95), numeral_style(rng)
    step = 10 if sides == 10 and rng.random() < 0.25 else 1
    texts = [str(number * step) for number in rng.permutation(sides) + (sides != 10)]
    return Body(
        np.array([place[0], place[1], shape.inradius * radius]),
        replace(style, corner_radius=rng.uniform(0.92, 1.0), edge_radius=spread(rng, 0.02, 0.1)),
        rotation((0, 0, 1), rng.uniform(0, 360)),
        (radius,) * 3,
        shape=shape,
        prints=numerals(texts, style.symbol_seed, (0.45, 0.8)),
    )


def _slab(rng: Generator, place: Vector, style: Style, half: tuple[float, float, float], top: Mask) -> Body:
    turned, none = rotation((0, 0, 1), rng.uniform(0, 360)), blank()
    style = replace(style, corner_radius=9.0, translucency=0.0, clarity=0.0, ring=0.0, red_faces=())
    centre = np.array([place[0], place[1], half[2]])
    return Body(centre, style, turned, half, prints=[none, none, none, none, top, none])


def random_piece(rng: Generator, place: Vector) -> list[Body]:
    """A polyhedral die, a domino, a playing card, or a numbered tile, token or card."""
    kind, style = rng.random(), recoloured(random_style(rng), rng)
    if kind < 0.52:
        return [_polyhedral_die(rng, place)]
    if kind < 0.65:
        half = rng.uniform(0.45, 0.7)
        style = replace(style, edge_radius=spread(rng, 0.15, 0.7), veining=0.0)
        return [_slab(rng, place, style, (2 * half, half, half * rng.uniform(0.2, 0.4)), domino(rng))]
    half = spread(rng, 0.4, 1.1)
    if kind < 0.78:
        ink = hsv(0, 0.9, 0.8) if rng.random() < 0.5 else hsv(0, 0, 0.1)
        paper = Style(colour=hsv(0.12, rng.uniform(0, 0.15), 0.92), pip_colour=ink, gloss=0.1, pip_depth=0.0)
        return [_slab(rng, place, paper, (half, half * 1.43, 0.012), playing_card(rng))]
    style = replace(style, pip_depth=0.0)
    if kind < 0.88:
        token = _slab(rng, place, style, (half, half, spread(rng, 0.02, 0.15)), legend(rng))
        return [replace(token, cylinder=True)]
    return [
        _slab(rng, place, style, (half, half * rng.uniform(1.3, 1.7), spread(rng, 0.01, 0.1)), legend(rng))
    ]


def printed_spots(piece: Body) -> list[tuple[Vector, float]]:
    """Where on a piece something could pass for a die's top face, and that face's edge."""
    width, length, height = piece.half
    if piece.shape:
        return [(piece.centre + np.array([0, 0, piece.shape.inradius * height]), 1.2 * width)]
    top = piece.centre + np.array([0, 0, height])
    if width > 1.5 * length:
        return [(top + piece.rotation[:, 0] * side * length, 2 * length) for side in (-1, 1)]
    return [(top, width + length)]
