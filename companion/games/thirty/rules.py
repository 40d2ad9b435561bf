"""The rules of Thirty."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Self

from companion.games.dice import Faces, handfuls, holds, ordered
from companion.games.game import BadSetup, Game, Phase, Rules, clean_name, find_seat, house_rule, take_seats
from companion.games.moves import (
    IllegalMove,
    Join,
    Keep,
    Leave,
    Move,
    Nature,
    PlayOn,
    Roll,
    Skip,
    Version1Join,
    spell,
)

PAR = 30  # the total that costs nothing; the house rule ``limit`` does not move it
TOTALS = range(6, 37)
MOST_HITS = 60  # of an attack entered by hand that goes on after six hits; more is a slip of the finger
BUILDING = (Phase.ROLL, Phase.CHOICE)


@dataclass(frozen=True)
class Total(Move):
    """What the six dice came to, in place of the rolls still to come."""

    nature = Nature.RESULT
    total: int


@dataclass(frozen=True)
class Hits(Move):
    """The hits of the whole attack, in place of the rolls still to come."""

    nature = Nature.CHANCE
    hits: int


@dataclass(frozen=True)
class ThirtyRules(Rules):
    play_on: bool = house_rule(False, (False, True), "Play on, for the biggest loser")
    hit_scores: str = house_rule("face", ("face", "one"), "A hit scores its face, or one point")
    after_six_hits: str = house_rule("stop", ("stop", "continue"), "After six hits, stop or roll on")
    attack: str = house_rule("left", ("left", "right"), "Which neighbour is attacked")
    limit: int = house_rule(30, range(5, 201), "The game ends above this many points")

    def damage(self, target: int, hits: int) -> int:
        return hits * (target if self.hit_scores == "face" else 1)


@dataclass(frozen=True)
class ThirtyTurn:
    """How a turn ended."""

    player: str
    total: int | None  # None if the turn was skipped before the dice were added up
    points: int = 0  # for the victim if there is one, else for the player
    victim: str | None = None
    hits: int = 0


@dataclass(frozen=True, kw_only=True)
class Thirty(Game):
    name = "thirty"
    title = "Thirty"
    dice = 6
    rules_type = ThirtyRules
    seats_change = True

    rules: ThirtyRules
    scores: tuple[int, ...]
    target: int = 0  # the face that hits, during an attack
    attacked: int | None = field(default=None, repr=False)  # the victim's seat, where a newcomer sits between
    playing_on: bool = False
    gone: frozenset[int] = frozenset()  # the seats of those who left
    biggest_losers: tuple[str, ...] = ()  # named only at the end of playing on
    last: ThirtyTurn | None = None

    @classmethod
    def start(
        cls, players: Sequence[str], rules: ThirtyRules | None = None, first: str | None = None
    ) -> Self:
        if len(players) < 2:
            raise BadSetup("Thirty needs at least two players")
        names, seat = take_seats(players, first)
        rules = rules or ThirtyRules()
        return cls(players=names, seat=seat, rules=rules, scores=(0,) * len(names), playing_on=rules.play_on)

    @property
    def seats_in(self) -> tuple[int, ...]:
        """The seats of those who still roll and can be attacked."""
        return tuple(s for s in self._present if not (self.playing_on and self.scores[s] >= self.rules.limit))

    @property
    def present(self) -> tuple[str, ...]:
        return tuple(self.players[seat] for seat in self._present)

    @property
    def victim(self) -> str:
        """Whom the player attacks on a total over 30."""
        neighbour = self._neighbour(1 if self.rules.attack == "left" else -1)
        return self.players[neighbour if self.attacked is None else self.attacked]

    @property
    def can_play_on(self) -> bool:
        return self.over and not self.playing_on

    def legal_moves(self) -> tuple[Move, ...]:
        sizes = range(1, len(self.rolled) + 1)
        return tuple(Keep(*kept) for size in sizes for kept in handfuls(self.rolled, size))

    def play(self, move: Move) -> Self:
        match move:
            case PlayOn():
                if not self.can_play_on:
                    raise IllegalMove("playing on is offered once, when the game ends")
                return replace(self, playing_on=True)._pass_on()
            case Roll():
                self._check_roll(move)
                return self._attack(move.faces) if self.phase is Phase.ATTACK else self._build(move.faces)
            case Keep() if self.phase is Phase.CHOICE:
                return self._keep(move.faces)
            case Total(total) if self.phase in BUILDING:
                if total not in TOTALS:
                    raise IllegalMove(f"six dice come to between 6 and 36, not {total}")
                return self._add_up(total)
            case Hits(hits) if self.phase is Phase.ATTACK:
                most = self.dice if self.rules.after_six_hits == "stop" else MOST_HITS
                if hits not in range(most + 1):
                    raise IllegalMove(f"an attack has 0 to {most} hits, not {hits}")
                return self._strike(hits)
            case Skip() if not self.over:
                return self._skip()
            case Join(name) if not self.over:
                joined = self._join(name)
                if (
                    self.phase is Phase.ATTACK
                    and joined.victim != self.victim
                    and type(move) is not Version1Join
                ):
                    return replace(joined, attacked=self.players.index(self.victim))
                return joined
            case Leave(name) if not self.over:
                return self._leave(name)
        raise self._refuse()

    @property
    def _rolling(self) -> bool:
        return self.phase in (Phase.ROLL, Phase.ATTACK)

    def _build(self, faces: Faces) -> Self:
        rolled = replace(self, phase=Phase.CHOICE, rolled=faces)
        return rolled._keep(faces) if len(faces) == 1 else rolled

    def _keep(self, faces: Faces) -> Self:
        if not faces:
            raise IllegalMove(f"keep at least one die of {spell(self.rolled)}")
        if not holds(self.rolled, faces):
            raise IllegalMove(f"cannot keep {spell(faces)}: the roll is {spell(self.rolled)}")
        aside = ordered(self.aside + faces)
        if len(aside) == self.dice:
            return self._add_up(sum(aside))
        return replace(self, phase=Phase.ROLL, aside=aside, rolled=())

    def _add_up(self, total: int) -> Self:
        if total > PAR:
            return replace(self, phase=Phase.ATTACK, target=total - PAR, aside=(), rolled=())
        return self._end_turn(ThirtyTurn(self.to_play, total, PAR - total))

    def _attack(self, faces: Faces) -> Self:
        new_hits = faces.count(self.target)
        hits = len(self.aside) + new_hits
        if not new_hits or (hits == self.dice and self.rules.after_six_hits == "stop"):
            return self._strike(hits)
        return replace(self, aside=(self.target,) * hits)

    def _strike(self, hits: int) -> Self:
        points = self.rules.damage(self.target, hits)
        return self._end_turn(ThirtyTurn(self.to_play, PAR + self.target, points, self.victim, hits))

    def _skip(self) -> Self:
        if self.phase is Phase.ATTACK:
            return self._strike(len(self.aside))
        return self._end_turn(ThirtyTurn(self.to_play, None))

    def _end_turn(self, result: ThirtyTurn) -> Self:
        scores = list(self.scores)
        scores[self.players.index(result.victim or result.player)] += result.points
        return replace(self, scores=tuple(scores), last=result, turn=self.turn + 1)._pass_on()

    def _pass_on(self) -> Self:
        cleared = replace(self, aside=(), rolled=(), target=0, attacked=None)
        if len(self.seats_in) < 2 or any(self.scores[s] > self.rules.limit for s in self.seats_in):
            return cleared._finish()
        return replace(cleared, phase=Phase.ROLL, seat=self._neighbour(1), winners=())

    def _finish(self) -> Self:
        # The last one in is below the limit and the others are not, so the lowest score wins either way.
        scores = [self.scores[seat] for seat in self._present]
        losers = self._scoring(max(scores)) if self.playing_on and len(scores) > 1 else ()
        return replace(self, phase=Phase.OVER, winners=self._scoring(min(scores)), biggest_losers=losers)

    def _join(self, name: str) -> Self:
        level = max(self.scores[seat] for seat in self.seats_in)
        seat = find_seat(self.players, name)
        if seat is None:
            return replace(self, players=(*self.players, clean_name(name)), scores=(*self.scores, level))
        if seat not in self.gone:
            raise IllegalMove(f"{self.players[seat]} is already playing")
        scores = tuple(max(score, level) if s == seat else score for s, score in enumerate(self.scores))
        return replace(self, gone=self.gone - {seat}, scores=scores)

    def _leave(self, name: str) -> Self:
        seat = find_seat(self.players, name)
        if seat is None or seat in self.gone:
            raise IllegalMove(f"{name} is not playing")
        if self.phase is Phase.ATTACK and self.players[seat] in (self.to_play, self.victim):
            raise IllegalMove(f"finish the attack before {self.players[seat]} leaves")
        left = replace(self, gone=self.gone | {seat})
        if seat == self.seat:
            return left._skip()
        return left._pass_on() if len(left.seats_in) < 2 else left

    @property
    def _present(self) -> list[int]:
        return [seat for seat in range(len(self.players)) if seat not in self.gone]

    def _scoring(self, score: int) -> tuple[str, ...]:
        return tuple(self.players[seat] for seat in self._present if self.scores[seat] == score)

    def _neighbour(self, direction: int) -> int:
        others = (seat for seat in self.seats_in if seat != self.seat)
        return min(
            others, key=lambda seat: (seat - self.seat) * direction % len(self.players), default=self.seat
        )
