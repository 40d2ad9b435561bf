"""Shelve the training photos with uniform marks.

The sets' boxes cover the whole die, its top face or only its pips. The classifier trained so far moves
each to the top face's centre and sizes it; the faces stay those of the authors.
"""

from __future__ import annotations

import statistics
from collections import Counter
from pathlib import Path

from companion.vision.classifier import NOT_A_DIE, Classifier, Opinion
from companion.vision.crops import Pyramid, Spot, View
from companion.vision.pictures import load_picture
from companion.vision.reader import Reader
from companion.vision.reading import Box
from models.labels import Example, Mark, Photo, labelled_photos
from models.overprint import overprinted
from models.shelf import write_shelf

EDGE_PER_BOX = {"byler": 0.75, "cup": 0.8, "tray": 0.7, "matteo": 1.2, "roboflow": 0.9, "translucent": 0.9}
"""A first guess at a die's edge, from the longer side of its box."""
PIPS_ONLY = "matteo"
LEAST_PIPS_ONLY_EDGE = 45  # pixels; the box of a 1 in that set says nothing about the die's size
NOISY = "tray"
DISPUTED = 0.03  # the classifier's chance for a label in the noisy set, below which it is not learnt
LARGEST_EDGE = 56  # pixels; photos with larger dice are stored reduced


def _settle(classifier: Classifier, pyramid: Pyramid, spot: Spot) -> Opinion:
    for mirrored in (False, True, False):
        opinion = classifier.look(pyramid, spot, View(mirrored=mirrored))
        spot = opinion.spot
    return opinion


def _mark(classifier: Classifier, pyramid: Pyramid, photo: Photo, face: int, box: Box) -> Mark:
    x0, y0, x1, y1 = box
    edge = max(x1 - x0, y1 - y0) * EDGE_PER_BOX[photo.author]
    if photo.author == PIPS_ONLY:
        edge = max(edge, LEAST_PIPS_ONLY_EDGE)
    guess = Spot((x0 + x1) / 2, (y0 + y1) / 2, edge)
    tries = [_settle(classifier, pyramid, Spot(guess.x, guess.y, edge * factor)) for factor in (0.85, 1.2)]
    near = [o for o in tries if o.spot.distance(guess) < 0.45 * edge and 0.6 < o.spot.size / edge < 1.7]
    best = max(near, key=lambda o: o.chances[face] - o.chances[NOT_A_DIE], default=None)
    if best is None or best.chances[NOT_A_DIE] > 0.5:
        return Mark(guess.x, guess.y, edge, Mark.UNREADABLE if photo.author == NOISY else face)
    if photo.author == NOISY and best.chances[face] < DISPUTED:
        face = Mark.UNREADABLE
    return Mark(best.spot.x, best.spot.y, best.spot.size, face, False, *best.slant)


def _example(photo: Photo, classifier: Classifier, reader: Reader) -> Example:
    picture = load_picture(photo.path)
    pyramid = Pyramid(picture)
    marks = [_mark(classifier, pyramid, photo, face, box) for face, box in photo.boxes]
    edge = statistics.median(mark.size for mark in marks)
    if photo.author == NOISY:  # some of its dice have no label, and must not be learnt as table
        for die in reader.read(picture, edge).dice:
            spot = Spot(*die.centre, die.size)
            if (
                all(spot.distance(Spot(m.x, m.y, m.size)) > 0.8 * edge for m in marks)
                and die.sure
                and die.size > 0.7 * edge
            ):
                marks.append(Mark(spot.x, spot.y, spot.size, Mark.UNREADABLE))
    scale = min(1.0, LARGEST_EDGE / edge)
    marks = [
        Mark(m.x * scale, m.y * scale, m.size * scale, m.face, False, m.slant_x, m.slant_y) for m in marks
    ]
    return Example(pyramid.reduced(scale), marks, photo.author)


def prepare_photos(shelf: Path, photos: Path, weights: Path, seed: int) -> None:
    """Also shelve the overprinted dice, beside the photos."""
    classifier, reader = Classifier(weights), Reader(weights)
    examples = [_example(photo, classifier, reader) for photo in labelled_photos(photos / "train")]
    write_shelf(shelf.with_name("overprints"), overprinted(examples, seed))
    write_shelf(shelf, examples)
    skipped = Counter(e.source for e in examples for m in e.marks if m.face == Mark.UNREADABLE)
    print(f"{len(examples)} photos; dice that are not learnt: {dict(skipped)}")
