"""What players of Yatzy are likely to keep, and which box they are likely to fill."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from math import exp
from operator import mul
from typing import TypeVar

from companion.errors import CompanionError
from companion.games.choices import Choices
from companion.games.dice import Faces, handfuls, ordered
from companion.games.moves import FACES, Keep, Move
from companion.games.yatzy.rules import Score, Show, Yatzy
from companion.games.yatzy.sheet import BONUS_AT, UPPER, Box, Column, Sheet, upper_sum

K = TypeVar("K")

# What people expect of a box if they leave it for later. An upper box counts two and a half of its face.
LATER = {
    Box.PAIR: (10, 0),
    Box.TWO_PAIRS: (15, 0),
    Box.THREE_ALIKE: (11, 18),
    Box.FOUR_ALIKE: (9, 11),
    Box.SMALL_STRAIGHT: (5, 24),
    Box.LARGE_STRAIGHT: (7, 23),
    Box.FULL_HOUSE: (12, 16),
    Box.CHANCE: (24, 25),
    Box.YATZY: (10, 13),
}  # Nordic, American
USUAL_ALIKE = 2.5
FOR_THE_BONUS = 1.7  # what a point in the upper boxes is worth while the bonus is open
CARE = (0.7, 2.0)  # points that make a keep e times rarer, for careful and for rough players
EXPERT_CARE = 0.3  # the same for an expert, in points of the final total
FOLLOWERS = (0.6, 0.25, 0.1, 0.05)  # of each strategy but the expert's
# Each kind of player's share of all, and the points that make a box e times rarer for them.
BOX_CARE = ((0.8, 1.5), (0.2, 5.0))
GREEDY = 0.15  # the share of players who just take the most points
NEAT = 0.15  # of a keep that is neither all the dice of some faces nor a part of a straight
HIGHER_FACE = 3.0  # times likelier for each pip, of faces that are as common
HEEDS_THE_SHEET = 0.85
CONTENT_AT = 40  # points on offer with which anyone stops
CONTENT_STEEPNESS = 4  # half as many points make that 2 ** CONTENT_STEEPNESS times rarer
STRAIGHT_DRAW = 4  # different faces
OPEN_DRAW = 20.0  # times likelier if they are in a row
WHIMS = 0.015  # the share of keeps that follow no strategy
ALL_OR_NONE = 10.0  # times likelier than any other whim
STOPS_EARLY = 0.1  # of the usual chance, with dice that could be bettered at no risk
THINKS_AGAIN = 0.01  # sets dice aside, and then fills a box after all
SCORES_AT_ONCE = 0.5  # of those who stop: they pick the box with no other sign


class YatzyChoices(Choices[Yatzy]):
    only_last_dice_count = True
    worth_asking = 0.01  # no later throw can show what was kept

    def plausibility(self, game: Yatzy) -> Mapping[Move, float]:
        if not game.hand:
            return {}
        thoughtful = _shares(_gains(game.sheet, game.column, game.hand), BOX_CARE)
        greedy = _shares(game.offers, ((1, EXPERT_CARE),))
        boxes = {box: (1 - GREEDY) * share + GREEDY * greedy[box] for box, share in thoughtful.items()}
        if game.dice_due or not game.choosable:
            return {
                Score(box): share * (THINKS_AGAIN if game.dice_due else 1) for box, share in boxes.items()
            }
        ways = _strategies(game.sheet, game.column, game.hand)
        keeps = {keep: sum(map(mul, FOLLOWERS, (way[keep] for way in ways))) for keep in ways[0]}
        at_once = keeps[game.hand] * SCORES_AT_ONCE
        moves: dict[Move, float] = {Keep(*keep): share for keep, share in keeps.items()}
        moves[Keep(*game.hand)] -= at_once
        return moves | {Score(box): at_once * share for box, share in boxes.items()}

    def strategies(self, game: Yatzy) -> Sequence[Mapping[Faces, float]]:
        from companion.games.yatzy.odds.solver import mean_totals  # which loads its table

        ways = _strategies(game.sheet, game.column, game.hand)
        try:
            return (*ways, _with_whims(_shares(mean_totals(game), ((1, EXPERT_CARE),))))
        except CompanionError:  # the table is damaged, which a hint will report
            return (*ways, ways[0])

    def by_showing(self, game: Yatzy, faces: Faces) -> Move | None:
        return Show(faces) if game.hand else None

    def worth(self, game: Yatzy, keep: Faces) -> float:
        return _prospect(game.sheet, game.column, keep)


def _gains(sheet: Sheet, column: Column, hand: Faces) -> dict[Box, float]:
    """For each box on offer: its points now, less what it would bring later."""
    later, offers = _later(sheet, column), sheet.offers(column, hand)
    return {box: later[box][0] * points - later[box][1] for box, points in offers.items()}


@lru_cache(maxsize=16)
def _later(sheet: Sheet, column: Column) -> dict[Box, tuple[float, float]]:
    """For each empty box: what a point there is worth, and what the box is worth empty."""
    empty = sheet.empty(column)
    faces = {box: UPPER.index(box) + 1 for box in empty if box in UPPER}
    rate = FOR_THE_BONUS if 0 < BONUS_AT - upper_sum(column) <= 4 * sum(faces.values()) else 1.0
    time = min(1.0, 0.5 + len(empty) / 16)
    return {
        box: (rate, rate * USUAL_ALIKE * faces[box])
        if box in faces
        else (1, time * LATER[box][sheet.american])
        for box in empty
    }


@lru_cache(maxsize=4096)
def _prospect(sheet: Sheet, column: Column, keep: Faces) -> float:
    """The mean gain after one more roll."""
    if len(keep) == Yatzy.dice:
        return max(_gains(sheet, column, keep).values())
    return sum(_prospect(sheet, column, ordered((*keep, face))) for face in FACES) / len(FACES)


@lru_cache(maxsize=256)
def _strategies(sheet: Sheet, column: Column, hand: Faces) -> tuple[dict[Faces, float], ...]:
    """Weighing the boxes with care, or roughly; collecting a face; the same, unless a straight is near."""
    keeps = [keep for size in range(len(hand) + 1) for keep in handfuls(hand, size)]
    prospects = {keep: _prospect(sheet, column, keep) for keep in keeps}
    careful, rough = (_weighing(prospects, hand, points) for points in CARE)
    most = max(map(hand.count, hand))
    alike = _normalised({(face,) * most: HIGHER_FACE**face for face in hand if hand.count(face) == most})
    straight = {keep: 1.0 for keep in keeps if len(set(keep)) == len(keep) == STRAIGHT_DRAW}
    draws = _normalised({keep: OPEN_DRAW if keep[-1] - keep[0] < len(keep) else 1 for keep in straight})
    # Whoever follows a rule of thumb still stops on a good hand, or on one that merely offers many points.
    content = min(1.0, max(sheet.offers(column, hand).values()) / CONTENT_AT) ** CONTENT_STEEPNESS
    stops = max(careful[hand], content) * HEEDS_THE_SHEET
    thumbs = (
        {keep: (1 - stops) * rule.get(keep, 0) + stops * (keep == hand) for keep in keeps}
        for rule in (alike, draws or alike)
    )
    return tuple(map(_with_whims, (careful, rough, *thumbs)))


def _with_whims(way: Mapping[Faces, float]) -> dict[Faces, float]:
    whim = _normalised({keep: 1 if 0 < len(keep) < Yatzy.dice else ALL_OR_NONE for keep in way})
    return {keep: (1 - WHIMS) * chance + WHIMS * whim[keep] for keep, chance in way.items()}


def _weighing(prospects: Mapping[Faces, float], hand: Faces, care: float) -> dict[Faces, float]:
    weights = _shares(prospects, ((1, care),))
    for keep in weights:
        if len(set(keep)) < len(keep) and any(keep.count(face) < hand.count(face) for face in keep):
            weights[keep] *= NEAT
    if max(prospects.values()) > prospects[hand]:
        weights[hand] *= STOPS_EARLY
    return _normalised(weights)


def _normalised(weights: Mapping[K, float]) -> dict[K, float]:
    total = sum(weights.values())
    return {choice: weight / total for choice, weight in weights.items()}


def _shares(worths: Mapping[K, float], care: tuple[tuple[float, float], ...]) -> dict[K, float]:
    best, shares = max(worths.values()), dict.fromkeys(worths, 0.0)
    for share, points in care:
        weights = {choice: exp((worth - best) / points) for choice, worth in worths.items()}
        total = sum(weights.values())
        for choice, weight in weights.items():
            shares[choice] += share * weight / total
    return shares
