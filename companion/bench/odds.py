"""How long a hint takes: the first after start-up, which loads the tables, and those of a whole game."""

import random
import subprocess
import sys
from time import perf_counter

from companion.bench.figure import Figure
from companion.games.catalogue import Level, Setup
from companion.games.game import Game
from companion.odds.advice import advise
from companion.odds.computer import choose, fair_roll

SEED = 1
SETUPS = {
    "Thirty for two": Setup("thirty", ("Ann", "Bo")),
    "Thirty for four": Setup("thirty", ("Ann", "Bo", "Cy", "Di")),
    "scouting": Setup("scouting", ("Ann", "Bo")),
    "Farkle": Setup("farkle", ("Ann", "Bo", "Cy", "Di")),
    "Yatzy": Setup("yatzy", ("Ann", "Bo", "Cy", "Di"), rules={"sheet": "american"}),
}


def measure() -> list[Figure]:
    figures = []
    for name in SETUPS:
        # In a process of its own, so that nothing is loaded or remembered yet.
        timed = subprocess.run([sys.executable, "-m", __name__, name], capture_output=True, check=True)
        first, *later = map(float, timed.stdout.split())
        figures += [
            Figure(f"First hint, {name}", first, "ms"),
            Figure(f"Slowest later hint, {name}", max(later), "ms"),
        ]
    return figures


def _time_hints(game: Game) -> None:
    """Print the time of a hint at each choice of a game. Easy players use no odds, so they warm nothing."""
    rng = random.Random(SEED)
    while not game.over:
        if not game.legal_moves():
            game = game.play(fair_roll(game, rng))
            continue
        started = perf_counter()
        advise(game)
        print(1000 * (perf_counter() - started))
        game = game.play(choose(game, Level.EASY, rng))


if __name__ == "__main__":
    _time_hints(SETUPS[sys.argv[1]].start())
