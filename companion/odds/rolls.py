"""The ways that fair dice can fall."""

from functools import cache
from itertools import combinations_with_replacement
from math import factorial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from companion.games.dice import Faces
from companion.games.moves import FACES

Floats = NDArray[np.floating[Any]]
Ints = NDArray[np.integer[Any]]


@cache
def rolls(dice: int) -> tuple[Faces, ...]:
    """Every different roll of so many dice, each one sorted."""
    return tuple(combinations_with_replacement(FACES, dice))


@cache
def roll_faces(dice: int) -> Ints:
    """``rolls`` as an array, by roll and die."""
    return np.array(rolls(dice), dtype=np.intp)


@cache
def face_counts(dice: int) -> Ints:
    """How many dice show each face, by roll and face."""
    return (roll_faces(dice)[:, :, None] == np.array(FACES)).sum(axis=1)


@cache
def roll_chances(dice: int) -> Floats:
    factorials = np.array([factorial(count) for count in range(dice + 1)])
    return factorial(dice) / factorials[face_counts(dice)].prod(axis=1) / len(FACES) ** dice
