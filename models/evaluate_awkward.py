"""Measure the reader on rendered dice of kinds that the photos lack: python -m models.evaluate_awkward"""

from __future__ import annotations

import argparse
import cmath
import math
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np

from companion.vision.network import WEIGHTS
from companion.vision.pictures import Picture
from companion.vision.reader import Reader
from models.render.bodies import Body, Placed
from models.render.overhead import Overhead
from models.render.pieces import random_piece
from models.render.styles import numeral_style, random_style

SCENES = 100  # of each kind, so that counts are percentages
MIDDLE = 240 + 180j
CORNERS = (70 + 70j, 400 + 80j, 80 + 290j, 400 + 280j)
BLOCK = [complex(column, row) for column in (-1, 0, 1) for row in (-0.5, 0.5)]
TOUCHING = 1.07  # edges between the top faces' centres, which are nearer to the camera than the table
OVERHANG = 0.35  # edges


def _arrangements(rng: np.random.Generator, edge: float) -> dict[str, list[Placed]]:
    style, turn = random_style(rng), rng.uniform(0, 90)

    def die(at: complex, turn: float, lean: float = 0.0, lift: float = 0.0) -> Placed:
        return Placed(int(rng.integers(1, 7)), at.real, at.imag, turn, style, lean, lift)

    flat = [die(corner, rng.uniform(0, 90)) for corner in CORNERS]
    step = cmath.rect(TOUCHING * edge, -math.radians(turn))
    above = MIDDLE + cmath.rect(OVERHANG * edge, rng.uniform(0, math.tau))
    return {
        "Six in a tight block": [die(MIDDLE + step * place, turn) for place in BLOCK],
        "One of five shows a logo": [*flat, Placed(None, MIDDLE.real, MIDDLE.imag, turn, style)],
        "One of five leans by 25 to 40 degrees": [*flat, die(MIDDLE, turn, lean=rng.uniform(25, 40))],
        "One of six lies on another": [*flat, die(MIDDLE, turn), die(above, rng.uniform(0, 90), lift=1)],
    }


def _handful(rng: np.random.Generator, edge: float) -> list[Placed]:
    """Sixty dice on a grid of 96 places, each shifted and turned."""
    style, places = random_style(rng), rng.permutation(96)[:60]
    xs, ys = (np.array([places % 12, places // 12]) * 1.5 + rng.uniform(0.9, 1.1, (2, 60)) + 1) * edge
    return [
        Placed(int(rng.integers(1, 7)), x, y, rng.uniform(0, 90), style) for x, y in zip(xs, ys, strict=True)
    ]


def scenes(seed: int) -> Iterator[tuple[str, Picture, list[Placed]]]:
    rng = np.random.default_rng(seed)
    rig = Overhead(480, 360, rng.uniform(28, 48), str(rng.choice(["felt", "wood", "plain"])), seed)
    for kind, dice in _arrangements(rng, rig.die_size).items():
        yield kind, rig.render(dice), dice
    style = numeral_style(rng)
    dice = [Placed(int(rng.integers(1, 7)), at.real, at.imag, rng.uniform(0, 360), style) for at in CORNERS]
    yield "Four with numerals", rig.render(dice), dice
    pieces: list[Body] = []
    for at in CORNERS:
        pieces += random_piece(rng, rig.camera.point_at(at.real, at.imag))
    yield "No dice, but four pieces of other games", rig.render([], pieces), []
    dice = _handful(rng, 30)
    yield "Sixty dice", replace(rig, width=640, height=480, die_size=28).render(dice), dice


def evaluate(reader: Reader) -> None:
    outcomes: dict[str, Counter[str]] = defaultdict(Counter)
    for seed in range(SCENES):
        for kind, picture, dice in scenes(seed):
            reading = reader.read(picture)
            right = Counter(reading.faces) == Counter(die.face for die in dice)
            outcomes[kind]["unsure" if not reading.sure else "right" if right else "wrong"] += 1
    print("| Scene | Sure and right | Unsure | Sure but wrong |\n|---|---|---|---|")
    for kind, count in outcomes.items():
        print(f"| {kind} | {count['right']} | {count['unsure']} | {count['wrong']} |")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--weights", type=Path, default=WEIGHTS)
    evaluate(Reader(parser.parse_args().weights))
