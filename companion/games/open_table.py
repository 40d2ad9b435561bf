"""A game that people may join and leave, and that the highest score wins."""

from abc import abstractmethod
from dataclasses import dataclass, replace
from typing import Self, TypeVar

from companion.games.game import Game, Phase, clean_name, find_seat
from companion.games.moves import IllegalMove, Skip

T = TypeVar("T")


def with_seat(values: tuple[T, ...], seat: int, value: T) -> tuple[T, ...]:
    return (*values[:seat], value, *values[seat + 1 :])


@dataclass(frozen=True, kw_only=True)
class OpenTable(Game):
    seats_change = True

    scores: tuple[int, ...]
    gone: frozenset[int] = frozenset()  # the seats of those who left

    @property
    def seats_in(self) -> list[int]:
        return [seat for seat in range(len(self.players)) if seat not in self.gone]

    @property
    def present(self) -> tuple[str, ...]:
        return tuple(self.players[seat] for seat in self.seats_in)

    @property
    def seats_to_come(self) -> list[int]:
        """Those who have another turn after this one, in order."""
        seats = (seat % len(self.players) for seat in range(self.seat + 1, self.seat + 1 + len(self.players)))
        return [seat for seat in seats if seat not in self.gone and self._plays_again(seat)]

    @abstractmethod
    def _plays_again(self, seat: int) -> bool: ...

    @abstractmethod
    def _with_new_seat(self) -> Self:
        """With the game's own records for one more player."""

    def _pass_on(self) -> Self:
        passed = replace(self, turn=self.turn + 1, phase=Phase.ROLL, aside=(), rolled=())
        if (seats := self.seats_to_come) and len(self.seats_in) >= self.fewest_players:
            return replace(passed, seat=seats[0])
        best = max(self.scores[seat] for seat in self.seats_in)
        winners = tuple(self.players[seat] for seat in self.seats_in if self.scores[seat] == best)
        return replace(passed, phase=Phase.OVER, winners=winners)

    def _join(self, name: str) -> Self:
        seat = find_seat(self.players, name)
        if seat is None:
            players = (*self.players, clean_name(name))
            return replace(self, players=players, scores=(*self.scores, 0))._with_new_seat()
        if seat not in self.gone:
            raise IllegalMove(f"{self.players[seat]} is already playing")
        return replace(self, gone=self.gone - {seat})

    def _leave(self, name: str) -> Self:
        seat = find_seat(self.players, name)
        if seat is None or seat in self.gone:
            raise IllegalMove(f"{name} is not playing")
        if len(self.seats_in) == 1:
            raise IllegalMove(f"{self.players[seat]} is the only player")
        left = replace(self, gone=self.gone | {seat})
        return left.play(Skip()) if seat == self.seat or len(left.seats_in) < self.fewest_players else left
