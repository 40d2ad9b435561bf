"""Renders a shelf of training scenes."""

from __future__ import annotations

from pathlib import Path

import cv2
import numpy as np

from companion.vision.pictures import Picture
from models.labels import labelled_photos
from models.render.scatter import random_scene
from models.shelf import write_shelf

BACKDROP_SIDE = 200  # pixels
BACKDROP_MARGIN = 55  # pixels kept clear around a box, since some boxes cover only the pips
BACKDROP_CONTRAST = 9  # grey levels of deviation; plainer patches add nothing to the procedural tables


def backdrops(photos: Path, rng: np.random.Generator) -> list[Picture]:
    """Patches of the training photos that hold no dice."""
    patches = []
    for photo in labelled_photos(photos / "train"):
        if photo.author == "cup" or (photo.author != "tray" and rng.random() < 0.6):
            continue
        picture = np.asarray(cv2.imread(str(photo.path)), np.uint8)
        boxes = np.array([box for _, box in photo.boxes])
        for _ in range(6):
            corner = rng.integers(0, np.array(picture.shape[1::-1]) - BACKDROP_SIDE)
            low, high = corner - BACKDROP_MARGIN, corner + BACKDROP_SIDE + BACKDROP_MARGIN
            patch = picture[corner[1] :, corner[0] :][:BACKDROP_SIDE, :BACKDROP_SIDE]
            clear = not ((boxes[:, 2:] > low) & (boxes[:, :2] < high)).all(axis=1).any()
            if clear and patch[..., 1].std() > BACKDROP_CONTRAST:
                patches.append(patch.copy())
    return patches


def make_scenes(shelf: Path, photos: Path, seeds: range, kind: str) -> None:
    tables = backdrops(photos, np.random.default_rng(seeds.start))
    write_shelf(shelf, (random_scene(seed, tables, kind) for seed in seeds))
