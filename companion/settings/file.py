"""Finding, loading and changing the settings file."""

import re
import tomllib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from companion.settings.parse import BadSettings, parse_settings, plain_key
from companion.settings.schema import Settings
from companion.settings.text import TextFile
from companion.settings.values import Unfit, polygon

TEMPLATE = Path(__file__).with_name("settings.toml")
CORNER_DIGITS = 4  # finer than a pixel of any frame
# TOML spells these in lower case only; people do not.
_LITERAL = re.compile(r"""^([\w .'"-]+=[ \t]*)(true\b|false\b|0x)""", re.I | re.M)
# What to say of a line that is not TOML, by the first pattern that it matches.
_SLIPS = (
    (r"^{\\rtf", "this is rich text: save it as plain text"),
    ("[“”„‘’]", 'use straight quotes (")'),
    (r"\\", "write a path with / or put it in 'single quotes'"),
    (r"(^|\s)(;|//)", "begin a comment with #"),
    (r"^[\w -]+:", "write = between a setting and its value"),
    (r"^\w+ \w[\w ]*=", "write _ between the words of a setting"),
    (r"=\s*$", 'give it a value, or "auto"'),
    (r"=\s*\d+,\d", "write a decimal point, not a comma"),
    (r"=\s*0\d+\s*$", "leave out the 0 in front"),
    (r"=\s*\[?\s*([^\W\d]|[\d.]+:)", 'put text in "quotes"'),
    (r"^[^=[]*$", "this is neither a [section], a setting = value, nor a # comment"),
)


def settings_path(config: Path | None, data_folder: Path) -> Path:
    """The file that holds the settings, or would."""
    return config or data_folder / TEMPLATE.name


def load_settings(config: Path | None, data_folder: Path) -> Settings:
    """From ``config``, else from settings.toml in the data folder if that exists, else the defaults."""
    path = settings_path(config, data_folder)
    with _blaming(path):
        try:
            file = TextFile.read(path)
        except (FileNotFoundError, NotADirectoryError):
            if config is None:
                return Settings()
            raise
        return _parse(tidy(file.text))


def save_roll_area(path: Path, corners: Sequence[Sequence[float]]) -> None:
    """Change that one setting, keeping the file's comments and encoding. A missing file is made."""
    import tomlkit  # slow to import, and most runs never save

    try:
        area = [[round(share, CORNER_DIGITS) for share in corner] for corner in polygon(corners)]
        polygon(area)
    except Unfit as unfit:
        raise BadSettings(f"the roll area must be {unfit}") from None
    with _blaming(path):
        file = TextFile.read(path if path.exists() else TEMPLATE)
        text = tidy(file.text)
        _parse(text)
        document = tomlkit.parse(text)
        section = _as_written("camera", document)
        if section not in document:
            document[section] = tomlkit.table()
        camera = document[section]
        camera[_as_written("roll_area", camera)] = area
        path.parent.mkdir(parents=True, exist_ok=True)
        replace(file, text=tomlkit.dumps(document)).write(path)


@contextmanager
def _blaming(path: Path) -> Iterator[None]:
    try:
        yield
    except BadSettings as error:
        raise BadSettings(f"{path}: {error}") from None
    except OSError as error:
        raise BadSettings(f"{path}: {error.strerror or error}") from None


def _as_written(name: str, table: Mapping[str, object]) -> str:
    return next((key for key in table if plain_key(key) == name), name)


def tidy(text: str) -> str:
    text = text.replace("\N{NO-BREAK SPACE}", " ")
    return _LITERAL.sub(lambda match: match[1] + match[2].lower(), text)


def _parse(text: str) -> Settings:
    try:
        return parse_settings(tomllib.loads(text if text.endswith("\n") else f"{text}\n"))
    except tomllib.TOMLDecodeError as error:
        raise BadSettings(_explain(str(error), text)) from None
    except (RecursionError, ValueError):
        raise BadSettings("a list is nested too deeply, or a number is too long") from None


def _explain(error: str, text: str) -> str:
    place = re.search(r" \(at line (\d+), column \d+\)", error)
    if place is None:
        return "the file ends inside a list or a quoted text: is it cut short?"
    line = text.split("\n")[int(place[1]) - 1].strip()
    code = line.partition("#")[0]
    advice = next((advice for pattern, advice in _SLIPS if re.search(pattern, code)), None)
    if re.search("overwrite|twice", error):
        advice = "this is in the file twice"
    return f"line {place[1]}, {line[:60]!r}: {advice or error[0].lower() + error[1 : place.start()]}"
