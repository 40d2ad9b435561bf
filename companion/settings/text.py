"""A small text file in whatever form its editor saved it, and writing it back in the same form."""

import codecs
import os
import shutil
import threading
from dataclasses import dataclass
from pathlib import Path

from companion.settings.parse import BadSettings

LARGEST_FILE = 64 * 1024  # bytes: ten times the commented file
_MARKS = (
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF32_LE, "utf-32-le"),  # begins like UTF-16's mark, so it is tried first
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)


@dataclass(frozen=True)
class TextFile:
    text: str  # with plain line feeds
    encoding: str = "utf-8"
    mark: bytes = b""
    newline: str = "\n"

    @classmethod
    def read(cls, path: Path) -> "TextFile":
        with path.open("rb") as file:
            data = file.read(LARGEST_FILE + 1)
        if len(data) > LARGEST_FILE:
            raise BadSettings(f"a settings file is at most {LARGEST_FILE // 1024} KB, and this one is larger")
        mark, encoding = next(((m, e) for m, e in _MARKS if data.startswith(m)), (b"", _guess_encoding(data)))
        try:
            text = data.removeprefix(mark).decode(encoding)
        except UnicodeDecodeError:
            raise BadSettings("this is not text, or it is cut short: save it as UTF-8") from None
        if "\0" in text:
            raise BadSettings("this is not text: save it as UTF-8")
        newline = "\r\n" if "\r\n" in text else "\n"
        return cls(text.replace("\r\n", "\n").replace("\r", "\n"), encoding, mark, newline)

    def write(self, path: Path) -> None:
        """A power cut leaves the old file or the new one, never a part."""
        path = path.resolve()
        draft = path.with_name(f".{path.name}.{os.getpid()}-{threading.get_ident()}")
        try:
            with draft.open("wb") as file:
                file.write(self.mark + self.text.replace("\n", self.newline).encode(self.encoding))
                file.flush()
                os.fsync(file.fileno())
            if path.exists():
                shutil.copymode(path, draft)
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
        if os.name == "posix":
            folder = os.open(path.parent, os.O_RDONLY)
            try:
                os.fsync(folder)
            finally:
                os.close(folder)


def _guess_encoding(data: bytes) -> str:
    if b"\0" in data[:2] and any(data[:2]):
        return "utf-16-le" if data[0] else "utf-16-be"
    try:
        data.decode()
    except UnicodeDecodeError:
        return "cp1252"  # what Notepad calls ANSI in the Americas and western Europe
    return "utf-8"
