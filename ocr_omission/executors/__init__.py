"""Page work goes through an executor: local processes, or a Dask cluster. Internal."""

import threading

from ocr_omission.errors import OcrOmissionError, missing_extra
from ocr_omission.executors.base import Executor, InProcess
from ocr_omission.executors.failure import Failure, failure_from
from ocr_omission.limits import PAGE_SECONDS

__all__ = ["Executor", "Failure", "failure_from", "open_executor"]


def open_executor(
    jobs: int | None = None, scheduler: str | None = None, timeout: float = PAGE_SECONDS
) -> Executor:
    """Use as a context manager. Workers start with the first task, so an idle one costs nothing."""
    if jobs is not None and jobs < 0:
        raise OcrOmissionError(f"The number of jobs cannot be {jobs}.")
    if not timeout > 0:
        raise OcrOmissionError(f"The time limit must be more than 0 seconds, not {timeout:g}.")
    seconds = min(timeout, threading.TIMEOUT_MAX / 2)
    if scheduler is None and jobs == 0:
        return InProcess()
    if scheduler is None:
        from ocr_omission.executors.local import LocalExecutor

        return LocalExecutor(jobs, seconds)
    try:
        from ocr_omission.executors.cluster import DaskExecutor
    except ImportError as error:
        raise missing_extra("--scheduler", "dask") from error
    return DaskExecutor(scheduler, seconds)
