"""The dice that last lay at rest, followed from frame to frame without the network."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from companion.vision.reading import Die, Reading
from companion.vision.tracker.backdrop import FOOTPRINT, Survey
from companion.vision.tracker.glance import Glance
from companion.vision.tracker.identity import SAME_PLACE, Fate, Track, apart, in_place
from companion.vision.tracker.masks import Mask
from companion.vision.tracker.outlines import Shift
from companion.vision.tracker.patch import Patch
from companion.vision.tracker.shake import carried

REACH = 1.5  # edges; a hand this near when a die goes is what moved it
OVERLAP = 0.6  # edges; two dice cannot lie this near, so they are one die seen twice
BARE = 0.06  # share of a die's place that may differ from the table when nothing lies there


class Known:
    """Doubts are followed like dice, so that one neither comes and goes nor outlasts its cause."""

    def __init__(self, glance: Glance, tracks: Sequence[Track] = (), doubts: Sequence[Die] = ()) -> None:
        self.tracks = list(tracks)
        self._doubts = [Track(-1, doubt, doubt.centre) for doubt in doubts]
        self._patches = [Patch.of(glance.frame.picture, track.die) for track in self._all()]
        self._lapsed = False

    def _all(self) -> Iterator[Track]:
        yield from self.tracks
        yield from self._doubts

    @property
    def lying(self) -> list[Die]:
        return [track.die for track in self._all() if track.fate is Fate.LYING]

    @property
    def absent(self) -> list[Track]:
        return [track for track in self._all() if track.fate is not Fate.LYING]

    def lapse(self) -> None:
        """Anything may happen before the next look."""
        self._lapsed = True

    def keep_only(self, wanted: Callable[[Die], bool]) -> None:
        self._patches = [
            patch for track, patch in zip(self._all(), self._patches, strict=True) if wanted(track.die)
        ]
        self.tracks = [track for track in self.tracks if wanted(track.die)]
        self._doubts = [track for track in self._doubts if wanted(track.die)]

    def find(self, glance: Glance, shift: Shift) -> list[Die]:
        """The dice that lie as they lay. ``explain`` must follow, once the hands are known."""
        moved = [track.jolted_to(carried(track.die, shift, glance.scale)) for track in self._all()]
        self._replace(moved)
        return [
            track.die
            for track, patch in zip(moved, self._patches, strict=True)
            if not track.vacated and patch.find(glance.frame.picture, track.die) is not None
        ]

    def explain(self, glance: Glance, lying: Sequence[Die], survey: Survey, hands: Mask) -> None:
        """Note how the others went. ``hands`` holds wherever they were just before, too."""
        places = glance.around([track.die for track in self._all() if track.die not in lying], SAME_PLACE)
        neighbours = glance.around(lying, FOOTPRINT) & ~places
        taken_up = (survey.marks | survey.solid | survey.cover.hard) & ~neighbours

        def explained(track: Track) -> Track:
            if track.die in lying:
                return replace(track, fate=Fate.LYING)
            fate = track.fate
            if self._lapsed:
                fate = Fate.LOST
            elif fate is Fate.LYING:
                fate = Fate.HANDLED if glance.share(hands, track.die, REACH) else Fate.KNOCKED
            bare = not survey.strange and glance.share(taken_up, track.die, 0.8) < BARE
            return replace(track, fate=fate, vacated=track.vacated or bare)

        self._replace([explained(track) for track in self._all()])
        self._lapsed = False

    def _replace(self, tracks: list[Track]) -> None:
        self.tracks, self._doubts = tracks[: len(self.tracks)], tracks[len(self.tracks) :]

    def completed(self, reading: Reading) -> Reading:
        """With whatever plainly still lies there, even if the network passes it over this time."""
        lying = [track for track in self.tracks if track.fate is Fate.LYING]
        dice = [_firmest(track.die, reading.dice) for track in lying]
        dice += _away_from(reading.dice, dice)
        doubts = [track.die for track in self._doubts if track.fate is Fate.LYING]
        doubts = _away_from([*doubts, *_away_from(reading.doubts, doubts)], dice)
        return Reading.of(tuple(dice), tuple(doubts), reading.trouble)

    def as_it_lies(self) -> Reading:
        return self.completed(Reading.of(()))

    def newcomers(self, dice: Sequence[Die]) -> list[Die]:
        lying = self.lying
        return [d for d in _away_from(dice, lying) if not any(in_place(track, d) for track in self.tracks)]

    def missing(self, dice: Sequence[Die]) -> list[Track]:
        return [track for track in self.tracks if not any(in_place(track, die) for die in dice)]

    def looming(self, glance: Glance, reading: Reading) -> list[Die]:
        """Dice that the network has lost although something like them lies in their place."""
        return [
            track.die
            for track, patch in zip(self.tracks, self._patches, strict=False)
            if not track.vacated
            and all(apart(track.die, die) > 2 * SAME_PLACE for die in reading.dice)
            and patch.looms(glance.frame.picture, track.die)
        ]


def _firmest(known: Die, dice: Sequence[Die]) -> Die:
    """The place is read anew, so that errors in following the camera do not add up."""
    again = next((die for die in dice if die.sure and apart(known, die) <= SAME_PLACE), known)
    return replace(known, box=again.box) if known.sure else again


def _away_from(dice: Sequence[Die], others: Sequence[Die]) -> list[Die]:
    return [die for die in dice if all(apart(die, other) > OVERLAP for other in others)]
