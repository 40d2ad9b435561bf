"""Which dice a player kept, worked out from how the roll was handled. Nothing here guesses: it asks."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import combinations

from companion.drafting.area import Area
from companion.drafting.trail import Trail
from companion.games.catalogue import spec_of
from companion.games.dice import Faces, handfuls, holds, ordered, without
from companion.games.game import Phase


@dataclass(frozen=True)
class Verdict:
    """The dice kept: decided, or the answers to offer, likeliest first. With neither, nothing fits."""

    keep: Faces | None = None
    options: tuple[Faces, ...] = ()
    best: Faces | None = None  # the option that a player who always keeps the best dice means


class Handling:
    """The dice of a choice in groups of faces, by what was done with them."""

    def __init__(self, trail: Trail, area: Area) -> None:
        self._trail = trail
        self._game = trail.game
        self._choices = spec_of(trail.game).choices
        self._hand = trail.game.choosable
        self._keeps_best = trail.game.to_play in area.told.keep_best
        self._lots = [area.faces(lot) for lot in trail.lots]
        self._unmoved = area.faces(trail.roll - trail.moved)
        self._slid = area.faces(trail.moved & trail.lying)
        self._beside = area.faces(trail.keepers & trail.lying)  # earlier keepers that still lie
        self._hidden = without(self._hand, area.faces(trail.roll | trail.keepers))  # and those out of view

    def before_throw(self) -> Verdict:
        """The choice that the dice show so far. It is empty while no die of the roll has been moved."""
        lots = self._lots
        if not lots or (self._slid == lots[0] and len(lots) == 1 and not self._unmoved):
            return Verdict()
        if self._unmoved:
            groups = [self._with(*lots), self._with(self._unmoved)]
            if (keep := self._sensible(*groups)) is not None:
                return Verdict(keep)
            return self._ask([*groups, *([self._with(self._slid)] if self._slid else [])])
        if self._slid and len(self._slid) < sum(map(len, lots)):
            return Verdict(self._with(self._slid))
        if len(lots) == 1:
            return self._scooped(lots[0])
        groups = [self._with(*lots[:-1]), self._with(lots[-1])]
        keep = self._sensible(*groups)
        return Verdict(options=(*(self._ask(groups).options if keep is None else [keep]), self._hand))

    def _scooped(self, lot: Faces) -> Verdict:
        if not self._beside:
            return Verdict(self._hand)
        earlier = self._with()
        worth = self._worth(self._hand)
        all_score = all(self._worth(without(self._hand, [face])) < worth for face in lot)
        if all_score and worth < len(self._hand):
            # They may be new keepers, lifted so as to roll an earlier keeper again.
            return Verdict(options=(ordered(self._hidden + lot), earlier, self._hand))
        return Verdict(earlier)

    def by_throw(self, thrown: int) -> Verdict:
        """The choice that a fresh throw of fewer than all the dice settles."""
        size = len(self._hand) - thrown
        if size < 1:
            return Verdict()
        tapped = self._game.aside if self._game.phase is not Phase.CHOICE else None
        lying = ordered(self._unmoved + self._slid + self._beside)
        agrees = tapped is not None and (self._trail.chosen or len(lying) > size or holds(tapped, lying))
        if tapped is not None and len(tapped) == size and agrees:
            lifted = self._with(*(self._lots[-1:] if self._trail.keepers_last else self._lots[:-1]))
            doubt = self._hidden and not (lying or self._trail.chosen) and len(self._lots) == 2
            return self._only([tapped, lifted]) if doubt and len(lifted) == size else Verdict(tapped)
        if not self._trail.roll:
            return self._only(handfuls(self._hand, size))
        if len(lying) > size:
            return self._ask(handfuls(self._hand, size)) if self._lots else Verdict()
        if self._unmoved or self._slid or (lying and len(self._with()) == size):
            return self._by_lying(lying, size)
        verdict = self._by_number(size)
        if tapped is not None and verdict.keep is not None and holds(self._with(*self._lots[:-1]), tapped):
            # The extra dice may as well be the poorest of those that were lifted and confirmed by a tap.
            return self._unless_bettered([verdict.keep], handfuls(tapped, size))
        best = [keep for keep in verdict.options if self._choices.obvious(self._game, keep)]
        if len(self._lots) == 1 and len(best) == 1:
            return Verdict(best[0]) if self._keeps_best else replace(verdict, best=best[0])
        return verdict

    def _by_lying(self, lying: Faces, size: int) -> Verdict:
        if (unseen := size - len(lying)) <= len(self._hidden):
            return self._only(ordered(lying + some) for some in handfuls(self._hidden, unseen))
        # Too few were thrown: a die fell off the table, or more keepers were lifted out.
        taken = [
            lot for ids, lot in zip(self._trail.lots, self._lots, strict=True) if not ids & self._trail.lying
        ]
        return self._ask(keep for keep in self._unions(taken, lying + self._hidden) if len(keep) == size)

    def _by_number(self, size: int) -> Verdict:
        """All the roll has left the area, so only the lots and the number thrown tell what was kept."""
        lots = self._lots
        ends = [part for cut in range(len(lots) + 1) for part in (lots[:cut], lots[cut:])]
        fitting = list(dict.fromkeys(keep for part in ends if len(keep := self._with(*part)) == size))
        # A last lot of one die may be the end of lifting one by one rather than the handful to throw.
        handful_last = len(lots) <= 2 or len(lots[-1]) > 1
        keeps = self._with_hidden(lots[:-1], size) if handful_last else []
        late = self._with_hidden(lots[-1:], size) if len(lots) > 1 else []
        if late and self._trail.keepers_last:
            return self._unless_matched(late, keeps)
        if keeps and len(lots) == 1:
            # A roll that went in one lot may have held a new keeper, to replace an earlier one.
            return self._unless_matched(keeps, handfuls(self._hand, size))
        if keeps:
            return self._unless_bettered(keeps, [*late, *fitting])
        if len(lots) <= 2 and fitting:
            sensible = self._sensible(fitting[0], fitting[-1])
            return self._ask(fitting) if sensible is None else Verdict(sensible)
        obvious = [keep for keep in fitting if self._choices.obvious(self._game, keep)]
        # Keepers go first, or last in one handful. The last few of many lots may be the best by chance.
        leading = [self._with(*lots[:cut]) for cut in range(len(lots))]
        last = self._with(lots[-1])
        if handful_last and last in fitting:
            leading = leading[-1:]  # a handful that fits is no less likely than a cut among the others
        if len(obvious) == 1 and (obvious[0] in leading or (obvious[0] == last and not self._hidden)):
            return Verdict(obvious[0])
        if handful_last and leading[-1] in fitting and last not in fitting:
            return Verdict(leading[-1])
        others = self._only(handfuls(self._hand, size))
        likelier = (*obvious, *fitting)
        return Verdict(others.keep, tuple(dict.fromkeys((*likelier, *others.options))))

    def _with(self, *groups: Faces) -> Faces:
        """These dice and the earlier keepers."""
        return ordered(sum(groups, self._hidden + self._beside))

    def _with_hidden(self, lots: list[Faces], size: int) -> list[Faces]:
        """The ways to make these lots up to so many keepers with earlier ones that are out of view."""
        lifted = without(self._with(*lots), self._hidden)
        if not self._hidden or len(lifted) > size:
            return []
        return [ordered(lifted + some) for some in handfuls(self._hidden, size - len(lifted))]

    @staticmethod
    def _unions(lots: list[Faces], base: Faces) -> list[Faces]:
        return [ordered(sum(some, base)) for n in range(len(lots) + 1) for some in combinations(lots, n)]

    def _worth(self, keep: Faces) -> float:
        return self._choices.worth(self._game, keep)

    def _promise(self, keep: Faces) -> float:
        return self._choices.promise(self._game, keep)

    def _unless_bettered(self, keeps: list[Faces], rivals: Iterable[Faces]) -> Verdict:
        best = max(map(self._worth, keeps))
        return self._only([*keeps, *(keep for keep in rivals if self._worth(keep) > best)])

    def _unless_matched(self, keeps: list[Faces], rivals: Iterable[Faces]) -> Verdict:
        best = max(map(self._worth, keeps))
        return self._only([*keeps, *(keep for keep in rivals if self._worth(keep) >= best)])

    def _sensible(self, one: Faces, other: Faces) -> Faces | None:
        if one == other:
            return one
        first, second = (self._choices.sensible(self._game, *pair) for pair in ((one, other), (other, one)))
        return None if first == second else one if first else other

    def _ask(self, keeps: Iterable[Faces]) -> Verdict:
        return Verdict(options=tuple(sorted(dict.fromkeys(keeps), key=self._promise, reverse=True)))

    def _only(self, keeps: Iterable[Faces]) -> Verdict:
        verdict = self._ask(keeps)
        return Verdict(verdict.options[0]) if len(verdict.options) == 1 else verdict
