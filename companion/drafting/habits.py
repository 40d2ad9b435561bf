"""What each player has been seen to do, as counts."""

from collections.abc import Mapping, Sequence

from companion.drafting.weights import FAINTEST_COUNT, LOGO, LOGO_FACES, MOST_COUNTS, Habit

Counts = Mapping[tuple[str, str], tuple[float, ...]]  # by case-folded player and habit's name
FADE = 1 - 1 / MOST_COUNTS


class Habits:
    """Immutable. Each explanation has its own, which hold what it takes the players to have done."""

    __slots__ = ("counts",)

    def __init__(self, counts: Counts) -> None:
        self.counts = counts

    def chances(self, player: str, habit: Habit) -> list[float]:
        counts = [own + prior for own, prior in zip(self._own(player, habit), habit.prior, strict=True)]
        total = sum(counts)
        return [count / total for count in counts]

    def chance(self, player: str, habit: Habit, way: int = True) -> float:
        own = self._own(player, habit)
        return (own[way] + habit.prior[way]) / (sum(own) + sum(habit.prior))

    def seen(self, player: str, habit: Habit) -> bool:
        """Even if that has since faded, or been weakened."""
        return self._own(player, habit)[True] > FAINTEST_COUNT

    def seen_repeatedly(self, player: str, habit: Habit) -> bool:
        return self._own(player, habit)[True] > 1

    def weakened(self, players: Sequence[str], habit: Habit, share: float) -> "Habits":
        """With only this share left of their counts."""
        names = {(player.casefold(), habit.name) for player in players} & self.counts.keys()
        return Habits({**self.counts, **{key: tuple(share * n for n in self.counts[key]) for key in names}})

    def observe(self, player: str, habit: Habit, way: int) -> tuple[float, "Habits"]:
        """The chance of this, and the habits once it has happened."""
        own = self._own(player, habit)
        counts = [FADE * count for count in own]
        counts[way] += 1
        return (own[way] + habit.prior[way]) / (sum(own) + sum(habit.prior)), self._with(
            player, habit, counts
        )

    def add(self, player: str, habit: Habit, shares: Sequence[float]) -> "Habits":
        own = self._own(player, habit)
        return self._with(player, habit, [FADE * old + new for old, new in zip(own, shares, strict=True)])

    def logo(self, player: str) -> int | None:
        """The face that the logo on this player's dice stands for, if they have said."""
        own = self._own(player, LOGO)
        return LOGO_FACES[own.index(max(own))] if any(own) else None

    def with_logo(self, player: str, face: int) -> "Habits":
        return self._with(player, LOGO, [float(face == other) for other in LOGO_FACES])

    def _own(self, player: str, habit: Habit) -> tuple[float, ...]:
        own = self.counts.get((player.casefold(), habit.name))
        return own if own and len(own) == len(habit.prior) else (0.0,) * len(habit.prior)

    def _with(self, player: str, habit: Habit, counts: Sequence[float]) -> "Habits":
        return Habits({**self.counts, (player.casefold(), habit.name): tuple(counts)})
