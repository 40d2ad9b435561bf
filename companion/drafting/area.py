"""The table's memory of the roll area: successive sightings become dice that landed, left or slid."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Self

from companion.drafting.trail import Event, Ids, Landed, Left, Lost, Slid, Trail
from companion.games.dice import Faces, holds, ordered
from companion.games.game import Game
from companion.vision.sighting import Scene, SeenDie, Sighting


@dataclass(frozen=True)
class Known:
    """One physical die since it landed."""

    seen: SeenDie  # as the camera has it now
    face: int | None  # the face that counts, which a knock does not change
    sure: bool
    first_read: int | None
    doubted: bool  # it was unsure at some time
    fixed: bool = False  # a player said what it is

    @classmethod
    def of(cls, die: SeenDie) -> Self:
        return cls(die, die.face, die.sure, die.face, not die.sure)


@dataclass(frozen=True)
class Told:
    """What the players have said that they always do, so that the table need not ask again."""

    misses_count: bool = False  # an untapped miss is never dumped dice
    keep_best: frozenset[str] = frozenset()  # who scoops up a whole roll and keeps its best dice


@dataclass(frozen=True)
class Area:
    trail: Trail  # as of the last commit
    events: tuple[Event, ...] = ()  # since then
    dice: Mapping[int, Known] = field(default_factory=dict)
    lying: Ids = frozenset()  # as the camera last saw it
    in_touch: bool = False  # false until the first sighting, and after the camera was lost
    symbol: int | None = None
    told: Told = Told()
    note: str = ""  # on a face that changed in the last sighting

    def face(self, die: int) -> int:
        """The face that counts; 0 for a symbol that nobody has named yet."""
        return self.dice[die].face or self.symbol or 0

    def faces(self, ids: Iterable[int]) -> Faces:
        return ordered(map(self.face, ids))

    def see(self, sighting: Sighting) -> "Area":
        if sighting.scene is Scene.NO_CAMERA:
            return replace(self, in_touch=False)
        if sighting.scene is not Scene.AT_REST:
            return self
        seen = {die.id: die for die in sighting.dice}
        now = frozenset(seen)
        if not self.in_touch and now != self.lying:
            dice = {**self.dice, **{die: Known.of(seen[die]) for die in now - self.lying}}
            return replace(self, events=(*self.events, Lost(now)), dice=dice, lying=now, in_touch=True)
        return self._found_again(now - self.lying)._follow(seen, sighting.count_sure)

    def _found_again(self, ids: Ids) -> "Area":
        """Dice that come back with the identity they had were never taken."""
        back = frozenset(die for die in ids if die in self.dice)
        if not back:
            return self
        events = (Left(event.ids - back) if isinstance(event, Left) else event for event in self.events)
        kept = tuple(event for event in events if event.ids or not isinstance(event, Left))
        return replace(self, events=kept, lying=self.lying | back)

    def _follow(self, seen: Mapping[int, SeenDie], count_sure: bool) -> "Area":
        now = frozenset(seen)
        stayed, left, landed = now & self.lying, self.lying - now, now - self.lying
        slid = frozenset(die for die in stayed if seen[die].slid and not self.dice[die].seen.slid)
        # While a throw is still settling, the face on top is the one that counts. After that it stands.
        settling = frozenset() if left or slid else self._untouched()
        dice = {**self.dice, **{die: Known.of(seen[die]) for die in landed}}
        knocked, note = set(), ""
        for die in stayed:
            was, new = self.dice[die], seen[die]
            turned = (
                was.sure
                and new.sure
                and new.face not in (was.face, was.seen.face if was.seen.sure else was.face)
            )
            dice[die] = replace(was, seen=new)
            if not was.fixed and (die in settling or not was.sure):
                dice[die] = replace(
                    was, seen=new, face=new.face, sure=new.sure, doubted=was.doubted or not new.sure
                )
                note = f"A {was.face or 'symbol'} now shows {new.face or 'a symbol'}" if turned else note
            elif turned:
                knocked.add(die)
                note = f"A die turned over. It still counts as {self.face(die) or 'a symbol'}"
        events = [*self.events, *(event for event in (Slid(slid), Left(left)) if event.ids)]
        if landed:
            events.append(Landed(landed, frozenset(knocked), count_sure))
        elif events and isinstance(events[-1], Landed) and events[-1].ids <= now:
            events[-1] = replace(events[-1], count_sure=count_sure)
        return replace(self, events=tuple(events), dice=dice, lying=now, in_touch=True, note=note)

    def _untouched(self) -> Ids:
        """The dice that have landed since anything was last moved or committed."""
        ids: Ids = frozenset()
        for event in reversed(self.events):
            if not isinstance(event, Landed):
                break
            ids |= event.ids
        return ids

    def resume_at(self, trail: Trail, events: Sequence[Event]) -> "Area":
        """The area after a commit, less the dice that no longer matter."""
        needed = self.lying.union(trail.lying, trail.roll, trail.keepers, *(event.ids for event in events))
        dice = {die: known for die, known in self.dice.items() if die in needed}
        return replace(self, trail=trail, events=tuple(events), dice=dice, note="")

    def forget(self, game: Game) -> "Area":
        """Know nothing of the area: what lies there is not fresh, and an empty area is not a scoop."""
        return self.resume_at(Trail(game, self.lying), ())

    def fix(self, faces: Mapping[int, int]) -> "Area":
        fixed = {
            die: replace(self.dice[die], face=face, sure=True, fixed=True) for die, face in faces.items()
        }
        return replace(self, dice={**self.dice, **fixed}, note="")

    def vouch_for(self, ids: Ids) -> "Area":
        """A player says that these dice were read rightly, and that there were no others."""
        dice = {**self.dice, **{die: replace(self.dice[die], sure=True, fixed=True) for die in ids}}
        return replace(self._mark(ids, count_sure=True), dice=dice)

    def renamed(self, die: int, new: int, until: int) -> "Area":
        """The area with another id for this die in all that came before event ``until``."""

        def swap(ids: Ids) -> Ids:
            return ids - {die} | {new} if die in ids else ids

        was = self.trail
        lots = tuple(map(swap, was.lots))
        trail = replace(was, lying=swap(was.lying), roll=swap(was.roll), keepers=swap(was.keepers), lots=lots)
        events = (
            *(replace(event, ids=swap(event.ids)) for event in self.events[:until]),
            *self.events[until:],
        )
        return replace(self, trail=trail, events=events, dice={**self.dice, new: self.dice[die]})

    def refuse(self, ids: Ids) -> "Area":
        return self._mark(ids, refused=True)

    def _mark(self, ids: Ids, **marks: bool) -> "Area":
        events = (
            replace(event, **marks) if isinstance(event, Landed) and event.ids & ids else event  # type: ignore[arg-type]
            for event in self.events
        )
        return replace(self, events=tuple(events))

    def accept(self) -> "Area":
        """Take what lies there as a fresh throw."""
        area = self.forget(self.trail.game)
        return area._throw([self.dice[die].seen for die in self.lying], count_sure=True)

    def photograph(self, dice: Sequence[tuple[int | None, bool, int | None]], count_sure: bool) -> "Area":
        """A throw that a phone saw. Its dice have ids below zero, apart from the camera's."""
        top = min([0, *self.dice]) - 1
        seen = [SeenDie(top - n, face, sure, second) for n, (face, sure, second) in enumerate(dice)]
        # A second photo before the lock is a better picture of the same roll.
        area = replace(self, events=(Left(self.trail.lying),))
        return area._throw(seen, count_sure)

    def _throw(self, seen: Sequence[SeenDie], count_sure: bool) -> "Area":
        game, fresh = self.trail.game, list(seen)
        if len(seen) == game.dice_due + len(game.aside) and holds(
            (die.face or 0 for die in seen), game.aside
        ):
            for face in game.aside:  # the keepers lie beside the roll
                fresh.remove(next(die for die in fresh if die.face == face))
        dice = {**self.dice, **{die.id: Known.of(die) for die in fresh}}
        landed = Landed(frozenset(die.id for die in fresh), count_sure=count_sure)
        return replace(self, events=(*self.events, landed) if fresh else self.events, dice=dice, note="")
