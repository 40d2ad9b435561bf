"""Has the C library give the memory of a large job back to the system.

glibc keeps freed blocks of up to 32 MB for the thread that used them. After a few photos of different kinds
that comes to over 100 MB, on top of which the next one is decoded. Other C libraries are left alone.
"""

import ctypes
import platform
from collections.abc import Iterator
from contextlib import contextmanager

_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD = -1, -3  # from malloc.h
KEPT_DURING_JOB = 128 << 10  # bytes; a larger block goes back as soon as it is freed
KEPT_OTHERWISE = 8 << 20  # bytes; a camera's frames are smaller, and mapping each one anew would cost time


@contextmanager
def returning_memory() -> Iterator[None]:
    _keep_blocks_up_to(KEPT_DURING_JOB)
    try:
        yield
    finally:
        _keep_blocks_up_to(KEPT_OTHERWISE)


def _keep_blocks_up_to(size: int) -> None:
    if platform.libc_ver()[0] == "glibc":
        libc = ctypes.CDLL(None)
        libc.malloc_trim(0)
        libc.mallopt(_M_MMAP_THRESHOLD, size)
        libc.mallopt(_M_TRIM_THRESHOLD, 2 * size)
