"""Farkle's house rules, and what dice are worth under them."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache

from companion.games.dice import Faces, handfuls
from companion.games.game import Rules, house_rule

STEP = 50  # every score is a multiple of it
SINGLES = {1: 100, 5: 50}
ALIKE = {4: 1000, 5: 2000, 6: 3000}
# Six dice, by how many there are of each face that shows.
PATTERNS = {(1, 1, 1, 1, 1, 1): 1500, (2, 2, 2): 1500, (2, 4): 1500, (3, 3): 2500}


@dataclass(frozen=True)
class FarkleRules(Rules):
    goal: int = house_rule(
        10_000,
        range(1000, 50_001),
        "The score that starts the last round",
        (2000, 3000, 4000, 5000, 10_000, 20_000),
    )
    opening: int = house_rule(
        500, range(1001), "The least that a first bank may be", (0, 300, 350, 400, 500, 750, 1000)
    )
    alike: str = house_rule("fixed", ("fixed", "doubling"), "What four, five and six alike score")
    three_ones: int = house_rule(1000, (1000, 300), "What three 1s score")
    three_farkles: int = house_rule(0, range(10_001), "Points lost for three farkles running", (0, 500, 1000))

    def points(self, dice: Faces) -> int:
        """By the best split, or 0 unless every die scores."""
        return _points(dice, self.alike == "doubling", self.three_ones)

    def keeps(self, roll: Faces) -> Mapping[Faces, int]:
        """Each legal set-aside with its points, the most points first."""
        return _keeps(roll, self.alike == "doubling", self.three_ones)

    def best_keep(self, roll: Faces) -> Faces:
        """Empty for a farkle."""
        return next(iter(self.keeps(roll)), ())

    def best_points(self, roll: Faces) -> int:
        return next(iter(self.keeps(roll).values()), 0)


@cache
def _keeps(roll: Faces, doubling: bool, three_ones: int) -> dict[Faces, int]:
    keeps = (keep for size in range(len(roll), 0, -1) for keep in handfuls(roll, size))
    scoring = ((keep, points) for keep in keeps if (points := _points(keep, doubling, three_ones)))
    return dict(sorted(scoring, key=lambda pair: -pair[1]))


@cache
def _points(dice: Faces, doubling: bool, three_ones: int) -> int:
    counts = {face: dice.count(face) for face in dice}
    parts = [_of_a_face(face, count, doubling, three_ones) for face, count in counts.items()]
    return max(sum(parts) if all(parts) else 0, PATTERNS.get(tuple(sorted(counts.values())), 0))


@cache
def _of_a_face(face: int, count: int, doubling: bool, three_ones: int) -> int:
    triple = three_ones if face == 1 else 100 * face
    if count < 3:
        return count * SINGLES.get(face, 0)
    whole = triple * 2 ** (count - 3) if doubling else ALIKE.get(count, triple)
    splits = (
        [_of_a_face(face, part, doubling, three_ones) for part in (some, count - some)]
        for some in range(1, count)
    )
    return max([whole, *(sum(split) for split in splits if all(split))])
