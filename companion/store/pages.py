"""Reads rows straight from the pages of a SQLite file, by https://sqlite.org/fileformat2.html.

SQLite finds a row through the schema and every page above it, so one bad page can hide a whole table. Here
each page stands alone. Nothing read this way can be trusted until its checksum fits.
"""

import struct
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple

USUAL_SIZE = 4096  # bytes in a page, where the file's header does not say
SIZES = [2**power for power in range(9, 16)]
FILE_HEADER, WAL_HEADER, FRAME_HEADER = 100, 32, 24  # bytes
INDEX_BRANCH, INDEX_LEAF, TABLE_LEAF = 2, 10, 13  # the kinds of page that hold rows
LONGEST_ROW = 1 << 22  # bytes; a greater length is damage
_VALUE_SIZES = (0, 1, 2, 3, 4, 6, 8, 8, 0, 0)  # by serial type
_FLOAT, _ZERO, _ONE, _FIRST_TEXT = 7, 8, 9, 13


class Row(NamedTuple):
    rowid: int | None  # None in an index, or a table without rowids
    values: tuple[Any, ...]


class PageFile:
    """A database with the pages of its -wal file laid over it. Raises ``OSError`` if it cannot be opened."""

    def __init__(self, path: Path) -> None:
        self._path, self._wal = path, path.with_name(f"{path.name}-wal")
        with path.open("rb") as file:
            stated = int.from_bytes(_read(file, 16, 2))
        self._size = stated if stated in SIZES else USUAL_SIZE
        self._frames: dict[int, int] = {}  # by page: where its newest copy lies in the -wal file
        with suppress(OSError), self._wal.open("rb") as wal:
            self._find_frames(wal)
        self.numbers = sorted({*range(1, -(-path.stat().st_size // self._size) + 1), *self._frames})

    def rows(self, number: int, ends_only: bool = False) -> Iterator[Row]:
        """What can be read of a page. With ``ends_only``, a leaf of an index gives its first and last row."""
        page, start = self._page(number), FILE_HEADER if number == 1 else 0
        kind, cells = page[start], int.from_bytes(page[start + 3 : start + 5])
        if kind not in (INDEX_BRANCH, INDEX_LEAF, TABLE_LEAF) or not 0 < cells < self._size // 4:
            return
        offsets = struct.unpack_from(f">{cells}H", page, start + (12 if kind == INDEX_BRANCH else 8))
        for offset in {offsets[0], offsets[-1]} if ends_only and kind == INDEX_LEAF else offsets:
            with suppress(ValueError, IndexError, struct.error):
                yield self._cell(page, kind, offset)

    def _find_frames(self, wal: BinaryIO) -> None:
        salt, committing = _read(wal, 16, 8), {}
        for offset in range(WAL_HEADER, self._wal.stat().st_size, FRAME_HEADER + self._size):
            header = _read(wal, offset, FRAME_HEADER)
            if header[8:16] == salt:  # else it is left over from before the last checkpoint
                committing[int.from_bytes(header[:4])] = offset + FRAME_HEADER
                if any(header[4:8]):
                    self._frames, committing = self._frames | committing, {}

    def _page(self, number: int) -> bytes:
        """What is missing or cannot be read comes as zeros."""
        in_file = (self._path, (number - 1) * self._size)
        path, offset = (self._wal, self._frames[number]) if number in self._frames else in_file
        with suppress(OSError), path.open("rb", buffering=0) as file:
            return _read(file, offset, self._size).ljust(self._size, b"\0")
        return bytes(self._size)

    def _cell(self, page: bytes, kind: int, at: int) -> Row:
        length, at = _varint(page, at + 4 * (kind == INDEX_BRANCH))
        rowid, at = _varint(page, at) if kind == TABLE_LEAF else (None, at)
        if length > LONGEST_ROW:
            raise ValueError(length)
        local = self._bytes_on_page(kind, length)
        payload, overflow = bytearray(page[at : at + local]), page[at + local : at + local + 4]
        while len(payload) < length:
            if not any(overflow):
                raise ValueError("the rest of the row is lost")
            more = self._page(int.from_bytes(overflow))
            overflow = more[:4]
            payload += more[4:]
        return Row(rowid, tuple(_values(bytes(payload[:length]))))

    def _bytes_on_page(self, kind: int, length: int) -> int:
        most = self._size - 35 if kind == TABLE_LEAF else (self._size - 12) * 64 // 255 - 23
        least = (self._size - 12) * 32 // 255 - 23
        filling = least + (length - least) % (self._size - 4)
        return length if length <= most else filling if filling <= most else least


def _read(file: BinaryIO, offset: int, size: int) -> bytes:
    file.seek(offset)
    return file.read(size)


def _varint(data: bytes, at: int) -> tuple[int, int]:
    """A number of up to 56 bits, and where the next thing begins."""
    number = 0
    for place in range(at, at + 8):
        number = number << 7 | data[place] & 0x7F
        if data[place] < 0x80:
            return number, place + 1
    raise ValueError("no length or id of ours is so large")


def _values(payload: bytes) -> Iterator[Any]:
    header_end, at = _varint(payload, 0)
    body = header_end
    while at < header_end:
        kind, at = _varint(payload, at)
        size = (kind - 12) // 2 if kind >= 12 else _VALUE_SIZES[kind]
        data, body = payload[body : body + size], body + size
        if kind >= _FIRST_TEXT:
            yield data.decode(errors="replace")
        elif kind == _FLOAT:
            yield struct.unpack(">d", data)[0]
        elif kind in (_ZERO, _ONE):
            yield kind - _ZERO
        else:
            yield int.from_bytes(data, signed=True) if size else None
