"""A move of any kind as a script's words or as JSON, and back. Its fields' types say how."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import fields
from enum import Enum
from functools import cache
from types import UnionType
from typing import Any, get_args, get_origin, get_type_hints

from companion.games.moves import IllegalMove, Move

LARGEST_NUMBER = 2**53  # what a browser can count to
MOST_DIGITS = 6  # of a number in a script
_TYPE_WORDS = {int: "a whole number", str: "text", bool: "true or false"}


def to_text(move: Move) -> str:
    return " ".join((move.verb(), *move.terms))


def to_fields(move: Move) -> dict[str, Any]:
    return {name: _plain(getattr(move, name)) for name in _field_types(type(move))}


def from_fields(kind: type[Move], values: Mapping[str, Any]) -> Move:
    """Raises ``IllegalMove``, naming the field at fault."""
    types = _field_types(kind)
    return kind.from_fields({name: _checked(values.get(name), hint, name) for name, hint in types.items()})


def from_terms(kind: type[Move], terms: Sequence[str]) -> Move:
    """One word a field. A field that is a tuple or text takes all the words that the others leave."""
    types, rest = _field_types(kind), list(terms)
    values: dict[str, Any] = {}
    for place, (name, hint) in enumerate(types.items(), 1):
        elastic = get_origin(hint) is tuple or hint is str
        size = len(rest) - (len(types) - place) if elastic else 1
        if not 0 < size <= len(rest):
            break
        taken, rest = rest[:size], rest[size:]
        if get_origin(hint) is tuple:
            values[name] = [_value(word) for word in taken if word.lower() != "none"]
        else:
            values[name] = " ".join(taken) if hint is str else _value(taken[0])
    if rest or len(values) < len(types):
        wanted = " and ".join(name if get_origin(hint) else f"one {name}" for name, hint in types.items())
        raise IllegalMove(f"{kind.verb()} {f'takes {wanted}' if wanted else 'stands alone on its line'}")
    return from_fields(kind, values)


_type_hints: Callable[[type], dict[str, Any]] = cache(get_type_hints)


def _field_types(kind: type[Move]) -> dict[str, Any]:
    hints = _type_hints(kind)
    return {field.name: hints[field.name] for field in fields(kind)}


def _plain(value: Any) -> Any:
    if isinstance(value, tuple):
        return [*map(_plain, value)]
    return value.value if isinstance(value, Enum) else value


def _value(word: str) -> int | str:
    if word.isascii() and word.isdigit() and len(word) <= MOST_DIGITS:
        return int(word)
    return {"true": True, "false": False}.get(word.lower(), word.lower())


def _checked(value: Any, hint: Any, name: str) -> Any:
    inner = get_args(hint)
    if get_origin(hint) is UnionType:  # with None
        return None if value is None else _checked(value, inner[0], name)
    if get_origin(hint) is tuple:
        if type(value) is not list or (... not in inner and len(value) != len(inner)):
            raise IllegalMove(f"{name} must be a list")
        hints = inner[:1] * len(value) if ... in inner else inner
        return tuple(_checked(*pair, f"each of {name}") for pair in zip(value, hints, strict=True))
    if issubclass(hint, Enum):
        if value not in [member.value for member in hint]:
            raise IllegalMove(f"{name} must be one of {', '.join(str(member.value) for member in hint)}")
        return hint(value)
    if type(value) is not hint or (isinstance(value, int) and not 0 <= value < LARGEST_NUMBER):
        raise IllegalMove(f"{name} must be {_TYPE_WORDS[hint]}")
    return value
