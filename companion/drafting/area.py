"""The memory of the roll area: successive sightings become dice that landed, left, slid or were turned."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from math import inf

from companion.drafting.events import Blind, Event, Ids, Landed, LandedDie, Left, Slid, Tapped, Turned, Unseen
from companion.drafting.weights import QUICKEST_UNSEEN_ROLL
from companion.vision.sighting import Arrival, Scene, SeenDie, Sighting


@dataclass(frozen=True)
class Area:
    """A better reading of a die replaces the event in which it landed. Nothing else changes an event."""

    turnable: frozenset[int] = frozenset()  # the faces that players turn to make a move
    events: tuple[Event, ...] = ()  # the latest since the last commit
    seen: Mapping[int, SeenDie] = field(default_factory=dict)  # the dice that lie there, as last seen
    dice: Mapping[int, LandedDie] = field(default_factory=dict)  # the same, as they count
    in_touch: bool = False  # false until the first sighting, and after the camera was lost
    handled: bool = False  # something moved since the dice last lay still
    blind_since: float | None = None  # on the sightings' clock; minus infinity where that has stopped
    as_thrown: bool = False  # no die has been moved since the last ones landed
    landed_at: float | None = None
    lifted: tuple[LandedDie, ...] = ()  # the dice that left last
    aliases: Mapping[int, int] = field(default_factory=dict)  # a turned die's first id, by its new one
    note: str = ""  # on a face that changed in the last sighting

    def see(self, sighting: Sighting) -> "Area":
        if sighting.scene is Scene.NO_CAMERA:
            # With no reason given, the camera is only looking afresh.
            return replace(self._blinded() if sighting.reason else self, in_touch=False)
        if sighting.scene in (Scene.DARK, Scene.BLURRED):
            return replace(self._blinded(sighting.time), handled=True)
        if sighting.scene is not Scene.AT_REST:
            return replace(self, handled=True)
        return self._seeing_again(sighting)._with_turned_dice(sighting.dice)._at_rest(sighting)

    def _blinded(self, since: float = -inf) -> "Area":
        area = self if self.events[-1:] == (Blind(),) else self.add(Blind())
        return replace(area, blind_since=since if self.blind_since is None else min(since, self.blind_since))

    def restarted(self) -> "Area":
        """The gap counts from the first sighting, since a table with no camera misses nothing."""
        return replace(self, blind_since=-inf)

    def add(self, *events: Event) -> "Area":
        return replace(self, events=(*self.events, *events))

    def without_events(self) -> "Area":
        return replace(self, events=(), note="")

    def fix(self, faces: Mapping[int, int]) -> "Area":
        """A player says what these dice show, so none of them has been turned to another face."""
        known = {**self._landed(), **self.dice}
        fixed = (
            replace(known[n], face=face, sure=True, fixed=True) for n, face in faces.items() if n in known
        )
        area = self._reread(fixed)
        events = (event for event in area.events if not (isinstance(event, Turned) and event.id in faces))
        return replace(area, events=tuple(events), note="")

    def vouch_for(self, ids: Ids) -> "Area":
        """A player says that these dice were read rightly, and that there were no others."""
        area = self._reread(
            replace(die, sure=True, fixed=True) for die in self._landed().values() if die.id in ids
        )
        events = (
            replace(event, count_sure=True)
            if isinstance(event, Landed) and event.dice[0].id in ids
            else event
            for event in area.events
        )
        return replace(area, events=tuple(events))

    def with_roll(self, dice: Sequence[LandedDie], count_sure: bool) -> "Area":
        """A roll that a player vouches for, in place of all that was seen since the last commit."""
        roll = Landed(tuple(dice), count_sure, vouched=True)
        return self.without_events().add(Unseen(rolls_too=False), *([roll] if dice else []))

    def _seeing_again(self, sighting: Sighting) -> "Area":
        """No throw was missed in a moment, or while the last one lay as it fell."""
        if self.blind_since is None:
            return self
        area = replace(self, blind_since=None)
        same = self.as_thrown and {self.aliases.get(d.id, d.id) for d in sighting.dice} == self.seen.keys()
        harmless = same or sighting.time - self.blind_since < QUICKEST_UNSEEN_ROLL
        if self.events[-1:] == (Blind(),):
            return replace(area, events=self.events[:-1]) if harmless else area
        return area if harmless else area.add(Blind())

    def _at_rest(self, sighting: Sighting) -> "Area":
        renamed = (replace(d, id=self.aliases[d.id]) if d.id in self.aliases else d for d in sighting.dice)
        seen = {die.id: die for die in renamed}
        if self.in_touch or seen.keys() == self.seen.keys():
            area = self._found_again(seen)._follow(seen, sighting.count_sure)
        else:
            area = replace(
                self.add(Unseen(rolls_too=True)),
                dice={n: LandedDie.of(die) for n, die in seen.items()},
                as_thrown=False,
            )
        return replace(area, seen=seen, in_touch=True, handled=False)

    def _with_turned_dice(self, dice: Sequence[SeenDie]) -> "Area":
        """A die that is picked up, turned and put down is new to the camera, but not to the game."""
        aliases = {die.id: self.aliases[die.id] for die in dice if die.id in self.aliases}
        ids = {aliases.get(die.id, die.id) for die in dice}
        new = [die for die in dice if aliases.get(die.id, die.id) not in self.seen]
        gone, events = [die for die in self.dice.values() if die.id not in ids], self.events
        if not gone and events[-1:] == (Left(frozenset(die.id for die in self.lifted)),):
            gone, events = [*self.lifted], events[:-1]
        placed = all(die.arrival is Arrival.PLACED and die.face not in self.turnable for die in new)
        if not (new and placed and len(gone) == len(new) and all(die.face in self.turnable for die in gone)):
            return replace(self, aliases=aliases)
        return replace(
            self,
            events=events,
            aliases=aliases | {now.id: was.id for now, was in zip(new, gone, strict=True)},
            seen={**self.seen, **{die.id: SeenDie(die.id, die.face) for die in gone}},
            dice={**self.dice, **{die.id: die for die in gone}},
            handled=True,
        )

    def _landed(self) -> dict[int, LandedDie]:
        return {die.id: die for event in self.events if isinstance(event, Landed) for die in event.dice}

    def _reread(self, better: Iterable[LandedDie]) -> "Area":
        new = {die.id: die for die in better}

        def reread(event: Event) -> Event:
            if isinstance(event, Landed) and any(die.id in new for die in event.dice):
                return replace(event, dice=tuple(new.get(die.id, die) for die in event.dice))
            return event

        dice = {number: new.get(number, die) for number, die in self.dice.items()}
        return replace(self, events=tuple(map(reread, self.events)), dice=dice) if new else self

    def _found_again(self, seen: Mapping[int, SeenDie]) -> "Area":
        """Dice that come back with the identity they had were never taken."""
        gone = {number for event in self.events if isinstance(event, Left) for number in event.ids}
        if not (back := gone & seen.keys() - self.seen.keys()):
            return self
        events = (Left(e.ids - back) if isinstance(e, Left) and e.ids & back else e for e in self.events)
        landed = self._landed()
        return replace(
            self,
            events=tuple(event for event in events if event != Left(frozenset())),
            seen={**self.seen, **{number: seen[number] for number in back}},
            dice={
                **self.dice,
                **{number: landed.get(number) or LandedDie.of(seen[number]) for number in back},
            },
        )

    def _follow(self, seen: Mapping[int, SeenDie], count_sure: bool) -> "Area":
        left = frozenset(self.seen.keys() - seen.keys())
        stayed = [die for die in seen.values() if die.id in self.seen]
        landed = [die for die in seen.values() if die.id not in self.seen]
        slid = frozenset(die.id for die in stayed if die.slid and not self.seen[die.id].slid)
        area, changed = self._look_again(stayed, frozenset() if left or slid else self._untouched())
        area = area.add(*(event for event in (Slid(slid), Left(left)) if event.ids))
        dice = {die.id: area.dice.get(die.id) or LandedDie.of(die) for die in seen.values()}
        if landed:
            at = max((die.arrived_at for die in landed if die.arrived_at is not None), default=None)
            gap = None if at is None or self.landed_at is None else at - self.landed_at
            landing = Landed(
                tuple(map(LandedDie.of, landed)), count_sure, tuple(map(LandedDie.of, changed)), gap
            )
            area = replace(area.add(landing), landed_at=at)
        elif not (left or slid):
            turned = (Turned(die.id, dice[die.id].face or 0, die.face or 0) for die in changed)
            area = area._counted(count_sure).add(*(event for event in turned if event.was in self.turnable))
        as_thrown = bool(landed) or (self.as_thrown and not (left or slid))
        return replace(
            area, dice=dice, as_thrown=as_thrown, lifted=tuple(self.dice[die] for die in left) or self.lifted
        )

    def _look_again(self, stayed: Sequence[SeenDie], settling: Ids) -> tuple["Area", list[SeenDie]]:
        """The area with any better readings, and the dice that show another face than the one that counts."""
        better, changed, note = [], [], ""
        for new in stayed:
            die, last = self.dice[new.id], self.seen[new.id]
            turned = die.sure and new.sure and new.face != (last.face if last.sure else die.face)
            on_purpose = turned and self.handled and die.face in self.turnable
            # While a throw is still settling, the face on top is the one that counts. After that it stands.
            if not die.fixed and (not die.sure or (new.id in settling and not on_purpose)):
                doubted = die.doubted or not new.sure
                reread = replace(die, face=new.face, sure=new.sure, second=new.second, doubted=doubted)
                if self.handled and new.sure and die.face in self.turnable - {new.face}:
                    reread = replace(reread, turned_from=die.face)
                better += [reread] * (reread != die)
                note = f"A {die.face or 'symbol'} now shows {new.face or 'a symbol'}" if turned else note
            elif turned and (new.face != die.face or die.face in self.turnable):
                changed.append(new)
                note = (
                    note if on_purpose else f"A die turned over. It still counts as {die.face or 'a symbol'}"
                )
        return replace(self._reread(better), note=note), changed

    def _untouched(self) -> Ids:
        """The dice that have landed since anything was last moved or committed."""
        ids: set[int] = set()
        for event in reversed(self.events):
            if not isinstance(event, Landed | Tapped):
                break
            ids.update(die.id for die in (event.dice if isinstance(event, Landed) else ()))
        return frozenset(ids)

    def _counted(self, count_sure: bool) -> "Area":
        """The latest word on whether every die of an untouched landing was seen."""
        for place, event in reversed(list(enumerate(self.events))):
            if isinstance(event, Landed) and event.count_sure != count_sure and not event.vouched:
                recounted = replace(event, count_sure=count_sure)
                return replace(self, events=(*self.events[:place], recounted, *self.events[place + 1 :]))
            if not isinstance(event, Tapped):
                break
        return self
