"""Random dice, from the common white and red ones to marbled, wooden and see-through ones."""

from __future__ import annotations

from dataclasses import replace

import numpy as np
from numpy.random import Generator

from models.render.bodies import Colour, Style
from models.render.surfaces import any_colour, hsv, spread

LEAST_CONTRAST = 0.22  # in displayed brightness: nobody makes dice whose pips cannot be seen


def _brightness(colour: Colour) -> float:
    return float(np.dot(colour, (0.15, 0.55, 0.3)))


def _body_colour(rng: Generator) -> Colour:
    kind = rng.random()
    if kind < 0.34:
        return hsv(rng.uniform(0.08, 0.17), rng.uniform(0, 0.55) ** 2, rng.uniform(0.82, 0.98))
    if kind < 0.45:
        return hsv(rng.random(), rng.uniform(0, 0.3), rng.uniform(0.04, 0.22))
    if kind < 0.6:
        return hsv(rng.normal(0, 0.02), rng.uniform(0.65, 0.95), rng.uniform(0.4, 0.95))
    return hsv(rng.random(), rng.uniform(0.3, 0.95), rng.uniform(0.3, 0.95))


def _pip_colour(rng: Generator, body: Colour) -> Colour:
    while True:
        white = hsv(0.13, rng.uniform(0, 0.2), rng.uniform(0.75, 1))
        black = hsv(rng.random(), rng.uniform(0, 0.3), rng.uniform(0.03, 0.25))
        gold = hsv(0.12, rng.uniform(0.4, 0.8), rng.uniform(0.6, 0.95))
        usual = white if _brightness(body) < rng.uniform(0.45, 0.7) else black
        pip = (usual, white, black, gold, any_colour(rng))[rng.choice(5, p=[0.7, 0.06, 0.06, 0.08, 0.1])]
        if abs(_brightness(pip) - _brightness(body)) > LEAST_CONTRAST:
            return pip


def recoloured(style: Style, rng: Generator) -> Style:
    """Another die of the same make."""
    colour = _body_colour(rng)
    return replace(style, colour=colour, pip_colour=_pip_colour(rng, colour), red_faces=(), clarity=0.0)


def _clear(style: Style, rng: Generator) -> Style:
    """Tinted or colourless glass, perhaps with glitter or wisps in it."""
    if rng.random() < 0.2:
        colour, pale_pips = hsv(rng.random(), rng.uniform(0, 0.15), rng.uniform(0.85, 1)), rng.random() < 0.35
    else:
        hue = rng.choice([0, rng.random(), rng.random()])
        colour, pale_pips = hsv(hue, rng.uniform(0.4, 0.97), rng.uniform(0.6, 1)), rng.random() < 0.92
    pale = hsv(0.12, rng.uniform(0, 0.15) if rng.random() < 0.8 else 0.7, rng.uniform(0.85, 1))
    scale = spread(rng, 1.5, 14)
    return replace(
        style,
        colour=colour,
        pip_colour=pale if pale_pips else hsv(0, 0, 0.1),
        clarity=rng.uniform(0.3, 1 if pale_pips else 0.88),
        gloss=spread(rng, 0.3, 1),
        vein_colour=any_colour(rng),
        veining=rng.uniform(0.1, 0.35) if rng.random() < 0.2 else 0.0,
        vein_scale=(scale, scale, scale),
    )


def _asian(style: Style, rng: Generator) -> Style:
    """A huge 1, larger pips on the low faces, and a 2 whose pips lie close together or side by side."""
    reach, radius = rng.uniform(0.33, 0.48), rng.uniform(0.14, 0.2)
    few = rng.uniform(1, min(1.45, 0.68 * reach / radius))
    gap = max(rng.uniform(0.25, 0.48), 1.15 * radius * few) / reach
    style = replace(
        style,
        pip_radius=radius,
        pip_spread=reach,
        six_spread=(max(rng.uniform(0.6, 1), 1.15 * radius / reach), max(1.05, 2.1 * radius / reach)),
        two_spread=(0.0, gap) if rng.random() < 0.6 else (gap * 0.75, gap * 0.75),
        one_scale=rng.uniform(0.25, 0.52) / radius,
        few_scale=few,
        pip_hollow=0.0,
    )
    if rng.random() < 0.45:
        return style
    ivory = hsv(rng.uniform(0.08, 0.17), rng.uniform(0, 0.5) ** 2, rng.uniform(0.82, 0.98))
    ink = hsv(0.63, rng.uniform(0, 0.9), rng.uniform(0.08, 0.6))
    red = (1, 4) if rng.random() < 0.8 else (1,)
    return replace(style, colour=ivory, pip_colour=ink, red_faces=red, translucency=0, clarity=0, veining=0)


def _material(style: Style, rng: Generator) -> Style:
    kind = rng.random()
    if kind < 0.09:
        return _clear(style, rng)
    if kind < 0.19:
        colour = hsv(rng.choice([0, rng.random()]), rng.uniform(0.6, 0.97), rng.uniform(0.3, 0.85))
        pip = hsv(0.13, rng.uniform(0, 0.3), rng.uniform(0.8, 1))
        return replace(style, colour=colour, pip_colour=pip, translucency=rng.uniform(0.4, 1))
    if kind < 0.33:
        scale = spread(rng, 0.8, 4) if rng.random() < 0.8 else spread(rng, 6, 14)
        pearl = np.clip(np.array(style.colour) * rng.uniform(0.4, 1.5) + rng.uniform(0, 0.3), 0, 1)
        vein = any_colour(rng) if rng.random() < 0.5 else (pearl[0], pearl[1], pearl[2])
        like_pips = abs(_brightness(vein) - _brightness(style.pip_colour)) < LEAST_CONTRAST
        strength = rng.uniform(0.1, 0.35) if like_pips else rng.uniform(0.3, 1)
        return replace(style, vein_colour=vein, veining=strength, vein_scale=(scale, scale * 0.6, scale))
    if kind < 0.38:
        colour = hsv(rng.uniform(0.06, 0.12), rng.uniform(0.25, 0.65), rng.uniform(0.5, 0.92))
        grain = replace(style, vein_colour=hsv(0.06, 0.7, 0.4), vein_scale=(spread(rng, 3, 10), 0.5, 1.0))
        return replace(
            grain, colour=colour, pip_colour=_pip_colour(rng, colour), veining=rng.uniform(0.1, 0.6)
        )
    if _brightness(style.colour) > 0.7 and rng.random() < 0.25:
        red = (1, 4) if rng.random() < 0.5 else (1,)
        return replace(style, red_faces=red, one_scale=rng.uniform(1, 2.6))
    return style


def random_style(rng: Generator) -> Style:
    corner = rng.uniform(1.36, 1.56) if rng.random() < 0.6 else rng.uniform(1.56, 1.8)
    pip_spread = rng.uniform(0.35, 0.51 if corner < 1.5 else 0.6)
    along = rng.uniform(1, 1.2) if pip_spread < 0.5 else 1.0
    # On many cheap dice the pips are as large as fits, so that those of a 6 nearly touch.
    pip_radius = min(rng.uniform(0.115, 0.27), pip_spread * along * rng.uniform(0.45, 0.51))
    across = max(rng.uniform(0.62, 1.08), 1.12 * pip_radius / pip_spread)
    shape = Style(
        edge_radius=spread(rng, 0.04, 0.38),
        corner_radius=corner,
        pip_radius=pip_radius,
        pip_spread=pip_spread,
        six_spread=(across, along),
        two_spread=(rng.uniform(0.65, 1.1),) * 2 if rng.random() < 0.25 else (1.0, 1.0),
        three_spread=rng.uniform(0.82, 1.1) if rng.random() < 0.25 else 1.0,
        pip_depth=rng.uniform(0, 1.3),
        pip_hollow=rng.uniform(0.45, 0.72) if rng.random() < 0.05 else 0.0,
        pip_gloss=spread(rng, 0.08, 1.4),
        pip_wear=rng.uniform(0.2, 0.7) if rng.random() < 0.12 else 0.0,
        one_scale=rng.uniform(1.1, 2.0) if rng.random() < 0.18 else 1.0,
        ring=rng.uniform(0.1, 0.8) if rng.random() < 0.03 else 0.0,
        gloss=spread(rng, 0.05, 0.9),
        shine=spread(rng, 6, 150),
        sink=rng.uniform(-0.7, 0.7) if rng.random() < 0.5 else 0.0,
        symbol_seed=int(rng.integers(1 << 30)),
    )
    style = _material(recoloured(shape, rng), rng)
    return _asian(style, rng) if rng.random() < 0.22 else style


def numeral_style(rng: Generator) -> Style:
    """As role-players have them: mostly sharp-cornered, and seldom white."""
    style = random_style(rng)
    if _brightness(style.colour) > 0.75 and rng.random() < 0.7:
        style = random_style(rng)
    if rng.random() < 0.75:
        style = replace(style, corner_radius=rng.uniform(1.6, 1.8), edge_radius=spread(rng, 0.04, 0.22))
    return replace(style, numerals=True, red_faces=(), ring=0.0)
