"""What the page sends, checked and turned into the table's actions."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any, TypeVar

from companion.errors import CompanionError
from companion.games.catalogue import Level, Setup, move_kinds
from companion.games.game import clean_name
from companion.games.moves import Join, Leave, Move, Roll
from companion.games.notation import LARGEST_NUMBER, from_fields
from companion.table.actions import (
    Action,
    Command,
    Confirm,
    Correct,
    FixDie,
    NewGame,
    Photo,
    Pick,
    Press,
    Remove,
    Rename,
    Resume,
    TakeBack,
)
from companion.table.counter.requests import Aim, CountLogo, Recount, Verdict

T = TypeVar("T")

_KINDS = {int: "a whole number", str: "text", list: "a list", dict: "an object", bool: "true or false"}


class BadOrder(CompanionError):
    """The request is not one that the page makes."""


class Fields:
    """A JSON object whose fields are checked as they are taken."""

    def __init__(self, value: object) -> None:
        self.values: dict[str, Any] = _checked(value, dict, "the request")

    def one(self, name: str, kind: type[T]) -> T:
        return _checked(self.values.get(name), kind, name)

    def optional(self, name: str, kind: type[T]) -> T | None:
        return None if self.values.get(name) is None else self.one(name, kind)

    def many(self, name: str, kind: type[T]) -> tuple[T, ...]:
        return tuple(_checked(item, kind, f"each of {name}") for item in self.one(name, list))


def _checked(value: Any, kind: type[T], name: str) -> T:
    if type(value) is not kind or (isinstance(value, int) and not 0 <= value < LARGEST_NUMBER):
        raise BadOrder(f"{name} must be {_KINDS[kind]}")
    return value


def _setup(order: Fields) -> Setup:
    levels = order.optional("computers", dict) or {}
    if any(level not in tuple(Level) for level in levels.values()):
        raise BadOrder(f"a computer player is {' or '.join(Level)}")
    setup = Setup(
        order.one("game", str),
        tuple(map(clean_name, order.many("players", str))),
        order.optional("first", str),
        order.optional("rules", dict) or {},
        {clean_name(name): Level(level) for name, level in levels.items()},
    )
    setup.start()
    return setup


def _fix_die(order: Fields) -> FixDie:
    (face,) = Roll(order.one("face", int)).faces
    return FixDie(order.one("index", int), face)


def _photo(order: Fields) -> Photo:
    read = order.optional("read", list) and Roll(*order.many("read", int)).faces
    return Photo(Roll(*order.many("faces", int)), read or None, order.one("unsure", bool))


def _recount(order: Fields) -> Recount:
    face = order.optional("face", int)
    return Recount(order.optional("die", int), None if face is None else Roll(face).faces[0])


def _move(order: Fields, game: str | None) -> Move:
    verb, kinds = order.one("do", str), move_kinds(game)
    if verb not in kinds:
        raise BadOrder(f"there is no action {verb[:40]!r} here")
    move = from_fields(kinds[verb], order.values)
    return replace(move, name=clean_name(move.name)) if isinstance(move, Join | Leave) else move


_ACTIONS: Mapping[str, Callable[[Fields], Action]] = {
    "pick": lambda order: Pick(order.one("index", int)),
    "fix": _fix_die,
    "confirm": lambda order: Confirm(order.one("turn", int)),
    "new-game": lambda order: NewGame(_setup(order)),
    "photo": _photo,
    "rename": lambda order: Rename(order.one("old", str), order.one("new", str), order.optional("game", int)),
    "remove": lambda order: Remove(order.one("game", int)),
    "take-back": lambda order: TakeBack(order.one("change", int)),
    "aim": lambda order: Aim(order.one("target", int)),
    "recount": _recount,
    "count-logo": lambda order: CountLogo(order.one("face", int)),
    "resume": lambda order: Resume(order.one("game", int)),
}
_PLAIN: Mapping[str, Action] = {
    **{press.value: press for press in Press},
    **{command.value: command for command in Command},
    **{verdict.value: verdict for verdict in Verdict},
}


def parse_action(value: object, game: str | None = None) -> Action:
    """From such as ``{"do": "keep", "faces": [6, 6]}``. Raises a ``CompanionError`` that names the fault."""
    order = Fields(value)
    verb = order.one("do", str)
    if verb == "correct":
        moves = tuple(_move(Fields(move), game) for move in order.many("moves", dict))
        return Correct(
            order.one("start", int), order.one("count", int), moves, order.optional("agreed", str) or ""
        )
    if verb in _ACTIONS:
        return _ACTIONS[verb](order)
    return _PLAIN.get(verb) or _move(order, game)
