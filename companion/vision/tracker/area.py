"""The part of the picture in which dice count."""

from dataclasses import dataclass

import cv2
import numpy as np

from companion.vision.pictures import Picture
from companion.vision.reading import Point, Reading
from companion.vision.tracker.masks import Mask
from companion.vision.tracker.small_frame import SmallFrame


@dataclass(frozen=True)
class RollArea:
    corners: tuple[Point, ...] = ()  # shares of the frame; fewer than three mean all of it

    def mask(self, small: SmallFrame) -> Mask:
        height, width = small.shape
        if len(self.corners) < 3:
            return np.ones((height, width), bool)
        outline = np.round(np.multiply(self.corners, (width, height))).astype(np.int32)
        return np.asarray(cv2.fillPoly(np.zeros((height, width), np.uint8), [outline], (1,))).view(bool)

    def keep(self, reading: Reading, picture: Picture) -> Reading:
        """Only the dice whose centres are inside."""
        if len(self.corners) < 3:
            return reading
        outline = np.multiply(self.corners, picture.shape[1::-1]).astype(np.float32)
        return reading.within(lambda centre: cv2.pointPolygonTest(outline, centre, False) >= 0)
