"""A fixed camera over one table, for fixtures and films."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from models.render.bodies import Body, Placed, die_faces, resting_height, rotation
from models.render.camera import Camera
from models.render.scene import Lamp, Scene, render
from models.render.sensor import develop
from models.render.surfaces import SURFACES, Floats


@dataclass(frozen=True)
class Overhead:
    width: int = 640
    height: int = 480
    die_size: float = 44.0
    surface: str = "felt"
    """One of `surfaces.SURFACES`; `seed` picks its colours and pattern."""
    seed: int = 0
    lamp: Lamp = field(default_factory=Lamp)
    tilt: float = 0.0

    @cached_property
    def camera(self) -> Camera:
        distance = 1.1 * max(self.width, self.height) / self.die_size  # a 50 degree lens
        return Camera.looking_down(self.width, self.height, self.die_size, distance, self.tilt)

    @cached_property
    def table(self) -> Floats:
        rng = np.random.default_rng(self.seed)
        return np.clip(SURFACES[self.surface](rng, (self.height, self.width), self.die_size), 0, 1)

    def render(self, dice: Sequence[Placed], clutter: Sequence[Body] = ()) -> NDArray[np.uint8]:
        bodies = [*map(self._body, dice), *clutter]
        return develop(render(Scene(self.camera, self.table, bodies, self.lamp))[0])

    def _body(self, die: Placed) -> Body:
        turned = rotation((0, 0, 1), die.turn) @ rotation((1, 0, 0), die.lean)
        to_top = turned[:, 2] / 2
        top = self.camera.point_at(die.x, die.y, resting_height(1, die.lean) + die.lift + to_top[2])
        faces = die_faces(die.face or 6, symbol_for=None if die.face else 6)
        return Body(top - to_top, die.style, turned, faces=faces, is_die=True)
