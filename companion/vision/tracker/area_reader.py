"""Asks the network about the roll area, and spares it what a fixed camera already knows.

A full search is what `companion read` does. A quick one looks only for dice of the size in play.
"""

import math
import statistics
from typing import Protocol

from companion.vision.pictures import Picture
from companion.vision.reading import Die, Reading
from companion.vision.tracker.area_model import AreaModel
from companion.vision.tracker.small_frame import SmallFrame

OTHER_SIZE = 0.15  # share; smaller changes are not followed, as each size costs the reader memory and time
RECENT = 0.25  # seconds for which a reading is not repeated while a hand or a wobble keeps the answer open


class DiceReader(Protocol):
    def read(self, picture: Picture, die_size: float | None = None) -> Reading: ...


def is_plain_die(die: Die) -> bool:
    """Print, buttons and counters pass for a 1 or a symbol far more easily than for another face."""
    return die.sure and die.face not in (1, None)


class AreaReader:
    """Its methods take the newest frame as it came from the camera, with any flicker."""

    def __init__(self, reader: DiceReader, model: AreaModel) -> None:
        self._reader, self._model = reader, model
        self._last: tuple[SmallFrame, Reading] | None = None
        self.die_size: float | None = None  # pixels along an edge, once a sure roll has had a plain die

    def read(self, small: SmallFrame) -> Reading:
        """A quick search may find a throw of plain dice, but only a full one makes anything else sure."""
        model = self._model
        die_size = None if model.foreground.unfamiliar else self.die_size
        reading = self._search(small, die_size)
        new = model.known.newly_sure(reading.dice)
        if die_size and new and not any(is_plain_die(die) and model.activity.tumbled(die) for die in new):
            reading = self.read_fully(small)
        self._last = small.without_picture(), reading
        return reading

    def read_fully(self, small: SmallFrame) -> Reading:
        return self._search(small, None)

    def unchanged(self, small: SmallFrame) -> Reading | None:
        """The last reading, if the picture is as it was then."""
        return self._last[1] if self._last and not small.changed_since(self._last[0]) else None

    def recent(self, small: SmallFrame) -> Reading | None:
        return self._last[1] if self._last and small.time - self._last[0].time < RECENT else None

    def forget(self) -> None:
        self._last = None

    def learn_size(self, roll: Reading) -> None:
        if roll.sure and any(map(is_plain_die, roll.dice)):
            size = statistics.median(die.size for die in roll.dice)
            if not self.die_size or abs(math.log(size / self.die_size)) > OTHER_SIZE:
                self.die_size = size

    def _search(self, small: SmallFrame, die_size: float | None) -> Reading:
        reading = self._model.area.keep(self._reader.read(small.picture, die_size), small.picture)
        if sure := [die.size for die in reading.dice if die.sure]:
            self._model.edge = statistics.median(sure) * small.scale
        return reading
