"""Several readings of the same still dice, made into one."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from companion.vision.pictures import Picture
from companion.vision.reading import Die, Reading
from companion.vision.tracker.identity import SAME_PLACE, apart
from companion.vision.tracker.patch import Patch

VOTES = 3  # readings; more would take the answer beyond half a second


class Vote:
    """Starts from an unsure reading of this picture."""

    def __init__(self, picture: Picture, reading: Reading) -> None:
        self._patches = {die: Patch.of(picture, die) for die in (*reading.dice, *reading.doubts)}
        self._readings = [reading]

    @property
    def complete(self) -> bool:
        return len(self._readings) >= VOTES

    def shows_same_dice(self, picture: Picture) -> bool:
        return all(patch.find(picture, die) is not None for die, patch in self._patches.items())

    def add(self, reading: Reading) -> None:
        self._readings.append(reading)

    def result(self) -> Reading:
        return _tally(self._readings)


def _tally(readings: Sequence[Reading]) -> Reading:
    """Whatever most of the readings say, but never surer than the newest.

    A die that only some of them count is a doubt.
    """
    newest = readings[-1]
    dice, doubts = [], []
    for counted, doubted in _places(readings):
        if 2 * len(counted) > len(readings):
            dice.append(_elect(counted, len(readings), newest))
        elif (
            any(die.sure or die in newest.dice for die in counted)
            or any(doubt in newest.doubts for doubt in doubted)
            or 2 * (len(counted) + len(doubted)) > len(readings)
        ):
            doubts.append(replace((counted or doubted)[0], sure=False))
    troubles = [reading.trouble for reading in readings if reading.trouble]
    return Reading.of(tuple(dice), tuple(doubts), troubles[0] if 2 * len(troubles) > len(readings) else None)


def _places(readings: Sequence[Reading]) -> list[tuple[list[Die], list[Die]]]:
    """For each place, the dice that were counted there and those that were doubted."""
    places: dict[Die, tuple[list[Die], list[Die]]] = {}
    for reading in readings:
        earlier = list(places)
        for kind, found in enumerate((reading.dice, reading.doubts)):
            for die in found:
                place = next((other for other in earlier if apart(other, die) <= SAME_PLACE), die)
                places.setdefault(place, ([], []))[kind].append(die)
    return list(places.values())


def _elect(votes: Sequence[Die], readings: int, newest: Reading) -> Die:
    weights: Counter[int | None] = Counter()
    for vote in votes:
        weights[vote.face] += round(100 * vote.confidence)
    face, *others = (face for face, _ in weights.most_common())
    best = max((vote for vote in votes if vote.face == face), key=lambda vote: vote.confidence)
    sure_of = [vote.face for vote in votes if vote.sure]
    sure = (
        2 * len(sure_of) > readings and set(sure_of) == {face} and votes[-1].sure and votes[-1] in newest.dice
    )
    return replace(best, sure=sure, second=others[0] if others else best.second)
