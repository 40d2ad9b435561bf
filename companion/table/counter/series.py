"""The latest rolls: which dice make each, and what players say about them."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import count, pairwise

from companion.drafting.weights import LOGO_FACES
from companion.table.counter.rolls import CountedRoll
from companion.vision.sighting import Arrival, Scene, SeenDie, Sighting

FIRST_TARGET = 4
FIRST_UNSEEN_ID = 5 * 10**8  # far from those of a camera and of a script
EARLIER_SHOWN = 4
ROLLS_KEPT = 30  # a roll that lands in parts takes one for each


class Series:
    def __init__(self) -> None:
        self.target = FIRST_TARGET
        self._rolls: list[CountedRoll] = []
        self.logo: int | None = None  # as last named
        self._seen: Mapping[int, SeenDie] = {}  # at the last rest
        self._numbers = count(1)
        self._unseen_ids = count(FIRST_UNSEEN_ID)  # for dice that the table's camera does not follow

    @property
    def latest(self) -> CountedRoll | None:
        return self._rolls[-1] if self._rolls else None

    @property
    def earlier(self) -> tuple[CountedRoll, ...]:
        """Newest first."""
        standing = [roll for roll, following in pairwise(self._rolls) if not following.joined]
        return tuple(standing[::-1][:EARLIER_SHOWN])

    def aim(self, target: int) -> None:
        """Once its failures are out, a roll is remembered with the target that they failed."""
        self.target = target
        if self.latest and not self.latest.taken:
            self._rolls[-1] = replace(self.latest, target=target)

    def begin(self, sighting: Sighting) -> None:
        """After a time of not looking, all that lies there is one roll, unless it was counted already."""
        if {die.id for die in sighting.dice} != self._seen.keys():
            self._seen = {}
            if self.latest:
                self._rolls[-1] = replace(self.latest.with_dice(self._out_of_sight), taken=True)
        self.see(sighting)

    def see(self, sighting: Sighting) -> None:
        if sighting.scene is not Scene.AT_REST:
            return
        before, now = self._seen, {die.id: die for die in sighting.dice}
        self._seen = now
        roll = self.latest if self.latest and not self.latest.photo else None
        known = {*before, *(die.id for die in (roll.dice if roll else ()))}
        landed = [die for die in sighting.dice if die.id not in known]
        if roll is None:
            self._add(landed, sighting.count_sure)
            return
        if moved := _moved_by_hand(roll, landed, before, now):
            roll, landed = roll.with_dice(lambda die: replace(die, id=moved.get(die.id, die.id))), []
        gone = [die for die in roll.dice if die.id not in now and die.id not in roll.missed]
        pushed = any(now[die.id].slid and not die.slid for die in roll.dice if die.id in now)
        roll = replace(roll, taken=bool(gone) or pushed)
        if landed:
            # Dice that were in doubt, such as cocked ones, may be thrown again within their roll.
            again = len(gone) == len(landed) < len(roll.dice) and not any(die.sure for die in gone)
            self._rolls[-1] = roll
            self._add_among(roll, landed, sighting, joined=again or not roll.taken)
        else:
            self._rolls[-1] = _read_again(roll, now, sighting.count_sure)

    def add_photo(self, dice: Sequence[SeenDie], count_sure: bool, number: int) -> None:
        self._add([self._out_of_sight(die) for die in dice], count_sure)
        self._rolls[-1] = replace(self._rolls[-1], photo=number)

    def fix(self, die_id: int | None, face: int | None) -> None:
        """With no id it is a die that was missed. With no face it is no die."""
        roll = self._rolls[-1]
        if die_id is None:
            missed = SeenDie(next(self._unseen_ids), face)
            roll = replace(roll, thrown=(*roll.thrown, missed), missed=roll.missed | {missed.id})
        else:

            def fixed(die: SeenDie) -> SeenDie | None:
                return die if die.id != die_id else replace(die, face=face, sure=True) if face else None

            roll = replace(roll.with_dice(fixed), fixed=roll.fixed | {die_id})
        self._rolls[-1] = roll
        if not roll.thrown:
            self.discard()

    def vouch(self) -> None:
        roll = self._rolls[-1].with_dice(lambda die: replace(die, sure=True))
        self._rolls[-1] = replace(roll, vouched=True, fixed=frozenset(die.id for die in roll.dice))

    def name_logo(self, face: int) -> None:
        self.logo = face
        self._rolls[-1] = replace(self._rolls[-1], logo=face, logo_sure=True)

    def count_otherwise(self) -> None:
        roll = self._rolls[-1]
        self._rolls[-1] = replace(roll, joined=bool(roll.lying) and not roll.joined)

    def discard(self) -> None:
        """With all its parts. The roll before comes back as it was."""
        while self._rolls.pop().joined and self._rolls:
            pass
        if self.latest:
            self.target = self.latest.target

    def _out_of_sight(self, die: SeenDie) -> SeenDie:
        return replace(die, id=next(self._unseen_ids))

    def _add(self, dice: Sequence[SeenDie], count_sure: bool) -> None:
        if dice:
            logo, sure = _logo_of(dice, self.logo)
            roll = CountedRoll(
                next(self._numbers), tuple(dice), self.target, count_sure, logo=logo, logo_sure=sure
            )
            self._rolls = [*self._rolls, roll][-ROLLS_KEPT:]

    def _add_among(
        self, last: CountedRoll, landed: Sequence[SeenDie], sighting: Sighting, joined: bool
    ) -> None:
        self._add(landed, sighting.count_sure)
        there = (die for die in last.dice if die.id in self._seen or (joined and die.id in last.missed))
        roll = replace(
            self._rolls[-1], lying=tuple(there), joined=joined, fixed=last.fixed, missed=last.missed
        )
        if joined and last.has_logos:
            roll = replace(roll, logo=last.logo, logo_sure=last.logo_sure)
        self._rolls[-1] = _read_again(roll, self._seen, sighting.count_sure) if joined else roll


def _moved_by_hand(
    roll: CountedRoll, landed: Sequence[SeenDie], before: Mapping[int, SeenDie], now: Mapping[int, SeenDie]
) -> dict[int, int]:
    """New ids by old, if the dice that are new to the camera are only some of the roll, put elsewhere."""
    gone = [die for die in roll.dice if die.id in before and die.id not in now]
    same_faces = not Counter(die.face for die in landed) - Counter(die.face for die in gone)
    placed = all(die.arrival is Arrival.PLACED for die in landed)
    if not (placed and same_faces and any(die.id in now for die in roll.dice)):
        return {}
    moved: dict[int, int] = {}
    for new in landed:
        moved[next(die.id for die in gone if die.face == new.face and die.id not in moved)] = new.id
    return moved


def _read_again(roll: CountedRoll, now: Mapping[int, SeenDie], count_sure: bool) -> CountedRoll:
    """The face on top counts until the roll is picked over. A die in doubt can always be read better."""

    def better(die: SeenDie) -> SeenDie:
        stands = die.id not in now or die.id in roll.fixed or (roll.taken and die.sure)
        return die if stands else replace(now[die.id], slid=die.slid)

    return replace(roll.with_dice(better), count_sure=roll.count_sure if roll.taken else count_sure)


def _logo_of(dice: Sequence[SeenDie], named: int | None) -> tuple[int, bool]:
    """The likeliest face, and whether it needs no asking. Each player brings their own dice.

    Dice with a logo for the 6 never show six pips, so a roll with those and no 1 speaks for the 1.
    """
    unseen = [face for face in LOGO_FACES if all(die.face != face for die in dice)]
    likeliest = unseen[0] if len(unseen) == 1 else named or LOGO_FACES[0]
    return likeliest, likeliest == named
