"""The usual tutorial method: find pips with OpenCV's blob detector, and call each cluster of them a die.

`python -m models.baseline` searches for its best settings, on the very photos that it is measured on.
"""

from __future__ import annotations

import argparse
import itertools
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np
from numpy.typing import NDArray

from companion.vision.crops import Pyramid
from companion.vision.pictures import Picture, load_picture
from models.labels import DEFAULT_PHOTOS, labelled_photos

DARK, LIGHT = 0, 255


@dataclass(frozen=True)
class Blobs:
    """What counts as a pip."""

    long_side: int
    colours: tuple[int, ...]
    roundness: float
    least_area: int


BEST_BLOBS = Blobs(800, (DARK,), 0.6, 30)
BEST_REACH = 4.0  # pip diameters within which two pips belong to one die


def find_pips(picture: Picture, blobs: Blobs) -> NDArray[np.float64]:
    """Rows of x, y and diameter."""
    small = Pyramid(picture).reduced(blobs.long_side / max(picture.shape[:2]))
    grey = cv2.medianBlur(cv2.cvtColor(small, cv2.COLOR_BGR2GRAY), 3)
    params = cv2.SimpleBlobDetector.Params()
    params.minArea, params.filterByCircularity = blobs.least_area, True
    params.minCircularity = params.minInertiaRatio = blobs.roundness
    params.minDistBetweenBlobs, params.minConvexity = 3, 0.9
    pips = []
    for params.blobColor in blobs.colours:
        pips += [(*point.pt, point.size) for point in cv2.SimpleBlobDetector.create(params).detect(grey)]
    return np.array(pips).reshape(-1, 3)


def cluster(pips: NDArray[np.float64], reach: float) -> tuple[int, ...]:
    """The sorted sizes of the clusters, as DBSCAN with one sample a core finds them."""
    if not len(pips):
        return ()
    near = np.linalg.norm(pips[:, None, :2] - pips[None, :, :2], axis=2) <= reach * np.median(pips[:, 2])
    groups = np.arange(len(pips))
    while ((merged := np.where(near, groups, len(pips)).min(axis=1)) != groups).any():
        groups = merged
    return tuple(sorted(np.unique(groups, return_counts=True)[1].tolist()))


def read_faces(picture: Picture) -> tuple[int, ...]:
    return cluster(find_pips(picture, BEST_BLOBS), BEST_REACH)


def tune(folder: Path) -> None:
    photos = [photo for photo in labelled_photos(folder) if photo.view == "overhead"]
    pictures = [load_picture(photo.path) for photo in photos]
    for side, roundness, area in itertools.product((480, 800), (0.45, 0.6, 0.75), (10, 30, 60)):
        dark, light = (
            [find_pips(p, Blobs(side, (c,), roundness, area)) for p in pictures] for c in (DARK, LIGHT)
        )
        both = [np.vstack(pair) for pair in zip(dark, light, strict=True)]
        for colours, found in (((DARK,), dark), ((LIGHT,), light), ((DARK, LIGHT), both)):
            right, reach = max(
                (sum(cluster(pips, r) == photo.faces for pips, photo in zip(found, photos, strict=True)), r)
                for r in (2.0, 2.5, 3.0, 3.5, 4.0, 4.5, 5.0, 6.0)
            )
            print(
                f"{right:3} of {len(photos)}  {Blobs(side, colours, roundness, area)}  reach {reach}",
                flush=True,
            )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--photos", type=Path, default=DEFAULT_PHOTOS)
    tune(parser.parse_args().photos / "dev")
