"""Which of the dice that lie there now are dice that lay there before. No pictures are looked at here."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto

from companion.vision.reading import Die, Point
from companion.vision.sighting import Arrival

SAME_PLACE = 0.4  # edges; the reader's centres wander less than this
OWN_SIDE = 0.85  # edges; a face this near a lying die, read in place of its top, is one of its sides
JOLT = 1.0  # edges that a die may be jolted during a throw and still be known by its face alone
NUDGE = 1.5  # edges; a die that is pushed farther has been slid aside
TIPPING = 3.0  # edges; a knocked die rather slides this much farther than shows another face


class Fate(Enum):
    """What has been seen of a die since the dice last lay at rest."""

    LYING = auto()
    HANDLED = auto()  # it went from its place with a hand near
    KNOCKED = auto()  # it went from its place with no hand near
    LOST = auto()  # it went while the camera could not see


@dataclass(frozen=True)
class History:
    """What the film shows of how a die came to lie where it does."""

    arrival: Arrival = Arrival.UNKNOWN
    still_since: float | None = None
    before_throw: bool = False  # it lay there before the last throw began
    disturbed: bool = True  # a hand has been seen, or a die has rolled over its place


@dataclass(frozen=True)
class Track:
    id: int
    die: Die
    landed: Point  # where its throw left it
    arrival: Arrival = Arrival.UNKNOWN
    arrived_at: float | None = None
    disputed: bool = False  # it has been read for sure as two faces without moving, so no reading is trusted
    fate: Fate = Fate.LYING
    vacated: bool = False  # its place has been seen bare

    @property
    def slid(self) -> bool:
        return math.dist(self.landed, self.die.centre) > NUDGE * self.die.size

    @property
    def was_sure(self) -> bool:
        return self.die.sure or self.disputed

    def jolted_to(self, die: Die) -> Track:
        """Moved, but not by a player, so it is no more slid than it was."""
        (x, y), (x0, y0), (x1, y1) = self.landed, self.die.centre, die.centre
        return replace(self, die=die, landed=(x + x1 - x0, y + y1 - y0))


def apart(one: Die, other: Die) -> float:
    """In edges."""
    return math.dist(one.centre, other.centre) / max(1.0, (one.size + other.size) / 2)


def in_place(track: Track, die: Die) -> bool:
    """It lies as it lay, though the light on it may have changed."""
    return not track.vacated and apart(track.die, die) <= SAME_PLACE and _same_face(track, die)


def _same_face(track: Track, die: Die) -> bool:
    return track.die.face == die.face or not (track.die.sure and die.sure)


class _Pairing:
    def __init__(self, tracks: Sequence[Track], dice: Sequence[Die]) -> None:
        self.tracks, self.dice = list(tracks), list(dice)  # those not yet paired
        self.pairs: list[tuple[Track, Die]] = []

    def pair(self, fits: Callable[[Track, Die], bool], most: int | None = None) -> None:
        """The likeliest pairs first."""
        fitting = [(track, die) for track in self.tracks for die in self.dice if fits(track, die)]
        made = 0
        for track, die in sorted(fitting, key=lambda pair: _unlikeliness(*pair)):
            if made != most and track in self.tracks and die in self.dice:
                self.tracks.remove(track)
                self.dice.remove(die)
                self.pairs.append((track, die))
                made += 1


def _unlikeliness(track: Track, die: Die) -> float:
    return apart(track.die, die) + (0 if track.die.face == die.face else TIPPING)


def identify(
    tracks: Sequence[Track], dice: Sequence[Die], history: Callable[[Die], History], ids: Iterator[int]
) -> list[Track]:
    """The dice as tracks. Those of ``tracks`` that are left out were taken."""
    pairing = _Pairing(tracks, dice)
    pairing.pair(lambda track, die: track.fate is Fate.LYING and apart(track.die, die) <= OWN_SIDE)
    pairing.pair(in_place)
    histories = {die: history(die) for die in pairing.dice}
    pairing.pair(lambda track, die: not histories[die].disturbed and _overlaps(track, die))
    settled = [_read_again(track, die) for track, die in pairing.pairs]
    thrown = any(histories[die].arrival is Arrival.TUMBLED for die in pairing.dice)
    moved = None if thrown else _moved_by_hand(pairing.tracks, pairing.dice)
    moved = moved or _moved_in_a_throw(pairing.tracks, {die: histories[die] for die in pairing.dice})
    for track, die in moved.pairs:
        pushed = track.fate is Fate.HANDLED or not thrown
        settled.append(replace(replace(track, die=die) if pushed else track.jolted_to(die), disputed=False))
    for die in moved.dice:
        past = histories[die]
        # Some dice of a throw stop too soon, or too near the hand, for their own tumble to be seen.
        arrival = Arrival.TUMBLED if thrown and not past.before_throw else past.arrival
        settled.append(Track(next(ids), die, die.centre, arrival, past.still_since))
    return sorted((replace(track, fate=Fate.LYING, vacated=False) for track in settled), key=lambda t: t.id)


def _overlaps(track: Track, die: Die) -> bool:
    """The reader may take another side of the same die for its top."""
    return not track.vacated and track.fate is not Fate.LOST and apart(track.die, die) <= JOLT


def _read_again(track: Track, die: Die) -> Track:
    """A die that has not moved keeps a sure face, so that it does not flicker, until another is as sure."""
    known = track.die
    if not track.was_sure:
        return track.jolted_to(die)
    if die.sure and known.face != die.face:
        disputed = replace(die, sure=False, second=known.face or die.second)
        return replace(track.jolted_to(disputed), disputed=True)
    return track.jolted_to(replace(known, box=die.box))


def _moved_by_hand(tracks: Sequence[Track], dice: Sequence[Die]) -> _Pairing | None:
    """Slides and nudges, if they explain every die. If not, dice were thrown under cover of the hand."""
    pairing = _Pairing([track for track in tracks if track.fate is not Fate.LOST], dice)
    pairing.pair(lambda track, die: _same_face(track, die) and apart(track.die, die) <= NUDGE)
    pairing.pair(lambda track, die: not track.vacated and apart(track.die, die) <= NUDGE, most=1)
    pairing.pair(_same_face)
    return None if pairing.dice else pairing


def _moved_in_a_throw(tracks: Sequence[Track], histories: dict[Die, History]) -> _Pairing:
    pairing = _Pairing([track for track in tracks if track.fate is not Fate.LOST], list(histories))
    pairing.pair(
        lambda track, die: (
            track.fate is Fate.HANDLED and histories[die].before_throw and _same_face(track, die)
        )
    )
    # It takes a thrown die to knock one. With none to spare, the tray was shaken and all are thrown.
    if len(pairing.dice) > sum(track.fate is Fate.KNOCKED for track in pairing.tracks):
        pairing.pair(lambda track, _: track.fate is Fate.KNOCKED)
    pairing.pair(
        lambda track, die: not track.vacated and _same_face(track, die) and apart(track.die, die) <= JOLT
    )
    return pairing
