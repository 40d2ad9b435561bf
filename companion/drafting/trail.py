"""What happens to dice in the roll area, and where it leaves the dice of the turn."""

from dataclasses import dataclass, replace

from companion.games.game import Game

Ids = frozenset[int]


@dataclass(frozen=True)
class Landed:
    ids: Ids
    knocked: Ids = frozenset()  # dice that lay there already, and show another face since
    count_sure: bool = True
    refused: bool = False  # a tap on it was refused, so its player knows that it did not count


@dataclass(frozen=True)
class Placed:
    """Dice that came in without being a throw."""

    ids: Ids


@dataclass(frozen=True)
class Left:
    ids: Ids


@dataclass(frozen=True)
class Slid:
    ids: Ids


@dataclass(frozen=True)
class Lost:
    """The camera missed something, and these dice lie there now."""

    ids: Ids


Event = Landed | Placed | Left | Slid | Lost


@dataclass(frozen=True)
class Trail:
    """A moment of the game, and which physical dice stand for what in it."""

    game: Game
    lying: Ids = frozenset()
    roll: Ids = frozenset()  # the dice of the roll that a choice is open on; empty if they are not known
    keepers: Ids = frozenset()  # earlier keepers that lay beside that roll and may be rolled again
    lots: tuple[Ids, ...] = ()  # of those dice, the ones taken or slid since, in order
    watched: bool = False  # whatever happened to that roll has been seen
    chosen: bool = False  # the set-aside was named by a player, not worked out from the dice
    unseen: bool = False  # the dice changed while the camera was away, so there may have been other rolls
    keepers_last: bool = False  # for this roll, the keepers were lifted out after the dice to roll again

    @property
    def moved(self) -> Ids:
        return frozenset().union(*self.lots)

    def after(self, event: Event) -> "Trail":
        match event:
            case Lost(ids):
                return Trail(self.game, ids, unseen=True)
            case Landed(ids) | Placed(ids):
                return replace(self, lying=self.lying | ids)
            case Left(ids):
                return replace(self._with_lot(ids & (self.roll | self.keepers)), lying=self.lying - ids)
            case Slid(ids):
                # Tidying earlier keepers says nothing about this roll.
                return self._with_lot(ids & self.roll)

    def _with_lot(self, ids: Ids) -> "Trail":
        lot = ids - self.moved
        return replace(self, lots=(*self.lots, lot) if lot else self.lots, watched=bool(self.roll))
