"""Games and actions as a recording spells them. Class and field names of actions are part of the format."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from enum import Enum
from types import UnionType
from typing import Any, get_args, get_origin, get_type_hints

from companion.drafting.habits import Counts
from companion.errors import CompanionError
from companion.games.log import Log
from companion.games.moves import Move
from companion.store.codec import decode, decode_entry, decode_setup, encode
from companion.table.actions import Action, Command, Confirm, FixDie, Pick, Press
from companion.table.script import Handle, Picture, parse

_SETUP_KEYS = ("game", "players", "first", "rules", "computers")


@contextmanager
def understanding(fault: str) -> Iterator[None]:
    """Recordings come from other people, and may hold anything."""
    try:
        yield
    except (LookupError, TypeError, AttributeError, ValueError, CompanionError) as error:
        raise CompanionError(f"the recording {fault}") from error


@dataclass(frozen=True)
class Checkpoint:
    """The table at one moment: all that decides how its dice are understood, but for the draft."""

    log: Log | None  # None before the first game
    game_id: int | None = None
    habits: Counts = field(default_factory=dict)
    hands_free: bool = False
    coach: bool = False
    counting: int | None = None  # the target, while rolls are counted

    def to_json(self) -> dict[str, object]:
        game = encode(self.log.setup) | {"entries": encode(self.log.entries)} if self.log else {}
        return game | {
            "id": self.game_id,
            "habits": [[*key, counts] for key, counts in self.habits.items()],
            "hands_free": self.hands_free,
            "coach": self.coach,
            "counting": self.counting,
        }

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> "Checkpoint":
        """Version 1 has only the log, and no computer players: their moves replay as if entered by hand."""
        with understanding("does not describe a game that is installed here"):
            return cls(
                _log(data) if "game" in data or "counting" not in data else None,
                None if data.get("id") is None else int(data["id"]),
                {(str(who), str(name)): tuple(map(float, n)) for who, name, n in data.get("habits", ())},
                bool(data.get("hands_free")),
                bool(data.get("coach")),
                int(data["counting"]) if data.get("counting") else None,
            )


def _log(data: Mapping[str, Any]) -> Log:
    setup = decode_setup({key: data[key] for key in _SETUP_KEYS if key in data})
    return Log.start(setup, (decode_entry(entry, setup.game) for entry in data.get("entries", ())))


def write_action(action: Action) -> object:
    if isinstance(action, Press):
        return action.value
    fields = {"value": action.value} if isinstance(action, Enum) else encode(action)
    return {"type": type(action).__name__, **fields}


def read_action(press: str | Mapping[str, Any], game: str) -> Action | None:
    """None for a comment."""
    with understanding(f"has a press that means nothing: {str(press)[:40]!r}"):
        return _from_words(press, game) if isinstance(press, str) else _from_fields(press, game)


def _from_fields(data: Mapping[str, Any], game: str) -> Action:
    kind = {kind.__name__: kind for kind in get_args(Action)}.get(data["type"], Move)
    action = decode(kind, data["value"] if issubclass(kind, Enum) else data, game)
    hints = {} if kind is Move else get_type_hints(kind)  # a move checks its own fields
    if not all(_fits(getattr(action, name), hint) for name, hint in hints.items()):
        raise TypeError(data)
    return action


def _fits(value: object, hint: Any) -> bool:
    origin, parts = get_origin(hint), get_args(hint)
    if origin is UnionType:
        return any(_fits(value, part) for part in parts)
    if origin is tuple:
        return isinstance(value, tuple) and all(_fits(item, parts[0]) for item in value)
    return isinstance(value, origin or hint)


def _from_words(press: str, game: str) -> Action | None:
    """A script's words, and those that version 1 has for the second button and the page."""
    match press.split():
        case ["command", name]:
            return Command(name)
        case ["pick", index]:
            return Pick(int(index))
        case ["confirm", turn]:
            return Confirm(int(turn))
        case ["fix", index, face]:
            return FixDie(int(index), int(face))
    action = parse(press, game)
    return None if isinstance(action, Handle | Picture) else action
