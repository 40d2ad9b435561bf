"""Render the pictures that the reader's tests and benchmark use: python -m models.make_fixtures

Each shows one thing that goes wrong at real tables. None of them is trained on.
"""

from __future__ import annotations

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import cv2
import numpy as np

from companion.bench.reader import PICTURE as BENCH_PICTURE
from companion.vision.pictures import Picture
from models.render.bodies import BLACK, BLUE, RED, WHITE, Body, Placed, Style
from models.render.clutter import draw_hand, random_thing
from models.render.overhead import Overhead
from models.render.pieces import random_piece
from models.render.prints import numerals
from models.render.scene import Lamp

FOLDER = Path(__file__).parents[1] / "tests/fixtures/pictures"
QUALITY = [cv2.IMWRITE_JPEG_QUALITY, 80]
RIG = Overhead(480, 360, 36, "felt", seed=1)
WOOD = replace(RIG, surface="wood", seed=3)
PLACES = ((80, 90, 12), (225, 70, 50), (385, 105, 81), (110, 265, 33), (250, 205, 4), (390, 275, 64))

GLASS = replace(RED, colour=(0.06, 0.05, 0.6), translucency=0.9, corner_radius=1.75, edge_radius=0.08)
MARBLE = replace(BLUE, veining=0.8, vein_colour=(0.5, 0.15, 0.45))
BEECH = replace(
    WHITE, colour=(0.45, 0.65, 0.82), veining=0.4, vein_colour=(0.2, 0.35, 0.55), vein_scale=(6, 0.5, 1)
)


@dataclass(frozen=True)
class Fixture:
    name: str
    picture: Picture
    dice: Sequence[Placed]
    expect: str = "sure"
    """Or "right or unsure", "no sure die", or "first unsure" if the first die does not lie flat in view."""


def _six(*styles: Style) -> list[Placed]:
    return [Placed(n + 1, x, y, turn, styles[n % len(styles)]) for n, (x, y, turn) in enumerate(PLACES)]


def _shot(name: str, rig: Overhead, dice: Sequence[Placed], expect: str = "sure") -> Fixture:
    return Fixture(name, rig.render(dice), dice, expect)


def _on_plain(name: str, level: float, style: Style) -> Fixture:
    rig = replace(RIG)
    rig.table[:] = level
    return _shot(name, rig, _six(style))


def _readable() -> Iterator[Fixture]:
    yield _shot("six", RIG, _six(WHITE))
    yield _shot(
        "touching-row", WOOD, [Placed(f, 150 + 38 * n, 180) for n, f in enumerate((3, 3, 2, 2, 1, 6))]
    )
    block = [
        Placed(f, 200 + 38 * (n % 3), 160 + 38 * (n // 3), style=RED)
        for n, f in enumerate((3, 3, 5, 4, 2, 6))
    ]
    yield _shot("touching-block", RIG, block)
    yield _shot("tilted", replace(WOOD, tilt=42), _six(WHITE, RED))
    yield _shot(
        "odd-pips", WOOD, _six(replace(WHITE, one_scale=2, red_faces=(1, 4)), replace(WHITE, pip_hollow=0.6))
    )
    bars = _six(replace(WHITE, pip_radius=0.24))
    yield Fixture("soft-bars", np.asarray(cv2.GaussianBlur(RIG.render(bars), (0, 0), 1.8), np.uint8), bars)
    yield _on_plain("white-on-white", 0.93, WHITE)
    yield _on_plain("black-on-black", 0.1, BLACK)
    yield _shot("translucent", RIG, _six(GLASS))
    yield _shot("mixed", WOOD, _six(MARBLE, BEECH, RED, BLACK))
    yield _shot("symbols", RIG, [replace(d, face=None) if d.face in (1, 6) else d for d in _six(BLACK, RED)])
    glossy = replace(RED, gloss=0.7, pip_gloss=1.0, shine=40, pip_depth=1.0)
    yield _shot("glare", replace(WOOD, lamp=Lamp(key=(0, 0, 1))), _six(glossy), "right or unsure")
    yield _shot(
        "largest", replace(WOOD, die_size=150), [Placed(5, 110, 130, 8), Placed(2, 365, 230, 15, RED)]
    )
    far = [replace(die, x=die.x * 2, y=die.y * 1.5) for die in _six(WHITE, RED)]
    yield _shot("smallest", replace(RIG, width=1000, height=560, die_size=20), far)
    crowd = [
        Placed(n * 5 % 6 + 1, 60 + n % 6 * 72, 50 + n // 6 * 65, n * 37, (WHITE, BLUE)[n % 2])
        for n in range(30)
    ]
    yield _shot("thirty-dice", replace(WOOD, die_size=30), crowd)


def _other_makes() -> Iterator[Fixture]:
    asian = replace(
        WHITE, two_spread=(0, 0.8), pip_spread=0.42, few_scale=1.2, one_scale=2.4, red_faces=(1, 4)
    )
    yield _on_plain("asian-pale-on-pale", 0.88, asian)
    yield _shot("clear", WOOD, _six(replace(GLASS, colour=(0.9, 0.5, 0.15), translucency=0.0, clarity=0.8)))
    sharp = (replace(s, numerals=True, corner_radius=1.75, edge_radius=0.1) for s in (MARBLE, RED, WHITE))
    numbered = _six(*(replace(style, symbol_seed=seed) for seed, style in enumerate(sharp)))
    yield _shot("numerals", WOOD, [replace(die, turn=die.turn * 4) for die in numbered])
    yield _shot(
        "half-the-picture", replace(WOOD, width=300, height=300, die_size=125), [Placed(3, 150, 145, 10)]
    )
    handful = [
        Placed(n * 5 % 6 + 1, 45 + n % 10 * 61, 50 + n // 10 * 75, n * 37, (MARBLE, RED)[n % 2])
        for n in range(60)
    ]
    yield _shot("sixty-dice", replace(RIG, width=640, height=480, die_size=28), handful)
    shaded = _shot("hard-shadow", WOOD, _six(WHITE))
    shaded.picture[:, 240:] //= 4
    yield shaded
    rng = np.random.default_rng(2)
    places = [RIG.camera.point_at(x, y) for x in (70, 185, 300, 415) for y in (60, 180, 300)]
    pieces = [part for place in places for part in random_piece(rng, place)]
    yield Fixture("other-games", RIG.render([], pieces), [], "no sure die")
    numbers = ["2", "4", "8", "16", "64", "32"]
    cube = Body(np.array([0, 0, 0.5]), replace(WHITE, corner_radius=1.7), prints=numerals(numbers, seed=0))
    yield Fixture("doubling-cube", WOOD.render([], [cube]), [], "no sure die")


def _empty() -> Iterator[Fixture]:
    for surface in ("felt", "wood", "dotted", "printed", "keyboard"):
        yield _shot(f"empty-{surface}", replace(RIG, width=320, height=240, die_size=24, surface=surface), [])
    rng = np.random.default_rng(1)
    places = [WOOD.camera.point_at(x, y) for x in (60, 180, 300, 420) for y in (60, 180, 300)]
    things = [part for place in places for part in random_thing(rng, place)]
    yield Fixture("empty-clutter", WOOD.render([], things), [])
    yield Fixture("empty-hand", draw_hand(RIG.render([]), (150, 260), -35, RIG.die_size), [])


def _unsettled() -> Iterator[Fixture]:
    flat = _six(WHITE)[2:]
    wall = Body(np.array([0, RIG.camera.point_at(200, 48)[1], 0.6]), BEECH, half=(9.0, 0.2, 0.6))
    wall = replace(wall, style=replace(BEECH, corner_radius=9.0))
    leaning = [Placed(5, 200, 82, lean=35), *flat]
    yield Fixture("leaning", RIG.render(leaning, [wall]), leaning, "first unsure")
    yield _shot("stacked", RIG, [Placed(2, 213, 108, 35, lift=1), Placed(6, 200, 100), *flat], "first unsure")
    yield _shot("cut", RIG, [Placed(4, 5, 120, 10), *flat], "first unsure")


def main() -> None:
    FOLDER.mkdir(parents=True, exist_ok=True)
    lines = []
    for fixture in (*_readable(), *_other_makes(), *_empty(), *_unsettled()):
        cv2.imwrite(str(FOLDER / f"{fixture.name}.jpg"), fixture.picture, QUALITY)
        dice = [{"face": die.face, "centre": (die.x, die.y)} for die in fixture.dice]
        lines.append(json.dumps({"file": f"{fixture.name}.jpg", "expect": fixture.expect, "dice": dice}))
    (FOLDER / "rendered.jsonl").write_text("\n".join(lines) + "\n")
    spread = [replace(die, x=die.x * 8 / 3, y=die.y * 8 / 3) for die in _six(WHITE, RED)]
    cv2.imwrite(
        str(BENCH_PICTURE), replace(WOOD, width=1280, height=960, die_size=72).render(spread), QUALITY
    )


if __name__ == "__main__":
    main()
