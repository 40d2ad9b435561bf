"""Work that is done off the game's thread, so that it never holds up a press."""

from collections.abc import Callable
from concurrent.futures import Executor, Future
from typing import Any, ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")


class LatestJob:
    """One job at a time for the worker. A newer one replaces it."""

    def __init__(self, worker: Executor) -> None:
        self._worker = worker
        self._future: Future[Any] | None = None
        self.subject: object = None

    def send(self, job: Callable[[Any], object], subject: object) -> None:
        self.drop()
        self.subject, self._future = subject, self._worker.submit(job, subject)

    def drop(self) -> None:
        if self._future:
            self._future.cancel()
        self.subject = self._future = None

    def collect(self) -> tuple[Any] | None:
        """The result in a tuple, once, when it is ready."""
        if self._future is None or not self._future.done():
            return None
        future, self._future = self._future, None
        return (future.result(),)


class AtOnce(Executor):
    """For scripts and tests, in which nothing may happen later than the line that caused it."""

    def submit(self, job: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> Future[T]:
        future: Future[T] = Future()
        future.set_result(job(*args, **kwargs))
        return future
