"""Set-ups, entries and moves as JSON, by their fields, so that a new game needs no code here.

Class and field names are part of the stored format.
"""

import json
import zlib
from collections.abc import Iterator, Mapping
from dataclasses import fields, is_dataclass
from enum import Enum
from functools import cache
from types import UnionType
from typing import Any, Union, get_args, get_origin, get_type_hints

from companion.games.catalogue import GAMES, Setup
from companion.games.log import Entry
from companion.games.moves import Move


def dump(value: Any) -> str:
    return json.dumps(value, separators=(",", ":"))


def checksum(*parts: object) -> int:
    """SQLite notices a broken page, but not a 5 that has become a 4."""
    return zlib.crc32(ascii(parts).encode())


def encode(value: Any) -> Any:
    """Plain JSON values. Moves and entries name their type; a field at its default of None is left out."""
    if is_dataclass(value):
        tag = {"type": type(value).__name__} if isinstance(value, Move | Entry) else {}
        given = (f.name for f in fields(value) if not (f.default is None and getattr(value, f.name) is None))
        return tag | {name: encode(getattr(value, name)) for name in given}
    if isinstance(value, Enum):
        return value.value
    if isinstance(value, Mapping):
        return {key: encode(item) for key, item in value.items()}
    if isinstance(value, tuple | list | frozenset):
        return [encode(item) for item in value]
    return value


def decode_setup(data: Any) -> Setup:
    return _decode(Setup, data, "")


def decode_entry(data: Any, game: str) -> Entry:
    """Raises ``LookupError`` for a type or field that this version does not know."""
    kinds = {kind.__name__: kind for kind in get_args(Entry)}
    return _build(kinds[data["type"]], data, GAMES[game].__module__)


def _decode(hint: Any, data: Any, module: str) -> Any:
    origin, arguments = get_origin(hint), get_args(hint)
    if data is None:
        return None
    if origin in (Union, UnionType):
        choices = [choice for choice in arguments if choice is not type(None)]
        return _decode(choices[0] if len(choices) == 1 else Any, data, module)
    if hint is Move:
        return _build(_move_type(data["type"], module), data, module)
    if isinstance(hint, type) and is_dataclass(hint):
        return _build(hint, data, module)
    if isinstance(hint, type) and issubclass(hint, Enum):
        return hint(data)
    if isinstance(data, dict):
        return {key: _decode(arguments[1] if arguments else Any, item, module) for key, item in data.items()}
    if isinstance(data, list):
        mixed = origin is tuple and ... not in arguments
        hints = arguments if mixed else (arguments[:1] or (Any,)) * len(data)
        items = (_decode(each, item, module) for each, item in zip(hints, data, strict=True))
        return frozenset(items) if origin is frozenset else tuple(items)
    return data


def _build(kind: Any, data: dict[str, Any], module: str) -> Any:
    hints = _hints(kind)
    values = {name: _decode(hints[name], item, module) for name, item in data.items() if name != "type"}
    try:
        return kind(**values)
    except TypeError:
        # A move with a constructor of its own, such as Roll(6, 6, 5), is restored the way pickle would.
        if not issubclass(kind, Move) or len(values) != len(fields(kind)):
            raise
    move = object.__new__(kind)
    for name, value in values.items():
        object.__setattr__(move, name, value)
    return move


@cache
def _hints(kind: type) -> dict[str, Any]:
    return get_type_hints(kind)


@cache
def _move_type(name: str, module: str) -> type:
    """A game's own move of this name comes before the common one, and that before another game's."""
    named = {kind.__module__: kind for kind in _descendants(Move) if kind.__name__ == name}
    if not named:
        raise KeyError(name)
    return named.get(module) or named.get(Move.__module__) or next(iter(named.values()))


def _descendants(kind: type) -> Iterator[type]:
    children: list[type] = kind.__subclasses__()
    for child in children:
        yield child
        yield from _descendants(child)
