"""The colours of a die's top face."""

from __future__ import annotations

import numpy as np

from companion.vision.crops import Floats
from companion.vision.pictures import Picture

DARK_FLOOR = 25.0  # grey levels; differences among darker shades mean little
SAME_COLOUR = 0.25  # in each channel, as a difference of logarithms
LEAST_BARE = 0.25  # of a face; a logo may cover the rest
BURNT_OUT = 245  # grey levels


class Paint:
    def __init__(self, face: Picture) -> None:
        self._pixels = face.reshape(-1, 3)
        self._shades = np.log(self._pixels + np.float32(DARK_FLOOR))
        self.colour: Floats = np.sort(self._shades, axis=0)[len(self._shades) // 2]  # the median, sooner

    def shows(self, colour: Floats) -> bool:
        """Whether the face could be of this colour, apart from what is printed on it."""
        blue, green, red = (np.abs(self._shades - colour) < SAME_COLOUR).T
        return int(np.count_nonzero(blue & green & red)) >= LEAST_BARE * len(red)

    @property
    def glare(self) -> float:
        """The share of the face that is burnt out."""
        return float(np.mean(self._pixels.min(axis=1) >= BURNT_OUT))
