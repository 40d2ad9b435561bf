"""How well the way that a roll was handled fits a set-aside.

The fit is a ratio: the chance of this handling given the set-aside, against its chance when the dice are just
cleared away. So dice that were dumped, or all kept, have a fit of 1.
"""

from collections.abc import Iterator, Sequence
from math import comb, prod
from typing import NamedTuple

from companion.drafting import weights
from companion.drafting.explanation import Explanation, Lot
from companion.drafting.habits import Habits
from companion.drafting.weights import Habit, Lots, Parting
from companion.games.dice import Faces, ordered, without

CLEARING = (0.75, 0.15, 0.1)  # the chance of each of ``Lots`` when anyone clears the dice away


class _Way(NamedTuple):
    """One style that would give this handling."""

    fit: float
    style: Parting
    lifted: tuple[tuple[Habit, Lots], ...] = ()


class Handling:
    """``finished`` says that the next throw has landed, so dice that were not moved will not be."""

    def __init__(self, explanation: Explanation, finished: bool) -> None:
        self._habits, self._player = explanation.habits, explanation.interval.player
        self._roll = ordered(explanation.roll.values())
        self.unmoved = ordered(face for die, face in explanation.roll.items() if die not in explanation.moved)
        self._lots = explanation.lots
        self._styles = self._habits.chances(self._player, weights.STYLE)
        self._parted: dict[Faces, list[_Way]] = {}
        groups = [*self._lots, *[Lot(self.unmoved, slid=False)] * bool(self.unmoved)]
        for cut in range(1, len(groups)):
            for kept, way in self._partings(groups, cut, finished):
                self._parted.setdefault(kept, []).append(way)

    @property
    def shown(self) -> list[Faces]:
        """The dice of the roll that the handling itself may show as kept."""
        return list(self._parted)

    def fit(self, kept: Faces) -> float:
        idle = weights.SLID_FOR_NOTHING if any(lot.slid for lot in self._lots) else 1.0
        return sum(way.fit for way in self._ways(kept)) or idle

    def blind_fit(self) -> float:
        """For a set-aside that the handling does not show."""
        return sum(way.fit for way in self._blind_ways()) if self._lots else 1.0

    def learn(self, habits: Habits, kept: Faces) -> Habits:
        if not (ways := self._ways(kept)):
            return habits
        shares, total = [0.0] * len(Parting), sum(way.fit for way in ways)
        for way in ways:
            shares[way.style] += way.fit / total
        for habit, lots in max(ways).lifted:
            habits = habits.observe(self._player, habit, lots)[1]
        return habits.add(self._player, weights.STYLE, shares)

    def _ways(self, kept: Faces) -> list[_Way]:
        if not self._lots or len(kept) in (0, len(self._roll)):
            return []
        return [*self._parted.get(kept, ()), *self._blind_ways()]

    def _blind_ways(self) -> Iterator[_Way]:
        if len(self._lots) == 1 and not self.unmoved:
            yield _Way(self._styles[Parting.SCOOPS] / CLEARING[Lots.AT_ONCE], Parting.SCOOPS)
        else:
            singly = _lots_of(self._lots) is Lots.SINGLY
            mixed = 1 / CLEARING[Lots.SINGLY] if singly else weights.MIXED_LOTS
            yield _Way(self._styles[Parting.ANY_ORDER] * mixed, Parting.ANY_ORDER)

    def _partings(self, groups: Sequence[Lot], cut: int, finished: bool) -> Iterator[tuple[Faces, _Way]]:
        """The dice that were moved before the cut are either the keepers or the rest."""
        first, last = groups[:cut], groups[cut : len(self._lots)]
        head = ordered(face for lot in first for face in lot.faces)
        twins = prod(comb(self._roll.count(face), head.count(face)) for face in set(head))
        coincidence = comb(len(self._roll), len(head)) / twins / _chance_of(groups, CLEARING)
        coincidence *= weights.HALF_LIFTED if last and self.unmoved and not finished else 1
        slid = all(lot.slid for lot in first)

        def way(style: Parting, of_first: Habit, of_last: Habit) -> _Way:
            fit, lifted = self._styles[style] * coincidence, []
            for lots, habit in ((first, of_first), (last, of_last)):
                if sum(len(lot.faces) for lot in lots) > 1:
                    fit *= _chance_of(lots, self._habits.chances(self._player, habit))
                    lifted.append((habit, _lots_of(lots)))
            return _Way(fit, style, tuple(lifted))

        keepers, rest = weights.LIFTING_KEEPERS, weights.LIFTING_REST
        yield head, way(Parting.SLIDES_KEEPERS if slid else Parting.LIFTS_KEEPERS, keepers, rest)
        tail = without(self._roll, head)
        if slid:
            yield tail, way(Parting.SLIDES_REST, rest, keepers)
            return
        if not last:
            yield tail, way(Parting.LEAVES_KEEPERS, rest, keepers)
        if last or not finished:
            yield tail, way(Parting.LIFTS_KEEPERS_LAST, rest, keepers)


def _lots_of(lots: Sequence[Lot]) -> Lots:
    if len(lots) == 1:
        return Lots.AT_ONCE
    return Lots.SINGLY if all(len(lot.faces) == 1 for lot in lots) else Lots.OTHER


def _chance_of(lots: Sequence[Lot], chances: Sequence[float]) -> float:
    """That a group of dice goes in lots of just these sizes."""
    kind, dice = _lots_of(lots), sum(len(lot.faces) for lot in lots)
    if kind is not Lots.OTHER:
        return chances[kind]
    # Each further lot halves the chance, which the ways to cut the dice into so many lots then share.
    return chances[kind] / 2 ** (len(lots) - 1) / comb(dice - 1, len(lots) - 1)
