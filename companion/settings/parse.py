"""From a TOML document to checked settings."""

import json
import re
from collections.abc import Iterator, Mapping
from dataclasses import replace

from companion.errors import CompanionError
from companion.settings.boards import BOARDS, BoardPreset
from companion.settings.pins import Use, clash, name_pin
from companion.settings.schema import Settings
from companion.settings.values import KINDS, Unfit, nearest, word

FORMAT_VERSION = 1
_LOOSE_PARTS = BoardPreset(Settings(), {})


class BadSettings(CompanionError):
    """The settings file cannot be read, written or understood."""


def plain_key(key: str) -> str:
    return re.sub(r"[\s-]+", "_", word(key))


def parse_settings(document: Mapping[str, object]) -> Settings:
    """What the document leaves out, or sets to "auto", comes from its board or the reference build."""
    sections = dict(_entries(document, "the file"))
    _check_version(sections.pop("version", FORMAT_VERSION))
    chosen = {name: _section(name, table) for name, table in sections.items()}
    board = _LOOSE_PARTS
    if chosen.get("panel", {}).get("model") in BOARDS:
        board = BOARDS[str(chosen["panel"].pop("model"))]
    settings = replace(
        board.defaults,
        **{name: replace(getattr(board.defaults, name), **values) for name, values in chosen.items()},
    )
    if both := clash(settings, board.keys):
        first, second = (_name_user(use, chosen) for use in both)
        raise BadSettings(
            f"{name_pin(both[0].pin)} is used by both {first} and {second}: "
            'move one to a free pin, or set it to "none"'
        )
    return settings


def _entries(table: Mapping[str, object], place: str) -> Iterator[tuple[str, object]]:
    seen = set()
    for key, value in table.items():
        name = plain_key(key)
        if name in seen:
            raise BadSettings(f"{name!r} is in {place} twice")
        seen.add(name)
        yield name, value


def _check_version(value: object) -> None:
    if not re.fullmatch(r"[1-9][0-9]{0,8}", word(value)):
        raise BadSettings(f"version must be {FORMAT_VERSION}, not {_spell(value)}")
    if int(word(value)) > FORMAT_VERSION:
        raise BadSettings(f"this is version {value} of the format, made by a newer Dice Companion: upgrade")


def _section(name: str, table: object) -> dict[str, object]:
    if name not in KINDS and isinstance(table, dict):
        close = nearest(name, KINDS)
        hint = f"did you mean [{close}]?" if close else f"the sections are {', '.join(KINDS)}"
        raise BadSettings(f"there is no section {name!r}: {hint}")
    if name not in KINDS:
        raise BadSettings(f"{name!r} is not in a section: {_hint(name, None)}")
    if not isinstance(table, dict):
        raise BadSettings(f"{name} is a section: write [{name}] on a line above {', '.join(KINDS[name])}")
    values = {}
    for key, value in _entries(table, f"[{name}]"):
        if key not in KINDS[name]:
            raise BadSettings(f"[{name}] has no setting {key!r}: {_hint(key, name)}")
        if word(value) != "auto":
            try:
                values[key] = KINDS[name][key](value)
            except Unfit as unfit:
                raise BadSettings(f"{name}.{key} is {_spell(value)}, but must be {unfit}") from None
    return values


def _hint(key: str, section: str | None) -> str:
    homes = {known: name for name, kinds in KINDS.items() for known in kinds}
    if key in homes:
        return f"it belongs under [{homes[key]}]"
    if section and (close := nearest(key, KINDS[section])):
        return f"did you mean {close}?"
    if close := nearest(key, [*homes, "version"]):
        return f"did you mean {close}" + (f", under [{homes[close]}]?" if close in homes else ", at the top?")
    return f"it has {', '.join(KINDS[section])}" if section else f"the sections are {', '.join(KINDS)}"


def _spell(value: object) -> str:
    text = json.dumps(value, ensure_ascii=False, default=str)
    return text if len(text) <= 60 else f"{text[:57]}..."


def _name_user(use: Use, chosen: Mapping[str, Mapping[str, object]]) -> str:
    section, _, key = use.user.partition(".")
    return f"{use.user} (by default)" if key and key not in chosen.get(section, {}) else use.user
