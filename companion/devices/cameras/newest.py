"""A hand-over between two threads that keeps only the newest thing."""

import threading
from typing import Generic, TypeVar

Thing = TypeVar("Thing")


class Newest(Generic[Thing]):
    def __init__(self) -> None:
        self._arrival = threading.Condition()
        self._thing: Thing | None = None

    def put(self, thing: Thing) -> None:
        with self._arrival:
            self._thing = thing
            self._arrival.notify()

    def take(self, wait: float) -> Thing | None:
        """None if nothing comes within ``wait`` seconds."""
        with self._arrival:
            self._arrival.wait_for(lambda: self._thing is not None, wait)
            thing, self._thing = self._thing, None
            return thing
