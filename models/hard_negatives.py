"""Collects the places where the detector sees a die and there is none, for the classifier to learn from."""

from __future__ import annotations

import json
from dataclasses import astuple
from pathlib import Path

import numpy as np

from companion.vision.crops import Pyramid, Spot
from companion.vision.detector import Detector
from models.labels import Example
from models.shelf import read_shelves

PHOTO_SIDES = (416, 160)  # pixels; photos are few, so each is searched at several scales
SCENE_SCALES = (0.3, 0.45, 0.7, 1.0)
LEAST_SCORE = 0.14  # lower than the reader looks
MOST_A_PICTURE = 8  # so that a few busy tables do not fill the list

Negative = tuple[Example, Spot]


def find_hard_negatives(shelf: Path, weights: Path) -> None:
    """List them in a file beside the shelf."""
    detector, rng, found = Detector(weights), np.random.default_rng(0), []
    for number, example in enumerate(read_shelves(shelf.parent, shelf.name)):
        pyramid = Pyramid(example.picture)
        scales = [float(rng.choice(SCENE_SCALES))]
        if example.source != "rendered":
            scales = [side / max(pyramid.width, pyramid.height) for side in PHOTO_SIDES]
        proposals = [
            proposal for scale in scales for proposal in detector.propose(pyramid, scale, LEAST_SCORE)
        ]
        false = sorted((p for p in proposals if not example.has_die_at(p.spot)), key=lambda p: -p.score)
        found += [(number, *astuple(proposal.spot)) for proposal in false[:MOST_A_PICTURE]]
    shelf.with_suffix(".negatives").write_text(json.dumps(found))


def read_hard_negatives(work: Path) -> list[Negative]:
    negatives = []
    for listing in sorted(work.glob("*.negatives")):
        examples = read_shelves(work, listing.stem)
        negatives += [(examples[number], Spot(*spot)) for number, *spot in json.loads(listing.read_text())]
    return negatives
