"""Seeded games that put the best computer player, and the chances it gives, to the test."""

import argparse
import random
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from math import sqrt
from statistics import fmean, stdev
from typing import Any

from companion.games.catalogue import Level, Setup, spec_named
from companion.games.game import Game
from companion.games.moves import Move, Roll
from companion.games.plugins import installed
from companion.games.solver import Player, Solver, Trials, gain, game_result
from companion.odds.advice import solver_for
from companion.odds.computer import choose, fair_roll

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
class MatchResult:
    """How the player in the first seat did."""

    won: Share
    # Fair dice gain nothing on average, so a result less what the dice gained has the same mean, with far
    # less noise. It leans on the solver's arithmetic within a turn, which ``won`` does not.
    without_luck: Share


def play(starts: Sequence[Game], rival: Player, games: int, seed: int, reckon: bool = True) -> MatchResult:
    """The best player in the first seat against the rival in all others, from each start in turn."""
    rng = random.Random(seed)
    results = [_play_out(starts[number % len(starts)], rival, rng, reckon) for number in range(games)]
    return MatchResult(Share.of([won for won, _ in results]), Share.of([won - luck for won, luck in results]))


def _play_out(game: Game, rival: Player, rng: random.Random, reckon: bool) -> tuple[float, float]:
    luck = 0.0
    while not game.over:
        move = (rival if game.seat else best)(game, rng) if game.legal_moves() else fair_roll(game, rng)
        before, game = game, game.play(move)
        if reckon and isinstance(move, Roll):
            luck += gain(_solver(game), before, game, seat=0)
    return game_result(game)[0], luck


def mean_alone(setup: Setup, games: int, seed: int) -> tuple[float, float]:
    """The best player's mean score in a game for one, and its margin."""
    rng, scores = random.Random(seed), []
    for _ in range(games):
        game = setup.start()
        while not game.over:
            game = game.play(best(game, rng))
        scores.append(spec_named(setup.game).display.figures(game)[0])
    return fmean(scores), CONFIDENCE * stdev(scores) / sqrt(games)


def each_starting(game: Game) -> list[Game]:
    return [replace(game, seat=seat) for seat in range(len(game.players))]


def position(game: str, words: str) -> Game:
    """From such words as "12,20 limit=50"."""
    spec, (where, *rules) = spec_named(game), words.split()
    assert spec.position, "a game with trials has positions"
    return spec.position.parse(where, spec.game.rules_type.parse(dict(rule.split("=") for rule in rules)))


def _solver(game: Game) -> Solver[Any]:
    solver = solver_for(game)
    assert solver, "only games with a solver are tried"
    return solver


def trials() -> dict[str, Trials]:
    return {name: spec.load_solver().trials() for name, spec in installed().specs.items() if spec.load_solver}


FEWER_FOR_ESTIMATES = 10  # times: their games are slower, and the figure without luck needs fewer


def _row(starts: Sequence[Game], rival: Player, games: int, seed: int) -> str:
    if not _solver(starts[0]).exact(starts[0]):
        games = max(2, games // FEWER_FOR_ESTIMATES)
    standing = play(starts, rival, games, seed)
    return f"{games} | {standing.won} | {standing.without_luck} |"


def _print_rivals(chosen: Mapping[str, Trials], games: int, seed: int) -> None:
    print("| Position | Rival | Games | Best won, % | Without luck, % |\n|---|---|--:|--:|--:|")
    for game, tried in chosen.items():
        for where, name, rival in tried.rivals:
            starts = each_starting(position(game, where))
            print(f"| `{where}` | {name} | {_row(starts, rival or easy, games, seed)}", flush=True)


def _print_match(wanted: str, games: int, seed: int) -> None:
    for game, tried in trials().items():
        for where, name, rival in tried.rivals:
            if rival and name == wanted:
                won = play(each_starting(position(game, where)), rival, games, seed, reckon=False).won
                print(f"{game} from {where}: best won {won}% of {games} games")


def _print_forecasts(chosen: Mapping[str, Trials], games: int, seed: int) -> None:
    print("| Position | Forecast, % | Games | Roller won, % | Without luck, % |\n|---|--:|--:|--:|--:|")
    for name, words in ((name, words) for name, tried in chosen.items() for words in tried.forecasts):
        game = position(name, words)
        solver = _solver(game)
        forecast = f"{100 * solver.in_turn(game)[0]:.1f}{' exact' if solver.exact(game) else ''}"
        print(f"| `{words}` | {forecast} | {_row([game], best, games, seed)}", flush=True)


def _print_alone(chosen: Mapping[str, Trials], games: int, seed: int) -> None:
    print("| Alone | Games | Mean score |\n|---|--:|--:|")
    for name, rule in ((name, rule) for name, tried in chosen.items() for rule in tried.alone):
        mean, margin = mean_alone(Setup(name, ("best",), rules=dict([rule.split("=")])), games, seed)
        print(f"| `{rule}` | {games} | {mean:.1f} ± {margin:.1f} |", flush=True)


def main(argv: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m companion.odds.tournament", description=__doc__)
    parser.add_argument("--games", type=int, default=1200, help="in each match (default: %(default)s)")
    parser.add_argument("--seed", type=int, default=1, help="of the dice (default: %(default)s)")
    parser.add_argument("--game", choices=trials(), help="only this game (default: all)")
    rivals = dict.fromkeys(name for tried in trials().values() for _, name, rival in tried.rivals if rival)
    parser.add_argument("--rival", choices=rivals, metavar="NAME", help="only count wins against this rival")
    args = parser.parse_args(argv)
    if args.games < 2:
        parser.error(f"a match needs at least 2 games, not {args.games}")
    if args.rival:
        _print_match(args.rival, args.games, args.seed)
        return
    chosen = {name: tried for name, tried in trials().items() if args.game in (None, name)}
    _print_rivals(chosen, args.games, args.seed)
    print()
    _print_forecasts(chosen, args.games, args.seed)
    print()
    _print_alone(chosen, args.games, args.seed)


if __name__ == "__main__":
    main()
