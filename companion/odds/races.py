"""Estimated chances in games that the highest score wins."""

from collections.abc import Sequence

import numpy as np

from companion.odds.rolls import Floats


def race(expected: Floats, scale: Floats | float) -> Floats:
    """Chances along the last axis. A lead of ``scale`` points makes the odds e times better."""
    weights = np.exp((expected - expected.max(axis=-1, keepdims=True)) / scale)
    return weights / weights.sum(axis=-1, keepdims=True)


def share_out(own: float, seat: int, shares: Sequence[float]) -> tuple[float, ...]:
    """One player's chance, with the rest split among the others in these proportions."""
    own = min(max(own, 0.0), 1.0)
    if not (others := sum(share for other, share in enumerate(shares) if other != seat)):
        return tuple(float(other == seat) for other in range(len(shares)))
    return tuple(own if other == seat else (1 - own) * share / others for other, share in enumerate(shares))
