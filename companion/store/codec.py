"""Set-ups, entries and moves as JSON, by their fields, so that a new game needs no code here.

Class and field names are part of the stored format.
"""

import json
import zlib
from collections.abc import Mapping
from dataclasses import fields, is_dataclass
from enum import Enum
from functools import cache
from types import UnionType
from typing import Any, Union, get_args, get_origin, get_type_hints

from companion.games.catalogue import Setup, move_kinds
from companion.games.log import Entry
from companion.games.moves import Move, Version1Join
from companion.games.notation import from_fields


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
    return decode(Setup, data, "")


def decode_entry(data: Any, game: str) -> Entry:
    """Raises ``LookupError`` or ``IllegalMove`` for a type or field that this version does not know."""
    kinds = {kind.__name__: kind for kind in get_args(Entry)}
    return _build(kinds[data["type"]], data, game)


def decode(hint: Any, data: Any, game: str) -> Any:
    origin, arguments = get_origin(hint), get_args(hint)
    if data is None:
        return None
    if origin in (Union, UnionType):
        choices = [choice for choice in arguments if choice is not type(None)]
        return decode(choices[0] if len(choices) == 1 else Any, data, game)
    if isinstance(hint, type) and issubclass(hint, Move):
        return _move(data, game)
    if isinstance(hint, type) and is_dataclass(hint):
        return _build(hint, data, game)
    if isinstance(hint, type) and issubclass(hint, Enum):
        return hint(data)
    if isinstance(data, dict):
        return {key: decode(arguments[1] if arguments else Any, item, game) for key, item in data.items()}
    if isinstance(data, list):
        mixed = origin is tuple and ... not in arguments
        hints = arguments if mixed else (arguments[:1] or (Any,)) * len(data)
        items = (decode(each, item, game) for each, item in zip(hints, data, strict=True))
        return frozenset(items) if origin is frozenset else tuple(items)
    return data


def _build(kind: Any, data: dict[str, Any], game: str) -> Any:
    hints = _hints(kind)
    values = {name: decode(hints[name], item, game) for name, item in data.items() if name != "type"}
    return kind(**values)


@cache
def _hints(kind: type) -> dict[str, Any]:
    return get_type_hints(kind)


def _move(data: dict[str, Any], game: str) -> Move:
    kind = {kind.__name__: kind for kind in (*move_kinds(game).values(), Version1Join)}[data["type"]]
    if unknown := set(data) - {"type", *(field.name for field in fields(kind))}:
        raise KeyError(unknown)
    return from_fields(kind, data)
