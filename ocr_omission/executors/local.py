"""Worker processes on this machine."""

from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any

import loky

from ocr_omission.decode.sources import PageSource
from ocr_omission.executors.base import Executor, Work
from ocr_omission.executors.workers import Workers


class LocalExecutor(Executor):
    def __init__(self, jobs: int | None, seconds: float) -> None:
        # This count heeds the process's CPU affinity and its container's quota.
        self.jobs: int = jobs or loky.cpu_count()
        self.seconds = seconds
        self._workers = Workers()
        self._threads = ThreadPoolExecutor(self.jobs)

    def _submit(self, work: Work[Any], source: PageSource, argument: Any) -> Future[Any]:
        return self._threads.submit(self._workers.call, work, source, argument, self.seconds)

    def count_workers(self) -> int:
        return self.jobs

    def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)
        self._workers.close()
