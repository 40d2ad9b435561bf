"""How the camera has moved: a hand-held phone, or a bumped stand."""

from dataclasses import replace
from functools import cached_property
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from companion.vision.pictures import Picture
from companion.vision.reading import Die
from companion.vision.tracker.masks import Mask, as_bytes
from companion.vision.tracker.outlines import ALIKE, Outlines, Shift, reduced
from companion.vision.tracker.small_frame import SmallFrame

NO_SHIFT: Shift = np.eye(3)
CORNERS = 40  # followed from picture to picture
FEWEST = 6  # that must agree
SPREAD = 0.25  # share of the picture that they must span, or they are one sliding thing and not the view
FAINTEST_CORNER = 2e-4  # OpenCV's corner strength; below it lies the noise of a plain table
SLIGHT = 0.3  # pixels: not worth the blur that shifting a picture brings
FEWEST_OUTLINES = 3  # cells; a lone die has this many
LEAST_GAIN = 0.004  # of mean likeness, gained by a shift; less is fitted to noise
RECOGNISED = 0.3  # share of the outlines that must be found again
MOST_SPOILT = 0.25  # of what a shift mends, that it may spoil elsewhere; with more, a thing has moved
MOST_WARP = 0.12  # of turning or zooming; more than this is a wrong match


def _texture(levels: Picture) -> Picture:
    """Grey with the light taken out, as optical flow assumes that brightness stays the same."""
    grey = cv2.cvtColor(levels, cv2.COLOR_BGR2GRAY)
    return as_bytes(cv2.addWeighted(grey, 2, cv2.blur(grey, (17, 17)), -2, 128))


class Landmarks:
    """The corners and outlines in one small frame, to be found again in later ones."""

    def __init__(self, small: SmallFrame, avoid: Mask, spread: float = SPREAD) -> None:
        self._levels = small.levels
        self._avoid = avoid
        self._spread = spread

    @cached_property
    def _picture(self) -> Picture:
        return _texture(self._levels)

    @cached_property
    def _corners(self) -> NDArray[np.float32]:
        plain = cv2.cornerMinEigenVal(self._picture, 5) < FAINTEST_CORNER
        usable = (~(plain | self._avoid)).view(np.uint8)
        found = cv2.goodFeaturesToTrack(self._picture, CORNERS, 0.005, 14, mask=usable, blockSize=5)
        return np.asarray([] if found is None else found, np.float32).reshape(-1, 2)

    @cached_property
    def _outlines(self) -> tuple[Outlines, Outlines]:
        return Outlines(self._levels, self._avoid, 1), Outlines(self._levels, self._avoid, 2)

    def find(self, small: SmallFrame, guess: Shift) -> Shift | None:
        """None if too little of the view can be recognised."""
        shift = self.by_corners(small, guess)
        return self._by_outlines(small, guess) if shift is None else shift

    def improved(self, small: SmallFrame, guess: Shift, most: float) -> Shift:
        """The guess, mended by no more than so many pixels."""
        shift, places = self._by_outlines(small, guess), self._outlines[0].places
        near = shift is not None and np.abs(_apply(shift, places) - _apply(guess, places)).max() <= most
        return shift if near and shift is not None else guess

    def _by_outlines(self, small: SmallFrame, guess: Shift) -> Shift | None:
        (fine, coarse), later = self._outlines, reduced(small.levels, 1)
        if len(fine.places) < FEWEST_OUTLINES:
            return None
        shift = fine.refine(later, coarse.refine(reduced(small.levels, 2), guess))
        before, after = fine.likeness(later, guess), fine.likeness(later, shift)
        gains = np.maximum(after, ALIKE) - np.maximum(before, ALIKE)
        mended, spoilt = gains.clip(min=0).sum(), -gains.clip(max=0).sum()
        if gains.mean() < LEAST_GAIN or spoilt > MOST_SPOILT * mended or _is_warped(shift, guess):
            shift, after = guess, before
        agreeing = fine.places[after > ALIKE]
        return shift if len(agreeing) >= RECOGNISED * len(after) and self._are_spread(agreeing) else None

    def _are_spread(self, places: NDArray[np.number]) -> bool:
        return bool(np.ptp(places, axis=0).max() >= self._spread * max(self._levels.shape[:2]))

    def by_corners(self, small: SmallFrame, guess: Shift) -> Shift | None:
        """They reach farther than outlines, and an arm has too few to be taken for the view."""
        corners = self._corners
        if len(corners) < FEWEST:
            return None
        expected = _apply(guess, corners).astype(np.float32)
        seen, followed, _ = cv2.calcOpticalFlowPyrLK(
            self._picture,
            _texture(small.levels),
            corners,
            expected.copy(),
            winSize=(15, 15),
            criteria=(cv2.TERM_CRITERIA_COUNT | cv2.TERM_CRITERIA_EPS, 10, 0.05),
            flags=cv2.OPTFLOW_USE_INITIAL_FLOW,
        )
        good = followed.ravel() == 1
        corners, seen, expected = corners[good], seen[good], expected[good]
        if len(corners) < FEWEST:
            return None
        if np.mean(np.abs(seen - expected).max(axis=1) < SLIGHT) > 0.5:
            return guess
        fit, agree = cv2.estimateAffinePartial2D(corners, seen, ransacReprojThreshold=0.7, maxIters=100)
        if fit is None or _is_warped(fit, guess):
            return None
        agreeing = corners[agree.ravel() == 1]
        if len(agreeing) < max(FEWEST, 0.4 * len(self._corners)):
            return None
        return np.vstack([fit, (0, 0, 1)]).astype(np.float64) if self._are_spread(agreeing) else None


def _is_warped(shift: NDArray[Any], guess: Shift) -> bool:
    return bool(np.abs(shift[:2, :2] - guess[:2, :2]).max() > MOST_WARP)


def _apply(shift: Shift, points: NDArray[Any]) -> NDArray[np.floating]:
    return points @ shift[:2, :2].T + shift[:2, 2]


def between(then: Shift, now: Shift) -> Shift:
    return np.asarray(now @ np.linalg.inv(then), np.float64)


def _is_none(shift: Shift) -> bool:
    return bool(np.abs(shift - NO_SHIFT).max() < 1e-6)


def shifted(colours: Picture, shift: Shift, beyond: Picture) -> Picture:
    """What has come into view at the sides is taken from ``beyond``."""
    if _is_none(shift):
        return colours
    size = colours.shape[1], colours.shape[0]
    return as_bytes(
        cv2.warpAffine(colours, shift[:2], size, beyond.copy(), borderMode=cv2.BORDER_TRANSPARENT)
    )


def carried(die: Die, shift: Shift, scale: float) -> Die:
    """A die in the frame's pixels, where it is seen after the shift."""
    if _is_none(shift):
        return die
    centre = np.array(die.centre)
    x, y = (_apply(shift, centre * scale) / scale - centre).tolist()
    x0, y0, x1, y1 = die.box
    return replace(die, box=(x0 + x, y0 + y, x1 + x, y1 + y))
