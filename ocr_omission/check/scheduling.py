"""Share the route's tasks out among the workers, for several documents at a time."""

import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from typing import Any

from ocr_omission.check import steps
from ocr_omission.check.route import Job, Results, Task, check_document, failed, run_here
from ocr_omission.decode.sources import PageSource
from ocr_omission.executors import Executor, Failure
from ocr_omission.executors.base import InProcess

Progress = Callable[[int, int], object]


class Counter:
    """Tells `progress` how many pages are done, from whichever thread."""

    def __init__(self, progress: Progress | None, total: int) -> None:
        self._progress, self._total, self._done = progress, total, 0
        self._lock = threading.Lock()
        if progress:
            progress(0, total)

    def add(self, pages: int) -> None:
        with self._lock:
            self._done += pages
            if self._progress and pages:
                self._progress(self._done, self._total)


def check_documents(
    jobs: Iterable[Job], executor: Executor, counter: Counter
) -> Iterator[tuple[int, Results]]:
    """Yield each job's position and results when ready. Jobs are drawn as room comes free."""
    if isinstance(executor, InProcess):
        yield from ((n, _check(job, executor, counter)) for n, job in enumerate(jobs))
        return
    # A document's thread only waits for its tasks. Two for each worker keep all of them busy.
    threads = ThreadPoolExecutor(2 * executor.count_workers())
    pending: dict[Future[Results], int] = {}

    def finished() -> Iterator[tuple[int, Results]]:
        for future in wait(pending, return_when=FIRST_COMPLETED).done:
            yield pending.pop(future), future.result()

    try:
        for number, job in enumerate(jobs):
            pending[threads.submit(_check, job, executor, counter)] = number
            if len(pending) >= 2 * executor.count_workers():
                yield from finished()
        while pending:
            yield from finished()
    finally:
        threads.shutdown(wait=False, cancel_futures=True)


def _check(job: Job, executor: Executor, counter: Counter) -> Results:
    uncounted = len(job.pages)

    def run(tasks: Sequence[Task]) -> list[Any]:
        nonlocal uncounted
        answers = {}
        calls = ((n, task.source, task[1:]) for n, task in enumerate(tasks))
        for n, answer in executor.run(_do, calls):
            answers[n] = answer
            # Reading is most of the work, and the rest of a document counts as its last page.
            if uncounted > 1:
                uncounted -= 1
                counter.add(1)
        return [answers[n] for n in range(len(tasks))]

    if job.pages[1:] or all(isinstance(output, Failure) for [output] in job.outputs):
        results = check_document(job, run)
    else:
        # One page has nothing to share out, so a worker takes it along the whole route.
        [results] = run([Task(job.pages[0], _check_here, (job._replace(pages=()),))])
        if isinstance(results, Failure):
            results = [[steps.Checked(failed(job.pages[0], results))] for _ in job.outputs]
    counter.add(uncounted)
    return results


def _check_here(source: PageSource, job: Job) -> Results:
    """A worker may have its own copy of the file."""
    return check_document(job._replace(pages=[source]), run_here)


def _do(source: PageSource, call: tuple[Callable[..., Any], tuple[Any, ...]]) -> Any:
    return call[0](source, *call[1])
