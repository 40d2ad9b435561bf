"""Which of the dice that lie there now are dice that lay there before. No pictures are looked at here."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto

from companion.vision.reading import Die, Point

SAME_PLACE = 0.4  # edges; the reader's centres wander less than this
JOLT = 1.0  # edges that a die may be jolted during a throw and still be known by its face alone
NUDGE = 1.5  # edges; a die that is pushed farther has been slid aside
TIPPING = 3.0  # edges; a knocked die rather slides this much farther than shows another face


class Fate(Enum):
    """What has been seen of a die since the dice last lay at rest."""

    LYING = auto()
    HANDLED = auto()  # it went from its place with a hand near
    KNOCKED = auto()  # it went from its place with no hand near
    LOST = auto()  # it went while the camera could not see


class Approach(Enum):
    """How a die came to lie where it does."""

    TUMBLED = auto()  # it rolled there by itself
    WAITING = auto()  # it did not, and it lay there before the last throw began
    UNSEEN = auto()


@dataclass(frozen=True)
class Track:
    id: int
    die: Die
    landed: Point  # where its throw left it
    fate: Fate = Fate.LYING
    vacated: bool = False  # its place has been seen bare

    @property
    def slid(self) -> bool:
        return math.dist(self.landed, self.die.centre) > NUDGE * self.die.size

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
    tracks: Sequence[Track], dice: Sequence[Die], arrival: Callable[[Die], Approach], ids: Iterator[int]
) -> list[Track]:
    """The dice as tracks. Those of ``tracks`` that are left out were taken."""
    pairing = _Pairing(tracks, dice)
    pairing.pair(lambda track, die: track.fate is Fate.LYING and apart(track.die, die) <= SAME_PLACE)
    pairing.pair(in_place)
    settled = [_settled(track, die) for track, die in pairing.pairs]
    arrivals = {die: arrival(die) for die in pairing.dice}
    moved = None if Approach.TUMBLED in arrivals.values() else _moved_by_hand(pairing.tracks, pairing.dice)
    moved = moved or _moved_in_a_throw(pairing.tracks, arrivals)
    for track, die in moved.pairs:
        pushed = track.fate is Fate.HANDLED or Approach.TUMBLED not in arrivals.values()
        settled.append(replace(track, die=die) if pushed else track.jolted_to(die))
    settled += [Track(next(ids), die, die.centre) for die in moved.dice]
    return sorted((Track(track.id, track.die, track.landed) for track in settled), key=lambda track: track.id)


def _settled(track: Track, die: Die) -> Track:
    """A die that has not moved keeps a sure face, so that the reading does not flicker."""
    return track.jolted_to(replace(track.die, box=die.box) if track.die.sure else die)


def _moved_by_hand(tracks: Sequence[Track], dice: Sequence[Die]) -> _Pairing | None:
    """Slides and nudges, if they explain every die. If not, dice were thrown under cover of the hand."""
    pairing = _Pairing([track for track in tracks if track.fate is not Fate.LOST], dice)
    pairing.pair(lambda track, die: _same_face(track, die) and apart(track.die, die) <= NUDGE)
    pairing.pair(lambda track, die: not track.vacated and apart(track.die, die) <= NUDGE, most=1)
    pairing.pair(_same_face)
    return None if pairing.dice else pairing


def _moved_in_a_throw(tracks: Sequence[Track], arrivals: dict[Die, Approach]) -> _Pairing:
    pairing = _Pairing([track for track in tracks if track.fate is not Fate.LOST], list(arrivals))
    pairing.pair(
        lambda track, die: (
            track.fate is Fate.HANDLED and arrivals[die] is Approach.WAITING and _same_face(track, die)
        )
    )
    # It takes a thrown die to knock one. With none to spare, the tray was shaken and all are thrown.
    if len(pairing.dice) > sum(track.fate is Fate.KNOCKED for track in pairing.tracks):
        pairing.pair(lambda track, _: track.fate is Fate.KNOCKED)
    pairing.pair(
        lambda track, die: not track.vacated and _same_face(track, die) and apart(track.die, die) <= JOLT
    )
    return pairing
