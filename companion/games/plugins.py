"""Finds each game's ``GameSpec``: through the ``companion.games`` entry point, and in this package."""

import pkgutil
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from importlib import import_module

from companion.games.spec import GameSpec

GROUP = "companion.games"


@dataclass(frozen=True)
class Installed:
    specs: dict[str, GameSpec]  # by name, in the order in which games are listed
    faults: Mapping[str, str]  # by name: one line on why that game cannot be played


@cache
def installed() -> Installed:
    specs: dict[str, GameSpec] = {}
    faults: dict[str, str] = {}
    for name, target in dict.fromkeys(_targets()):
        try:
            if name in specs:
                raise TypeError("another game has that name")
            specs[name] = _load(name, target)
        except (Exception, SystemExit) as error:  # someone else's code may raise anything
            cause = " ".join(f"{type(error).__name__}: {error}".split())
            faults[name] = f"the game {name} cannot be loaded from {target} ({cause})"
    ranked = sorted(specs, key=lambda name: (specs[name].rank, name))
    return Installed({name: specs[name] for name in ranked}, faults)


def _targets() -> Iterator[tuple[str, str]]:
    from importlib.metadata import entry_points  # slow to import

    # A clone that is run without being installed has no entry points.
    for folder in pkgutil.iter_modules(import_module(GROUP).__path__):
        if folder.ispkg:
            yield folder.name, f"{GROUP}.{folder.name}:SPEC"
    yield from ((point.name, point.value) for point in entry_points(group=GROUP))


def _load(name: str, target: str) -> GameSpec:
    spec = pkgutil.resolve_name(target)
    if not isinstance(spec, GameSpec):
        raise TypeError("it is not a GameSpec")
    if spec.game.name != name:
        raise TypeError(f"its game is called {spec.game.name}")
    spec.game.start([f"Player {seat + 1}" for seat in range(spec.game.fewest_players)])
    return spec
