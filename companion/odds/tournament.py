"""Seeded games that put the best computer player, and the chances it gives, to the test."""

import argparse
import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from math import sqrt
from statistics import fmean, stdev
from typing import Any

from companion.games.catalogue import Level
from companion.games.game import Game
from companion.games.moves import Move
from companion.games.scouting import ScoutingRules
from companion.games.thirty import ThirtyRules
from companion.odds.catalogue import SOLVERS
from companion.odds.computer import choose, fair_roll
from companion.odds.habits import keep_from, stand_on
from companion.odds.position import scouting_at, thirty_at
from companion.odds.solver import gain, game_result

Player = Callable[[Any, random.Random], Move]
CONFIDENCE = 1.96  # standard errors either side, for 95%


def best(game: Game, rng: random.Random) -> Move:
    return choose(game, Level.BEST, rng)


def easy(game: Game, rng: random.Random) -> Move:
    return choose(game, Level.EASY, rng)


@dataclass(frozen=True)
class Share:
    mean: float
    margin: float

    @classmethod
    def of(cls, samples: Sequence[float]) -> "Share":
        return cls(fmean(samples), CONFIDENCE * stdev(samples) / sqrt(len(samples)))

    def __str__(self) -> str:
        return f"{100 * self.mean:.1f} ± {100 * self.margin:.1f}"


@dataclass(frozen=True)
class Standing:
    """How the player in the first seat did."""

    won: Share
    # Fair dice gain nothing on average, so a result less what the dice gained has the same mean, with far
    # less noise. It leans on the solver's arithmetic within a turn, which ``won`` does not.
    without_luck: Share


def play(starts: Sequence[Game], rival: Player, games: int, seed: int) -> Standing:
    """The best player in the first seat against the rival in all others, from each start in turn."""
    rng = random.Random(seed)
    results = [_play_out(starts[number % len(starts)], rival, rng) for number in range(games)]
    return Standing(Share.of([won for won, _ in results]), Share.of([won - luck for won, luck in results]))


def _play_out(game: Game, rival: Player, rng: random.Random) -> tuple[float, float]:
    luck = 0.0
    while not game.over:
        if game.dice_due:
            before, game = game, game.play(fair_roll(game, rng))
            luck += gain(SOLVERS[type(game)], before, game, seat=0)
        else:
            game = game.play((rival if game.seat else best)(game, rng))
    return game_result(game)[0], luck


def each_starting(game: Game) -> list[Game]:
    return [replace(game, seat=seat) for seat in range(len(game.players))]


def position(where: str, *rules: str) -> Game:
    settings = dict(rule.split("=") for rule in rules)
    if "/" in where:
        return scouting_at(where, ScoutingRules.parse(settings))
    return thirty_at(where, ThirtyRules.parse(settings))


RIVALS: tuple[tuple[str, str, Player], ...] = (
    ("0,0", "easy", easy),
    ("0,0", "keeps 6s", keep_from(6, 6)),
    ("0,0", "keeps 5s and 6s", keep_from(5, 5)),
    ("0,0", "keeps 6s, and 5s among the last three dice", keep_from(6, 5)),
    ("15,15,15", "easy", easy),
    ("15,15,15", "keeps 6s, and 5s among the last three dice", keep_from(6, 5)),
    ("00000/00000", "easy", easy),
    ("00000/00000", "always stands", stand_on(1)),
    ("00000/00000", "rolls again on a lone 6", stand_on(2)),
    ("00000/00000", "rolls again on fewer than four", stand_on(4)),
)
FORECASTS = (
    "0,0",
    "00000/00000",
    "0,0,0",
    "12,25,18",
    "22,16,27,20",
    "14,26,20,23,18,25,21,28",
    "18,26,22 play_on=true",
    "3,8,5 limit=12 hit_scores=one attack=right",
    "01200/10030 triples=true",
    "21012/00210 six_in_runs=false rerolls=one",
    "00000/00000 rows=4",
    "13320/20113 rows=4",
    "24431/31224 rows=5 triples=true",
    "00000/00000 rows=6",
    "35542/42235 rows=6",
)
FEWER_FOR_ESTIMATES = 10  # times: their games are slower, and the figure without luck needs fewer


def _row(starts: Sequence[Game], rival: Player, games: int, seed: int) -> str:
    if not SOLVERS[type(starts[0])].exact(starts[0]):
        games = max(2, games // FEWER_FOR_ESTIMATES)
    standing = play(starts, rival, games, seed)
    return f"{games} | {standing.won} | {standing.without_luck} |"


def _print_rivals(games: int, seed: int) -> None:
    print("| Position | Rival | Games | Best won, % | Without luck, % |\n|---|---|--:|--:|--:|")
    for where, name, rival in RIVALS:
        game = position(where)
        print(f"| `{where}` | {name} | {_row(each_starting(game), rival, games, seed)}", flush=True)


def _print_forecasts(games: int, seed: int) -> None:
    print("| Position | Forecast, % | Games | Roller won, % | Without luck, % |\n|---|--:|--:|--:|--:|")
    for words in FORECASTS:
        game = position(*words.split())
        solver = SOLVERS[type(game)]
        forecast = f"{100 * solver.in_turn(game)[0]:.1f}{' exact' if solver.exact(game) else ''}"
        print(f"| `{words}` | {forecast} | {_row([game], best, games, seed)}", flush=True)


def main(argv: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m companion.odds.tournament", description=__doc__)
    parser.add_argument("--games", type=int, default=1200, help="in each match (default: %(default)s)")
    parser.add_argument("--seed", type=int, default=1, help="of the dice (default: %(default)s)")
    args = parser.parse_args(argv)
    if args.games < 2:
        parser.error(f"a match needs at least 2 games, not {args.games}")
    _print_rivals(args.games, args.seed)
    print()
    _print_forecasts(args.games, args.seed)


if __name__ == "__main__":
    main()
