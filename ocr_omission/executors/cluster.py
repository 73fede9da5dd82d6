"""Workers of a Dask cluster, which need not share a disk with us or with each other."""

import tempfile
import threading
import uuid
import warnings
import weakref
from concurrent.futures import CancelledError, Future
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

import distributed

from ocr_omission.decode.sources import PageSource
from ocr_omission.errors import LimitError, UnavailableError
from ocr_omission.executors.base import Answer, Executor, Work
from ocr_omission.executors.failure import Failure
from ocr_omission.executors.workers import Workers
from ocr_omission.limits import MAX_PAGE_FILE_BYTES, refuse_large_file

_CONNECT_SECONDS = 10
_WORKER_SECONDS = 120

# A Dask worker hands pages to child processes: PDFium is not safe among threads, and a page that
# crashed the worker itself would be tried on one worker after another.
_workers = Workers()


class DaskExecutor(Executor):
    def __init__(self, address: str, seconds: float) -> None:
        self.address, self.seconds = address, seconds
        try:
            self._client = distributed.Client(
                address, timeout=_CONNECT_SECONDS, set_as_default=False
            )
        except (OSError, ValueError) as error:
            raise UnavailableError(f"No Dask scheduler answers at {address}: {error}") from error
        self._futures = self._client.get_executor(pure=False)
        self._last_sent: dict[int, tuple[Path | bytes, distributed.Future]] = {}
        """By thread, as each works on one document."""
        self._file_prefix = f"ocr-omission-{uuid.uuid4().hex}-"

    def _submit(self, work: Work[Any], source: PageSource, argument: Any) -> Future[Any]:
        try:
            # Dask would have us scatter large data, but cannot restore that when a worker dies.
            with warnings.catch_warnings(action="ignore", category=UserWarning):
                file = self._send(source.file)
                task = _Task(work, replace(source, file=b""), argument)
                return self._futures.submit(_work_on, file, task, self.seconds)
        except (OSError, LimitError) as error:
            failed: Future[Any] = Future()
            failed.set_result((Failure(str(error)), []))
            return failed

    def _send(self, file: Path | bytes) -> distributed.Future:
        """The pages of a file come in a row, so it travels once and not once for each."""
        last = self._last_sent.get(threading.get_ident())
        if last is None or last[0] != file:
            if isinstance(file, Path):
                refuse_large_file(file, MAX_PAGE_FILE_BYTES)
            content = file.read_bytes() if isinstance(file, Path) else file
            sent = self._client.submit(_SentFile, content, self._file_prefix, pure=False)
            last = self._last_sent[threading.get_ident()] = file, sent
        return last[1]

    def _answer(self, future: Future[Answer]) -> Answer:
        try:
            return future.result()
        except distributed.KilledWorker:
            return Failure("Every Dask worker that took the page died.", "machine"), []
        except UnavailableError:
            raise
        except (Exception, CancelledError) as error:
            raise UnavailableError(
                f"The Dask cluster at {self.address} failed: {error!r}. It must stay up, with "
                "this version of ocr-omission installed for the scheduler and every worker."
            ) from error

    def count_workers(self) -> int:
        try:
            while not (threads := sum(self._client.nthreads().values())):
                self._client.wait_for_workers(1, timeout=_WORKER_SECONDS)
        except Exception as error:
            raise UnavailableError(
                f"The Dask scheduler at {self.address} is gone or has no worker. "
                f"Start one with: dask worker {self.address}"
            ) from error
        return int(threads)

    def close(self) -> None:
        # Dask can hold a file for good, in the traceback that it logs for a broken transfer.
        if self._client.status == "running":
            with suppress(OSError):  # from a scheduler that has just gone
                self._client.run(
                    _remove_files,
                    self._file_prefix,
                    on_error="ignore",
                    callback_timeout=_CONNECT_SECONDS,
                )
        self._client.close()


class _Task:
    """Opaque to Dask, which would otherwise search the argument and rebuild it."""

    def __init__(self, work: Work[Any], source: PageSource, argument: Any) -> None:
        self.work, self.source, self.argument = work, source, argument


class _SentFile:
    """A file on whichever worker holds this object. It goes when Dask lets the object go."""

    def __init__(self, content: bytes, prefix: str) -> None:
        self.prefix = prefix
        with tempfile.NamedTemporaryFile(prefix=prefix, delete=False) as stream:
            self.path = Path(stream.name)
            weakref.finalize(self, self.path.unlink, missing_ok=True)
            stream.write(content)

    def __reduce__(self) -> tuple[type, tuple[bytes, str]]:
        return _SentFile, (self.path.read_bytes(), self.prefix)


def _remove_files(prefix: str) -> None:
    for path in Path(tempfile.gettempdir()).glob(f"{prefix}*"):
        path.unlink(missing_ok=True)


def _work_on(file: _SentFile, task: _Task, seconds: float) -> Answer:
    return _workers.call(task.work, replace(task.source, file=file.path), task.argument, seconds)
