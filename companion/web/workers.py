"""Slow work, kept off both the game's thread and the event loop."""

import asyncio
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import TypeVar

from companion.web.guard import Refusal

T = TypeVar("T")


class Worker:
    """One thread with a short queue. Used from the event loop."""

    def __init__(self, name: str, most_waiting: int, busy: str) -> None:
        self._thread = ThreadPoolExecutor(1, thread_name_prefix=f"web-{name}")
        self._free = most_waiting
        self._busy = busy

    @contextmanager
    def place(self) -> Iterator[None]:
        """Hold a place in the queue, or refuse the request."""
        if not self._free:
            raise Refusal(503, self._busy)
        self._free -= 1
        try:
            yield
        finally:
            self._free += 1

    async def work(self, job: Callable[[], T]) -> T:
        """For a caller that holds a place."""
        return await asyncio.wrap_future(self._thread.submit(job))

    async def run(self, job: Callable[[], T]) -> T:
        with self.place():
            return await self.work(job)

    def close(self) -> None:
        self._thread.shutdown(wait=False, cancel_futures=True)
