"""How long drafting takes after each event, for untidy players who never tap. In processor time."""

import gc
import random
import statistics
from collections.abc import Iterator
from itertools import chain, count, islice
from time import thread_time

from companion.bench.figure import Figure
from companion.drafting.drafter import Drafter
from companion.drafting.explanation import Setting
from companion.drafting.habits import Habits
from companion.games.catalogue import Level, Setup
from companion.games.dice import without
from companion.games.game import Game
from companion.games.moves import FACES, Keep, Roll, spell
from companion.odds.computer import choose
from companion.table.script import Handle, Tray, parse
from companion.vision.sighting import Sighting

SEED = 1
EVENTS = 1500
SETUPS = {
    "Thirty": Setup("thirty", ("Ann", "Bo", "Cy", "Di"), rules={"limit": 200}),
    "scouting": Setup("scouting", ("Ann", "Bo"), rules={"rows": 6}),
    "Farkle": Setup("farkle", ("Ann", "Bo", "Cy", "Di"), rules={"goal": 50_000}),
}
SINGLY, SCOOPS, DUMPS, SLIPS = 0.3, 0.3, 0.5, 0.05  # how often


def measure() -> list[Figure]:
    figures = []
    gc.freeze()  # as in live play
    for name, setup in SETUPS.items():
        rng = random.Random(SEED)
        games = (_times(setup.start(), rng) for _ in count())
        times = [*islice(chain.from_iterable(games), EVENTS)]
        figures += [
            Figure(f"drafting {name}: median", statistics.median(times), "ms"),
            Figure(f"drafting {name}: slowest of {len(times)} events", max(times), "ms"),
        ]
    gc.unfreeze()
    return figures


def _times(game: Game, rng: random.Random) -> Iterator[float]:
    """Hands-free, which is the more work, but with no turn ever committed."""
    drafter = Drafter.start(game, Habits({}), Setting(hands_free=True), Sighting())
    tray = Tray(photographer=lambda name: Sighting())
    while not game.over:
        move = choose(game, Level.EASY, rng)
        after = game.play(move)
        if not isinstance(move, Roll | Keep):
            drafter = drafter.forget(after)  # a move by hand, after which nothing is in doubt
        for line in _handling(game, move, after, rng):
            parsed = parse(line)
            for sighting in tray.handle(parsed) if isinstance(parsed, Handle) else ():
                began = thread_time()
                drafter = drafter.see(sighting)
                _ = drafter.draft, drafter.finished
                yield 1000 * (thread_time() - began)
        game = after


def _handling(game: Game, move: object, after: Game, rng: random.Random) -> Iterator[str]:
    if isinstance(move, Roll):
        if rng.random() < SLIPS:
            yield f"throw {rng.choice(FACES)}"
        yield f"throw {spell(move.faces)}"
    elif isinstance(move, Keep) and rng.random() > SCOOPS:
        kept = without(move.faces, without(game.choosable, game.rolled))
        lots = [(face,) for face in kept] if rng.random() < SINGLY else [kept] * bool(kept)
        yield from (f"take {spell(lot)}" for lot in lots)
    if after.turn != game.turn and rng.random() < DUMPS:
        yield f"throw {spell(rng.choices(FACES, k=game.dice))}"
