"""The shapes of dice with 4, 8, 10, 12 and 20 sides."""

from __future__ import annotations

import itertools
from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray

GOLDEN = (1 + 5**0.5) / 2
SIDES = (4, 8, 10, 12, 20)


@dataclass(frozen=True)
class Polyhedron:
    """It fills a sphere of radius 1, and rests on a face with z up."""

    facets: NDArray[np.float64]
    """For each face: its normal, and the right and up of its print, scaled so that this spans -1 to 1."""
    inradius: float
    vertices: NDArray[np.float64]


def _normals(sides: int) -> NDArray[np.float64]:
    cube = np.array(list(itertools.product((-1.0, 1.0), repeat=3)))

    def cycled(a: float, b: float) -> list[NDArray[np.float64]]:
        return [np.roll([0, a * y, b * z], turn) for y in (-1, 1) for z in (-1, 1) for turn in range(3)]

    if sides == 10:
        turns = np.arange(10) * np.pi / 5
        return np.column_stack([np.cos(turns), np.sin(turns), 0.88 * (-1.0) ** np.arange(10)])
    if sides == 12:
        return np.array(cycled(1, GOLDEN))
    if sides == 20:
        return np.array([*cube, *cycled(1 / GOLDEN, GOLDEN)])
    return cube if sides == 8 else cube[cube.prod(axis=1) > 0]


@cache
def polyhedron(sides: int) -> Polyhedron:
    normals = _normals(sides)
    normals /= np.linalg.norm(normals, axis=1, keepdims=True)
    across = np.cross(normals[0], (0.3, 0.5, 0.8))
    across /= np.linalg.norm(across)
    normals = normals @ np.array([across, np.cross(across, normals[0]), -normals[0]]).T
    triples = np.array(list(itertools.combinations(normals, 3)))
    meetings = np.linalg.inv(triples[np.abs(np.linalg.det(triples)) > 1e-6]).sum(axis=2)
    vertices = np.unique(meetings[(meetings @ normals.T).max(axis=1) < 1.001].round(4), axis=0)
    inradius = 1 / float(np.linalg.norm(vertices, axis=1).max())
    facets = []
    for normal in normals:
        corners = (vertices[vertices @ normal > 0.999] - normal) * inradius
        reaches = np.linalg.norm(corners, axis=1)
        up = corners[reaches.argmax()] / reaches.max()
        half = reaches.mean() * np.cos(np.pi / len(corners))
        facets.append([normal, np.cross(up, normal) / half, up / half])
    return Polyhedron(np.array(facets), inradius, vertices * inradius)
