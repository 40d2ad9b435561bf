"""What can still be used of a settings file that has a mistake in it."""

import re
import tomllib
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from companion.settings.file import tidy
from companion.settings.parse import BadSettings, parse_settings, plain_key
from companion.settings.schema import Settings
from companion.settings.text import TextFile
from companion.settings.values import KINDS, MODELS, MOST_CORNERS, Kind, Unfit, nearest, word

LONGEST_VALUE = MOST_CORNERS + 2  # lines
# A pin that the file fails to name may have something else on it, which an output could harm.
NO_OUTPUTS = {"feedback": {"led_pin": "none", "buzzer_pin": "none"}}
NO_BUTTONS = {"buttons": {"main_pin": "none", "undo_pin": "none", "next_pin": "none"}}
_SETTING = re.compile(r"\s*(?:\w+\.)?([\w -]+?)\s*[=:]\s*(.*)")


def salvage_settings(path: Path) -> Settings:
    """Each line that makes sense by itself, and defaults for the rest. The LED and the buzzer stay off."""
    lines: list[str] = []
    with suppress(OSError, BadSettings):
        lines = tidy(TextFile.read(path).text).splitlines()
    found = dict(_entries(lines))
    sound = {
        section: {key: found[key] for key, kind in kinds.items() if key in found and _fits(kind, found[key])}
        for section, kinds in KINDS.items()
    }
    # Pins may still clash. The panel is given up last, since it is what shows the mistake.
    for given_up in ({}, NO_BUTTONS):
        with suppress(BadSettings):
            return parse_settings(sound | NO_OUTPUTS | given_up)
    return parse_settings(sound | NO_OUTPUTS | NO_BUTTONS | {"panel": {}})


def _entries(lines: list[str]) -> Iterator[tuple[str, object]]:
    """No two sections share a key, so their headings need not be right."""
    for number, line in enumerate(lines):
        if setting := _SETTING.match(line):
            key = plain_key(setting[1])
            value = _value([setting[2], *lines[number + 1 : number + LONGEST_VALUE]])
            if nearest(key, [known for kinds in KINDS.values() for known in kinds]) == "model":
                key, value = "model", nearest(word(value), MODELS)
            if value is not None:
                yield key, value


def _value(lines: list[str]) -> object:
    """A list may go on over several lines. What is not TOML is taken as text that lacks its quotes."""
    for count in range(1, len(lines) + 1 if lines[0].startswith("[") else 2):
        with suppress(ValueError, RecursionError):
            return tomllib.loads("value = " + "\n".join(lines[:count]))["value"]
    return None if lines[0].startswith("[") else lines[0].partition("#")[0].strip(" \t\"'“”„‘’") or None


def _fits(kind: Kind, value: object) -> bool:
    try:
        kind(value)
    except Unfit:
        return False
    return True
