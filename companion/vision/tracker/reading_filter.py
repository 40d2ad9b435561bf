"""Holds a reading against what has been seen to happen, and keeps what can be believed of it."""

from collections.abc import Iterator, Sequence

import cv2
import numpy as np

from companion.vision.reading import Die, Reading
from companion.vision.tracker.area_model import AreaModel
from companion.vision.tracker.area_reader import is_plain_die
from companion.vision.tracker.masks import at_side, blobs, blobs_at, count, grow, shrink, sides
from companion.vision.tracker.occlusion import IN_PALM, hand_around

STRAY_AREA = (0.5, 4.0)  # in die faces: the sizes of a thing that may be a die which the network missed


class ReadingFilter:
    """For the model's newest frame. ``dice_seen`` says that plain dice have been rolled here before."""

    def __init__(self, model: AreaModel, reading: Reading, dice_seen: bool) -> None:
        self._model, self._dice_seen = model, dice_seen
        self.foreground = model.foreground_beside([*reading.dice, *reading.doubts])

    def filter(self, reading: Reading) -> Reading:
        """Without doubts about parts of the table or of a hand, and with the dice known to lie there."""
        model = self._model
        # Before the first reading, dice that lie there are as unchanged as the table.
        trusts_table = not self.foreground.unfamiliar and not (model.accepted_at is None and reading.dice)
        dice, doubts = reading.dice, reading.doubts
        if self._may_dismiss_doubts(reading):
            # What the reader counts is never taken for a finger: it may be a die that rocks in a shadow.
            doubts = tuple(d for d in doubts if not (self._is_finger(d) or self._is_in_palm(d)))
            if trusts_table:
                dice = tuple(die for die in dice if die.sure or not self._is_table(die))
                doubts = tuple(doubt for doubt in doubts if not self._is_table(doubt))
        whole = model.known.completed(Reading.of(dice, doubts, reading.trouble))
        strays = tuple(self._strays([*whole.dice, *whole.doubts])) if trusts_table and dice else ()
        return Reading.of(whole.dice, whole.doubts + strays, whole.trouble)

    def forget_blemishes(self, reading: Reading) -> None:
        """What was in doubt from the first picture on, and has outlasted all dice, is a knot or a stain."""
        known = self._model.known
        if self._has_real_dice(known.newcomers(reading.dice)) and not any(die.sure for die in known.lying):
            known.keep_only(lambda die: die.sure or not self._is_table(die))

    def _may_dismiss_doubts(self, reading: Reading) -> bool:
        """Not if that would make a sure roll of things that may be cards, print or dice of another kind."""
        new = [die for die in self._model.known.newcomers(reading.dice) if die.sure]
        return not new or self._has_real_dice(new)

    def _has_real_dice(self, dice: Sequence[Die]) -> bool:
        """Whether one of them was not there before, and is a die beyond doubt."""
        arrived = [die for die in dice if die.sure and not self._is_table(die)]
        return any(is_plain_die(die) or (self._dice_seen and self._tumbled(die)) for die in arrived)

    def _is_table(self, die: Die) -> bool:
        return self.foreground.is_table(self._model.small, die)

    def _tumbled(self, die: Die) -> bool:
        return self._model.activity.tumbled(die)

    def _is_in_palm(self, die: Die) -> bool:
        return hand_around(die, [die], self._model.small, self.foreground) > IN_PALM

    def _is_finger(self, die: Die) -> bool:
        """It moves as a part of something that reaches in from the side."""
        model, changed = self._model, self._model.foreground.changed
        arm = grow(blobs_at(changed, sides(changed, 1)), model.edge / 4)
        return (
            model.small.share(arm, die, 0.4) > 0.5
            and not self._tumbled(die)
            and not model.motion.at_rest([die])
        )

    def _strays(self, things: Sequence[Die]) -> Iterator[Die]:
        """Whatever rolled in like a die and lies by itself, though the network saw nothing there."""
        model, solid, face = self._model, self.foreground.solid, self._model.edge**2
        others = model.small.around(things, 0.7) | grow(self.foreground.cover.large, 2) | ~model.inside
        for blob in blobs(solid & ~blobs_at(solid, others), STRAY_AREA[0] * face):
            if count(blob) <= STRAY_AREA[1] * face and shrink(blob, model.edge / 4).any():
                x, y, width, height = np.divide(
                    cv2.boundingRect(blob.view(np.uint8)), model.small.scale
                ).tolist()
                stray = Die(None, (x, y, x + width, y + height), confidence=0, sure=False)
                # Near the picture's side, a rolling die passes for a hand on its way in.
                came_with_them = model.activity.dice_moved and model.motion.moved_near(stray)
                if self._tumbled(stray) or (came_with_them and not at_side(blob)):
                    yield stray
