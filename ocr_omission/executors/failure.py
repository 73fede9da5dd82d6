"""Why a page gave no result: its own fault, the machine's, or ours."""

import logging
import traceback
from dataclasses import dataclass

from ocr_omission.errors import Cause, OcrOmissionError

_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Failure:
    reason: str
    cause: Cause = "output"
    """A fault of the `machine` need not come again in another run."""


def failure_from(error: Exception, name: str) -> Failure:
    """Bad input always raises one of our own errors. Any other is a bug, and is logged."""
    if isinstance(error, OcrOmissionError):
        return Failure(str(error), error.cause)
    if isinstance(error, MemoryError):
        return Failure("Memory ran out. Try a lower --jobs.", "machine")
    _log.error("A bug in ocr-omission stopped the work on %s.", name, exc_info=error)
    summary = traceback.format_exception_only(error)[0].strip()
    return Failure(f"This is a bug in ocr-omission, not a problem with the file: {summary}", "bug")
