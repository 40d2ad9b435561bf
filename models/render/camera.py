"""A pinhole camera that looks at the table's origin."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from models.render.bodies import Vector, rotation


@dataclass(frozen=True)
class Camera:
    width: int
    height: int
    position: Vector
    matrix: Vector
    """Takes a direction from `position` to homogeneous pixels; its last row measures depth."""
    focal: float

    @classmethod
    def looking_down(
        cls,
        width: int,
        height: int,
        die_size: float,
        distance: float,
        tilt: float = 0.0,
        roll: float = 0.0,
        stretch: float = 1.0,
    ) -> Camera:
        """An edge at the origin spans `die_size` pixels. `stretch` is a pixel's width over its height."""
        axes = rotation((0, 0, 1), roll) @ np.diag([1.0, -1.0, -1.0]) @ rotation((1, 0, 0), -tilt)
        focal, root = die_size * distance, np.sqrt(stretch)
        lens = np.array([[focal / root, 0, width / 2], [0, focal * root, height / 2], [0, 0, 1]])
        return cls(width, height, -axes[2] * distance, lens @ axes, focal)

    def project(self, points: Vector) -> Vector:
        seen = (points - self.position) @ self.matrix.T
        return seen[..., :2] / np.maximum(seen[..., 2:], 1e-3)

    def pixels_per_edge(self, point: Vector) -> float:
        return self.focal / float((point - self.position) @ self.matrix[2])

    def point_at(self, x: float, y: float, z: float = 0.0) -> Vector:
        """The point at height `z` that is seen at a pixel."""
        ray = np.linalg.solve(self.matrix, [x, y, 1.0])
        return self.position + ray * (z - self.position[2]) / min(ray[2], -1e-3)
