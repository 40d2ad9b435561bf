"""After a game: what the dice gave each player, and what their choices cost.

Every figure is a change in the player's own chance to win, so 0.12 is twelve percentage points.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from companion.games.catalogue import spec_of
from companion.games.game import Game, Phase
from companion.games.log import Log
from companion.games.moves import Keep, Move, Nature, spell
from companion.games.solver import gain
from companion.odds.advice import solver_for

SMALLEST_SLIP = 0.0001  # of a win: the accuracy of the tables, so a cheaper choice is as good as the best


@dataclass(frozen=True)
class Slip:
    """A choice that was not the best."""

    player: str
    turn: int
    cost: float
    text: str  # "1 3 5 6: keep 6, not keep 5 6"


@dataclass(frozen=True)
class PlayerReview:
    player: str
    luck: float  # what their own rolls gave or took
    skill: float  # what their choices cost: 0 for perfect play, else negative
    choices: int
    slips: int  # choices that were not the best
    entered: float  # from turns entered as a result, in which luck and skill cannot be told apart


@dataclass(frozen=True)
class Review:
    players: tuple[PlayerReview, ...]  # by seat
    costliest: Slip | None  # None if every choice was the best
    exact: bool

    @property
    def lines(self) -> tuple[str, ...]:
        """The review in a few short lines, for the display."""
        lines = [_summary(player) for player in self.players]
        if slip := self.costliest:
            lines += [f"Costliest: {slip.player}, turn {slip.turn}, {_points(-slip.cost)}", slip.text]
        elif any(player.choices for player in self.players):
            lines.append("Every choice was the best")
        return (*lines, "In % of a win" if self.exact else "In % of a win, estimated")


@dataclass(frozen=True)
class _Played:
    before: Game
    move: Move
    after: Game


def review(log: Log) -> Review | None:
    """The game so far, finished or not. None if it has no solver or nobody has played yet.

    Skips, joins, leaving and playing on are neither luck nor skill.
    """
    solver = solver_for(log.game)
    moves = [p for p in _played(log) if p.move.nature is not Nature.ORDER]
    if solver is None or not moves:
        return None
    players = [PlayerReview(name, 0.0, 0.0, 0, 0, 0.0) for name in log.game.players]
    slips = []
    for played in moves:
        seat = played.before.seat
        so_far = players[seat]
        change = gain(solver, played.before, played.after, seat)
        if played.move.nature is Nature.CHANCE:
            players[seat] = replace(so_far, luck=so_far.luck + change)
        elif played.move.nature is Nature.RESULT:
            players[seat] = replace(so_far, entered=so_far.entered + change)
        elif change > -SMALLEST_SLIP:
            players[seat] = replace(so_far, choices=so_far.choices + 1)
        else:
            slips.append(_slip(played, solver.best_move(played.before), -change))
            players[seat] = replace(
                so_far, skill=so_far.skill + change, choices=so_far.choices + 1, slips=so_far.slips + 1
            )
    costliest = max(slips, key=lambda slip: slip.cost, default=None)
    return Review(tuple(players), costliest, all(solver.exact(played.before) for played in moves))


def _played(log: Log) -> Iterator[_Played]:
    """The moves that stand. Of a player who thinks again before rolling, only the last keep counts."""
    held = None
    for before, line, after in log.replay():
        if held and isinstance(line.move, Keep) and before.phase == Phase.ROLL:
            before = held.before
        elif held:
            yield held
        held = _Played(before, line.move, after)
    if held:
        yield held


def _slip(played: _Played, best: Move | None, cost: float) -> Slip:
    game, words = played.before, spec_of(played.before).words
    dice = f"{spell(game.choosable)}: " if game.choosable else ""
    text = f"{dice}{words.move(game, best) if best else 'roll on'}, not {words.move(game, played.move)}"
    return Slip(game.to_play, game.turn, cost, text)


def _summary(player: PlayerReview) -> str:
    parts = [f"luck {_points(player.luck)}"]
    if player.choices:
        parts.append(f"skill {_points(player.skill)}")
    if player.entered:
        parts.append(f"entered {_points(player.entered)}")
    return f"{player.player}: {', '.join(parts)}"


def _points(change: float) -> str:
    """Percentage points with their sign, and a decimal only where it is all there is."""
    points = round(100 * change, 1)
    if abs(points) >= 1:
        return f"{points:+.0f}"
    return f"{points:+.1f}" if points else "0"
