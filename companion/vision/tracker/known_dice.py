"""The dice that last lay at rest, followed from frame to frame without the network."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from companion.vision.reading import Die, Reading
from companion.vision.sighting import Arrival
from companion.vision.tracker.background import FOOTPRINT, Foreground
from companion.vision.tracker.identity import OWN_SIDE, SAME_PLACE, Fate, Track, apart, in_place
from companion.vision.tracker.masks import Mask
from companion.vision.tracker.outlines import Shift
from companion.vision.tracker.patch import Patch
from companion.vision.tracker.shake import carried
from companion.vision.tracker.small_frame import SmallFrame

REACH = 1.5  # edges; a hand this near when a die goes is what moved it
OVERLAP = 0.6  # edges; two dice cannot lie this near, so they are one die seen twice
MOST_GONE = 30  # dice that are remembered after they have gone
BARE = 0.06  # share of a die's place that may differ from the table when nothing lies there


class KnownDice:
    """Doubts are followed like dice, so that one neither comes and goes nor outlasts its cause."""

    def __init__(self, small: SmallFrame, tracks: Sequence[Track] = (), doubts: Sequence[Die] = ()) -> None:
        self.tracks = list(tracks)
        self._doubts = [Track(-1, doubt, doubt.centre) for doubt in doubts]
        self._patches = [Patch.of(small.picture, track.die) for track in self._all()]
        self._gone: list[tuple[Track, Patch]] = []
        self._after_gap = False

    def followed_by(self, small: SmallFrame, tracks: Sequence[Track], doubts: Sequence[Die]) -> KnownDice:
        """The dice of the next rest. Those that have gone are remembered until others are thrown."""
        following, ids = KnownDice(small, tracks, doubts), {track.id for track in tracks}
        old_ids = {track.id for track in self.tracks}
        if not any(track.arrival is Arrival.TUMBLED and track.id not in old_ids for track in tracks):
            earlier = [*self._gone, *zip(self.tracks, self._patches, strict=False)]
            following._gone = [(track, patch) for track, patch in earlier if track.id not in ids][-MOST_GONE:]
        return following

    def returned(self, small: SmallFrame, new: Sequence[Die]) -> list[Track]:
        """If all these are dice that had been given up, and lie exactly as they lay, their old tracks."""
        return _all_as_they_lay(self._gone, small, new)

    def left_behind(self, small: SmallFrame, new: Sequence[Die]) -> list[Track]:
        """The same for dice whose places only seemed bare, as in a glitch, while others were taken."""
        vacated = [pair for pair in zip(self.tracks, self._patches, strict=False) if pair[0].vacated]
        return _all_as_they_lay(vacated, small, new) if len(new) < len(vacated) else []

    def _all(self) -> Iterator[Track]:
        yield from self.tracks
        yield from self._doubts

    @property
    def lying(self) -> list[Die]:
        return [track.die for track in self._all() if track.fate is Fate.LYING]

    @property
    def absent(self) -> list[Track]:
        return [track for track in self._all() if track.fate is not Fate.LYING]

    def note_gap(self) -> None:
        """Anything may happen before the next look."""
        self._after_gap = True

    def keep_only(self, wanted: Callable[[Die], bool]) -> None:
        self._patches = [
            patch for track, patch in zip(self._all(), self._patches, strict=True) if wanted(track.die)
        ]
        self.tracks = [track for track in self.tracks if wanted(track.die)]
        self._doubts = [track for track in self._doubts if wanted(track.die)]

    def find(self, small: SmallFrame, shift: Shift, rethrown: bool = False) -> list[Die]:
        """The dice that lie as they lay. ``explain`` must follow, once the hands are known.

        Dice whose places were bare are among them if all are back at once, unless they may be ``rethrown``.
        """
        moved = [track.jolted_to(carried(track.die, shift, small.scale)) for track in self._all()]
        self._replace(moved)
        found = [t for t, patch in zip(moved, self._patches, strict=True) if patch.find(small.picture, t.die)]
        all_back = not rethrown and all(track in found for track in self.tracks if track.vacated)
        return [track.die for track in found if all_back or not track.vacated]

    def explain(self, small: SmallFrame, lying: Sequence[Die], foreground: Foreground, hands: Mask) -> None:
        """Note how the others went. ``hands`` holds wherever they were just before, too."""
        places = small.around([track.die for track in self._all() if track.die not in lying], SAME_PLACE)
        neighbours = small.around(lying, FOOTPRINT) & ~places
        taken_up = (foreground.marks | foreground.solid | foreground.cover.hard) & ~neighbours

        def explained(track: Track) -> Track:
            if track.die in lying:
                return replace(track, fate=Fate.LYING, vacated=False)
            fate = track.fate
            if self._after_gap:
                fate = Fate.LOST
            elif fate is Fate.LYING:
                fate = Fate.HANDLED if small.share(hands, track.die, REACH) else Fate.KNOCKED
            bare = not foreground.unfamiliar and small.share(taken_up, track.die, 0.8) < BARE
            return replace(track, fate=fate, vacated=track.vacated or bare)

        self._replace([explained(track) for track in self._all()])
        self._after_gap = False

    def _replace(self, tracks: list[Track]) -> None:
        self.tracks, self._doubts = tracks[: len(self.tracks)], tracks[len(self.tracks) :]

    def completed(self, reading: Reading) -> Reading:
        """With whatever plainly still lies there, even if the network passes it over this time."""
        dice = [_updated(track.die, reading.dice) for track in self.tracks if track.fate is Fate.LYING]
        dice += _away_from(reading.dice, dice)
        doubts = [track.die for track in self._doubts if track.fate is Fate.LYING]
        doubts = _away_from([*doubts, *_away_from(reading.doubts, doubts)], dice)
        return Reading.of(tuple(dice), tuple(doubts), reading.trouble)

    def as_it_lies(self) -> Reading:
        return self.completed(Reading.of(()))

    def newcomers(self, dice: Sequence[Die]) -> list[Die]:
        lying = self.lying
        return [d for d in _away_from(dice, lying) if not any(in_place(track, d) for track in self.tracks)]

    def newly_sure(self, dice: Sequence[Die]) -> list[Die]:
        """Those that are sure, and lie where no sure die lay."""
        sure = [track.die for track in self.tracks if track.was_sure and not track.vacated]
        return _away_from([die for die in dice if die.sure], sure)

    def missing(self, dice: Sequence[Die]) -> list[Track]:
        gone = (track for track in self.tracks if track.fate is not Fate.LYING)
        return [track for track in gone if not any(in_place(track, die) for die in dice)]

    def has_look_alike(self, small: SmallFrame, die: Die) -> bool:
        """Whether this looks just like one of them, with the same face at the same angle."""
        return any(patch.find(small.picture, die) is not None for patch in self._patches)

    def blurred_dice(self, small: SmallFrame, reading: Reading) -> list[Die]:
        """Dice that the network has lost although something like them lies in their place."""
        return [
            track.die
            for track, patch in zip(self.tracks, self._patches, strict=False)
            if not track.vacated
            and all(apart(track.die, die) > 2 * SAME_PLACE for die in reading.dice)
            and patch.resembles(small.picture, track.die)
        ]


def _all_as_they_lay(
    old: Sequence[tuple[Track, Patch]], small: SmallFrame, new: Sequence[Die]
) -> list[Track]:
    back = [
        replace(track, fate=Fate.LYING, vacated=False)
        for track, patch in old
        if any(apart(track.die, die) <= SAME_PLACE for die in new) and patch.find(small.picture, track.die)
    ]
    return back if len(back) == len(new) else []


def _updated(known: Die, dice: Sequence[Die]) -> Die:
    """Its new reading, if that is sure. So errors in following the camera do not add up."""
    nearest = min(dice, key=lambda die: apart(known, die), default=known)
    return nearest if nearest.sure and apart(known, nearest) <= OWN_SIDE else known


def _away_from(dice: Sequence[Die], others: Sequence[Die]) -> list[Die]:
    return [die for die in dice if all(apart(die, other) > OVERLAP for other in others)]
