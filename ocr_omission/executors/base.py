"""The executor interface."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, wait
from logging import LogRecord
from typing import Any, Self, TypeVar

from ocr_omission.decode.sources import PageSource
from ocr_omission.errors import UnavailableError
from ocr_omission.executors.failure import Failure, failure_from
from ocr_omission.executors.logs import replay

Tag = TypeVar("Tag")
Result = TypeVar("Result")
Work = Callable[[PageSource, Any], Result]
Answer = tuple[Any, list[LogRecord]]
"""A result or a Failure, and what was logged on the way."""

_RECOUNT_SECONDS = 5


class Executor(ABC):
    def run(
        self, work: Work[Result], tasks: Iterable[tuple[Tag, PageSource, Any]]
    ) -> Iterator[tuple[Tag, Result | Failure]]:
        """Call `work(source, argument)` for each `(tag, source, argument)`.

        Tasks are drawn only as workers come free, and results come as they finish. The tag stays
        in this process. A page that raises, kills its worker or takes too long gives a Failure;
        UnavailableError is raised instead, as it would fail every page.
        """
        pending: dict[Future[Any], Tag] = {}
        for tag, source, argument in tasks:
            pending[self._submit(work, source, argument)] = tag
            # Each worker has its next page waiting, so none idles while we use a result.
            while len(pending) >= 2 * self.count_workers():
                yield from self._finished(pending)
        while pending and self.count_workers():
            yield from self._finished(pending)

    def _finished(self, pending: dict[Future[Any], Tag]) -> Iterator[tuple[Tag, Any]]:
        for future in wait(pending, _RECOUNT_SECONDS, FIRST_COMPLETED).done:
            result, records = self._answer(future)
            replay(records)
            yield pending.pop(future), result

    def _answer(self, future: Future[Answer]) -> Answer:
        return future.result()

    @abstractmethod
    def _submit(self, work: Work[Any], source: PageSource, argument: Any) -> Future[Any]: ...

    @abstractmethod
    def count_workers(self) -> int:
        """At least one; raises UnavailableError if there is none."""

    @abstractmethod
    def close(self) -> None:
        """End the work at once."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()


class InProcess(Executor):
    """For a caller that is itself one of many workers. Nothing here has a time limit."""

    def _submit(self, work: Work[Any], source: PageSource, argument: Any) -> Future[Answer]:
        done: Future[Answer] = Future()
        try:
            done.set_result((work(source, argument), []))
        except UnavailableError:
            raise
        except Exception as error:
            done.set_result((failure_from(error, source.name), []))
        return done

    def count_workers(self) -> int:
        return 1

    def close(self) -> None:
        pass
