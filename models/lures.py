"""Collect the detector's false proposals for the classifier: python -m models.lures WORK SHELVES"""

from __future__ import annotations

import argparse
import json
from dataclasses import astuple
from pathlib import Path

import cv2
import numpy as np

from companion.vision.crops import Pyramid, Spot
from companion.vision.detector import Detector
from models.classifier_lessons import Lure, is_die
from models.shelf import read_shelves

PHOTO_SIDES = (416, 160)  # pixels; photos are few, so each is searched at several scales
SCENE_SCALES = (0.3, 0.45, 0.7, 1.0)
MOST_A_PICTURE = 8  # so that a few busy tables do not fill the list


def find_lures(work: Path, pattern: str) -> None:
    detector, rng = Detector(work), np.random.default_rng(0)
    for shelf in sorted(work.glob(f"{pattern}.json")):
        found = []
        for number, example in enumerate(read_shelves(work, shelf.stem)):
            pyramid = Pyramid(example.picture)
            scales = [float(rng.choice(SCENE_SCALES))]
            if example.source != "rendered":
                scales = [side / max(pyramid.width, pyramid.height) for side in PHOTO_SIDES]
            proposals = [proposal for scale in scales for proposal in detector.propose(pyramid, scale)]
            false = sorted(
                (p for p in proposals if not is_die(p.spot, example.marks)), key=lambda p: -p.score
            )
            found += [(number, *astuple(proposal.spot)) for proposal in false[:MOST_A_PICTURE]]
        shelf.with_suffix(".lures").write_text(json.dumps(found))
        print(f"{shelf.stem}: {len(found)} lures", flush=True)


def read_lures(work: Path) -> list[Lure]:
    lures = []
    for listing in sorted(work.glob("*.lures")):
        examples = read_shelves(work, listing.stem)
        lures += [(examples[number], Spot(*spot)) for number, *spot in json.loads(listing.read_text())]
    return lures


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("work", type=Path)
    parser.add_argument("shelves", help="a pattern such as 'scenes-*'")
    args = parser.parse_args()
    cv2.setNumThreads(1)
    find_lures(args.work, args.shelves)
