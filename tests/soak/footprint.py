"""What the process holds, to show that an evening does not make it grow."""

import gc
import os
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from companion.vision.heap import give_back_memory

CACHE = type(lru_cache(len))
# What may come and go: code is loaded on first use, and the allocator keeps what a peak needed.
SPARE_OBJECTS = 1000
SPARE_MEGABYTES = 20


def _open_files():
    links = [path for path in Path("/proc/self/fd").iterdir() if path.is_symlink()]
    return tuple(sorted(str(link.readlink()) for link in links))


@dataclass(frozen=True)
class Footprint:
    megabytes: float
    objects: int
    files: tuple  # what each open one is

    @classmethod
    def now(cls):
        for cache in (thing for thing in gc.get_objects() if type(thing) is CACHE):
            if cache.cache_info().maxsize:  # it cannot leak, but would pass for a leak while it fills
                cache.cache_clear()
        gc.collect()
        give_back_memory()  # the renderer leaves over 100 MB free in the heap, where a leak could hide
        pages = int(Path("/proc/self/statm").read_text().split()[1])
        megabytes = round(pages * os.sysconf("SC_PAGE_SIZE") / 1e6, 1)
        return cls(megabytes, len(gc.get_objects()), _open_files())

    def outgrows(self, earlier):
        return (
            len(self.files) > len(earlier.files)
            or self.objects > earlier.objects + SPARE_OBJECTS
            or self.megabytes > earlier.megabytes + SPARE_MEGABYTES
        )

    def __str__(self):
        return f"{self.megabytes} MB, {self.objects} objects, {len(self.files)} open files"
