"""Processes that take one page at a time, so that a crash can cost only that page."""

import logging
import multiprocessing
import os
import signal
import threading
import time
from concurrent.futures import Future, wait
from contextlib import suppress
from multiprocessing import resource_tracker
from typing import Any

import loky
import psutil

from ocr_omission.decode.sources import PageSource
from ocr_omission.errors import UnavailableError
from ocr_omission.executors.base import Answer, Work
from ocr_omission.executors.failure import Failure, failure_from
from ocr_omission.executors.logs import kept_logs

_ENVIRONMENT = {
    # One thread in each of several processes beats several threads in one.
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "OPENCV_FOR_THREADS_NUM": "1",
    # The networks free and allocate large buffers all the time. Spare glibc the page faults.
    "GLIBC_TUNABLES": "glibc.malloc.hugetlb=1:glibc.malloc.mmap_threshold=33554432"
    ":glibc.malloc.trim_threshold=134217728",
    # Loky would take a model's working memory for a leak, and restart the process.
    "LOKY_MAX_MEMORY_LEAK_SIZE": "1e15",
}
# The first death may not be the page's fault.
_ATTEMPTS = 2

_log = logging.getLogger(__name__)


class Workers:
    """As many processes as there are threads calling at once.

    Each has a pool of its own, since a pool fails all its tasks when one process dies. Loky's
    processes do not run the caller's script again, so they work from any script or notebook.
    """

    def __init__(self) -> None:
        self._pools: list[loky.ProcessPoolExecutor] = []
        self._idle: list[loky.ProcessPoolExecutor] = []
        self._lock = threading.Lock()
        self._closed = False

    def call(self, work: Work[Any], source: PageSource, argument: Any, seconds: float) -> Answer:
        for _ in range(_ATTEMPTS):
            with suppress(loky.BrokenProcessPool):  # from a process that died while idle
                pool, future = self._submit(work, source, argument)
                if not wait([future], seconds).done:
                    pool.shutdown(kill_workers=True)
                    reason = f"The page passed the time limit of {seconds:g} s. See --timeout."
                    return Failure(reason, "machine"), []
                if not isinstance(future.exception(), loky.BrokenProcessPool):
                    self._idle.append(pool)
                    return future.result()
        crashed = "The page crashed its worker, twice. Memory may have run out."
        return Failure(crashed, "machine"), []

    def close(self) -> None:
        with self._lock:
            self._closed = True
        for pool in self._pools:
            pool.shutdown(kill_workers=True)

    def _submit(self, *task: Any) -> tuple[loky.ProcessPoolExecutor, Future[Answer]]:
        with self._lock:
            if self._closed:
                raise RuntimeError("The workers were closed.")
            # A daemon, such as a Dask worker, may have no children lest they outlive it. Ours
            # cannot outlive it.
            multiprocessing.current_process().daemon = False
            pool = self._idle.pop() if self._idle else self._new_pool()
            return pool, pool.submit(_attempt, *task)

    def _new_pool(self) -> loky.ProcessPoolExecutor:
        self._pools.append(
            loky.ProcessPoolExecutor(
                1, initializer=_depend_on, initargs=(os.getpid(),), env=_ENVIRONMENT
            )
        )
        if os.name == "posix":
            # The process inherits this thread's mask, so Ctrl-C cannot catch it while it starts.
            # The tracker would clear the mask, were it started later.
            resource_tracker.ensure_running()
            signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
        return self._pools[-1]


def _attempt(work: Work[Any], source: PageSource, argument: Any) -> Answer:
    name, started = f"{source.name}, page {source.number}", time.monotonic()
    with kept_logs() as records:
        try:
            result = work(source, argument)
        except UnavailableError:
            raise
        except Exception as error:
            result = failure_from(error, name)
        _log.info("%s took %.2f s.", name, time.monotonic() - started)
    return result, records


def _depend_on(parent: int) -> None:
    """Leave Ctrl-C to the parent, and end when it ends, however it does."""

    def watch() -> None:
        with suppress(psutil.Error):
            while (current := psutil.Process().parent()) and current.pid == parent:
                time.sleep(0.2)
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()
