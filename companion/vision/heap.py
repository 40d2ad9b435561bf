"""Has the C library give freed memory back to the system.

glibc keeps freed blocks of up to 32 MB for the thread that used them. With a camera that comes to 10 MB, and
after a few photos of different kinds to over 100 MB. Other C libraries are left alone.
"""

import ctypes
import platform
from collections.abc import Iterator
from contextlib import contextmanager

_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD = -1, -3  # from malloc.h
KEPT_DURING_JOB = 128 << 10  # bytes; a larger block goes back as soon as it is freed
KEPT_IN_PLAY = 480 << 10  # bytes; the tracker's small frames fit, and mapping those anew would cost time


def _glibc() -> ctypes.CDLL | None:
    return ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None


def give_back_memory() -> None:
    if libc := _glibc():
        libc.malloc_trim(0)


def keep_small_blocks_only(size: int = KEPT_IN_PLAY) -> None:
    give_back_memory()
    if libc := _glibc():
        libc.mallopt(_M_MMAP_THRESHOLD, size)
        libc.mallopt(_M_TRIM_THRESHOLD, size)


@contextmanager
def returning_memory() -> Iterator[None]:
    keep_small_blocks_only(KEPT_DURING_JOB)
    try:
        yield
    finally:
        keep_small_blocks_only()
